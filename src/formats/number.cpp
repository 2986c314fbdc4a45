#include "formats/number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "formats/text.hpp"

namespace gridwalk::detail {
namespace {

using namespace std::string_view_literals;

// Web pages and word processors write these where a program writes a hyphen.
constexpr std::array minus_signs{"\u2212"sv, "\u2013"sv, "\u2010"sv,
                                 "\u2011"sv, "\u2012"sv, "\uFF0D"sv};

Number parse_ascii(std::string_view cell, char point) {
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  const char* const first = cell.data();
  const char* const last = first + cell.size();
  Number number;
  if (all_digits(cell.substr(cell.starts_with('-') ? 1 : 0))) {
    const bool fits = std::from_chars(first, last, number.whole).ec == std::errc{};
    number.kind = fits ? Number::integer : Number::too_large;
    number.value = static_cast<double>(number.whole);
    return number;
  }
  const fast_float::parse_options format(fast_float::chars_format::general, point);
  const auto end = fast_float::from_chars_advanced(first, last, number.value, format);
  if (end.ec == std::errc::invalid_argument || end.ptr != last) return {};
  // Digits that overflow must not pass for an infinity, which would make them a wall.
  const bool overflows = std::isinf(number.value) && !is_letter(cell.back());
  number.kind = overflows ? Number::too_large : Number::real;
  return number;
}

std::string with_ascii_signs(std::string_view cell) {
  std::string plain;
  while (!cell.empty()) {
    const std::string_view character = first_character(cell);
    if (character == "\u221E") {
      plain += "inf";
    } else {
      plain += std::ranges::count(minus_signs, character) > 0 ? "-" : character;
    }
    cell.remove_prefix(character.size());
  }
  return plain;
}

// What R, pandas, databases and spreadsheets write where a value is lacking.
bool is_missing(std::string_view cell) {
  constexpr std::array marks{"NA"sv,    "N/A"sv,    "<NA>"sv,   "null"sv,  "None"sv,
                             "#N/A"sv,  "#NV"sv,    "#NAME?"sv, "#REF!"sv, "#DIV/0!"sv,
                             "#NUM!"sv, "#NULL!"sv, "#VALUE!"sv};
  return std::ranges::any_of(marks, [&](auto mark) { return equal_in_any_case(cell, mark); });
}

}  // namespace

Number parse_number(std::string_view cell, bool decimal_comma) {
  if (cell.empty()) return {};
  if (cell == "x" || cell == "X" || cell == "#") return {.kind = Number::wall};
  const char point = decimal_comma && cell.find(',') != std::string_view::npos ? ',' : '.';
  if (std::ranges::all_of(cell, is_ascii)) return parse_ascii(cell, point);
  return parse_ascii(with_ascii_signs(cell), point);
}

bool fits_double(std::int64_t whole) {
  const auto value = static_cast<double>(whole);
  return value < 0x1p63 && static_cast<std::int64_t>(value) == whole;
}

bool is_word(std::string_view cell) {
  if (is_missing(cell)) return false;
  // "2o" is a slip of the finger, while "V1" and "1st" are names.
  bool after_digit = false;
  int letters = 0;
  for (std::string_view rest = cell; !rest.empty();) {
    const std::string_view character = first_character(rest);
    // Sequences that start with E2 are punctuation, dashes and signs.
    const bool foreign = !is_ascii(rest[0]) && rest[0] != '\xE2' && space_length(rest) == 0;
    letters = is_letter(rest[0]) || foreign ? letters + 1 : 0;
    if (letters > (after_digit ? 1 : 0)) return true;
    after_digit = after_digit || is_digit(rest[0]);
    rest.remove_prefix(character.size());
  }
  return false;
}

std::string number_fault(std::string_view cell) {
  if (cell.empty()) return "this cell is empty (write x for a wall)";
  const std::string shown = quote(cell);
  if (parse_number(cell, true).kind == Number::too_large) {
    const bool real = cell.find_first_of(".,eE") != std::string_view::npos;
    return concat(shown, " overflows a 64-bit ", real ? "float" : "integer");
  }
  if (is_missing(cell)) return concat(shown, " is a missing value (write x for a wall)");
  if (cell == "..." || cell == "\u2026") {
    return concat(shown, " stands for cells that a truncated print left out; save the whole array");
  }
  std::string_view rest = cell;
  if (take_token(rest).size() < cell.size() && !is_word(cell)) {
    return concat(shown, " has a space inside a number (a file has one separator throughout)");
  }
  if (std::ranges::count(cell, ',') + std::ranges::count(cell, '.') > 1 && is_digit(cell.back())) {
    return concat(shown, " is not a number (write it without thousands separators)");
  }
  return concat(shown, " is not a number");
}

}  // namespace gridwalk::detail
