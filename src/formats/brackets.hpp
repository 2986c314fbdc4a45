// Reads grids as programs write them: {"264", "3LL"}, [[1, 2], [3, 4]], array([[1 2] [3 4]]).
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "formats/size_line.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

struct Opening {
  std::string_view line;     ///< The text from the start of the line that has the first bracket.
  std::string_view bracket;  ///< The text from that bracket on.
  bool in_call = false;      ///< It comes after "array(" or the like.
  bool strings = false;      ///< A flat list of quoted rows, rather than nested numbers.
};

/// The bracket that opens the grid, if one comes before any bare row.
std::optional<Opening> find_opening(std::string_view content);

/// Passes the titles above `opening`, and returns the size if a line there gives one.
std::optional<Size> read_preamble(Text& text, std::string_view opening, bool allow_size);

/// Calls `row` with what is inside each pair of quotes of a flat list.
void for_each_string(const Text& text, const Opening& opening,
                     const std::function<void(std::string_view)>& row);

struct Dimensions {
  std::int64_t grids = 1;
  std::int64_t rows = 1;
  std::int64_t cols = 0;  ///< Of the last row, in a triangle.
  bool batch = false;
  bool triangle = false;
};

/// Calls `cell` with each cell of nested lists in turn. Rows may lengthen only in a triangle.
Dimensions for_each_nested(const Text& text, const Opening& opening, bool allow_triangle,
                           const std::function<void(std::string_view)>& cell);

}  // namespace gridwalk::detail
