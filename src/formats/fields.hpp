// Splits a line of a table, or of cards, into cells.
#pragma once

#include <optional>
#include <string_view>

namespace gridwalk::detail {

/// As a separator: spaces, commas and semicolons alike, as between cards.
inline constexpr char any_separator = '\0';

class Fields {
 public:
  /// A space stands for any run of spaces. Pipes at the ends of a line only frame it.
  Fields(std::string_view line, char separator);

  /// The next cell, without the spaces and quotes around it. A separator at the end of a line has
  /// an empty cell after it.
  std::optional<std::string_view> next();

  /// The line from the next cell on.
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  [[nodiscard]] bool is_separator(char c) const;
  [[nodiscard]] bool spaces_separate() const {
    return separator_ == any_separator || separator_ == ' ';
  }
  [[nodiscard]] std::string_view skip_padding(std::string_view text) const;
  std::string_view take_quoted();
  std::string_view take_plain();

  std::string_view rest_;
  char separator_;
  bool done_ = false;
  bool unclosed_ = false;  // Spares every later quote a search to the end of the line.
};

/// Like take_line, but a line goes on through the line breaks in a quoted cell.
std::string_view take_record(std::string_view& rest);

/// Removes a first line such as "sep=;", which is Excel's way to state the separator.
std::optional<char> take_stated_separator(std::string_view& rest);

/// Whether it is a line of dashes across a table, such as "|--:|---|" or "+---+---+". With
/// `under_header`, "| - | - |" is one too, which elsewhere is a row of missing values.
bool is_rule(std::string_view line, bool under_header = false);

/// Whether the line has nothing but spaces and separators, like an unused row of a spreadsheet.
/// A lone "" is not blank: that is how a gap in a single column is saved.
bool is_blank(std::string_view line);

}  // namespace gridwalk::detail
