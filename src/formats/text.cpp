#include "formats/text.hpp"

#include <algorithm>

#include "formats/foreign.hpp"

namespace gridwalk::detail {
namespace {

using namespace std::string_view_literals;

// Searching a window at a time stays linear when one of the two endings never occurs.
std::size_t line_length(std::string_view text) {
  constexpr std::size_t step = 1024;
  for (std::size_t start = 0; start < text.size(); start += step) {
    const std::string_view window = text.substr(start, step);
    const std::size_t feed = window.find('\n');
    const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return start + end;
  }
  return text.size();
}

std::string_view last_character(std::string_view text) {
  std::size_t length = 1;
  while (length < std::min<std::size_t>(text.size(), 4) &&
         is_continuation(text[text.size() - length])) {
    ++length;
  }
  const std::string_view tail = text.substr(text.size() - length);
  return first_character(tail).size() == length ? tail : text.substr(text.size() - 1);
}

}  // namespace

Text::Text(std::string_view bytes, std::string_view name, Caller caller)
    : name_(escaped(name)), caller_(caller), content_(bytes) {
  const bool utf32 = bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv);
  const bool big_endian = !bytes.starts_with("\xFF\xFE");
  const std::size_t unit_size = utf32 ? 4 : !big_endian || bytes.starts_with("\xFE\xFF") ? 2 : 1;
  const bool whole = unit_size == 1 || append_wide(converted_, bytes, unit_size, big_endian);
  if (unit_size > 1) content_ = converted_;
  if (content_.starts_with("\uFEFF")) content_.remove_prefix(3);
  if (!whole)
    fail(end_of(content_), "the UTF-", unit_size * 8, " text is damaged or cut short here");
  if (content_.ends_with('\x1A')) content_.remove_suffix(1);  // The end-of-file mark of DOS.
  refuse_binary();
  // A grid copied from Markdown comes between two lines of backticks.
  std::string_view fenced = trim(content_);
  if (fenced.starts_with("```") && (take_line(fenced), fenced.ends_with("```")))
    narrow_to(fenced.substr(0, fenced.size() - 3));
  if (trim_front(content_).empty()) fail(content_, "the input is empty");
}

Text::Text(const std::vector<std::string>& rows, std::vector<std::string_view>& lines)
    : name_("<rows>") {
  for (const std::string& row : rows) converted_.append(row).push_back('\n');
  content_ = converted_;
  if (rows.empty()) fail(content_, "the list of rows is empty");
  std::string_view rest = content_;
  for (const std::string& row : rows) {
    lines.push_back(rest.substr(0, row.size()));
    const std::size_t length = line_length(trim(lines.back()));
    if (length < trim(row).size()) fail(trim(lines.back()).substr(length), "a row breaks in two");
    rest.remove_prefix(row.size() + 1);
  }
}

void Text::report(std::string_view rest) const {
  const std::ptrdiff_t done = rest.data() - content_.data();
  next_report_ = done + bytes_per_report;
  progress(static_cast<double>(done) / static_cast<double>(content_.size()));
}

void Text::fail_between(std::string_view piece, std::string_view one, Argument for_one,
                        std::string_view other, Argument for_other) const {
  fail(piece, quote(piece), " could be ", one, " or ", other, "; pass ", word(for_one), " or ",
       word(for_other));
}

void Text::refuse_binary() const {
  if (const auto foreign = name_foreign_file(content_); !foreign.empty())
    fail(content_, "this is ", foreign);
  const std::string_view opening = content_.substr(0, 4096);
  for (std::size_t k = 0; k < opening.size(); ++k) {
    if (static_cast<unsigned char>(opening[k]) < '\a') {
      fail(opening.substr(k), "this is binary data (", quote(opening.substr(k, 1)),
           "), neither npy nor text; UTF-16 needs its byte-order mark");
    }
  }
}

std::string Text::place(std::string_view piece) const {
  std::string_view rest = whole_.empty() ? content_ : whole_;
  std::string_view line = take_line(rest);
  std::int64_t number = 1;
  for (; rest.data() <= piece.data() && rest.data() != line.data() + line.size(); ++number) {
    line = take_line(rest);
  }
  std::int64_t column = 1;
  for (; !line.empty() && line.data() < piece.data(); ++column) {
    take_character(line);
  }
  return concat(name_, ':', number, ':', column);
}

std::size_t leading_digits(std::string_view text) {
  return std::ranges::find_if_not(text, is_digit) - text.begin();
}

bool all_digits(std::string_view text) {
  return !text.empty() && leading_digits(text) == text.size();
}

bool equal_in_any_case(std::string_view text, std::string_view other) {
  return std::ranges::equal(text, other, {}, to_upper, to_upper);
}

bool ends_in_any_case(std::string_view text, std::string_view ending) {
  return text.size() >= ending.size() &&
         equal_in_any_case(text.substr(text.size() - ending.size()), ending);
}

bool is_invisible(std::string_view character) {
  const char32_t code = code_of(character);
  return code == 0x200B || code == 0x200E || code == 0x200F || code == 0x2060 || code == 0xFE0E ||
         code == 0xFE0F || code == 0xFEFF;
}

std::size_t space_length(std::string_view text) {
  if (text.empty()) return 0;
  if (is_ascii(text[0])) return text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r') ? 1 : 0;
  const std::string_view character = first_character(text);
  const char32_t code = code_of(character);
  const bool space = code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F ||
                     code == 0x205F || code == 0x3000 || is_invisible(character);
  return space ? character.size() : 0;
}

bool groups_digits(std::string_view text) {
  if (text.empty() || is_ascii(text[0])) return false;
  const char32_t code = code_of(take_character(text));
  return (code == 0xA0 || code == 0x2007 || code == 0x2009 || code == 0x202F) &&
         leading_digits(text.substr(0, 4)) == 3;
}

bool has_grouping_space(std::string_view cell) {
  if (std::ranges::all_of(cell, is_ascii)) return false;
  while (!cell.empty() && !groups_digits(cell)) take_character(cell);
  return !cell.empty();
}

std::size_t quote_length(std::string_view text) {
  if (text.empty()) return 0;
  if (is_ascii(text[0])) return text[0] == '"' || text[0] == '\'' ? 1 : 0;
  const std::string_view character = first_character(text);
  const char32_t code = code_of(character);
  const bool curly = (code >= 0x2018 && code <= 0x201F) || (code >= 0x91 && code <= 0x94);
  return curly ? character.size() : 0;
}

std::string_view trim_front(std::string_view text) {
  while (const std::size_t length = space_length(text)) text.remove_prefix(length);
  return text;
}

std::string_view trim(std::string_view text) {
  text = trim_front(text);
  while (!text.empty() && !is_visible_ascii(text.back())) {
    const std::size_t length = space_length(last_character(text));
    if (length == 0) break;
    text.remove_suffix(length);
  }
  return text;
}

std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, line_length(rest));
  rest.remove_prefix(line.size());
  // The first is what Windows makes of "\r\n" written in text mode.
  for (const std::string_view ending : {"\r\r\n"sv, "\r\n"sv, "\r"sv, "\n"sv}) {
    if (!rest.starts_with(ending)) continue;
    rest.remove_prefix(ending.size());
    break;
  }
  return line;
}

std::string_view take_filled_line(std::string_view& rest) {
  while (!rest.empty()) {
    const std::string_view line = take_line(rest);
    if (!trim_front(line).empty()) return line;
  }
  return rest;
}

std::string_view take_token(std::string_view& rest, std::string_view stops) {
  const std::string_view start = rest = trim_front(rest);
  while (!rest.empty() && std::ranges::count(stops, rest[0]) == 0) {
    if (is_visible_ascii(rest[0])) {
      rest.remove_prefix(1);
    } else if (space_length(rest) == 0 || (rest.data() != start.data() &&
                                           is_digit(*(rest.data() - 1)) && groups_digits(rest))) {
      take_character(rest);
    } else {
      break;
    }
  }
  return start.substr(0, start.size() - rest.size());
}

bool take(std::string_view& rest, char wanted) {
  rest = trim_front(rest);
  const bool found = rest.starts_with(wanted);
  if (found) rest.remove_prefix(1);
  return found;
}

std::string next_thing(std::string_view rest) {
  const std::string_view token = take_token(rest);
  return token.empty() ? "the end of the input" : quote(token);
}

}  // namespace gridwalk::detail
