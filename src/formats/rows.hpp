// Hands the rows of a table, or of a hand of cards, to their reader.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "formats/layout.hpp"

namespace gridwalk::detail {

struct RowSink {
  /// Takes all of a row of `width` plain cells, or else none of it. That spares most rows the
  /// general path. A width of 0 stands for any.
  std::function<bool(std::string_view cells, std::int64_t width)> plain_row;
  std::function<bool(std::string_view cell)> cell;  ///< Says whether it could take the cell.
  std::function<std::string(std::string_view cell)> fault;  ///< Why it could not.
  std::function<void()> end_row = [] {};
};

/// Hands over one row of `width` cells, or throws at its first fault. `cells` is scratch space.
void read_row(const Text& text, std::string_view line, std::int64_t width, const Layout& layout,
              const RowSink& sink, std::vector<std::string_view>& cells);

/// Hands over every row, and returns their number.
std::int64_t read_rows(Text& text, const Layout& layout, const RowSink& sink);

/// A little more than the cells to come, going by the first row's length and the text's.
std::size_t likely_cells(const Layout& layout);

}  // namespace gridwalk::detail
