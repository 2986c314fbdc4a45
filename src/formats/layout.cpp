#include "formats/layout.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "formats/doubts.hpp"
#include "formats/number.hpp"

namespace gridwalk::detail {
namespace {

std::optional<std::int64_t> small_count(std::string_view cell) {
  if (cell.size() > 18 || !all_digits(cell)) return std::nullopt;
  return parse_number(cell).whole;
}

// "#N/A" and a wall before a separator start like a comment, but are cells.
bool is_comment(std::string_view line) {
  if (is_rule(line)) return true;
  if (!take(line, '#')) return false;
  const std::string_view attached = space_length(line) > 0 ? "" : take_token(line, ",;");
  if (attached.empty()) return !take(line, ',') && !take(line, ';');
  const std::string_view cell(attached.data() - 1, attached.size() + 1);
  return is_word(cell) || !is_word(attached.substr(0, 1));
}

// pandas calls a nameless column k "Unnamed: k", and adds ".1" to a name that is taken. Only
// column 0 can have been an index.
bool is_old_index(std::string_view name) {
  return name == "Unnamed: 0" || name.starts_with("Unnamed: 0.");
}

void count_cell(Look& look, const Field& field, const CellKind& kind) {
  const bool valid = kind.valid(field);
  const bool word = !valid && is_word(field.text);
  const std::int64_t earlier = look.valid + look.invalid - (look.word_first ? 1 : 0);
  if (earlier == 0 || look.counts_up) {
    const auto count = small_count(field.text);
    if (earlier == 0) look.first = count;
    look.counts_up = count && look.first && *count == *look.first + earlier;
  }
  if (look.padded_cells == 1) look.word_first = word;
  if (valid && look.valid > 0 && look.invalid == 0 && !look.starts_like_row)
    look.starts_like_row = look.valid > 1 || parse_number(field.text).kind != Number::wall;
  look.valid += valid ? 1 : 0;
  look.invalid += valid ? 0 : 1;
  look.words += word ? 1 : 0;
  look.cells = look.padded_cells;
}

Look look_at(std::string_view line, Dialect dialect, std::int64_t margin, const CellKind& kind) {
  Look look{.line = line, .comment = is_comment(line), .size = parse_size(line)};
  Fields fields(line, dialect);
  bool first_quoted = false;
  while (const auto field = fields.next()) {
    if (field->text.empty() && look.padded_cells == 0 && margin-- > 0) continue;
    if (++look.padded_cells == 1) {
      look.empty_corner = field->text.empty();
      look.hashes_first = field->text.starts_with("##") &&
                          field->text.find_first_not_of('#') == std::string_view::npos;
      first_quoted = field->quoted;
    }
    if (look.unnamed + 1 == look.padded_cells &&
        (is_old_index(field->text) || (look.empty_corner && look.unnamed == 0)))
      ++look.unnamed;
    if (field->text.empty()) continue;
    count_cell(look, *field, kind);
    look.quoted_label = first_quoted && !field->quoted;
  }

  return look;
}

// Among rows of any lengths, a short one is neither a size line nor a title.
Look as_if_padded(Look look, std::int64_t width) {
  const bool is_row = look.valid > 0 && look.invalid == (look.word_first ? 1 : 0) && !look.comment;
  if (is_row || look.cells > width) look.cells = look.padded_cells = width;
  look.words = std::min(look.words, width);
  look.size.reset();
  return look;
}

// The nearest line above `row` that could name its columns, or else a Look with no cells.
Look names_above(std::string_view rest, const Look& row, const Looker& look) {
  rest = rest.substr(0, static_cast<std::size_t>(row.line.data() - rest.data()));
  Look names;
  while (!rest.empty()) {
    const Look seen = look(take_line(rest));
    if (seen.words > 0 && !seen.comment) names = seen;
  }
  return names;
}

struct RuledHeader {
  std::string_view names;
  std::string_view rule;
};

// Markdown has a rule under its header row, whatever that holds. Both are empty if there is none.
RuledHeader find_ruled_header(std::string_view rest) {
  for (auto line = take_filled_line(rest); !line.empty() && !is_rule(line);) {
    const std::string_view next = take_filled_line(rest);
    if (line.find('|') != std::string_view::npos) {
      if (could_be_rule(next)) return {line, next};
      if (!is_comment(line)) break;
    }
    line = next;
  }
  return {};
}

// "|-|-|" is surely Markdown, but "| - | - |" and "-|-" could be a row of missing values.
bool is_doubtful_rule(std::string_view rule) {
  return rule.find(" -") != std::string_view::npos || !trim(rule).starts_with('|');
}

char own_separator(std::string_view line) {
  return pipe_advantage(line) > 0 ? '|' : separator_of(line);
}

// The rows vote, unless the header settles it.
bool pipes_separate(Text& text, std::string_view rest, const std::vector<Look>& sample,
                    const Looker& look) {
  int lead = 0;
  std::string_view piped;
  for (std::size_t k = 0; k < sample.size(); ++k) {
    const int advantage = pipe_advantage(sample[k].line);
    if (advantage > 0 || sample[k].cells > 1) lead += advantage * confidence(sample, k);
    if (advantage >= 0 && piped.empty()) piped = trim(sample[k].line);
  }
  if (piped.empty()) return false;
  if (!find_ruled_header(rest).rule.empty()) return true;
  // A header of numbers is in the sample, and one of words above it.
  const auto corner = std::ranges::find(sample, true, &Look::empty_corner);
  const Look names = corner != sample.end() ? *corner : names_above(rest, sample[0], look);
  if (names.unnamed > 0) return own_separator(names.line) == '|';
  if (lead != 0) return lead > 0;
  if (separator_of(names.line) != ' ') return false;
  if (names.line.find('|') != std::string_view::npos) return true;
  text.warn(piped, "read the pipe in ", quote(piped), " as part of a label; if it separates ",
            R"(cells, add a first line "sep=|")");
  return false;
}

// Only the surest rows have a say, so a comma in a title does not count.
char likely_separator(Text& text, std::string_view rest, const CellKind& kind) {
  const Looker look = [&](std::string_view line) {
    return look_at(line, {own_separator(line)}, 0, kind);
  };
  const auto sample = sample_rows(rest, look);
  if (pipes_separate(text, rest, sample, look)) return '|';
  constexpr std::string_view rising = " ,\t;";
  std::pair<int, std::size_t> best{0, 0};
  for (std::size_t k = 0; k < sample.size(); ++k) {
    const char separator = separator_of(sample[k].line);
    if (separator == ' ' && sample[k].cells == 1) continue;
    best = std::max(best, {confidence(sample, k), rising.find(separator)});
  }
  // A tab beside a lone number is a separator only if the header has one.
  if (best.first == 0 && !sample.empty() && sample[0].line.find('\t') != std::string_view::npos &&
      separator_of(names_above(rest, sample[0], look).line) == '\t') {
    return '\t';
  }
  return rising[best.second];
}

// Tabs under a name in the header are empty cells, not an indent.
std::int64_t common_indent(const std::vector<Look>& sample, const Look& names) {
  std::size_t tabs = std::string_view::npos;
  for (const Look& row : sample) tabs = std::min(tabs, row.line.find_first_not_of('\t'));
  if (names.cells > likely_width(sample) - static_cast<std::int64_t>(tabs)) {
    tabs = std::min(tabs, names.line.find_first_not_of('\t'));
  }
  return static_cast<std::int64_t>(tabs);
}

std::vector<Look> rows_of_width(std::vector<Look> sample, std::int64_t width) {
  std::erase_if(sample, [&](const Look& row) { return row.cells != width; });
  return sample;
}

// Whether the first column counts the rows from 0 or 1, or is quoted as R quotes row names.
bool is_numbered(const std::vector<Look>& rows) {
  if (std::ranges::all_of(rows, &Look::quoted_label)) return true;
  const std::int64_t start = rows[0].first.value_or(2);
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (start > 1 || rows[k].first != start + static_cast<std::int64_t>(k)) return false;
  }
  return rows.size() > 1 || start == 0;
}

struct Apex {
  std::size_t index;    // In the sample.
  std::int64_t labels;  // The columns before the cells.
};

// Rows of 1, 2, 3 cells after their labels, perhaps under a size line.
std::optional<Apex> find_apex(const std::vector<Look>& sample, std::int64_t labels) {
  const auto is_heading = [&](const Look& line) {
    if (labels == 0) return line.words > 0 || line.comment;
    return line.words > labels || line.comment || line.unnamed > 0 ||
           (line.word_first && line.cells > labels + 1);
  };
  std::size_t top = 0;
  while (top + 1 < sample.size() && is_heading(sample[top])) ++top;
  const auto cells = [&](std::size_t k) {
    return k < sample.size() ? sample[k].cells - labels : 0;
  };
  if (cells(top) == 1 && cells(top + 1) == 2 && cells(top + 2) != 2) return Apex{top, labels};
  const bool apex_next = cells(top + 1) == 1 && (cells(top + 2) == 2 || cells(top + 2) == 0);
  if (parse_size(sample[top].line) && apex_next) return Apex{top + 1, labels};
  return std::nullopt;
}

// A triangle has labels on the same evidence as any table: the option, the corner, or words.
std::optional<Apex> find_triangle(const std::vector<Look>& sample, const Look& names,
                                  std::optional<bool> labels) {
  const std::int64_t shown = std::max(names.unnamed, sample[0].unnamed);
  if (labels.value_or(shown > 0 || sample.back().word_first)) {
    const auto apex = find_apex(sample, std::max<std::int64_t>(shown, 1));
    if (apex || labels) return apex;
  }
  return find_apex(sample, 0);
}

// Spaces suit a size line above any table, but another separator than the rows' suggests a row.
bool has_foreign_separator(std::string_view line, Dialect dialect) {
  const char separator = separator_of(line);
  return !dialect.loose && separator != ' ' && separator != dialect.separator;
}

// Tabs count only if there are enough for a row, as fewer are stray spaces.
bool is_row_of_tabs(std::string_view line, const Layout& layout) {
  const std::int64_t cells = layout.width + layout.label_columns;
  return layout.dialect.separator == '\t' &&
         std::ranges::count(line, '\t') >= layout.margin + std::max<std::int64_t>(cells - 1, 1);
}

[[noreturn]] void fail_without_rows(const Text& text, std::string_view rest, Dialect dialect,
                                    const CellKind& kind) {
  for (auto line = take_filled_line(rest); !line.empty(); line = take_filled_line(rest)) {
    if (is_comment(line) || has_no_cells(line)) continue;
    if (parse_size(line) && !has_foreign_separator(line, dialect)) continue;
    if (dialect.separator == ' ') dialect.separator = own_separator(line);
    const std::string_view cell = Fields(line, dialect).next().value_or(Field{}).text;
    text.fail(cell, kind.fault(cell));
  }
  text.fail(rest, "the grid is empty");
}

// Without the indent, the label and the empty cells at the end.
std::int64_t filled_cells(std::string_view line, const Layout& layout) {
  Fields fields(line, layout.dialect);
  std::int64_t filled = 0;
  for (std::int64_t seen = 1; const auto field = fields.next(); ++seen) {
    if (!field->text.empty()) filled = seen;
  }
  return std::max<std::int64_t>(filled - layout.margin - layout.label_columns, 0);
}

void check_label(const Text& text, const Field& label, const Layout& layout, const CellKind& kind) {
  if (label.text.empty()) text.fail(label.text, "this row's label, or its first cell, is empty");
  if (layout.labels == Layout::words && (kind.valid(label) || !is_word(label.text))) {
    text.fail(label.text, quote(label.text), " is not a word, as the labels of the rows above are");
  }
}

// Among the rows, "#" may be a wall. So a comment needs a word. If it is as long as a row of
// `width` cells it may hold no cell either, and if it is longer it may not start like a row.
bool is_remark(Text& text, std::string_view line, std::int64_t width, const Layout& layout,
               const CellKind& kind, bool& doubted) {
  if (!is_comment(line)) return false;
  if (is_rule(line)) return true;
  const Look seen = look_at(line, layout.dialect, layout.margin, kind);
  const std::int64_t excess = seen.cells - width - layout.label_columns;
  const bool hash_is_cell = !seen.word_first && seen.valid > 0;
  if (seen.words == 0 || (excess == 0 && seen.valid > (hash_is_cell ? 1 : 0))) return false;
  if (excess > 0 && seen.starts_like_row) return false;
  // "#5 6 7 note" may have lost the separator after its wall.
  const bool number_next =
      all_digits(trim_front(trim(line).substr(1)).substr(0, 1)) && seen.valid > 0;
  const bool doubtful = seen.starts_like_row || number_next || (excess == 0 && hash_is_cell);
  if (doubtful && !std::exchange(doubted, true))
    text.warn(trim(line), "skipped ", quote(trim(line)), " as a comment");
  return true;
}

void choose_labels(Text& text, const LoadOptions& options, const Expectation& expected,
                   Layout& layout) {
  const std::int64_t shown = options.labels == false ? 0 : layout.heading.label_columns;
  if (layout.heading.has_index && options.labels == true && layout.ragged) {
    text.warn(layout.heading.rest,
              "dropped only the first column, which the header marks as an index; ",
              "if the labels are in the second, save the table without its index");
  }
  if (shown > 0 || options.labels == true) {
    layout.labels = Layout::any;
  } else if (expected.labelled) {
    layout.labels = Layout::words;
    text.warn(trim_front(layout.heading.rest), "skipped the first column as labels");
  }
  layout.label_columns = layout.labels == Layout::none ? 0 : std::max<std::int64_t>(shown, 1);
  layout.width = expected.width - layout.label_columns;
  if (layout.width <= 0) text.fail(layout.heading.rest, "there is nothing here but labels");
}

}  // namespace

Layout find_layout(Text& text, const LoadOptions& options, const CellKind& kind, bool ragged) {
  std::string_view rest = text.content();
  const auto stated = take_stated_separator(rest);
  Layout layout;
  layout.dialect.loose = kind.loose;
  if (!kind.loose) layout.dialect.separator = stated ? *stated : likely_separator(text, rest, kind);
  layout.ragged = ragged;
  const auto ruled = layout.dialect.separator == '|' ? find_ruled_header(rest) : RuledHeader{};
  layout.rule = ruled.rule;
  std::int64_t widest = 0;
  const Looker look = [&](std::string_view line) {
    if (line.data() == layout.rule.data()) return Look{.line = line};
    Look seen = look_at(line, layout.dialect, layout.margin, kind);
    // Among numbers, "2,3," is a row that lacks its last cell.
    if (seen.valid > 0 && seen.padded_cells > seen.cells && !layout.triangle) seen.size.reset();
    if (widest > 0) seen = as_if_padded(seen, widest);
    return seen;
  };
  auto sample = sample_rows(rest, look);
  if (sample.empty()) fail_without_rows(text, rest, layout.dialect, kind);
  if (layout.dialect.separator == '\t') {
    layout.margin = common_indent(sample, names_above(rest, sample[0], look));
  }
  if (layout.margin > 0) sample = sample_rows(rest, look);
  if (layout.ragged && !sample.empty()) {
    widest = std::ranges::max(sample, {}, &Look::cells).cells;
    sample = sample_rows(rest, look);
  }

  Expectation expected{.header = options.header, .width = 1, .header_rows = !kind.loose};
  expected.piped = layout.dialect.separator == '|';
  if (options.header != false && !ruled.names.empty()) {
    expected.header = true;
    expected.ruled_names = ruled.names;
    if (!options.header && !is_rule(ruled.rule) && is_doubtful_rule(ruled.rule) &&
        look(ruled.names).valid > 0 && look(ruled.names).words == 0) {
      text.warn(trim(ruled.rule),
                "read this as the rule under a header row, not as missing values (",
                text.word(Advice::header), " confirms it)");
    }
  }
  const auto apex = kind.loose
                        ? std::nullopt
                        : find_triangle(sample, names_above(rest, sample[0], look), options.labels);
  if (apex && options.rules == "triangle") {
    layout.triangle = expected.triangle = true;
    const bool sized = apex->index > 0 && parse_size(sample[apex->index - 1].line);
    if (sized) expected.header = options.header.value_or(true);
    expected.header_rows = !sized;
    expected.width += apex->labels;
    expected.labelled = apex->labels > 0 && sample[apex->index].word_first;
  } else if (apex && apex->index + 2 < sample.size() &&
             sample[apex->index + 2].cells == apex->labels + 3 &&
             std::ranges::count(sample, apex->labels + 3, &Look::cells) == 1) {
    fail_ragged(text, trim(sample[apex->index + 1].line), 2, 1,
                concat(" (for a triangle, pass ", text.word({Advice::rules, "triangle"}), ")"));
  } else {
    expected.width = likely_width(sample);
    const auto rows = rows_of_width(sample, expected.width);
    // A lone row that starts with a word is more likely to have a typo than a label.
    const bool alone = rows.size() == 1 && trim_front(rest).data() >= rows[0].line.data();
    expected.labelled = !kind.loose && options.labels.value_or(!alone) &&
                        std::ranges::all_of(rows, &Look::word_first);
    expected.numbered = options.labels.value_or(is_numbered(rows));
    const Look names = names_above(rest, rows[0], look);
    // A separator at the end of a row has a cell after it if the header names that cell.
    if (!kind.loose && names.cells <= rows[0].padded_cells) {
      expected.width = std::max(expected.width, names.cells);
    }
    warn_of_grouped_digits(text, rows, layout.dialect);
    if (!stated)
      warn_of_decimal_commas(text, rows, names, layout.dialect.separator,
                             kind.often_one_column && !ragged);
  }

  layout.heading = read_heading(text, rest, expected, look);
  if (const auto& size = layout.heading.size;
      size && size->cols && !options.header && has_foreign_separator(size->line, layout.dialect)) {
    text.warn(size->line, "read ", quote(size->line), " as a size line, though the rows have ",
              "another separator (", text.word(Advice::header), " confirms it)");
  }
  choose_labels(text, options, expected, layout);
  if (!options.labels && layout.labels == Layout::none && !layout.heading.size &&
      !layout.triangle && !kind.loose) {
    std::erase_if(sample,
                  [&](const Look& row) { return row.line.data() < layout.heading.rest.data(); });
    warn_of_index(text, sample, layout.heading.has_names);
  }
  return layout;
}

void read_row(const Text& text, std::string_view line, std::int64_t width, const Layout& layout,
              const CellKind& kind, const RowSink& sink) {
  Fields fields(line, layout.dialect);
  for (std::int64_t k = 0; k < layout.margin; ++k) {
    const std::string_view indent = fields.next().value_or(Field{}).text;
    if (!indent.empty()) text.fail(indent, "this row is indented less than the rows above");
  }
  for (std::int64_t k = 0; k < layout.label_columns; ++k) {
    check_label(text, fields.next().value_or(Field{end_of(line)}), layout, kind);
  }
  if (sink.regular_row(fields.rest(), width)) return;

  const bool may_be_header = layout.heading.damaged && line.data() == layout.heading.rest.data();
  std::int64_t seen = 0;
  std::int64_t cells = 0;
  std::string_view where = end_of(trim(line));
  while (const auto field = fields.next()) {
    if (++seen > width && field->text.empty()) continue;
    if (cells == width) where = field->text;
    cells = seen;
    if (seen > width ? kind.valid(*field) : sink.cell(*field)) continue;
    text.fail(field->text, kind.fault(field->text),
              may_be_header
                  ? concat("; if this line is not a row, pass ", text.word(Advice::header))
                  : "");
  }
  if (cells != width) fail_ragged(text, where, cells, width);
}

std::int64_t read_rows(Text& text, const Layout& layout, const CellKind& kind,
                       const RowSink& sink) {
  std::int64_t rows = 0;
  std::string_view unused;  // A line of separators is a row of empty cells, unless no row follows.
  std::string_view last;
  bool doubted = false;
  const auto blank = [&](std::string_view line) {
    if (!has_no_cells(line)) return false;
    if (unused.empty() && (!trim_front(line).empty() || is_row_of_tabs(line, layout)))
      unused = line;
    return true;
  };
  for_each_row(text, layout.heading.rest, blank, [&](std::string_view line) {
    std::int64_t width = layout.width + (layout.triangle ? rows : 0);
    if (line.data() == layout.rule.data() || is_remark(text, line, width, layout, kind, doubted))
      return;
    if (!unused.empty()) text.fail(unused, "every cell of this row is empty");
    last = line;
    if (layout.ragged) width = filled_cells(line, layout);
    read_row(text, line, width, layout, kind, sink);
    if (sink.end_row) sink.end_row();
    ++rows;
  });
  if (rows == 0) text.fail(unused, "every cell of this row is empty");
  if (rows > 1 && layout.label_columns > 0)
    warn_of_total(text, Fields(trim_front(last), layout.dialect).next().value_or(Field{}).text);
  if (!unused.empty()) text.warn(unused, "skipped the empty cells from this line on");
  return rows;
}

std::size_t likely_cells(const Layout& layout) {
  std::string_view rest = layout.heading.rest;
  const std::size_t bytes = rest.size();
  const std::size_t rows = (bytes / (take_line(rest).size() + 1)) + 1;
  // A cell takes two bytes at least, however wide the first row claims the grid to be.
  return std::min((rows + (rows / 16)) * static_cast<std::size_t>(layout.width), (bytes / 2) + 1);
}

}  // namespace gridwalk::detail
