#include "formats/rows.hpp"

#include <algorithm>
#include <vector>

#include "formats/ambiguity.hpp"
#include "formats/fields.hpp"

namespace gridwalk::detail {
namespace {

// The ways out of a fault that depend on where its cell stands.
std::string advice_for(const Text& text, const Layout& layout, std::string_view cell) {
  const Heading& heading = layout.heading;
  if (heading.rows.empty()) return "";
  if (heading.header.empty() && (!heading.size || heading.size->read_as_row) &&
      cell.data() <= end_of(heading.rows[0].text).data())
    return concat("; if this line is a header, pass ", text.word({"header", "true"}));
  const bool choice =
      layout.width > 1 && !heading.header.empty() && layout.dialect.separator != any_separator;
  return choice ? concat("; to leave this column out, pass ", text.word("columns")) : "";
}

// A column that was passed over turns out to have a number, so its first cell is at fault.
void check_no_number(const Text& text, const Layout& layout, std::int64_t column,
                     std::string_view cell) {
  if (cell.empty() || is_letter(cell[0]) || layout.dialect.kind_of(cell) != CellKind::number)
    return;
  const std::string_view first = layout.heading.rows[0].cell(column);
  text.fail(first, first.empty() ? "this cell is empty" : concat(quote(first), " is not a number"),
            ", but its column has one at ", text.place(cell), advice_for(text, layout, cell));
}

// The number of columns before those that are kept, if these follow in order to the row's end.
std::optional<std::int64_t> columns_before_plain_cells(const Layout& layout) {
  const std::int64_t before = std::ranges::find(layout.places, 0) - layout.places.begin();
  for (std::int64_t k = 0; k < layout.width; ++k) {
    if (layout.place_of(before + k) != k) return std::nullopt;
  }
  const bool more = layout.heading.rows[0].filled > before + layout.width;
  return more || (layout.ragged && !layout.open_ended) ? std::nullopt : std::optional(before);
}

// Under the rows, a blank line may be followed by a remark such as "Source: the census".
bool is_footnote(std::string_view text, const Layout& layout) {
  const Line line(text, layout.dialect);
  const Line words(text, {layout.dialect.kind_of, ' '});
  const bool gap =
      line[0] == CellKind::date || (line.filled > 1 && line.separator != ' ' && line.has_values());
  const bool labelled =
      line.separator == ' ' && line.has_values() && line.cells() == layout.heading.width;
  return words.words > std::max<std::int64_t>(words.numbers, 1) && !gap && !labelled;
}

}  // namespace

void read_row(const Text& text, std::string_view line, std::int64_t width, const Layout& layout,
              const RowSink& sink, std::vector<std::string_view>& cells) {
  const char separator = layout.dialect.separator;
  const bool spaced = separator == ' ' || separator == any_separator;
  cells.assign(std::min(width, layout.width), {});
  std::int64_t column = 0;
  std::int64_t extra = 0;
  std::string_view where = end_of(trim(line));
  for (Fields fields(line, separator); const auto cell = fields.next(); ++column) {
    const std::int64_t place = layout.place_of(column);
    if (place >= 0 && (layout.ragged ? !cell->empty() : place < width)) {
      if (place >= std::ssize(cells)) cells.resize(place + 1, end_of(line));
      cells[place] = *cell;
    } else if (place < 0 && column < std::ssize(layout.places)) {
      if (place == Layout::no_numbers) check_no_number(text, layout, column, *cell);
    } else if (!cell->empty() &&
               (spaced || place >= 0 || layout.dialect.kind_of(*cell) < CellKind::date)) {
      if (extra++ == 0) where = *cell;
    }
  }
  const auto fail_at = [&](std::string_view cell, std::string_view why) {
    refuse_row_of_sums(text, layout, line);
    text.fail(cell, why, advice_for(text, layout, cell));
  };
  std::int64_t found = extra;
  for (const std::string_view cell : cells) {
    if (cell.data() == nullptr && !layout.ragged) continue;
    if (!sink.cell(cell)) fail_at(cell, sink.fault(cell));
    ++found;
  }
  // Among spaces, a cell that is missing anywhere shifts the later ones.
  const std::int64_t due = layout.heading.width;
  const bool shifted = separator == ' ' && !layout.open_ended && column < due &&
                       layout.places.back() != Layout::no_numbers;
  if (layout.ragged ? extra == 0 : found == width && extra == 0 && !shifted) return;
  refuse_row_of_sums(text, layout, line);
  fail_ragged(text, where, found == width ? column : found, found == width ? due : width);
}

std::int64_t read_rows(Text& text, const Layout& layout, const RowSink& sink) {
  const std::optional<std::int64_t> before = columns_before_plain_cells(layout);
  const auto read_plain_row = [&](std::string_view line, std::int64_t width) {
    Fields fields(line, layout.dialect.separator);
    for (std::int64_t column = 0; column < *before; ++column) {
      const std::string_view label = fields.next().value_or("");
      if (label.starts_with('#')) return false;
      if (layout.places[column] == Layout::no_numbers) check_no_number(text, layout, column, label);
    }
    return sink.plain_row(fields.rest(), width);
  };
  std::int64_t rows = 0;
  std::vector<std::string_view> cells;
  std::string_view last;
  std::string_view footnote;
  bool after_blank = false;
  std::optional<std::string_view> blank_line;  // The first, where gaps count.
  for (std::string_view rest = layout.rest; !rest.empty();) {
    text.reached(rest);
    const std::string_view line = take_record(rest);
    const std::int64_t width = layout.ragged ? 0 : layout.triangle ? rows + 1 : layout.width;
    if (!before || !footnote.empty() || !read_plain_row(line, width)) {
      if (layout.keeps_gaps && is_blank(line) && footnote.empty()) {
        if (layout.dialect.separator != ' ' && has(line, layout.dialect.separator)) {
          for (std::int64_t k = 0; k < width; ++k) sink.cell("");
          ++rows;
        } else if (!blank_line && (!last.empty() ||
                                   (layout.heading.width == 1 && !layout.heading.header.empty()))) {
          blank_line = line;
        }
      }
      if (const bool blank = is_blank(line);
          blank || is_rule(line, rows == 1 && layout.heading.header.empty()) ||
          is_comment(line, layout.dialect, layout.triangle ? width : layout.heading.rows[0].filled,
                     true)) {
        after_blank = after_blank || blank;
        continue;
      }
      if (after_blank && is_footnote(line, layout)) {
        if (footnote.empty()) footnote = trim(line);
        continue;
      }
      if (!footnote.empty()) text.fail(footnote, quote(footnote), " stands between the rows");
      read_row(text, line, width, layout, sink, cells);
    }
    if (blank_line)
      text.fail(*blank_line,
                "this blank line could be a gap or nothing; write NA in it, or delete it");
    sink.end_row();
    after_blank = false;
    last = line;
    ++rows;
  }
  if (rows == 0) text.fail(layout.rest, "the grid is empty");
  refuse_row_of_sums(text, layout, last);
  if (!footnote.empty()) text.note(footnote, quote(footnote), " as a footnote");
  return rows;
}

std::size_t likely_cells(const Layout& layout) {
  std::string_view rest = layout.rest;
  const std::size_t bytes = rest.size();
  const std::size_t rows = (bytes / (take_filled_line(rest).size() + 1)) + 1;
  // A cell takes two bytes at least, however wide the first row claims the grid to be.
  return std::min((rows + (rows / 16)) * static_cast<std::size_t>(layout.width), (bytes / 2) + 1);
}

}  // namespace gridwalk::detail
