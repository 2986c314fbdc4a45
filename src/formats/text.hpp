// The decoding that every text reader shares: encodings, lines, spaces, quotes and places.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.hpp"
#include "base/utf8.hpp"
#include "formats/reading.hpp"

namespace gridwalk::detail {

/// An input as UTF-8. Readers pass around views into it, and a view's address is its place, so
/// nothing counts lines or columns until there is something to report.
class Text {
 public:
  /// Borrows UTF-8 and converts UTF-16 and UTF-32 that have a byte-order mark. Throws on empty and
  /// on binary input.
  Text(std::string_view bytes, std::string_view name, Caller caller = Caller::command);
  /// Joins rows that a program handed over, and points `lines` at them.
  Text(const std::vector<std::string>& rows, std::vector<std::string_view>& lines);
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;

  [[nodiscard]] std::string_view content() const { return content_; }

  [[nodiscard]] std::string_view name() const { return name_; }

  /// Makes a piece of the input the whole content.
  void narrow_to(std::string_view piece) {
    if (whole_.empty()) whole_ = content_;
    content_ = piece;
  }

  /// The content from the start of `piece` on.
  [[nodiscard]] std::string_view from(std::string_view piece) const {
    return content_.substr(static_cast<std::size_t>(piece.data() - content_.data()));
  }

  /// "name:line:column". Takes time in proportion to the offset, so it is not for every row.
  [[nodiscard]] std::string place(std::string_view piece) const;

  /// An argument as whoever is reading would type it.
  [[nodiscard]] std::string word(Argument argument) const { return spell(caller_, argument); }

  template <class... Parts>
  [[noreturn]] void fail(std::string_view piece, const Parts&... parts) const {
    detail::fail(place(piece), ": ", parts...);
  }

  /// Refuses what has two readings, and names the flag for each.
  [[noreturn]] void fail_between(std::string_view piece, std::string_view one, Argument for_one,
                                 std::string_view other, Argument for_other) const;

  /// Lists something that was passed over.
  template <class... Parts>
  void note(std::string_view piece, const Parts&... parts) {
    notes.push_back(concat(place(piece), ": skipped ", parts...));
  }

  /// Tells `progress`, now and then, that a reader has got as far as `rest`.
  void reached(std::string_view rest) const {
    if (progress && rest.data() - content_.data() >= next_report_) report(rest);
  }

  std::vector<std::string> notes;
  std::function<void(double)> progress;

 private:
  static constexpr std::ptrdiff_t bytes_per_report = 1 << 20;

  void report(std::string_view rest) const;

  void refuse_binary() const;

  std::string name_;
  Caller caller_ = Caller::command;
  std::string converted_;
  std::string_view whole_;  // Set once the content is narrowed. Places count from here.
  std::string_view content_;
  mutable std::ptrdiff_t next_report_ = bytes_per_report;
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_visible_ascii(char c) { return c > ' ' && c <= '~'; }
constexpr bool has(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }
constexpr char to_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c; }

std::size_t leading_digits(std::string_view text);
bool all_digits(std::string_view text);  ///< False if empty.
bool equal_in_any_case(std::string_view text, std::string_view other);
bool ends_in_any_case(std::string_view text, std::string_view ending);

/// The empty view just past `piece`: the place of what is missing there.
constexpr std::string_view end_of(std::string_view piece) { return piece.substr(piece.size()); }

/// Whether the character takes no room, like a zero-width space or a variation selector.
bool is_invisible(std::string_view character);

/// The length of the space, line ending or invisible character that `text` starts with, or 0.
std::size_t space_length(std::string_view text);

/// Whether `text` starts with a no-break or thin space and three digits, as thousands are printed.
bool groups_digits(std::string_view text);
bool has_grouping_space(std::string_view cell);  ///< The same, anywhere in it.

/// The length of the straight or curly quotation mark that `text` starts with, or 0.
std::size_t quote_length(std::string_view text);

std::string_view trim_front(std::string_view text);
std::string_view trim(std::string_view text);

/// Removes the first line from `rest`, and returns it without its ending.
std::string_view take_line(std::string_view& rest);

/// Like take_line, but passes over blank lines. Empty at the end of the input.
std::string_view take_filled_line(std::string_view& rest);

/// Removes and returns what stands before the next space or any of `stops`, skipping spaces first.
/// A space that groups digits is part of the token.
std::string_view take_token(std::string_view& rest, std::string_view stops = "");

/// Skips spaces, then removes `wanted` if it comes next.
bool take(std::string_view& rest, char wanted);

/// What comes next, for a message that ends in "found ...".
std::string next_thing(std::string_view rest);

}  // namespace gridwalk::detail
