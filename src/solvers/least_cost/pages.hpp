// What Dijkstra's search knows of each cell, in small rectangles that are made as it enters them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridwalk/grid.hpp>
#include <utility>
#include <vector>

#include "base/builtins.hpp"
#include "base/interval.hpp"
#include "base/pool.hpp"

namespace gridwalk::detail {

inline constexpr int page_bits = 8;
inline constexpr int page_cells = 1 << page_bits;

/// A Page has arrays of `page_cells`, and `clear()` gives them their first state.
template <class Page>
class Pages {
 public:
  explicit Pages(const GridView& grid)
      : row_bits_(row_bits_for(grid)),
        col_bits_(page_bits - row_bits_),
        across_(divide_up(grid.cols, 1 << col_bits_)),
        directory_(divide_up(grid.rows, 1 << row_bits_) * across_) {}

  /// Null if the search has not been there.
  [[nodiscard]] Page* find(Cell cell) const { return directory_[entry_of(cell)]; }

  GRIDWALK_INLINE Page& enter(Cell cell) {
    Page* const page = find(cell);
    return page ? *page : add(entry_of(cell));
  }

  /// The cell's position in its page's arrays.
  [[nodiscard]] unsigned place_of(Cell cell) const {
    const auto row = static_cast<unsigned>(cell.row);
    return (row << col_bits_ | (cell.col & ((1 << col_bits_) - 1))) % page_cells;
  }

  /// Takes time in proportion to the pages in use, and keeps their memory.
  void clear() {
    for (const std::int64_t entry : used_)
      pool_.give_back(std::exchange(directory_[entry], nullptr));
    used_.clear();
  }

 private:
  // Square, unless the grid is too thin to fill that.
  static int row_bits_for(const GridView& grid) {
    const auto bits = [](std::uint64_t side) { return static_cast<int>(std::bit_width(side - 1)); };
    return std::min(bits(grid.rows), page_bits - std::min(bits(grid.cols), page_bits / 2));
  }

  [[nodiscard]] std::int64_t entry_of(Cell cell) const {
    return (cell.row >> row_bits_) * across_ + (cell.col >> col_bits_);
  }

  Page& add(std::int64_t entry) {
    Page* const page = pool_.take();
    page->clear();
    used_.push_back(entry);
    return *(directory_[entry] = page);
  }

  int row_bits_;
  int col_bits_;
  std::int64_t across_;
  Directory<Page> directory_;
  Pool<Page> pool_;
  std::vector<std::int64_t> used_;
};

}  // namespace gridwalk::detail
