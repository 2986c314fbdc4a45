// What Dijkstra's search knows of each cell, in pages that are made as it enters them.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/builtins.hpp"
#include "base/interval.hpp"
#include "base/pool.hpp"

namespace gridwalk::detail {

/// A page holds this many cells, with consecutive numbers.
inline constexpr std::uint32_t page_cells = 128;

/// A Page has arrays of `page_cells`, and `clear()` gives them their first state.
template <class Page>
class Pages {
 public:
  explicit Pages(std::int64_t cells) : directory_(divide_up(cells, page_cells)) {}

  /// Null if the search has not been there.
  [[nodiscard]] Page* find(std::uint32_t index) const { return directory_[index / page_cells]; }

  GRIDWALK_INLINE Page& enter(std::uint32_t index) {
    Page* const page = find(index);
    if (page) [[likely]]
      return *page;
    return add(index / page_cells);
  }

  /// Takes time in proportion to the pages in use, and keeps their memory.
  void clear() {
    for (const std::uint32_t entry : used_)
      pool_.give_back(std::exchange(directory_[entry], nullptr));
    used_.clear();
  }

 private:
  GRIDWALK_NO_INLINE Page& add(std::uint32_t entry) {
    Page* const page = pool_.take();
    page->clear();
    used_.push_back(entry);
    return *(directory_[entry] = page);
  }

  Zeros<Page*> directory_;
  Pool<Page> pool_;
  std::vector<std::uint32_t> used_;
};

}  // namespace gridwalk::detail
