// The first lines of a table, split into cells, with the run of rows that sets its shape.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/number.hpp"

namespace gridwalk::detail {

/// The rows must start within this many lines.
inline constexpr int most_sampled_lines = 10'000;

/// How a file's lines are split, and their cells told apart.
struct Dialect {
  CellKind (*kind_of)(std::string_view cell);
  char separator = ' ';
};

/// A line that is not blank.
struct Line {
  Line(std::string_view line, Dialect dialect);

  [[nodiscard]] CellKind operator[](std::int64_t column) const {
    return column < cells() ? kinds[column] : CellKind::empty;
  }
  [[nodiscard]] std::int64_t cells() const { return std::ssize(kinds); }
  [[nodiscard]] std::string_view cell(std::int64_t column) const;
  /// Whether it has a number, or else walls and no word.
  [[nodiscard]] bool has_values() const { return numbers > 0 || (symbols > 0 && words == 0); }

  std::string_view text;
  char separator;
  std::vector<CellKind> kinds;
  std::int64_t filled = 0;  ///< The cells up to the last that is not empty.
  std::int64_t numbers = 0;
  std::int64_t symbols = 0;
  std::int64_t words = 0;  ///< Dates too.
  bool after_blank = false;
  bool may_be_comment = false;
};

using Lines = std::span<const Line>;

/// The first of semicolon, tab, pipe, comma and space that splits a number off the line. Under
/// `decimal_comma`, the comma comes last.
Line split_at_own_separator(std::string_view line, Dialect dialect, bool decimal_comma = false);

/// Whether the line starts with #, and is not a row of `width` cells that starts on a wall.
/// Among the rows, any line of that width with a number in it is a row.
bool is_comment(std::string_view line, Dialect dialect, std::int64_t width,
                bool among_rows = false);

struct Sample {
  std::vector<Line> lines;  ///< Comments too.
  /// The longest run of lines that have numbers, one separator and one width. Empty if none has.
  std::size_t run_begin = 0;
  std::size_t run_end = 0;

  [[nodiscard]] std::vector<Line> run() const;  ///< Without comments.
};

/// Splits each line at `separator`, or else at its own. Where rows may be `ragged`, a run has any
/// widths.
Sample sample_lines(std::string_view rest, Dialect dialect, std::optional<char> separator,
                    bool ragged, bool decimal_comma);

/// What each of `width` columns holds, going by these rows: `number`, `date`, `word` or `empty`.
std::vector<CellKind> column_kinds(Lines rows, std::int64_t width);

}  // namespace gridwalk::detail
