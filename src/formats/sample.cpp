#include "formats/sample.hpp"

#include <utility>

#include "formats/fields.hpp"
#include "formats/size_line.hpp"

namespace gridwalk::detail {
namespace {

bool has_damage(const Line& line) { return std::ranges::count(line.kinds, CellKind::damaged) > 0; }

// As in "1,16 GB,120", where a split at the spaces leaves the cell "GB,120".
bool has_comma_in_a_word(const Line& line) {
  Fields fields(line.text, line.separator);
  return std::ranges::any_of(line.kinds, [&](CellKind kind) {
    const std::string_view cell = fields.next().value_or("");
    return kind == CellKind::word && cell.find(',') < cell.size() - 1 &&
           matrix_label_length(cell) == 0;
  });
}

// A tab at the edge of a line, or beside a comma, may only line the cells up.
bool tabs_separate(std::string_view line) {
  const std::string_view inner = trim(line);
  if (!has(inner, '\t')) return inner.find_first_of(" ,|") == std::string_view::npos;
  for (std::size_t k = 1; k + 1 < inner.size(); ++k) {
    if (inner[k] == '\t' && !has(",\t", inner[k - 1]) && inner[k + 1] != ',') return true;
  }
  return false;
}

bool continues_run(const Line& line, const Line& first, bool ragged) {
  const bool lone = line.cells() == 1 || first.cells() == 1;
  if (line.separator != first.separator && !(ragged && lone)) return false;
  return ragged ? (line.words > 0) == (first.words > 0) : line.cells() == first.cells();
}

}  // namespace

Line::Line(std::string_view line, Dialect dialect) : text(line), separator(dialect.separator) {
  for (Fields fields(line, separator); const auto field = fields.next();) {
    const CellKind kind = kinds.emplace_back(dialect.kind_of(*field));
    if (kind != CellKind::empty) filled = cells();
    numbers += kind == CellKind::number ? 1 : 0;
    symbols += kind == CellKind::symbol ? 1 : 0;
    words += kind >= CellKind::date ? 1 : 0;
  }
}

std::string_view Line::cell(std::int64_t column) const {
  Fields fields(text, separator);
  while (column-- > 0) fields.next();
  return fields.next().value_or(end_of(text));
}

Line split_at_own_separator(std::string_view line, Dialect dialect, bool decimal_comma) {
  const auto split = [&](char separator) { return Line(line, {dialect.kind_of, separator}); };
  for (const char separator : {';', '\t', '|', ','}) {
    if (!has(line, separator) || (separator == '\t' && !tabs_separate(line))) continue;
    Line own = split(separator);
    if (own.cells() == 1 && separator != '|') continue;  // It stands between quotes.
    if (separator == ',' && (decimal_comma || has_damage(own))) {
      if (Line spaced = split(' '); spaced.numbers > 0 && !has_damage(spaced) &&
                                    (decimal_comma || !has_comma_in_a_word(spaced)))
        return spaced;
    }
    if (separator == '|' && has_damage(own) && has(line, ',')) continue;
    if (own.has_values() || (separator != '|' && has_damage(own))) return own;
  }
  return split(' ');
}

bool is_comment(std::string_view line, Dialect dialect, std::int64_t width, bool among_rows) {
  if (!trim_front(line).starts_with('#')) return false;
  const Line split(line, dialect);
  if (split[0] == CellKind::missing) return false;
  if (among_rows && split.filled == width && split.numbers > 0) return false;
  const auto values =
      std::ranges::find_if(split.kinds, [](CellKind kind) { return kind >= CellKind::date; }) -
      split.kinds.begin();
  if (split.words > 0 && width > 2 && values >= width) return false;
  if (split.words > 0)
    return split.filled < width || split.words > split.numbers || split[1] >= CellKind::date;
  // A ruler is a comment, but a spreadsheet shows "####" in each cell that is too narrow.
  const bool ruler = line.find_first_not_of("#-=*~_ \t") == std::string_view::npos;
  return ruler && (split.filled != width || (width == 1 && split.symbols == 0));
}

std::vector<Line> Sample::run() const {
  std::vector<Line> rows;
  std::ranges::copy_if(Lines(lines).subspan(run_begin, run_end - run_begin),
                       std::back_inserter(rows),
                       [](const Line& line) { return !line.may_be_comment; });
  return rows;
}

Sample sample_lines(std::string_view rest, Dialect dialect, std::optional<char> separator,
                    bool ragged, bool decimal_comma) {
  // More rows than these would show in the time that reading takes.
  constexpr std::int64_t enough_rows = 64;
  constexpr std::int64_t enough_bytes = 8192;
  Sample sample;
  std::vector<Line>& lines = sample.lines;
  std::int64_t longest = 0;
  std::int64_t rows = 0;  // In the run that starts at `begin`.
  std::size_t begin = 0;
  for (bool after_blank = false; !rest.empty() && std::ssize(lines) < most_sampled_lines;) {
    const std::string_view text = take_record(rest);
    if (is_blank(text) || is_rule(text)) {
      after_blank = after_blank || !is_rule(text);
      continue;
    }
    Line& line =
        lines.emplace_back(separator ? Line(text, {dialect.kind_of, *separator})
                                     : split_at_own_separator(text, dialect, decimal_comma));
    line.after_blank = std::exchange(after_blank, false);
    line.may_be_comment = trim_front(text).starts_with('#') &&
                          (line.words > 0 || line.filled == 1 || !line.has_values());
    if (line.may_be_comment) continue;
    if (rows == 0 || !line.has_values() || !continues_run(line, lines[begin], ragged)) {
      begin = lines.size() - 1;
      rows = 0;
    }
    if (!line.has_values()) continue;
    // Of two equal runs, the first stands unless it could be titles or a size line.
    const Line& held = lines[sample.run_begin];
    ++rows;
    if (rows > longest || (rows == longest && (held.numbers == 0 || held.words > line.words ||
                                               (held.words > 0 && held.separator == ' ') ||
                                               (rows == 1 && parse_size(held.text))))) {
      longest = rows;
      sample.run_begin = begin;
      sample.run_end = lines.size();
    }
    if (rows >= enough_rows || (rows > 3 && rest.data() - lines[begin].text.data() > enough_bytes))
      break;
  }
  return sample;
}

std::vector<CellKind> column_kinds(Lines rows, std::int64_t width) {
  std::vector<CellKind> kinds(width, CellKind::empty);
  for (std::int64_t column = 0; column < width; ++column) {
    CellKind& kind = kinds[column];
    for (auto row = rows.begin(); row != rows.end() && kind != CellKind::number; ++row) {
      const CellKind cell = (*row)[column];
      if (cell == CellKind::number || cell > kind) kind = cell;
    }
    // A column of "$5" or "12%" was meant as numbers, and must not vanish.
    if (kind == CellKind::damaged || kind == CellKind::symbol) kind = CellKind::number;
    if (kind == CellKind::missing) kind = CellKind::word;
  }
  return kinds;
}

}  // namespace gridwalk::detail
