// The line that may state a grid's size, and holding a grid to its shape.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/text.hpp"

namespace gridwalk::detail {

/// `N` or `ROWS COLS`.
struct Size {
  std::string_view line;
  std::int64_t rows = 0;
  std::optional<std::int64_t> cols = std::nullopt;
  bool read_as_row = false;  ///< The line has the shape of a row, and nothing says which it is.
};

std::optional<Size> parse_size(std::string_view line);

struct Cases {
  std::vector<std::string_view> grids = {};  ///< Each with its size line.
  bool counted = false;                      ///< A first line gives their number.
  std::string_view closing = {};             ///< A last line of "0" or "0 0".
  std::int64_t most_rows = 0;
  std::string_view rest = {};  ///< The text from the first `fault` on, if there is one.
  std::string fault = {};
};

/// Goes by the size lines, which must all be `N` or all `ROWS COLS`, and by the rows' widths.
Cases split_cases(std::string_view content);

/// Throws if the grid is too large, if a size line disagrees with it, or if its first row is also
/// the size of the others. A lone N gives the columns too where the grid is `square`.
void check_size(const Text& text, const std::optional<Size>& size, std::int64_t rows,
                std::int64_t cols, bool square);

/// Reports a row of `cells` cells where `width` are due.
[[noreturn]] void fail_ragged(const Text& text, std::string_view where, std::int64_t cells,
                              std::int64_t width, std::string_view hint = "");

}  // namespace gridwalk::detail
