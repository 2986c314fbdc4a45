#include "solvers/sweep/plan.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <vector>

#include "cells/cells.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {
namespace {

// The steps as one orientation sees them, and the kernel that fits them there.
struct Candidate {
  Mirror mirror;
  MemoryOrder memory;
  Kernel kernel = Kernel::general;
  int skew = 0;
  int reach = 1;  // the most sheared columns that a step crosses
};

// The least skew under which every step moves at least `least` sheared columns to the right.
int skew_for(const std::vector<Offset>& steps, int least) {
  std::int64_t skew = 0;
  for (const Offset step : steps) skew = std::max(skew, step.least_skew(least));
  return static_cast<int>(skew);
}

bool fits_wavefront(const std::vector<Offset>& steps) {
  const auto count = [&](int drow, int dcol) {
    return std::ranges::count_if(steps, [&](Offset s) { return s.drow == drow && s.dcol == dcol; });
  };
  const auto down = count(1, 0);
  const auto diagonal = count(1, 1);
  return count(0, 1) == 1 && down <= 1 && diagonal <= 1 && std::ssize(steps) == 1 + down + diagonal;
}

Kernel vector_kernel_for(const std::vector<Offset>& steps, const MoveTable& moves) {
  int longest = 0;
  std::int64_t descending = 0;
  for (const Offset step : steps) {
    longest = std::max({longest, step.drow, std::abs(step.dcol)});
    descending += step.drow > 0 ? 1 : 0;
  }
  if (descending == 0) return Kernel::general;
  if (descending == std::ssize(steps)) {
    return longest <= 4 && skew_for(steps, 0) <= 2 ? Kernel::rows : Kernel::general;
  }
  if (fits_wavefront(steps) && moves.pricing() != Pricing::staged) return Kernel::wavefront;
  return longest <= 2 ? Kernel::long_wavefront : Kernel::general;
}

bool strays(const MoveTable& moves) {
  return std::ranges::any_of(moves, [](const Move& move) {
    return std::ranges::any_of(move.earlier, [](const PaidCell& cell) {
      return std::max(std::abs(cell.back.drow), std::abs(cell.back.dcol)) > 8;
    });
  });
}

std::vector<Candidate> candidates_for(const Problem& problem, bool vectors) {
  const GridView& grid = problem.grid;
  std::vector<Offset> usable;
  usable.reserve(problem.moves.size());
  Orientations one_way;
  for (const Move& move : problem.moves) {
    if (!fits_on(grid, move.offset)) continue;
    usable.push_back(move.offset);
    one_way &= move.one_way;
  }
  std::vector<Offset> steps(usable.size());
  std::vector<Candidate> candidates;
  candidates.reserve(8);
  for (const Orientation orientation : one_way.list()) {
    std::ranges::transform(usable, steps.begin(),
                           [&](Offset step) { return orientation.apply(step); });
    Candidate candidate{{orientation, grid.rows, grid.cols}, memory_order(grid, orientation)};
    // A block with margins is staged row by row.
    if (problem.moves.pricing() == Pricing::staged) candidate.memory.packed_columns = false;
    if (vectors) candidate.kernel = vector_kernel_for(steps, problem.moves);
    // A chain that strays from its two ends would need wide margins.
    if (strays(problem.moves)) candidate.kernel = Kernel::general;
    // The cells of a front must not depend on each other.
    const bool fronts = candidate.kernel != Kernel::rows && candidate.kernel != Kernel::general;
    candidate.skew = skew_for(steps, fronts ? 1 : 0);
    if (fronts && source_of(grid))
      candidate.skew = std::max(candidate.skew, 1);  // See front_stagers.
    for (const Offset step : steps) {
      candidate.reach = std::max(candidate.reach, step.dcol + candidate.skew * step.drow);
    }
    candidates.push_back(candidate);
  }
  return candidates;
}

// Lower is better: a vector kernel, then rows that follow memory, forwards if possible, then
// little shear and long rows.
auto rank_for_blocks(const Candidate& candidate) {
  const bool general = candidate.kernel == Kernel::general;
  const std::ptrdiff_t stride = candidate.memory.col_stride;
  return std::tuple(general, general ? candidate.skew : 0, candidate.mirror.cols == 1,
                    std::abs(stride), stride < 0, candidate.skew, -candidate.mirror.cols);
}

// Short rows, unless there is only one.
auto rank_for_narrow(const Candidate& candidate) {
  return std::tuple(candidate.mirror.rows != 1, candidate.mirror.cols,
                    std::abs(candidate.memory.col_stride));
}

// Blocks waste the lanes that lie past a thin grid, and the columns that the shear adds.
bool is_narrow(const Candidate& blocks, const Candidate& narrow, std::int64_t most_cols) {
  if (most_cols == 0) return false;
  if (narrow.mirror.rows == 1) return true;
  if (blocks.kernel == Kernel::general) return 2 * narrow.mirror.cols < blocks.reach * most_cols;
  if (blocks.kernel == Kernel::rows) return 4 * blocks.mirror.cols <= most_cols;
  return blocks.mirror.cols <= most_cols ||
         (8 * blocks.mirror.rows <= most_cols && narrow.mirror.cols <= most_cols);
}

Plan choose_plan(const Problem& problem, const Job& job, bool careful) {
  const MoveTable& moves = problem.moves;
  careful |= !supported::sweep_kernels.covers(moves.features);
  const auto candidates = candidates_for(problem, !careful && job.target != Target::scalar);
  const Candidate blocks = std::ranges::min(candidates, {}, rank_for_blocks);
  const Candidate narrow = std::ranges::min(candidates, {}, rank_for_narrow);
  Plan plan{blocks.kernel, blocks.mirror.orientation, blocks.skew};
  if (is_narrow(blocks, narrow, job.tuning.narrow_cols))
    plan = {Kernel::narrow, narrow.mirror.orientation};
  plan.careful =
      careful || plan.kernel == Kernel::general ||
      (plan.kernel == Kernel::narrow && !supported::narrow_kernel.covers(moves.features));
  plan.has_margins =
      plan.has_vectors() ? moves.pricing() == Pricing::staged : moves.pays_for_earlier;
  const bool by_columns = plan.has_vectors() && blocks.memory.packed_columns;
  if (plan.has_fronts() && !plan.has_margins) {
    plan.staging = by_columns ? StagingKind::fronts_by_columns : StagingKind::fronts;
  } else if (by_columns) {
    plan.staging = StagingKind::rows_by_columns;
  }
  if (problem.sum == Sum::float32) {
    plan.lanes = LaneType::float32;
  } else if (problem.sum == Sum::int64 && plan.careful) {
    plan.lanes = LaneType::int64;
  } else if (problem.sum == Sum::int64 && plan.has_vectors() &&
             moves.pricing() == Pricing::by_cell) {
    plan.lanes = LaneType::int32;  // K times a wall would wrap, so weighted steps never get these.
  }
  return plan;
}

}  // namespace

Plan first_plan(const Problem& problem, const Job& job) { return choose_plan(problem, job, false); }

Plan wider_plan(const Plan& failed, const Problem& problem, const Job& job) {
  if (failed.lanes != LaneType::int32) return choose_plan(problem, job, true);
  Plan plan = failed;
  plan.lanes = LaneType::float64;
  return plan;
}

}  // namespace gridwalk::detail
