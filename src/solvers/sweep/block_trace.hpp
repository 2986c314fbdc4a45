// Follows a route back through one block whose totals are at hand.
#pragma once

#include <optional>

#include "base/wrapping.hpp"
#include "solvers/sweep/block_runner.hpp"

namespace gridwalk::detail {

template <bool Weighted, class T>
std::optional<Coordinate> trace_block_as(const Setup<T>& setup, const BlockRunner<T>& runner,
                                         Coordinate corner, const T* buffer, Coordinate at,
                                         Route& route, std::int64_t limit) {
  if (at.j < corner.j) refuse_changed_cells();
  const Problem& problem = setup.problem;
  const BufferLayout& layout = setup.partition.buffer;
  const bool has_starts = runner.touches(setup.plane.starts, {corner.i, {corner.j, at.j + 1}});
  const Recurrence<T> recurrence = setup.recurrence();
  const auto lane_value = [&](Cell cell) {
    const T value = value_at<T>(problem, cell);
    return setup.staging.negate ? wrapping_negate(value) : value;
  };
  std::ptrdiff_t r = at.i - corner.i;
  std::ptrdiff_t x = at.j - corner.j;
  for (Cell cell = setup.plane.cell(at); r >= 0 && x >= 0;) {
    extend_route(route, cell, limit);
    const bool is_start = has_starts && problem.starts.contains(cell);
    const Arrival<T> arrival = recurrence.template arrive<Weighted, true>(
        [&] { return cell; }, is_start, Weighted ? lane_value(cell) : T{0},
        [&](const Shift& move) { return buffer[layout.at(r - move.di, x - move.dj)]; },
        [&](const PricedMove<T>& move, std::size_t i) {
          const Cell paid = cell - move.cost.move->earlier[i].back;
          return is_open(problem, paid) ? lane_value(paid) : setup.lanes.none;
        });
    if (!arrival.move && is_start) return std::nullopt;
    // The block was computed anew, from cells that another thread may have changed since.
    if (!arrival.move) refuse_changed_cells();
    if (arrival.move->cost.pays == Pays::several) {
      arrival.move->cost.move->for_each_stop_back(
          cell, [&](Cell stop) { extend_route(route, stop, limit); });
    }
    r -= arrival.move->di;
    x -= arrival.move->dj;
    cell = cell - arrival.move->offset;
    if (!is_on_grid(problem.grid, cell.row, cell.col)) refuse_changed_cells();
  }
  return Coordinate{corner.i + r, corner.j + x};
}

/// Adds the cells from `at` backwards to `route`. Returns where the route leaves the block, or
/// nothing if it starts there.
template <class T>
std::optional<Coordinate> trace_block(const Setup<T>& setup, const BlockRunner<T>& runner,
                                      Coordinate corner, const T* buffer, Coordinate at,
                                      Route& route, std::int64_t limit) {
  return (setup.problem.moves.is_weighted()
              ? trace_block_as<true, T>
              : trace_block_as<false, T>)(setup, runner, corner, buffer, at, route, limit);
}

}  // namespace gridwalk::detail
