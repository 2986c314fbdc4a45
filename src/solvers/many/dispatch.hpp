// Hands one problem, or each of a batch, to its solver.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solvers/call.hpp"

namespace gridwalk::detail {

std::optional<Result> run_solver(const Problem& problem, const Job& job, Progress& progress);

std::vector<std::optional<Result>> run_batch(std::span<const GridView> grids, const Rules& rules,
                                             const Options& options, const Tuning& tuning);

}  // namespace gridwalk::detail
