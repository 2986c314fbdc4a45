#include "formats/fields.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "formats/number.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

Fields::Fields(std::string_view line, Dialect dialect) : rest_(line), dialect_(dialect) {
  if (dialect.separator != '|' || !trim_front(line).starts_with('|')) return;
  rest_ = trim(line).substr(1);
  if (rest_.ends_with('|')) rest_.remove_suffix(1);
}

bool Fields::is_separator(char c) const {
  return dialect_.loose ? c == ',' || c == ';' : c == dialect_.separator && c != ' ';
}

std::string_view Fields::skip_padding(std::string_view text) const {
  while (!text.empty() && !is_separator(text[0])) {
    const std::size_t length = space_length(text);
    if (length == 0) break;
    text.remove_prefix(length);
  }
  return text;
}

// A quote closes the cell only where the cell can end. An unclosed one stays in the cell's text.
std::string_view Fields::take_quoted() {
  const std::string_view whole = rest_;
  const std::string_view inside = rest_.substr(quote_length(rest_));
  const bool single = whole[0] == '\'';
  for (rest_ = inside; !rest_.empty();) {
    const std::size_t length = inside.size() - rest_.size();
    const bool mark = quote_length(rest_) > 0 && single == (rest_[0] == '\'');
    const bool doubled = rest_.starts_with(R"("")");
    rest_.remove_prefix(doubled ? 2 : first_character(rest_).size());
    if (!mark || doubled) continue;
    const std::string_view after = skip_padding(rest_);
    const bool spaced = spaces_separate() && after.size() < rest_.size();
    if (after.empty() || is_separator(after[0]) || spaced) return trim(inside.substr(0, length));
  }
  return trim(whole);
}

std::string_view Fields::take_plain() {
  if (spaces_separate()) return take_token(rest_, dialect_.loose ? ",;" : "");
  std::size_t end = rest_.find(dialect_.separator);
  // Markdown puts a backslash before a pipe that is part of a cell.
  while (dialect_.separator == '|' && end != std::string_view::npos &&
         rest_.substr(0, end).ends_with('\\'))
    end = rest_.find('|', end + 1);
  const std::string_view cell = rest_.substr(0, end);
  rest_.remove_prefix(cell.size());
  return trim(cell);
}

std::optional<Field> Fields::next() {
  if (done_) return std::nullopt;
  rest_ = skip_padding(rest_);
  Field field;
  field.quoted = quote_length(rest_) > 0;
  field.decimal_comma = field.quoted || !spaces_separate();
  field.text = field.quoted ? take_quoted() : take_plain();
  rest_ = skip_padding(rest_);
  done_ = rest_.empty();
  if (!done_ && is_separator(rest_[0])) rest_.remove_prefix(1);
  return field;
}

char separator_of(std::string_view line) {
  line = trim(line);
  char found = ' ';
  bool quoted = false;
  for (std::size_t k = 0; k < line.size(); ++k) {
    const char c = line[k];
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == ';') return c;
    if (const std::size_t label = c == '[' ? matrix_label_length(line.substr(k)) : 0) {
      k += label - 1;
    }
    // A tab beside a comma only lines the cells up.
    if (c == '\t' && line[k - 1] != ',' && line[k - 1] != '\t' && line[k + 1] != ',') found = c;
    if (c == ',' && found == ' ') found = c;
  }
  return found;
}

int pipe_advantage(std::string_view line) {
  if (line.find('|') == std::string_view::npos) return -1;
  const auto fit = [&](char separator) {
    std::int64_t values = 0;
    std::int64_t others = 0;
    for (Fields fields(line, {separator}); const auto field = fields.next();) {
      if (field->text.empty()) continue;
      const auto kind = parse_number(field->text, field->decimal_comma).kind;
      // A leading x is as likely to start a label as to be a wall.
      const bool number = kind != Number::invalid && (kind != Number::wall || values + others > 0);
      ++(number || is_missing(field->text) ? values : others);
    }
    return std::tuple(values > 0, -others, values);
  };
  const auto with = fit('|');
  const auto without = fit(separator_of(line));
  if (with == without) return 0;
  return with > without ? 1 : -1;
}

std::optional<char> take_stated_separator(std::string_view& rest) {
  std::string_view after = rest;
  std::string_view line = trim_front(take_filled_line(after));
  line.remove_prefix(quote_length(line));
  if (line.size() < 5 || !equal_in_any_case(line.substr(0, 4), "sep=")) return std::nullopt;
  if (!is_ascii(line[4]) || !has_no_cells(line.substr(5))) return std::nullopt;
  rest = after;
  return line[4];
}

bool could_be_rule(std::string_view line) {
  return line.find_first_not_of("|+-=: \t") == std::string_view::npos &&
         line.find_first_of("|+") != std::string_view::npos &&
         line.find_first_of("-=") != std::string_view::npos;
}

bool is_rule(std::string_view line) {
  constexpr std::array marks{"--", "==", "-:", ":-", "-+"};
  return could_be_rule(line) && std::ranges::any_of(marks, [&](const char* mark) {
           return line.find(mark) != std::string_view::npos;
         });
}

bool has_no_cells(std::string_view line) {
  while (take(line, ',') || take(line, ';') || take(line, '|') || take(line, '"')) {
  }
  return line.empty();
}

}  // namespace gridwalk::detail
