#include "formats/ambiguity.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "cells/stored.hpp"
#include "formats/fields.hpp"

namespace gridwalk::detail {
namespace {

bool is_number(std::string_view cell, char decimal_mark) {
  return parse_number(cell, decimal_mark).kind != Number::invalid;
}

// Nobody writes the 05 of "20,05" or the 000 of "1 000" as a cell of its own, beside a plain one.
bool has_padded_group(const Line& line) {
  const std::string_view second = line.cell(1);
  return second.size() > 1 && second[0] == '0' && is_digit(second[1]) &&
         !line.cell(0).starts_with('0');
}

// Whether the line could name one column: it is one word, perhaps with a unit in brackets.
bool is_one_name(std::string_view line) {
  take_token(line);
  return trim(line).empty() || take(line, '(') || take(line, '[');
}

// Rows such as "5,12 kg" split well at their spaces, but a header such as "qty,weight" shows
// better.
bool has_header_of_commas(const Sample& sample, Dialect dialect) {
  if (sample.run_begin == 0) return false;
  dialect.separator = ',';
  const Line names(sample.lines[sample.run_begin - 1].text, dialect);
  const bool could_be_prose = names.text.find(", ") != std::string_view::npos;
  return names.cells() > 1 && names.words == names.cells() &&
         std::ranges::all_of(sample.run(), [&](const Line& row) {
           return Line(row.text, dialect).cells() == names.cells() &&
                  (row.words > 0 || !could_be_prose);
         });
}

bool names_sums(std::string_view name) {
  constexpr std::array names{"total", "totals", "grand total", "sum", "all"};
  if (name.ends_with(':')) name.remove_suffix(1);
  return std::ranges::any_of(names, [&](auto sums) { return equal_in_any_case(name, sums); });
}

double value_in(const GridView& table, std::int64_t row, std::int64_t col = 0) {
  if (row >= table.rows || is_masked(table.walls, row, col)) return NAN;
  return stored_value<double>(table, cell_at(row, col));
}

[[noreturn]] void fail_at_column(const Text& text, const Layout& layout, std::int64_t place,
                                 std::string_view finding, std::string_view reading) {
  const auto column = std::ranges::find(layout.places, place) - layout.places.begin();
  // Without labels the first column is read too, unless it holds dates.
  const std::int64_t corner = corner_of(layout.heading.rows);
  const bool can_keep =
      layout.place_of(corner) >= 0 || layout.heading.rows[0][corner] == CellKind::date;
  text.fail(layout.heading.rows[0].cell(column), "this column ", finding, ", so it could be ",
            reading, " or hold values; ",
            layout.may_be_labels && place == 0
                ? concat("pass ", text.word({"labels", "true"}), " to drop it or ",
                         text.word({"labels", "false"}), " to keep it, or ")
            : place > 0 && can_keep
                ? concat("pass ", text.word({"labels", "false"}), " to keep it, or ")
                : "",
            "choose columns with ", text.word("columns"));
}

}  // namespace

char settle_separator(const Text& text, const Sample& sample, Dialect dialect,
                      std::optional<char> decimal, Content content) {
  if (dialect.separator == ' ' && decimal != ',' && has_header_of_commas(sample, dialect))
    return ',';
  if (dialect.separator != ',' && dialect.separator != '|') return dialect.separator;
  // In a column of decimal commas, each whole number interrupts the run.
  std::vector<Line> rows;
  std::string_view above;
  for (std::size_t k = 0; k < sample.lines.size(); ++k) {
    const Line& line = sample.lines[k];
    if (line.may_be_comment) continue;
    if (k < sample.run_begin && (line.words > 0 || line[0] != CellKind::number)) {
      above = trim(line.text);
      rows.clear();
    } else if (line.has_values()) {
      rows.push_back(line);
    }
  }
  const std::string_view first = trim(rows[0].text);
  const auto each_row = [&](auto holds) { return std::ranges::all_of(rows, holds); };

  if (dialect.separator == '|') {
    const auto splits_as_well = [&](const Line& row) {
      return has(row.text, ',') && Line(row.text, {dialect.kind_of, ','}).numbers >= row.numbers;
    };
    const bool prose = above.find(", ") != std::string_view::npos;
    if (has(above, ',') && !prose && !has(above, '|') && has(first, ',')) return ',';
    if (has(above, '|') || !each_row(splits_as_well)) return '|';
    if (!decimal)
      text.fail_between(first, "split at the pipe", {"decimal", "comma"}, "at the comma",
                        {"decimal", "point"});
    return decimal == ',' ? '|' : ',';
  }
  refuse_grouping_commas(text, first);
  // The rival reading: spaces part the cells, if there are several, and the commas are in numbers.
  const std::int64_t cells = Line(first, {dialect.kind_of, ' '}).cells();
  const auto reads_with = [&](char mark) {
    return each_row([&](const Line& row) {
      const Line spaced(row.text, {dialect.kind_of, ' '});
      return spaced.cells() == cells && is_number(spaced.cell(cells - 1), mark);
    });
  };
  const bool named =
      !above.empty() && !has(above, ',') &&
      (cells > 1 ? Line(above, {dialect.kind_of, ' '}).cells() == cells
                 : is_one_name(above) || (content != Content::grid && !rows[0].after_blank));
  const bool uneven =
      is_one_sequence(content) && std::ranges::count(Lines(rows).subspan(1), 1, &Line::cells) > 0;
  if (!named && !uneven && !std::ranges::any_of(rows, has_padded_group) &&
      !ends_in_any_case(text.name(), ".tsv"))
    return ',';
  if (decimal) return reads_with(*decimal) ? ' ' : ',';
  if (!reads_with(',') && !reads_with('.')) return ',';
  text.fail_between(first, "written with a decimal comma", {"decimal", "comma"},
                    reads_with('.') ? "with a comma between thousands" : "split at the comma",
                    {"decimal", "point"});
}

char settle_decimal_mark(const Text& text, const Layout& layout) {
  const char separator = layout.dialect.separator;
  std::string_view doubtful;
  for (const char mark : {',', '.'}) {
    // A point between thousands is at home only among semicolons or beside decimal commas.
    if (mark == '.' && doubtful.empty() && separator != ';') break;
    const char sign = mark == separator ? '"' : mark;
    if (!has(layout.rest, sign)) continue;
    for (std::string_view rest = layout.rest; !rest.empty();) {
      const std::string_view line = take_record(rest);
      if (!has(line, sign)) continue;
      Fields fields(line, separator);
      for (std::int64_t column = 0; const auto cell = fields.next(); ++column) {
        if (layout.place_of(column) < 0 || !has(*cell, mark)) continue;
        const bool comma = is_number(*cell, ',');
        if (comma != is_number(*cell, '.')) return comma ? ',' : '.';
        if (comma && doubtful.empty()) doubtful = *cell;
      }
    }
  }
  if (doubtful.empty()) return '.';
  const bool point = has(doubtful, '.');
  text.fail_between(doubtful, "a fraction", {"decimal", point ? "point" : "comma"}, "thousands",
                    {"decimal", point ? "comma" : "point"});
}

void refuse_numbers_for_names(const Text& text, Lines rows) {
  if (rows.size() < 2) return;
  const Line& first = rows[0];
  const Lines below = rows.subspan(1);
  const auto has_no_integer = [](const Line& row) {
    for (Fields fields(row.text, row.separator); const auto cell = fields.next();) {
      if (parse_number(*cell).kind == Number::integer) return false;
    }
    return true;
  };
  const bool wide = first.numbers >= 3 && has(",;\t", first.separator);
  if (counts_columns(first) && (wide || std::ranges::all_of(below, has_no_integer)))
    text.fail_between(trim(first.text), "the header that pandas writes", {"header", "true"},
                      "a row", {"header", "false"});
  const std::int64_t corner = corner_of(rows);
  const bool dated = first[corner] == CellKind::date && below[0][corner] == CellKind::date;
  if (first[corner] >= CellKind::date && !dated && first.numbers > 0 &&
      below[0][corner] != CellKind::number && first.filled >= below[0].filled)
    text.fail_between(trim(first.text), "a header of numbers, such as years,", {"header", "true"},
                      "a row", {"header", "false"});
}

void refuse_grouping_commas(const Text& text, std::string_view cells) {
  std::string_view suspect;
  bool spaced = false;
  for (cells = cells.substr(0, 4096); !cells.empty();) {
    std::string_view token = take_token(cells, "[]{}()");
    if (token.empty() && !cells.empty()) cells.remove_prefix(1);
    if (token.starts_with(',')) token.remove_prefix(1);
    if (token.ends_with(',')) {
      token.remove_suffix(1);
      spaced = spaced || (cells.size() > 1 && (is_digit(cells[1]) || cells[1] == '-'));
    }
    if (!has(token, ',')) continue;
    if (!is_number(token, '.')) return;
    if (suspect.empty()) suspect = token;
  }
  if (spaced && !suspect.empty()) {
    text.fail(suspect, quote(suspect),
              " could be thousands or separate cells; remove its commas, or put ",
              "a space after them as after the others");
  }
}

void refuse_grouping_spaces(const Text& text, const Layout& layout, bool decimal_given) {
  const Heading& heading = layout.heading;
  if (layout.dialect.separator != ' ') return;
  const auto is_grouped = [](const Line& row) {
    std::string thin;
    for (Fields fields(row.text, ' '); const auto cell = fields.next();)
      thin += concat(thin.empty() ? "" : "\u2009", *cell);
    return has_grouping_space(thin) && is_number(thin, '.');
  };
  const bool doubtful = heading.width == 1 ? heading.header.empty() && !decimal_given
                                           : std::ranges::any_of(heading.rows, has_padded_group);
  if (!doubtful || !std::ranges::all_of(heading.rows, is_grouped)) return;
  const std::string_view first = trim(heading.rows[0].text);
  text.fail(first, quote(first),
            " could be thousands or separate cells; remove the space, or separate ",
            "the cells with commas");
}

void refuse_row_of_sums(const Text& text, const Layout& layout, std::string_view last_row) {
  const Lines rows = layout.heading.rows;
  if (rows.empty() || last_row.data() <= rows[0].text.data()) return;
  const Line last(last_row, layout.dialect);
  const std::string_view label =
      last.cell(std::ranges::find(last.kinds, CellKind::word) - last.kinds.begin());
  const bool grand =
      last.separator == ' ' && equal_in_any_case(label, "grand") && names_sums(last.cell(1));
  if (names_sums(label) || grand)
    text.fail(label, "the row ", quote(label),
              " could be a spreadsheet's sums; delete it, or rename it if it holds cells");
  const std::int64_t corner = corner_of(rows);
  const auto has_label = [&](const Line& row) {
    return row.text.data() >= last_row.data() || row[corner] != CellKind::empty;
  };
  if (layout.place_of(corner) < 0 && last[corner] == CellKind::empty && last.numbers > 0 &&
      rows[1].text.data() != last_row.data() && std::ranges::all_of(rows, has_label))
    text.fail(last.cell(corner),
              "only this last row has no label, so it could be a spreadsheet's sums; delete it, or "
              "label it");
}

void refuse_column_of_sums(const Text& text, const Layout& layout) {
  const Heading& heading = layout.heading;
  if (heading.header.empty() || layout.width < 2) return;
  const auto last = std::ranges::max_element(layout.places) - layout.places.begin();
  const std::string_view name = heading.header[0].cell(last - (heading.short_header ? 1 : 0));
  if (!names_sums(name)) return;
  text.fail(name, "the column ", quote(name),
            " could be a spreadsheet's sums; delete it, or choose columns with ",
            text.word("columns"));
}

void refuse_rising_column(const Text& text, const Layout& layout, std::span<const GridView> read) {
  const std::int64_t rows = layout.ragged ? std::ssize(read) : read[0].rows;
  if (!layout.may_be_labels || rows < 3 || layout.width < 2) return;
  const auto first_in = [&](std::int64_t row) {
    return layout.ragged ? value_in(read[row], 0) : value_in(read[0], row);
  };
  std::int64_t row = 1;
  while (row < rows && first_in(row - 1) < first_in(row)) ++row;
  if (row == rows) fail_at_column(text, layout, 0, "rises in every row", "an index or a clock,");
}

void refuse_clocks(const Text& text, const Layout& layout, const GridView& frames,
                   std::optional<double> nodata) {
  for (std::int64_t col = 0; frames.rows >= 8 && frames.cols > 1 && col < frames.cols; ++col) {
    bool rises = false;
    bool falls = false;
    double last = NAN;
    for (std::int64_t row = 0; row < frames.rows && !(rises && falls); ++row) {
      const double value = value_in(frames, row, col);
      if (std::isnan(value) || value == nodata) continue;
      rises |= value > last;
      falls |= value < last;
      last = value;
    }
    if (rises != falls)
      fail_at_column(text, layout, col, rises ? "never falls" : "never rises", "a clock");
  }
}

void refuse_dropping(const Text& text, const Layout& layout, std::int64_t column) {
  std::int64_t texts = 0;
  std::int64_t decimals = 0;
  std::int64_t without_digits = 0;
  for (const Line& row : layout.heading.rows) {
    if (row[column] <= CellKind::missing || !row.has_values()) continue;
    ++texts;
    decimals += hides_decimal(row.cell(column)) ? 1 : 0;
    without_digits += std::ranges::none_of(row.cell(column), is_digit) ? 1 : 0;
  }
  if (without_digits > 0 && without_digits >= decimals) return;
  const std::string_view cell = layout.heading.rows[0].cell(column);
  const auto is_kept = [](std::int32_t place) { return place >= 0; };
  const auto here = layout.places.begin() + column;
  const bool is_gap = texts == 0 && !cell.empty() && layout.heading.header.empty() &&
                      std::any_of(layout.places.begin(), here, is_kept) &&
                      std::any_of(here, layout.places.end(), is_kept);
  if (decimals == 0 && !is_gap) return;
  text.fail(
      cell, "the column of ", quote(cell),
      is_gap ? " could be cells (write x for a wall)" : " could be numbers (remove their text)",
      " or notes; to leave it out, choose the others with ", text.word("columns"));
}

void refuse_classes(const Text& text, const Layout& layout, std::span<const GridView> series) {
  const auto starts_whole = [](const GridView& one) {
    return value_in(one, 0) == std::floor(value_in(one, 0));
  };
  const auto has_fraction = [](const GridView& one) {
    for (std::int64_t row = 1; row < one.rows; ++row) {
      if (value_in(one, row) > std::floor(value_in(one, row))) return true;
    }
    return false;
  };
  if (std::ranges::all_of(series, starts_whole) && std::ranges::any_of(series, has_fraction))
    fail_at_column(text, layout, 0, "has whole numbers beside fractions",
                   "classes, as in the UCR archive,");
  if (series.size() < 8 || !std::ranges::all_of(series, starts_whole)) return;
  std::set<double> classes;
  for (const GridView& one : series) classes.insert(value_in(one, 0));
  if (2 * classes.size() <= series.size())
    fail_at_column(text, layout, 0, "has only a few different whole numbers", "classes");
}

}  // namespace gridwalk::detail
