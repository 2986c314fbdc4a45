// The cells that a Place stands for.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwalk/rules.hpp>
#include <vector>

#include "base/interval.hpp"
#include "base/sorted.hpp"

namespace gridwalk::detail {

inline Cell cell_at(std::int64_t row, std::int64_t col) {
  return {static_cast<std::int32_t>(row), static_cast<std::int32_t>(col)};
}

/// A whole rectangle, or listed cells inside it.
struct Region {
  Interval rows;
  Interval cols;
  std::vector<Cell> cells = {};  ///< Sorted and distinct; empty for the whole rectangle.

  static Region of(std::vector<Cell> cells) {
    if (cells.empty()) return {};
    sort_and_drop_repeats(cells);
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::col);
    Region region{{cells.front().row, cells.back().row + 1}, {left.col, right.col + 1}};
    if (cells.size() > 1) region.cells = std::move(cells);
    return region;
  }

  [[nodiscard]] bool covers(std::int64_t row_count, std::int64_t col_count) const {
    return cells.empty() && rows.size() == row_count && cols.size() == col_count;
  }

  [[nodiscard]] bool is_only(Cell cell) const {
    return rows == Interval{cell.row, cell.row + 1} && cols == Interval{cell.col, cell.col + 1};
  }

  [[nodiscard]] bool contains(Cell cell) const {
    return rows.contains(cell.row) && cols.contains(cell.col) &&
           (cells.empty() || std::ranges::binary_search(cells, cell));
  }

  /// Calls `visit(col)` for the region's cells in part of a row, from left to right.
  template <class Visit>
  void for_each_in(std::int64_t row, Interval part, const Visit& visit) const {
    part = part.within(cols);
    if (!rows.contains(row) || part.empty()) return;
    if (cells.empty()) {
      for (std::int64_t col = part.begin; col < part.end; ++col) visit(col);
      return;
    }
    const Cell first = cell_at(row, part.begin);
    for (auto at = std::ranges::lower_bound(cells, first);
         at != cells.end() && at->row == row && at->col < part.end; ++at) {
      visit(std::int64_t{at->col});
    }
  }

  /// Calls `visit(cell)` in row-major order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      for_each_in(row, cols, [&](std::int64_t col) { visit(cell_at(row, col)); });
    }
  }
};

}  // namespace gridwalk::detail
