#include "formats/heading.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "formats/fields.hpp"
#include "formats/number.hpp"
#include "model/limits.hpp"

namespace gridwalk::detail {
namespace {

// A size too large for int64 is still a size, which no grid matches.
std::optional<std::int64_t> side(std::string_view digits) {
  if (!all_digits(digits) || (digits.size() > 1 && digits[0] == '0')) return std::nullopt;
  std::int64_t number = INT64_MAX;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

bool agrees(const Size& size, std::int64_t rows, std::int64_t cols, bool square) {
  return size.rows == rows && size.cols.value_or(square ? rows : cols) == cols;
}

enum class Role : std::uint8_t { row, size, comment, header, corner_header, short_header, title };

// What the lines passed so far have been.
struct Seen {
  bool header = false;  // A size line or a header row.
  std::string_view title = {};
  std::int64_t titles = 0;
  bool empty_row = false;
};

// The label of a labelled row is neither valid nor invalid.
std::int64_t faults(const Look& line, const Expectation& expected) {
  return line.invalid - (expected.labelled && line.word_first ? 1 : 0);
}

bool is_short_header(const Look& line, const Expectation& expected) {
  if (!expected.header_rows || line.cells != expected.width - 1 || line.comment) return false;
  if (line.padded_cells > line.cells) return false;
  const bool named = line.words == line.cells;
  // Without a separator or labels to confirm it, "My data" above three columns is only a title.
  const bool separated = line.cells > 1 && (expected.piped || separator_of(line.line) != ' ');
  if (expected.numbered || expected.labelled) return named || (line.counts_up && line.first == 0);
  return named && separated;
}

// In "# my run" over three columns, nothing but the # itself suggests a row.
bool is_hash_and_words(const Look& line) {
  std::string_view rest = line.line;
  return line.valid == 1 && line.words > 0 && line.words == line.invalid && take_token(rest) == "#";
}

// With --header, the line that would otherwise be the first row is the header.
Role forced_role(const Look& line, const Expectation& expected, const Seen& seen) {
  if (line.size && !expected.header_rows) return Role::size;
  return seen.titles > 0 && !expected.header_rows ? Role::row : Role::header;
}

Role role_of(const Look& line, const Expectation& expected, const Seen& seen) {
  const bool open = expected.header != false && !seen.header;
  const bool forced = open && expected.header == true;
  const bool under_rule =
      !expected.ruled_names.empty() && line.line.data() > expected.ruled_names.data();
  const bool is_header = line.unnamed > 0 || (forced && expected.header_rows && line.words > 0);
  const bool full = line.cells == expected.width ||
                    (expected.triangle && is_header && line.cells > expected.width);
  if (open && full && line.unnamed > 0) return Role::corner_header;
  // A pivot table names its labels in the corner, and its columns by numbers.
  if (forced && full && expected.header_rows && line.word_first && !line.comment &&
      line.invalid == 1 && line.valid > 0)
    return Role::corner_header;
  if (full && !forced && is_hash_and_words(line)) return Role::title;
  if (full && line.valid > 0) return forced ? forced_role(line, expected, seen) : Role::row;
  if (full && !forced && line.hashes_first && line.cells > 1 && line.words == 0) return Role::row;
  if (open && is_short_header(line, expected)) return Role::short_header;
  if (open && line.size) return Role::size;
  // NumPy writes its header as a comment.
  const bool names_columns =
      full || (line.cells == expected.width + 1 && line.words == expected.width);
  if (line.comment && forced && names_columns && expected.header_rows) return Role::header;
  // "# 1 2" may also be a faulty row that starts on a wall, so it is not passed in silence.
  const bool doubtful = line.starts_like_row || (line.valid > 1 && line.invalid == 0);
  if (line.comment) return doubtful ? Role::title : Role::comment;
  if (line.words == 0) return forced ? forced_role(line, expected, seen) : Role::row;
  // Under the header, neither a labelled row that lacks its last cells nor a faulty row of a
  // Markdown table is a title.
  const bool lacks_cells = faults(line, expected) == 0 && line.padded_cells >= expected.width;
  if (seen.header && line.valid > 0 && (lacks_cells || under_rule)) return Role::row;
  if (!full) return Role::title;
  if (expected.header == false) return Role::row;
  return open && expected.header_rows ? Role::header : Role::title;
}

// The line above a rule is the header, however few names it has, and no other line is.
Role role_down_to_rule(const Look& line, const Expectation& expected) {
  if (line.line.data() != expected.ruled_names.data())
    return line.size ? Role::size : role_of(line, expected, {.header = true});
  if (line.cells > 0 && line.unnamed > 0) return Role::corner_header;
  const Role role = role_of(line, expected, {});
  return role == Role::corner_header || role == Role::short_header ? role : Role::header;
}

void warn_of_header(Text& text, const Look& line, Role role) {
  const std::string_view shown = trim(line.line);
  if (role == Role::header) {
    text.warn(shown, "skipped ", quote(shown), " as a header row (", text.word(Advice::header),
              " confirms it)");
  } else if (role == Role::short_header) {
    if (matrix_label_length(shown) > 0) return;
    text.warn(shown, "skipped ", quote(shown),
              " as a header row, and the first column as its labels (", text.word(Advice::header),
              " confirms it)");
  } else if (line.empty_corner && line.words < line.cells - 1 && line.unnamed == 1 &&
             (!line.counts_up || line.first > 1)) {
    text.warn(line.line, "skipped this line and the first column as labels, as the corner is ",
              "empty; it may be a row with a gap (", text.word(Advice::header), " or ",
              text.word(Advice::no_header), " settles it)");
  }
}

void warn_of_first_row(Text& text, const Look& line, const Expectation& expected) {
  const std::string_view shown = trim(line.line);
  const bool numbers_columns = line.counts_up && line.valid > 1 && expected.header_rows &&
                               (line.first == 0 || expected.labelled);
  if (!line.comment && !numbers_columns) return;
  text.warn(shown, "read ", quote(shown), " as a row; if it is a ",
            line.comment ? concat("comment") : "header", ", pass ", text.word(Advice::header),
            " (or else ", text.word(Advice::no_header), ")");
}

void warn_of_titles(Text& text, Seen& seen) {
  if (seen.titles == 0) return;
  const std::string more =
      seen.titles > 1 ? concat(" and ", counted(seen.titles - 1, "more line")) : "";
  text.warn(seen.title, "skipped ", quote(seen.title), more, " as a title");
  seen.titles = 0;
}

// Fewer tabs than a row has are only stray spaces.
void warn_of_empty_row(Text& text, const Look& line, const Expectation& expected, Seen& seen) {
  const bool blank = trim_front(line.line).empty() && line.padded_cells < expected.width;
  if (line.padded_cells < 2 || blank || seen.empty_row) return;
  seen.empty_row = true;
  warn_of_titles(text, seen);
  text.warn(line.line, "skipped this row of empty cells above the grid");
}

void note_title(Seen& seen, std::string_view line) {
  if (seen.titles++ == 0) seen.title = trim(line);
}

}  // namespace

std::optional<Size> parse_size(std::string_view line) {
  Size size{.line = trim(line)};
  Fields fields(line, {.loose = true});
  const auto rows = side(fields.next().value_or(Field{}).text);
  if (!rows) return std::nullopt;
  size.rows = *rows;
  if (const auto second = fields.next(); second && !second->text.empty()) {
    size.cols = side(second->text);
    if (!size.cols) return std::nullopt;
  }
  while (const auto more = fields.next()) {
    if (!more->text.empty()) return std::nullopt;
  }
  return size;
}

std::vector<Look> sample_rows(std::string_view rest, const Looker& look) {
  std::vector<Look> sample;
  int sure = 0;
  std::size_t bytes = 0;
  // Three long rows outvote a ragged one, and looking at more would show in the reading time.
  while (sure < (bytes < 4096 ? 8 : 3) && sample.size() < 1000 && !rest.empty()) {
    const std::string_view line = take_line(rest);
    const Look seen = look(line);
    if (seen.valid == 0 || (seen.comment && seen.invalid > 0)) continue;
    sample.push_back(seen);
    sure += confidence(sample, sample.size() - 1) > 1 ? 1 : 0;
    bytes += line.size();
  }
  return sample;
}

int confidence(const std::vector<Look>& sample, std::size_t k) {
  const Look& line = sample[k];
  if (line.comment) return 1;
  if (line.invalid > 0) return line.invalid == 1 && line.word_first ? 2 : 1;
  const bool first = k == 0 || sample[k - 1].invalid > 0 || sample[k - 1].comment;
  return first && line.size ? 1 : 4;
}

std::int64_t likely_width(const std::vector<Look>& sample) {
  std::map<std::int64_t, int> votes;
  for (std::size_t k = 0; k < sample.size(); ++k) votes[sample[k].cells] += confidence(sample, k);
  const Look* best = &sample.front();
  for (const Look& line : sample) {
    // On a tie the earlier line wins, unless it may be a size line or lack only its last cells.
    const bool yields = best->size || best->comment || best->padded_cells == line.cells;
    if (votes[line.cells] + (yields ? 1 : 0) > votes[best->cells]) best = &line;
  }
  return best->cells;
}

Heading read_heading(Text& text, std::string_view rest, const Expectation& expected,
                     const Looker& look) {
  Heading heading;
  Seen seen;
  while (true) {
    if (rest.empty()) text.fail(rest, "there is no row of cells under the heading");
    const std::string_view line = take_line(rest);
    if (expected.header_rows && is_rule(line)) continue;
    const Look looks = look(line);
    if (looks.cells == 0 && line.data() != expected.ruled_names.data()) {
      warn_of_empty_row(text, looks, expected, seen);
      continue;
    }
    const bool above_rule =
        !expected.ruled_names.empty() && line.data() <= expected.ruled_names.data();
    const Role role =
        above_rule ? role_down_to_rule(looks, expected) : role_of(looks, expected, seen);
    if (role == Role::title) note_title(seen, line);
    if (role == Role::title || role == Role::comment) continue;
    warn_of_titles(text, seen);
    if (role == Role::row) {
      heading.rest = text.from(line);
      if (expected.header || seen.header) return heading;
      heading.damaged = looks.cells == expected.width && faults(looks, expected) > 0;
      // Nobody states the size of a single row as "1,2".
      if (!line.starts_with("1,") && !line.starts_with("1;")) heading.size_or_row = looks.size;
      if (!trim_front(rest).empty()) warn_of_first_row(text, looks, expected);
      return heading;
    }
    seen.header = true;
    heading.has_names = role != Role::size;
    heading.has_index = role == Role::short_header || (looks.unnamed > 0 && looks.cells > 0);
    // The last column holds cells, whatever its name.
    if (role == Role::corner_header || role == Role::short_header)
      heading.label_columns = std::max<std::int64_t>(std::min(looks.unnamed, looks.cells - 1), 1);
    if (role == Role::size) {
      heading.size = looks.size;
    } else if (!expected.header) {
      warn_of_header(text, looks, role);
    }
  }
}

std::optional<Size> read_preamble(Text& text, std::string_view opening, bool allow_size) {
  std::string_view rest = text.content();
  rest.remove_suffix(text.from(opening).size());
  std::optional<Size> size;
  Seen seen;
  for (auto line = take_filled_line(rest); !line.empty(); line = take_filled_line(rest)) {
    line = trim(line);
    if (line.starts_with('#')) continue;
    if (const auto stated = parse_size(line); stated && allow_size && !size) {
      size = stated;
    } else if (is_word(line)) {
      note_title(seen, line);
    } else {
      text.fail(line, quote(line), " stands outside the brackets");
    }
  }
  warn_of_titles(text, seen);
  return size;
}

void check_size(Text& text, const Heading& heading, std::int64_t rows, std::int64_t cols,
                bool square) {
  check_sides(text, rows, cols);
  if (const auto& size = heading.size; size && !agrees(*size, rows, cols, square)) {
    text.fail(size->line, "the size line says ", quote(size->line), ", but the grid at ",
              text.place(heading.rest), " has ", counted(rows, "row"), " of ",
              counted(cols, "cell"));
  }
  if (const auto& size = heading.size_or_row;
      size && rows > 1 && agrees(*size, rows - 1, cols, square)) {
    text.warn(size->line, "read ", quote(size->line), " as a row; if it is a size line, pass ",
              text.word(Advice::header), " (or else ", text.word(Advice::no_header), ")");
  }
}

void for_each_row(Text& text, std::string_view rest,
                  const std::function<bool(std::string_view)>& blank,
                  const std::function<void(std::string_view)>& row) {
  std::int64_t rows = 0;
  std::int64_t gaps = 0;
  std::string_view first_gap;
  bool in_gap = false;
  while (!rest.empty()) {
    text.reached(rest);
    const std::string_view line = take_line(rest);
    if (blank(line)) {
      if (gaps == 0 && !in_gap) first_gap = line;
      in_gap = true;
      continue;
    }
    gaps += in_gap ? 1 : 0;
    in_gap = false;
    ++rows;
    row(line);
  }
  // A gap after every row is double spacing, not a border between two grids.
  if (gaps == 1 || (gaps > 1 && gaps < rows - 1)) {
    text.warn(first_gap, "read the rows above and below this blank line as one grid");
  }
}

void fail_ragged(const Text& text, std::string_view where, std::int64_t cells, std::int64_t width,
                 std::string_view hint) {
  text.fail(where, "this row has ", counted(cells, "cell"), " but should have ", width, hint);
}

void check_sides(const Text& text, std::int64_t rows, std::int64_t cols) {
  if (std::max(rows, cols) > max_side) {
    text.fail(text.content(), "the grid is ", rows, " x ", cols, " (the limit for a side is ",
              max_side, ")");
  }
}

}  // namespace gridwalk::detail
