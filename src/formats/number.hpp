// What one cell of a table says.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gridwalk::detail {

struct Number {
  enum Kind : std::uint8_t { invalid, too_large, wall, integer, real };

  Kind kind = invalid;
  std::int64_t whole = 0;  ///< Of an integer.
  double value = 0;        ///< Of a real, or the nearest to an integer of any size.
};

/// Reads a whole cell as programs write it. Digits alone are an integer, and are never rounded.
Number parse_number(std::string_view cell);

/// The same as people write it: with this decimal mark, and the other one or a thin space between
/// thousands. A currency symbol beside the number is passed over.
Number parse_number(std::string_view cell, char decimal_mark);

/// Whether a double holds `whole` with no loss.
bool fits_double(std::int64_t whole);

enum class CellKind : std::uint8_t {
  empty,
  missing,  ///< NA, #N/A and the like.
  damaged,  ///< Neither a number nor a name: "2o", "$5", "1 000", "?".
  symbol,   ///< A value that could as well be a name: x, #, inf and nan.
  number,   ///< With either decimal mark.
  date,     ///< Or a time, in any spelling.
  word,
};

CellKind kind_of(std::string_view cell);

inline bool is_text(std::string_view cell) { return kind_of(cell) >= CellKind::date; }

/// Whether text holds a decimal number that is no date or time, as "USD 12.50" and "1.0D+00" do.
bool hides_decimal(std::string_view cell);

/// The length of the "[1,]" or "[,1]" that `text` starts with, as R labels a matrix, or 0.
std::size_t matrix_label_length(std::string_view text);

/// Why parse_number refused a cell.
std::string number_fault(std::string_view cell);

}  // namespace gridwalk::detail
