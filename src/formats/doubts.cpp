#include "formats/doubts.hpp"

#include <algorithm>
#include <array>

#include "formats/number.hpp"

namespace gridwalk::detail {
namespace {

// "1 000" alone on a line is two cells here, though it may have been meant as one.
std::string_view find_grouped_digits(const Text& text, const std::vector<Look>& rows,
                                     Dialect dialect) {
  if (dialect.separator == ',') return find_thousands_commas(text.from(rows[0].line));
  if (dialect.separator != ' ') return {};
  std::string_view suspect;
  for (const Look& row : rows) {
    Fields fields(row.line, dialect);
    for (bool first = true; const auto field = fields.next(); first = false) {
      const std::string_view group = field->text;
      if (!all_digits(group) || (first ? group.size() > 3 || group[0] == '0' : group.size() != 3)) {
        return {};
      }
      // Such a space has its own warning, in whichever row it stands.
      if (follows_thousands_space(text.content(), group)) return {};
      if (group[0] == '0' && suspect.empty()) suspect = trim(row.line);
    }
  }
  return suspect;
}

// "1,5", or "1,5;".
bool is_lone_comma_number(const Look& row) {
  std::string_view line = trim(row.line);
  if (line.ends_with(';')) line.remove_suffix(1);
  return line.find(',') != std::string_view::npos && parse_number(line, true).kind == Number::real;
}

// Where semicolons separate, a point usually marks thousands. So "1.500" is in doubt, unless some
// other point is plainly decimal.
std::string_view find_thousands_point(const std::vector<Look>& rows) {
  std::string_view suspect;
  for (const Look& row : rows) {
    for (Fields fields(row.line, {';'}); const auto field = fields.next();) {
      if (field->text.find('.') == std::string_view::npos ||
          parse_number(field->text).kind != Number::real)
        continue;
      if (!could_be_thousands(field->text, '.')) return {};
      if (suspect.empty()) suspect = field->text;
    }
    if (row.line.find(',') != std::string_view::npos) return {};  // That has its own warning.
  }
  return suspect;
}

}  // namespace

void warn_of_thousands(Text& text, std::string_view cells) {
  if (cells.empty()) return;
  text.warn(cells, "read ", quote(cells), " as separate cells, not as thousands");
}

void warn_of_grouped_digits(Text& text, const std::vector<Look>& rows, Dialect dialect) {
  warn_of_thousands(text, find_grouped_digits(text, rows, dialect));
  if (dialect.separator != ';') return;
  if (const std::string_view cell = find_thousands_point(rows); !cell.empty()) {
    text.warn(cell, "read the point in ", quote(cell),
              " as a decimal point; if it separates thousands, remove it");
  }
}

// Rows like "1,5" are plainly two cells, unless the file's name, a header of one cell, a
// semicolon at their end or the kind of file says otherwise.
void warn_of_decimal_commas(Text& text, const std::vector<Look>& rows, const Look& names,
                            char separator, bool often_one_column) {
  // One line of them may be MATLAB's rows, without the brackets.
  const bool one_line = separator == ';' && rows.size() == 1 && names.cells == 0 &&
                        std::ranges::count(rows[0].line, ',') == rows[0].cells;
  if (!one_line && !std::ranges::all_of(rows, is_lone_comma_number)) return;
  const bool tsv = ends_in_any_case(text.name(), ".tsv");
  const std::string_view shown = trim(rows[0].line);
  if (separator == ';') {
    text.warn(shown, "read the comma in ", quote(shown), " as a decimal comma; if it separates ",
              "cells, put rows on lines of their own, with no semicolons (or else add a first line "
              "\"sep=;\")");
  } else if (separator == ',' &&
             (tsv || names.padded_cells == 1 || (often_one_column && names.cells == 0))) {
    text.warn(shown, "split ", quote(shown), " at its comma; for decimal commas, add a first ",
              R"-(line "sep=;" (or else "sep=,"))-");
  }
}

void warn_of_index(Text& text, const std::vector<Look>& rows, bool has_names) {
  // Without a header, a few small rows count up by chance too often.
  const std::size_t enough = has_names ? 2 : !rows.empty() && rows[0].cells >= 100 ? 3 : 6;
  if (rows.size() < enough || rows[0].cells < 2) return;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (!rows[k].first || rows[k].first != rows[0].first.value_or(0) + static_cast<std::int64_t>(k))
      return;
  }
  text.warn(trim_front(rows[0].line),
            "read the first column as cells, though it counts up; if it holds labels, pass ",
            text.word(Advice::labels), " (or else ", text.word(Advice::no_labels), ')');
}

void warn_of_total(Text& text, std::string_view label) {
  constexpr std::array words{"total", "totals", "grand total", "sum", "all"};
  if (std::ranges::none_of(words,
                           [&](std::string_view word) { return equal_in_any_case(label, word); }))
    return;
  text.warn(label, "read the row ", quote(label), " as cells; if it sums the others, remove it");
}

}  // namespace gridwalk::detail
