// Sets of cells: intervals, the band, and the cells that a Place stands for.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwalk/rules.hpp>
#include <optional>
#include <vector>

namespace gridwalk::detail {

/// From `begin` up to, but not including, `end`.
struct Interval {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  [[nodiscard]] bool empty() const { return end <= begin; }
  [[nodiscard]] std::int64_t size() const { return std::max<std::int64_t>(end - begin, 0); }
  [[nodiscard]] bool contains(std::int64_t at) const { return at >= begin && at < end; }
  [[nodiscard]] Interval shifted(std::int64_t by) const { return {begin + by, end + by}; }
  [[nodiscard]] Interval within(Interval other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
};

inline std::int64_t divide_up(std::int64_t count, std::int64_t unit) {
  return (count + unit - 1) / unit;
}

inline std::int64_t round_up(std::int64_t count, std::int64_t unit) {
  return divide_up(count, unit) * unit;
}

/// The cells that count. Both ends of a row's interval never move left as the rows go down.
struct Band {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::int64_t width = 0;  ///< `cols` where every cell counts.

  [[nodiscard]] Interval cols_of(std::int64_t row) const {
    if (width == cols) return {0, cols};
    return Interval{row * cols / rows - width, divide_up((row + 1) * cols, rows) + width}.within(
        {0, cols});
  }

  /// The same inequalities, solved for the row.
  [[nodiscard]] Interval rows_of(std::int64_t col) const {
    if (width == cols) return {0, rows};
    return Interval{(col - width) * rows / cols, divide_up((col + width + 1) * rows, cols)}.within(
        {0, rows});
  }
};

/// A whole rectangle, or listed cells inside it.
struct Region {
  Interval rows;
  Interval cols;
  std::vector<Cell> cells = {};  ///< Sorted and distinct; empty for the whole rectangle.

  static Region of(std::vector<Cell> cells) {
    if (cells.empty()) return {};
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::col);
    Region region{{cells.front().row, cells.back().row + 1}, {left.col, right.col + 1}};
    if (cells.size() > 1) region.cells = std::move(cells);
    return region;
  }

  [[nodiscard]] bool covers(std::int64_t row_count, std::int64_t col_count) const {
    return cells.empty() && rows.size() == row_count && cols.size() == col_count;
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
    const Cell first{static_cast<std::int32_t>(row), static_cast<std::int32_t>(part.begin)};
    for (auto at = std::ranges::lower_bound(cells, first);
         at != cells.end() && at->row == row && at->col < part.end; ++at) {
      visit(std::int64_t{at->col});
    }
  }

  /// Calls `visit(cell)` in row-major order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      for_each_in(row, cols, [&](std::int64_t col) {
        visit(Cell{static_cast<std::int32_t>(row), static_cast<std::int32_t>(col)});
      });
    }
  }
};

}  // namespace gridwalk::detail
