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

/// Whether it is what R, pandas, databases or spreadsheets write where a value is lacking.
bool is_missing(std::string_view cell);

/// Whether a double holds `whole` with no loss.
bool fits_double(std::int64_t whole);

/// Whether a cell that is no number reads as a name, rather than as a typo or a missing value.
/// Dates, times and the labels of R's matrices are names.
bool is_word(std::string_view cell);

/// The length of the "[1,]" or "[,1]" that `text` starts with, as R labels a matrix, or 0.
std::size_t matrix_label_length(std::string_view text);

/// Whether `cell`, a piece of `content`, is three digits that a no-break or thin space parts from
/// another digit, as typography groups thousands.
bool follows_thousands_space(std::string_view content, std::string_view cell);

/// With a comma for the mark: "1,000" and "12,345", but not "0,123" or "1,5".
bool could_be_thousands(std::string_view cell, char mark);

/// The first "1,200" among comma-separated cells, if the commas look like marks of thousands.
std::string_view find_thousands_commas(std::string_view cells);

/// Why parse_number refused a cell.
std::string number_fault(std::string_view cell);

}  // namespace gridwalk::detail
