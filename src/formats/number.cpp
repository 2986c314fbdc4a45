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

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

// In a pattern, 9 stands for a digit and 8 for a digit or nothing.
bool take_pattern(std::string_view& rest, std::string_view pattern) {
  std::string_view after = rest;
  for (const char wanted : pattern) {
    const bool digit = wanted == '9' || wanted == '8';
    if (!after.empty() && (digit ? is_digit(after[0]) : after[0] == wanted)) {
      after.remove_prefix(1);
    } else if (wanted != '8') {
      return false;
    }
  }
  if (leading_digits(after) > 0) return false;
  rest = after;
  return true;
}

// The patterns are narrow, so that neither "1.000.000" nor "1-2" passes for a label.
bool is_date_or_time(std::string_view cell) {
  constexpr std::array dates{"9999-98-98"sv, "9999/98/98"sv, "9999.98.98"sv, "98-98-9988"sv,
                             "98/98/9988"sv, "98.98.9999"sv, "99.99.99"sv,   "9999-99"sv};
  if (std::ranges::any_of(dates, [&](auto date) { return take_pattern(cell, date); })) {
    if (cell.empty()) return true;
    if (cell[0] != ' ' && cell[0] != 'T') return false;
    cell.remove_prefix(1);
  }
  return take_pattern(cell, "98:99") &&
         cell.find_first_not_of("0123456789:.+-Z") == std::string_view::npos;
}

// "1,200" and "-12,345,678.5", but not "0,123" or "1,5".
bool is_grouped(std::string_view number) {
  take(number, '-');
  if (number.starts_with('0') || !take_pattern(number, "988,999")) return false;
  while (take_pattern(number, ",999")) {
  }
  return number.empty() || (number[0] == '.' && all_digits(number.substr(1)));
}

}  // namespace

Number parse_number(std::string_view cell, bool decimal_comma) {
  if (cell.empty()) return {};
  if (cell == "x" || cell == "X" || cell == "#") return {.kind = Number::wall};
  const char point = decimal_comma && cell.find(',') != std::string_view::npos ? ',' : '.';
  if (std::ranges::all_of(cell, is_ascii)) return parse_ascii(cell, point);
  return parse_ascii(with_ascii_signs(cell), point);
}

bool is_missing(std::string_view cell) {
  constexpr std::array marks{"NA"sv,    "N/A"sv,    "<NA>"sv,   "null"sv,  "None"sv,
                             "#N/A"sv,  "#NV"sv,    "#NAME?"sv, "#REF!"sv, "#DIV/0!"sv,
                             "#NUM!"sv, "#NULL!"sv, "#VALUE!"sv};
  return std::ranges::any_of(marks, [&](auto mark) { return equal_in_any_case(cell, mark); });
}

bool fits_double(std::int64_t whole) {
  const auto value = static_cast<double>(whole);
  return value < 0x1p63 && static_cast<std::int64_t>(value) == whole;
}

bool is_word(std::string_view cell) {
  if (is_missing(cell)) return false;
  if (is_date_or_time(cell) || (!cell.empty() && matrix_label_length(cell) == cell.size())) {
    return true;
  }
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

std::size_t matrix_label_length(std::string_view text) {
  std::string_view rest = text;
  const bool found = take_pattern(rest, "[9888888888,]") || take_pattern(rest, "[,9888888888]");
  return found ? text.size() - rest.size() : 0;
}

bool follows_thousands_space(std::string_view content, std::string_view cell) {
  // The lone byte is the no-break space of Windows-1252.
  constexpr std::array spaces{"\u00A0"sv, "\u202F"sv, "\u2009"sv, "\u2007"sv, "\xA0"sv};
  const auto before = content.substr(0, static_cast<std::size_t>(cell.data() - content.data()));
  if (before.empty() || is_ascii(before.back()) || leading_digits(cell) != 3) return false;
  return std::ranges::any_of(spaces, [&](std::string_view space) {
    return before.size() > space.size() && before.ends_with(space) &&
           is_digit(before[before.size() - space.size() - 1]);
  });
}

bool could_be_thousands(std::string_view cell, char mark) {
  const std::size_t first = cell.find_first_of("0123456789");
  const std::size_t at = cell.find(mark);
  return first < at && at - first <= 3 && cell[first] != '0' && cell.size() == at + 4 &&
         all_digits(cell.substr(at + 1));
}

std::string_view find_thousands_commas(std::string_view cells) {
  std::string_view suspect;
  // "1,200" is two ordinary cells, unless a group starts with 0 or other commas have a space.
  bool hinted = false;
  for (int tokens = 0; tokens < 1000 && !cells.empty(); ++tokens) {
    std::string_view token = take_token(cells, "[]{}()");
    if (token.empty() && !cells.empty()) cells.remove_prefix(1);
    if (token.starts_with(',')) token.remove_prefix(1);
    if (token.ends_with(',')) {
      token.remove_suffix(1);
      hinted = hinted || cells.starts_with(" -") ||
               (cells.starts_with(' ') && leading_digits(cells.substr(1, 1)) > 0);
    }
    if (token.find(',') == std::string_view::npos) continue;
    if (!is_grouped(token)) return {};
    if (suspect.empty()) suspect = token;
    hinted = hinted || token.find(",0") != std::string_view::npos;
  }
  return hinted ? suspect : std::string_view();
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
