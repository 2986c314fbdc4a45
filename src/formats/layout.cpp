#include "formats/layout.hpp"

#include <algorithm>

#include "formats/ambiguity.hpp"
#include "formats/columns.hpp"
#include "formats/fields.hpp"
#include "formats/options.hpp"

namespace gridwalk::detail {
namespace {

// Markdown has a rule under its header, whatever that holds. Removes both, and any titles above.
std::optional<Line> take_markdown_header(std::string_view& rest, Dialect dialect) {
  std::string_view below = rest;
  std::string_view line = take_filled_line(below);
  for (int titles = 0; titles < 100 && !line.empty() && !is_rule(line); ++titles) {
    const std::string_view next = take_filled_line(below);
    if (has(line, '|') && is_rule(next, true)) {
      rest = below;
      return Line(line, {dialect.kind_of, '|'});
    }
    if (const Line title = split_at_own_separator(line, dialect);
        title.words == 0 || (title.separator != ' ' && title.numbers > 0))
      break;
    line = next;
  }
  return std::nullopt;
}

[[noreturn]] void fail_without_rows(const Text& text, const Sample& sample) {
  for (const Line& line : sample.lines) {
    if (trim(line.text).starts_with('#') && line[0] != CellKind::missing) continue;
    const std::string_view cell = line.cell(corner_of({&line, 1}));
    if (line.words == 0 && line.separator != any_separator) text.fail(cell, number_fault(cell));
    text.fail(trim(line.text), "found no row of ",
              line.separator == any_separator ? "cards" : "numbers", " from ",
              quote(trim(line.text)), " on");
  }
  text.fail(text.content(), "the grid is empty");
}

void refuse_triangle(const Text& text, Lines lines) {
  const auto is_apex = [](const Line& line) {
    return line.has_values() && line.filled - line.words == 1;
  };
  for (std::size_t k = 0; k + 2 < lines.size() && (k < 2 || lines[k - 2].words > 0); ++k) {
    if (!is_apex(lines[k]) || lines[k + 1].words != lines[k].words ||
        lines[k + 1].separator != lines[k + 2].separator || !widen_by_one(lines.subspan(k)) ||
        !widen_by_one(lines.subspan(k + 1)))
      continue;
    fail_ragged(text, trim(lines[k + 1].text), 2, 1,
                concat(" (for a triangle, pass ", text.word({"rules", "triangle"}), ")"));
  }
}

// How many columns from the corner on the header shows to be labels.
std::int64_t labels_shown(const Heading& heading, std::int64_t corner, bool forced) {
  if (heading.header.empty()) return 0;
  if (heading.short_header) return corner == 0 ? 1 : 0;
  const Line& names = heading.header[0];
  if (forced && names[corner] >= CellKind::date && names.numbers > 0 && names.words == 1) return 1;
  // pandas calls an index that was saved before "Unnamed: 0", and one from before that "Unnamed:
  // 0.1".
  std::int64_t column = corner + (names[corner] == CellKind::empty ? 1 : 0);
  while (column + 1 < names.filled &&
         (names.cell(column) == "Unnamed: 0" || names.cell(column).starts_with("Unnamed: 0.")))
    ++column;
  return names.filled == 0 ? 0 : column - corner;
}

// Keeps each column that has a number, but for the labels.
void keep_numbers(Text& text, const LoadOptions& options, Layout& layout, bool grows) {
  const Heading& heading = layout.heading;
  const Line& first = heading.rows[0];
  const std::int64_t corner = layout.keeps_gaps && layout.is_bare ? 0 : corner_of(heading.rows);
  const std::int64_t shown = labels_shown(heading, corner, options.header == true);
  const std::int64_t labels =
      options.labels == false ? 0 : std::max<std::int64_t>(shown, options.labels ? 1 : 0);
  const std::vector<CellKind> kinds = column_kinds(heading.rows, heading.width);
  const std::int64_t filled = std::ranges::max(heading.rows, {}, &Line::filled).filled;
  // In a lone row, or among cards, a word is more likely a typo than a column of words.
  const bool strict =
      first.separator == any_separator || (heading.rows.size() == 1 && heading.header.empty());
  for (std::int64_t column = 0; column < heading.width; ++column) {
    const bool inside = column >= corner && column < filled;
    const bool label = inside && column < corner + labels;
    const bool kept =
        kinds[column] == CellKind::number || (inside && strict) ||
        (column == corner && options.labels == false && kinds[column] != CellKind::date) ||
        (grows && column >= filled);
    layout.places.push_back(label  ? Layout::unread
                            : kept ? static_cast<std::int32_t>(layout.width++)
                                   : Layout::no_numbers);
    if (inside && layout.places.back() < 0 && text.notes.size() < 20)
      text.note(first.cell(column), "column ", column + 1,
                label ? " as labels" : ", which has no number");
  }
  if (layout.width == 0) text.fail(trim(first.text), "there is nothing here but labels");
  for (std::int64_t column = corner; column < std::min(filled, heading.width); ++column) {
    if (layout.places[column] == Layout::no_numbers) refuse_dropping(text, layout, column);
  }
  layout.open_ended = grows;
  layout.has_index = shown > 0;
  layout.may_be_labels = !options.labels && layout.places[corner] == 0;
}

void note_heading(Text& text, const Heading& heading) {
  if (const std::int64_t more = std::ssize(heading.titles) - 1; more >= 0) {
    const std::string_view title = trim(heading.titles[0].text);
    text.note(title, quote(title), more > 0 ? concat(" and ", counted(more, "more line")) : "",
              " as a title");
  }
  if (heading.header.empty()) return;
  const std::string_view names = trim(heading.header[0].text);
  text.note(names, quote(names), " as a header row");
  const std::string_view units = trim(heading.header.back().text);
  if (heading.header.size() > 1) text.note(units, quote(units), " as a line of units");
}

}  // namespace

Layout find_layout(Text& text, LoadOptions options, Dialect dialect, const Reading& reading) {
  const Content content = reading.content;
  const bool cards = dialect.separator == any_separator;
  const HeadingRules rules{
      .header = options.header,
      .ragged = content == Content::set && !options.by_column,
      .triangle = content == Content::grid && !cards && preset_of(options).triangular,
      .columns = options.columns};
  const bool any_widths = rules.ragged || rules.triangle;
  std::string_view rest = text.content();
  std::optional<char> separator = take_stated_separator(rest);
  std::optional<Line> markdown_header;
  if (options.header != false) markdown_header = take_markdown_header(rest, dialect);
  if (markdown_header) separator = '|';
  if (cards && !markdown_header) separator = any_separator;
  Sample sample = sample_lines(rest, dialect, separator, any_widths, options.decimal == ',');
  // In a short file, a logger's settings can outnumber the rows.
  for (const Line& line : Lines(sample.lines).subspan(sample.run_end)) {
    if (!holds_a_name(Line(line.text, {dialect.kind_of, sample.lines[sample.run_begin].separator}),
                      options.columns))
      continue;
    rest = text.from(line.text);
    sample = sample_lines(rest, dialect, separator, any_widths, options.decimal == ',');
    break;
  }
  if (sample.run_end == 0) fail_without_rows(text, sample);
  if (!any_widths && content == Content::grid) refuse_triangle(text, sample.lines);
  dialect.separator = std::ranges::max(sample.run(), {}, &Line::cells).separator;
  if (!separator) {
    const char settled = settle_separator(text, sample, dialect, options.decimal, content);
    if (settled != dialect.separator)
      sample = sample_lines(rest, dialect, settled, any_widths, false);
    if (sample.run_end == 0) fail_without_rows(text, sample);
    dialect.separator = settled;
  }

  Layout layout{.dialect = dialect,
                .heading = find_heading(text, std::move(sample), dialect, rules, markdown_header),
                .ragged = rules.ragged};
  Heading& heading = layout.heading;
  // A row may leave out the empty cells at its end.
  if (dialect.separator != ' ' && !cards && !heading.header.empty())
    heading.width = std::max(heading.width, heading.header[0].filled);
  layout.rest = text.from(heading.rows[0].text);
  layout.keeps_gaps = content == Content::recording;
  // Rows of empty cells are gaps from the header on, or from the top of a file that has no title.
  if (layout.keeps_gaps && !heading.size) {
    const std::string_view names =
        heading.header.empty() ? rest.substr(0, 0) : heading.header.back().text;
    if (heading.titles.empty() || heading.titles.back().text.data() < names.data()) {
      layout.rest = text.from(names);
      if (!names.empty()) take_record(layout.rest);
    }
  }
  layout.triangle = rules.triangle && (widen_by_one(heading.rows) || heading.rows.size() == 1);
  // Among commas, NumPy's header is hard to mistake for a remark.
  if (heading.header.empty() && heading.comment && heading.comment->numbers == 0 &&
      (dialect.separator != ' ' || options.header == true) && options.header != false)
    heading.header = {*heading.comment};
  note_heading(text, heading);
  if (!cards && heading.header.empty() && !heading.size && !options.header) {
    refuse_numbers_for_names(text, heading.rows);
    if (content != Content::set) heading.size = parse_size(heading.rows[0].text);
    if (heading.size) heading.size->read_as_row = true;
  }
  layout.is_bare = heading.header.empty() && heading.rows[0].words == 0 &&
                   (heading.rows[0].filled == 1 || heading.rows.size() == 1);
  if (layout.is_bare && reading.spares_bare) {
    options.columns.clear();
    options.labels = false;
  }
  if (options.columns.empty()) {
    keep_numbers(text, options, layout, layout.ragged || layout.triangle);
    refuse_column_of_sums(text, layout);
  } else {
    keep_columns(text, options.columns, layout);
  }
  if (layout.triangle && heading.rows[0].filled > 0 &&
      layout.place_of(heading.rows[0].filled - 1) > 0)
    layout.triangle = layout.open_ended = false;
  refuse_grouping_spaces(text, layout, options.decimal.has_value());
  return layout;
}

}  // namespace gridwalk::detail
