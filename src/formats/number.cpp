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

constexpr std::string_view decimal_digits = "0123456789";

Number parse_ascii(std::string_view cell) {
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  const char* const first = cell.data();
  const char* const last = first + cell.size();
  Number number;
  const bool whole = all_digits(cell.substr(cell.starts_with('-') ? 1 : 0));
  if (whole && std::from_chars(first, last, number.whole).ec == std::errc{})
    return {Number::integer, number.whole, static_cast<double>(number.whole)};
  const auto end = fast_float::from_chars(first, last, number.value);
  if (end.ec == std::errc::invalid_argument || end.ptr != last) return {};
  // Digits that overflow must not pass for an infinity, which would make them a wall.
  const bool overflows = whole || (std::isinf(number.value) && is_digit(cell.back()));
  number.kind = overflows ? Number::too_large : Number::real;
  return number;
}

// Web pages and word processors have signs of their own.
std::string with_ascii_signs(std::string_view cell) {
  std::string plain;
  while (!cell.empty()) {
    const std::string_view character = take_character(cell);
    const char32_t code = code_of(character);
    const bool minus = code == 0x2212 || (code >= 0x2010 && code <= 0x2013);
    if (code >= 0xFF0B && code <= 0xFF19) {  // full-width signs and digits
      plain += static_cast<char>(code - 0xFEE0);
      continue;
    }
    plain += minus ? "-" : code == 0x221E ? "inf" : character;
  }
  return plain;
}

bool is_missing(std::string_view cell) {
  constexpr std::array marks{"NA"sv,    "N/A"sv,    "<NA>"sv,   "null"sv,  "None"sv,
                             "#N/A"sv,  "#NV"sv,    "#NAME?"sv, "#REF!"sv, "#DIV/0!"sv,
                             "#NUM!"sv, "#NULL!"sv, "#VALUE!"sv};
  return std::ranges::any_of(marks, [&](auto mark) { return equal_in_any_case(cell, mark); });
}

// Outside ASCII, any character counts but for punctuation, currencies, signs and spaces.
int count_letters(std::string_view text) {
  int letters = 0;
  while (!text.empty()) {
    const char32_t code = code_of(take_character(text));
    const bool foreign = code >= 0xC0 && (code < 0x2000 || code > 0x3000);
    letters += foreign || (code < 0x80 && is_letter(static_cast<char>(code))) ? 1 : 0;
  }
  return letters;
}

// "Mar", "-March" and "am" make a date or a time of a number.
bool is_of_calendar(std::string_view text) {
  constexpr std::array names{"jan"sv, "feb"sv, "mar"sv, "apr"sv, "may"sv, "jun"sv, "jul"sv,
                             "aug"sv, "sep"sv, "oct"sv, "nov"sv, "dec"sv, "am"sv,  "pm"sv};
  text.remove_prefix(std::min(text.find_first_not_of(" -./"), text.size()));
  return std::ranges::any_of(names,
                             [&](auto name) { return equal_in_any_case(text.substr(0, 3), name); });
}

// The cell without its first currency symbol, such as $ or US$, or the spaces beside that. 0x80 is
// the euro of Windows-1252.
std::string without_currency(std::string_view cell) {
  for (std::string_view rest = cell; !rest.empty();) {
    const std::string_view before = cell.substr(0, cell.size() - rest.size());
    const char32_t code = code_of(take_character(rest));
    const bool currency = code == '$' || code == 0x80 || (code >= 0xA2 && code <= 0xA5) ||
                          (code >= 0x20A0 && code <= 0x20C0);
    if (currency &&
        (rest.empty() || before.find_first_of(decimal_digits) == std::string_view::npos))
      return concat(
          trim(before.substr(0, before.find_last_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") + 1)),
          trim(rest));
  }
  return std::string(cell);
}

// Of a cell with digits that is no number.
CellKind kind_with_digits(std::string_view cell) {
  const std::string_view before = cell.substr(0, cell.find_first_of(decimal_digits));
  const std::string_view after = cell.substr(cell.find_last_of(decimal_digits) + 1);
  const std::string_view body =
      cell.substr(before.size(), cell.size() - before.size() - after.size());
  const bool dotted = std::ranges::count(body, '.') > 1 && !has(body, ',') && after.size() < 2 &&
                      body.find("..") == std::string_view::npos;
  if (dotted || body.find_first_of("-/:|") != std::string_view::npos || count_letters(body) > 0 ||
      is_of_calendar(before) || is_of_calendar(after) ||
      (count_letters(before) > 0 && !all_digits(body)))
    return CellKind::date;
  // A sign or a unit leaves a number damaged, while "V1", "2nd" and "3 apples" are names.
  const bool ordinal = after == "st" || after == "nd" || after == "rd" || after == "th";
  return count_letters(before) > 0 || count_letters(after) > 3 || ordinal || before == "[" ||
                 before == "[,"
             ? CellKind::word
             : CellKind::damaged;
}

}  // namespace

Number parse_number(std::string_view cell) {
  if (cell.empty()) return {};
  if (cell == "x" || cell == "X" || cell == "#") return {.kind = Number::wall};
  return std::ranges::all_of(cell, is_ascii) ? parse_ascii(cell)
                                             : parse_ascii(with_ascii_signs(cell));
}

Number parse_number(std::string_view cell, char decimal_mark) {
  const bool may_be_priced = has(cell, '$') || !std::ranges::all_of(cell, is_ascii);
  const std::string amount = may_be_priced ? without_currency(cell) : "";
  if (std::ranges::any_of(amount, is_digit)) cell = amount;
  if (decimal_mark == '.' || !has(cell, '.')) {
    if (const Number plain = parse_number(cell); plain.kind != Number::invalid) return plain;
  }
  const std::size_t first = cell.find_first_of(".,0123456789");
  if (first == std::string_view::npos) return {};
  std::string_view rest = cell.substr(first);
  const std::size_t lead = leading_digits(rest);
  const bool may_group = lead >= 1 && lead <= 3 && rest[0] != '0';
  std::string plain(cell.substr(0, first + lead));
  rest.remove_prefix(lead);
  const char other_mark = decimal_mark == '.' ? ',' : '.';
  while (may_group && (groups_digits(rest) ||
                       (rest.starts_with(other_mark) && leading_digits(rest.substr(1)) == 3))) {
    take_character(rest);
    plain += rest.substr(0, 3);
    rest.remove_prefix(3);
  }
  if (rest.empty()) return parse_number(plain);
  if (rest[0] != decimal_mark || leading_digits(rest.substr(1)) == 0) return {};
  return parse_number(concat(plain, '.', rest.substr(1)));
}

bool fits_double(std::int64_t whole) {
  const auto value = static_cast<double>(whole);
  return value < 0x1p63 && static_cast<std::int64_t>(value) == whole;
}

CellKind kind_of(std::string_view cell) {
  if (cell.empty()) return CellKind::empty;
  const bool has_digits = std::ranges::any_of(cell, is_digit);
  if (parse_number(cell, '.').kind != Number::invalid ||
      parse_number(cell, ',').kind != Number::invalid)
    return has_digits || std::ranges::any_of(with_ascii_signs(cell), is_digit) ? CellKind::number
                                                                               : CellKind::symbol;
  if (is_missing(cell)) return CellKind::missing;
  if (has_digits) return kind_with_digits(cell);
  return count_letters(cell) > 0 || without_currency(cell).empty() ? CellKind::word
                                                                   : CellKind::damaged;
}

bool hides_decimal(std::string_view cell) {
  // The 64 of "np.float64(1.5)" is part of a name.
  if (const std::size_t call = cell.find('(');
      cell.starts_with("np.") && call != std::string_view::npos)
    cell.remove_prefix(call);
  const std::size_t first = cell.find_first_of(decimal_digits);
  if (first == std::string_view::npos) return false;
  std::string_view number =
      cell.substr(first, cell.find_first_not_of("0123456789.,", first) - first);
  while (!is_digit(number.back())) number.remove_suffix(1);
  const std::string_view after = cell.substr(first + number.size());
  const bool is_date = (has(cell, ':') && !has(cell.substr(0, first), ':')) ||
                       is_of_calendar(cell) || is_of_calendar(after) ||
                       (std::ranges::count(number, '.') > 1 && !has(number, ',')) || after == ".";
  return !all_digits(number) && !is_date;
}

std::size_t matrix_label_length(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  const bool column = text.starts_with("[,");
  const std::size_t length = leading_digits(text.substr(column ? 2 : 1));
  return length > 0 && text.substr(length + (column ? 2 : 1)).starts_with(column ? "]" : ",]")
             ? length + 3
             : 0;
}

std::string number_fault(std::string_view cell) {
  if (cell.empty()) return "this cell is empty (write x for a wall)";
  const std::string shown = quote(cell);
  if (parse_number(cell, '.').kind == Number::too_large ||
      parse_number(cell, ',').kind == Number::too_large) {
    const bool real = cell.find_first_of(".,eE") != std::string_view::npos;
    return concat(shown, " overflows a 64-bit ", real ? "float" : "integer");
  }
  if (is_missing(cell)) return concat(shown, " is a missing value (write x for a wall)");
  if (cell == "..." || cell == "\u2026") {
    return concat(shown, " stands for cells that a truncated print left out; save the whole array");
  }
  for (auto rest = count_letters(cell) == 0 ? cell : ""; !rest.empty(); take_character(rest)) {
    if (space_length(rest) > 0)
      return concat(shown, " has a space inside a number (a file has one separator throughout)");
  }
  return concat(shown, " is not a number");
}

}  // namespace gridwalk::detail
