// What a pass over the plane collects: the best end, and the totals that were asked for.
#pragma once

#include <cmath>
#include <optional>

#include "cells/lanes.hpp"
#include "solvers/sweep/sweep.hpp"

namespace gridwalk::detail {

template <class T>
struct End {
  T total;
  Cell cell;

  [[nodiscard]] bool beats(const std::optional<End>& other) const {
    return !other || total > other->total || (total == other->total && cell < other->cell);
  }
};

/// Enters the total of a cell that a route reaches.
template <class T>
void enter_total(const Table& table, const Problem& problem, Cell cell, T total) {
  const auto real = static_cast<double>(from_lane(problem, total));
  if (std::isinf(real)) problem.refuse_overflow();
  table.totals[(cell.row - table.rows.begin) * problem.grid.cols + cell.col] = real;
}

/// The table's cells in the plane's orientation; none if there is no table.
inline Region table_region(const Table& table, const Problem& problem, const Mirror& mirror) {
  return table.totals ? mirror.mirrored(Region{table.rows, {0, problem.grid.cols}}) : Region{};
}

}  // namespace gridwalk::detail
