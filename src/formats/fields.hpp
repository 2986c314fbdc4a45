// Splits a line of a table, or of cards, into cells.
#pragma once

#include <optional>
#include <string_view>

namespace gridwalk::detail {

struct Dialect {
  char separator = ' ';  ///< A space stands for any run of spaces.
  bool loose = false;    ///< Spaces, commas and semicolons all separate, as between cards.
};

struct Field {
  std::string_view text;  ///< Without the spaces and quotes around it.
  bool quoted = false;
  bool decimal_comma = false;  ///< A comma in it can only be part of a number.
};

class Fields {
 public:
  /// Pipes at the ends of a line only frame it.
  Fields(std::string_view line, Dialect dialect);

  /// The next cell, which may be empty. A separator at the end of a line has one after it.
  std::optional<Field> next();

  /// The line from the next cell on.
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  [[nodiscard]] bool is_separator(char c) const;
  [[nodiscard]] bool spaces_separate() const { return dialect_.loose || dialect_.separator == ' '; }
  [[nodiscard]] std::string_view skip_padding(std::string_view text) const;
  std::string_view take_quoted();
  std::string_view take_plain();

  std::string_view rest_;
  Dialect dialect_;
  bool done_ = false;
};

/// The separator that one line shows outside quotes, pipes apart: semicolon, else tab, else comma,
/// else a space.
char separator_of(std::string_view line);

/// A pipe may separate cells or be part of a label. This is 1 if the line splits into numbers more
/// cleanly at its pipes than at its other separator, 0 if as cleanly ("a|1,5"), and otherwise -1.
int pipe_advantage(std::string_view line);

/// Removes a first line such as "sep=;", which is Excel's way to state the separator.
std::optional<char> take_stated_separator(std::string_view& rest);

/// Whether it is a line of dashes across a table of pipes, such as "|--:|---|" or "+---+---+".
bool is_rule(std::string_view line);

/// Also takes "| - | - |", which is a rule under a header, and elsewhere a row of missing values.
bool could_be_rule(std::string_view line);

/// Whether the line has nothing but spaces and separators, like an unused row of a spreadsheet.
bool has_no_cells(std::string_view line);

}  // namespace gridwalk::detail
