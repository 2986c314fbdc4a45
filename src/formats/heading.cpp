#include "formats/heading.hpp"

#include <algorithm>
#include <array>

#include "formats/fields.hpp"

namespace gridwalk::detail {
namespace {

// Whether the column counts the rows, from 0 or from 1.
bool counts_rows(Lines rows, std::int64_t column) {
  std::int64_t due = rows.size() > 1 && rows[0].cell(column) == "1" ? 1 : 0;
  return std::ranges::all_of(rows, [&](const Line& row) {
    return row.cell(column) == concat(due++) || !row.has_values();
  });
}

// The shape of the run of rows, which each line above it is compared with.
struct Shape {
  explicit Shape(Lines rows)
      : run(rows),
        width(std::ranges::max(rows, {}, &Line::cells).cells()),
        filled(std::ranges::max(rows, {}, &Line::filled).filled),
        columns(column_kinds(rows, width)),
        spaced(rows[0].separator == ' ' || rows[0].separator == any_separator) {}

  [[nodiscard]] bool is_full(const Line& line) const {
    return line.cells() == width || line.filled == filled;
  }

  /// Whether no word stands over numbers or dates, and no number over words.
  [[nodiscard]] bool fits(const Line& line) const {
    for (std::int64_t k = 0; k < std::min(width, line.cells()); ++k) {
      const bool text = line[k] >= CellKind::date;
      if (columns[k] == CellKind::number && text) return false;
      if (columns[k] == CellKind::date && line[k] == CellKind::word) return false;
      if (columns[k] >= CellKind::date && line[k] == CellKind::number) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_dated(const Line& line) const {
    const auto date = std::ranges::find(columns, CellKind::date);
    return date != columns.end() && line[date - columns.begin()] == CellKind::date;
  }

  /// Whether the line has a name for each column but the first. A title may have as many words by
  /// chance, so without separators it takes row numbers, R's quotes or a lined-up print.
  [[nodiscard]] bool is_short_header(const Line& line, bool before_blank) const {
    const std::int64_t names = line.filled;
    if (line.cells() != names || names != filled - 1) return false;
    const std::string_view row = run[0].text;
    const bool counts = counts_rows(run, 0);
    const bool lined_up = line.text.starts_with(' ') && line.text.size() == row.size();
    if (columns[0] >= CellKind::date && names > 1)
      return line.words == names || counts_columns(line);
    if (line.words < names) return (counts || columns[0] >= CellKind::date) && counts_columns(line);
    if (lined_up || (row.starts_with('"') && !row.ends_with('"'))) return true;
    if (names == 1 || spaced) return names > 1 && counts && !before_blank;
    const std::string prose{line.separator, ' '};
    return counts ||
           (columns[names] == CellKind::number &&
            (line.text.find(prose) == std::string::npos || row.find(prose) != std::string::npos));
  }

  [[nodiscard]] bool is_header(const Line& line, bool before_blank) const {
    if (line.words == 0 || line.numbers > 0 || (is_dated(line) && is_full(line))) return false;
    if (is_short_header(line, before_blank)) return true;
    if (fits(line)) return false;
    if (spaced) return line.filled == filled || (width == 1 && !before_blank);
    return line.filled >= filled || (line.cells() >= width && line.words + line.symbols > 1);
  }

  Lines run;
  std::int64_t width;
  std::int64_t filled;
  std::vector<CellKind> columns;
  bool spaced;
};

// Where a line stands, as far as that decides whether it is a row.
struct Setting {
  bool above_header;
  bool under_header;
  bool headerless;  // By the user's word, and no blank line sets this one apart.
};

// A line that has the shape of the rows is one, however faulty, so that no row passes for a title.
bool is_row(const Line& line, const Shape& shape, Setting setting) {
  const std::string_view text = trim(line.text);
  if (line.words == 0) {
    const bool ruler = text.size() > 2 && text.find_first_not_of("-=_*~") == std::string_view::npos;
    return !ruler && (!setting.above_header || line.has_values());
  }
  if (line.numbers > (shape.spaced || setting.above_header ? line.words : 1)) return true;
  const bool full = shape.is_full(line);
  if (setting.above_header) return full && line.numbers > 0 && shape.fits(line);
  if (shape.fits(line) && (line.numbers > 0 || setting.under_header)) return true;
  return full && (line.numbers > 0 || shape.is_dated(line) ||
                  (setting.headerless && (shape.fits(line) || line.filled == shape.filled)));
}

// Over numbers it has text, such as "m/s" or "-", that is no wall, missing value or spreadsheet's
// error.
bool is_units(const Line& line, const Shape& shape) {
  if (line.numbers > 0 || shape.is_dated(line) || (line.words > 0 && shape.fits(line)))
    return false;
  bool has_unit = false;
  Fields fields(line.text, line.separator);
  for (const CellKind kind : line.kinds) {
    const std::string_view cell = fields.next().value_or("");
    constexpr std::array gaps{"?",  ".",    "..",   "...",     "--",      "---", "\u2013", "\u2014",
                              "nd", "n.d.", "n.a.", "missing", "no data", "err", "error"};
    if (kind <= CellKind::missing || kind == CellKind::symbol || has("#*<", cell[0]) ||
        cell.starts_with("Err:") ||
        std::ranges::any_of(gaps, [&](auto gap) { return equal_in_any_case(cell, gap); }))
      continue;
    if (kind == CellKind::damaged && std::ranges::any_of(cell, is_digit) && !cell.starts_with("1/"))
      return false;
    has_unit = true;
  }
  return has_unit;
}

// Among numbers, "2,3," is a row that lacks its last cell, and "2;3" above commas is a stray row.
bool is_size_line(Lines lines, const Shape& shape, const HeadingRules& rules) {
  const Line& line = lines[0];
  if (rules.ragged || rules.header == false || lines.size() < 2 || !parse_size(line.text))
    return false;
  if (rules.triangle && line.filled == 1) {
    const bool column = lines.size() > 2 && lines[1].filled == 1 && lines[2].filled == 1;
    return !widen_by_one(lines) && !column;
  }
  if (line.separator == any_separator) return true;
  const bool foreign = line.cells() == 1 && line.text.find_first_of(",;") != std::string_view::npos;
  const bool labelled_apex = rules.triangle && widen_by_one(lines);
  return !foreign && !labelled_apex && (line.numbers == 0 || !shape.is_full(line));
}

// Whether the first row is a header for all its numbers. Throws where that is in doubt.
bool has_numbers_for_names(const Text& text, const Heading& heading, bool forced) {
  const Line& first = heading.rows[0];
  const Lines below = Lines(heading.rows).subspan(1);
  const std::int64_t corner = below.empty() ? 0 : corner_of(below);
  const auto has_label = [&](const Line& row) { return row[corner] != CellKind::empty; };
  if (first[corner] == CellKind::empty && !below.empty() && std::ranges::all_of(below, has_label)) {
    if (forced || below[0][corner] >= CellKind::date || counts_rows(below, corner)) return true;
    text.fail(first.cell(corner),
              "this empty corner could stand over a column of labels, or be a gap in ",
              "the first row; pass ", text.word({"header", "true"}), ' ',
              text.word({"labels", "true"}), ", or fill it in");
  }
  if (first.cell(corner).starts_with("Unnamed: ")) return true;
  return forced && (!heading.comment || first.words > 0);
}

}  // namespace

Heading find_heading(const Text& text, Sample sample, Dialect dialect, const HeadingRules& rules,
                     std::optional<Line> markdown_header) {
  std::vector<Line> run = sample.run();
  for (Line& row : run) {
    if (row.separator != dialect.separator) row = Line(row.text, dialect);
  }
  const Shape shape(run);
  std::vector<Line> lines;                 // Without the comments.
  std::vector<std::string_view> comments;  // The one that is right above each of them.
  std::size_t run_begin = 0;
  for (Line& line : sample.lines) {
    comments.resize(lines.size() + 1);
    if (line.text.data() == run[0].text.data()) run_begin = lines.size();
    if (line.may_be_comment && is_comment(line.text, dialect, shape.filled)) {
      if (!holds_a_name(Line(comments.back(), dialect), rules.columns))
        comments.back() = trim_front(line.text).substr(1);
      continue;
    }
    const bool after_blank = line.after_blank;
    lines.push_back(line.separator == dialect.separator ? std::move(line)
                                                        : Line(line.text, dialect));
    lines.back().after_blank = after_blank;
  }
  // Between a single column's name and its numbers, "about 1.5" is a faulty row.
  if (const std::size_t k = run_begin - 1; shape.width == 1 && !rules.header && run_begin > 1 &&
                                           lines[k].numbers > 0 && lines[k].words > 0 &&
                                           !lines[k].after_blank && !lines[run_begin].after_blank &&
                                           lines[k - 1].cells() == 1 && lines[k - 1].words == 1) {
    text.fail(trim(lines[k].text), number_fault(trim(lines[k].text)),
              "; if this line is a header, pass ", text.word({"header", "true"}));
  }
  const auto is_header = [&](std::size_t k) {
    return rules.header != false && !markdown_header &&
           (shape.is_header(lines[k], lines[k + 1].after_blank) ||
            (lines[k].words == 0 && shape.is_short_header(lines[k], false)));
  };
  std::size_t last_header = run_begin;
  while (last_header > 0 && !is_header(last_header - 1)) --last_header;  // Now one past it.

  Heading heading{.rows = {}, .width = shape.width};
  if (markdown_header) heading.header = {*markdown_header};
  std::size_t top = 0;
  while (top < run_begin &&
         (lines[top].filled < shape.filled || !holds_a_name(lines[top], rules.columns)))
    ++top;
  const bool by_name = top < run_begin && rules.header != false && !markdown_header &&
                       (!shape.spaced || lines[top].filled == shape.filled);
  if (by_name) {
    heading.titles.assign(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(top));
    heading.header = {lines[top]};
  }
  for (top = by_name ? top + 1 : 0;; ++top) {
    const Line& line = lines[top];
    // A second line of dashes shows that they are missing values.
    const bool units = top < run_begin && !heading.header.empty() && is_units(line, shape) &&
                       (line.words > 0 || heading.header.back().words > 0);
    const bool named = top < last_header && is_header(top);
    // A header gives way to one below it only if it could be a title.
    const bool replaces = named && !by_name && !heading.header.empty() &&
                          (line.after_blank || line.filled > heading.header[0].filled ||
                           heading.header[0].filled > shape.width);
    if (units && !replaces) {
      heading.header.push_back(line);
      continue;
    }
    if (!named && !heading.size && (heading.header.empty() || dialect.separator == any_separator) &&
        is_size_line(Lines(lines).subspan(top), shape, rules)) {
      heading.size = parse_size(line.text);
      continue;
    }
    if (top >= run_begin) break;
    const Setting setting{top + 1 < last_header, !heading.header.empty(),
                          rules.header == false && !lines[top + 1].after_blank};
    if (named ? !replaces && !heading.header.empty() : is_row(line, shape, setting)) break;
    if (replaces) {
      heading.titles.insert(heading.titles.end(), heading.header.begin(), heading.header.end());
      heading.header.clear();
    }
    (named ? heading.header : heading.titles).push_back(line);
    if (named) heading.short_header = shape.is_short_header(line, false);
  }
  if (!comments[top].empty()) {
    Line names(comments[top], dialect);
    if (names.filled == shape.filled || shape.width == 1) heading.comment = std::move(names);
  }
  heading.rows.assign(std::make_move_iterator(lines.begin() + static_cast<std::ptrdiff_t>(top)),
                      std::make_move_iterator(lines.end()));
  if (heading.header.empty() && !heading.size && rules.header != false &&
      has_numbers_for_names(text, heading, rules.header.has_value())) {
    heading.header = {heading.rows[0]};
    heading.rows.erase(heading.rows.begin());
    if (heading.rows.empty())
      text.fail(end_of(heading.header[0].text), "there is no row of cells under the header");
  }
  return heading;
}

bool holds_a_name(const Line& line, std::span<const std::string> names) {
  for (Fields fields(line.text, line.separator); const auto cell = fields.next();) {
    if (is_text(*cell) && std::ranges::any_of(names, [&](const std::string& name) {
          return equal_in_any_case(*cell, name);
        }))
      return true;
  }
  return false;
}

std::int64_t corner_of(Lines rows) {
  std::int64_t corner = 0;
  const auto is_empty = [&](const Line& row) { return row[corner] == CellKind::empty; };
  while (corner + 1 < rows[0].cells() && std::ranges::all_of(rows, is_empty)) ++corner;
  return corner;
}

bool counts_columns(const Line& line) {
  std::int64_t due = 0;
  for (Fields fields(line.text, line.separator); const auto name = fields.next();) {
    if (!name->empty() && *name != concat(due++)) return false;
  }
  return due > 0;
}

bool widen_by_one(Lines lines) {
  const auto values = [&](std::size_t k) { return lines[k].filled - lines[k].words; };
  return lines.size() > 1 && values(0) > 0 && values(1) == values(0) + 1 &&
         (lines.size() == 2 || values(2) != values(1));
}

}  // namespace gridwalk::detail
