// A sweep that skips the cells whose total is already past a cut-off, as PrunedDTW does.
#pragma once

#include <optional>

#include "solvers/sweep/sweep.hpp"

namespace gridwalk::detail {

/// Gives the score and the route of `sweep`. The goal is min, from the top-left cell to the
/// bottom-right one, and no move goes up or left or lowers a total. Some route scores at most
/// `cutoff`. Gives up, with nothing, once it is clear that it would compute more than `most_share`
/// of the kept cells.
std::optional<Result> pruned_sweep(const Problem& problem, double cutoff, double most_share,
                                   const Job& job, Progress& progress);

}  // namespace gridwalk::detail
