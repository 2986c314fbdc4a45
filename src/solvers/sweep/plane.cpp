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
  moves.reserve(problem.steps.size());
  for (int k = 0; k < std::ssize(problem.steps); ++k) {
    if (!fits_on(problem.grid, problem.steps[k])) continue;
    const Step step = plan.orientation.apply(problem.steps[k]);
    const Shift move{step.drow, step.dcol + skew * step.drow, k};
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
