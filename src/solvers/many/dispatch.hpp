// Hands one problem, or each of a batch, to its solver.
#pragma once

#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "cells/pair.hpp"
#include "solvers/call.hpp"

namespace gridwalk::detail {

/// Steps that limit the slope of a route confine it to a parallelogram, as in Itakura's window.
/// This leaves out the computed cells beyond, which changes no best route. Stored cells all stay,
/// as each has to be checked.
Problem within_slope_limits(Problem problem);

std::optional<Result> run_solver(const Problem& problem, const Job& job, Progress& progress);

/// Grids with the same key can share a Problem and the lanes.
inline auto batch_key(const GridView& grid) {
  const auto* const pair = pair_of(grid);
  return std::tuple(grid.rows, grid.cols, grid.type, grid.board, !grid.data, metric_of(grid),
                    pair ? pair->x().features() : 0);
}

std::vector<std::optional<Result>> run_batch(std::span<const GridView> grids, const Rules& rules,
                                             const Options& options, const Tuning& tuning);

}  // namespace gridwalk::detail
