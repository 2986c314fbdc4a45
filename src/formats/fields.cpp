#include "formats/fields.hpp"

#include <algorithm>
#include <array>

#include "formats/text.hpp"

namespace gridwalk::detail {

Fields::Fields(std::string_view line, char separator) : rest_(line), separator_(separator) {
  if (separator != '|' || !trim_front(line).starts_with('|')) return;
  rest_ = trim(line).substr(1);
  if (rest_.ends_with('|')) rest_.remove_suffix(1);
}

bool Fields::is_separator(char c) const {
  return separator_ == any_separator ? c == ',' || c == ';' : c == separator_ && c != ' ';
}

std::string_view Fields::skip_padding(std::string_view text) const {
  while (!text.empty() && !is_visible_ascii(text[0]) && !is_separator(text[0])) {
    const std::size_t length = space_length(text);
    if (length == 0) break;
    text.remove_prefix(length);
  }
  return text;
}

// A quote closes the cell only where the cell can end. One that is never closed is plain text.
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
  rest_ = whole;
  unclosed_ = true;
  return take_plain();
}

std::string_view Fields::take_plain() {
  if (spaces_separate()) return take_token(rest_, separator_ == ' ' ? "" : ",;");
  std::size_t end = rest_.find(separator_);
  // Markdown puts a backslash before a pipe that is part of a cell.
  while (separator_ == '|' && end != std::string_view::npos && rest_.substr(0, end).ends_with('\\'))
    end = rest_.find('|', end + 1);
  const std::string_view cell = rest_.substr(0, end);
  rest_.remove_prefix(cell.size());
  return trim(cell);
}

std::optional<std::string_view> Fields::next() {
  if (done_) return std::nullopt;
  rest_ = skip_padding(rest_);
  const std::string_view cell =
      !unclosed_ && quote_length(rest_) > 0 ? take_quoted() : take_plain();
  rest_ = skip_padding(rest_);
  done_ = rest_.empty();
  if (!done_ && is_separator(rest_[0])) rest_.remove_prefix(1);
  return cell;
}

std::string_view take_record(std::string_view& rest) {
  constexpr std::size_t longest_cell = 4096;
  constexpr std::string_view cell_ends = ",;\t\r\n";
  const std::string_view all = rest;
  std::string_view line = take_line(rest);
  for (std::size_t open = line.find('"'); open != std::string_view::npos;) {
    const std::string_view window = all.substr(0, open + longest_cell);
    std::size_t close = window.find('"', open + 1);
    while (close != std::string_view::npos && window.substr(close).starts_with(R"("")"))
      close = window.find('"', close + 2);
    if (close == std::string_view::npos) break;
    if (close > line.size()) {
      const bool is_cell = (open == 0 || has(cell_ends, all[open - 1])) &&
                           (close + 1 == all.size() || has(cell_ends, all[close + 1]));
      if (!is_cell) break;
      rest = all.substr(close);
      line = all.substr(0, close + take_line(rest).size());
    }
    open = line.find('"', close + 1);
  }
  return line;
}

std::optional<char> take_stated_separator(std::string_view& rest) {
  std::string_view after = rest;
  std::string_view line = trim_front(take_filled_line(after));
  line.remove_prefix(quote_length(line));
  if (line.size() < 5 || !equal_in_any_case(line.substr(0, 4), "sep=")) return std::nullopt;
  if (!is_ascii(line[4]) || !is_blank(line.substr(5))) return std::nullopt;
  rest = after;
  return line[4];
}

bool is_rule(std::string_view line, bool under_header) {
  constexpr std::array marks{"--", "==", "-:", ":-", "-+"};
  if (line.find_first_not_of("|+-=: \t") != std::string_view::npos ||
      line.find_first_of("|+") == std::string_view::npos)
    return false;
  return (under_header && has(line, '-')) || std::ranges::any_of(marks, [&](const char* mark) {
           return line.find(mark) != std::string_view::npos;
         });
}

bool is_blank(std::string_view line) {
  if (trim(line) == R"("")") return false;
  while (take(line, ',') || take(line, ';') || take(line, '|') || take(line, '"')) {
  }
  return line.empty();
}

}  // namespace gridwalk::detail
