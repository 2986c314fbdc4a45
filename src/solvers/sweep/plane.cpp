#include "solvers/sweep/plane.hpp"

#include <algorithm>
#include <cassert>

namespace gridwalk::detail {

Plane::Plane(const Problem& problem, const Plan& plan)
    : kept(problem.kept.oriented(plan.orientation)),
      rows(kept.mirror().rows),
      cols(kept.mirror().cols),
      starts(kept.mirror().mirrored(problem.starts)),
      ends(kept.mirror().mirrored(problem.ends)),
      skew(plan.skew) {
  if (plan.has_vectors()) reach = 2;
  if (plan.kernel == Kernel::long_wavefront) depth = 2;
  moves.reserve(problem.moves.size());
  for (int k = 0; k < problem.moves.size(); ++k) {
    if (!fits_on(problem.grid, problem.moves[k].offset)) continue;
    Shift move = shift_of(problem.moves[k].offset);
    move.index = k;
    const auto read = [&](auto... backs) {
      paid_reach = std::max({paid_reach, std::abs(shift_of(backs).dj)...});
    };
    for (const PaidCell& cell : problem.moves[k].earlier) read(cell.back);
    problem.moves[k].for_each_corner(read);
    if (problem.moves.has(Feature::edits)) read(problem.moves[k].offset);
    assert(move.di >= 0 &&
           (plan.kernel == Kernel::narrow || move.dj >= (plan.has_fronts() ? 1 : 0)));
    moves.push_back(move);
    depth = std::max(depth, move.di);
    reach = std::max(reach, move.dj);
  }
}

Interval Plane::extent(Interval part) const {
  const Interval first = kept.cols_of(part.begin);
  const Interval last = kept.cols_of(part.end - 1);
  return {std::min(first.begin, last.begin) + skew * part.begin,
          std::max(first.end, last.end) + skew * (part.end - 1)};
}

}  // namespace gridwalk::detail
