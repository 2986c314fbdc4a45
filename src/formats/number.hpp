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
  double value = 0;        ///< Of a real, or the nearest to an integer.
};

/// Reads a whole cell, whatever the locale. Digits alone are an integer, and are never rounded.
Number parse_number(std::string_view cell, bool decimal_comma = false);

/// Whether a double holds `whole` with no loss.
bool fits_double(std::int64_t whole);

/// Whether a cell that is no number reads as a name, rather than as a typo or a missing value.
bool is_word(std::string_view cell);

/// Why parse_number refused a cell.
std::string number_fault(std::string_view cell);

}  // namespace gridwalk::detail
