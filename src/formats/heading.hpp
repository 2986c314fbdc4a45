// Tells the lines above a grid from its first row, and holds the rows to the grid's shape.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/text.hpp"

namespace gridwalk::detail {

/// `N` or `ROWS COLS`.
struct Size {
  std::string_view line;
  std::int64_t rows = 0;
  std::optional<std::int64_t> cols = std::nullopt;
};

std::optional<Size> parse_size(std::string_view line);

/// How a line would read as a row. Empty cells at its end are not counted.
struct Look {
  std::string_view line;
  std::int64_t cells = 0;
  std::int64_t padded_cells = 0;  ///< With the empty cells at the end.
  std::int64_t valid = 0;
  std::int64_t invalid = 0;  ///< Neither valid nor empty.
  std::int64_t words = 0;    ///< Those of the invalid cells that read as words.
  bool comment = false;
  /// Before any invalid cell it has "#" and a number, or three cells. "# x y" names columns.
  bool starts_like_row = false;
  bool empty_corner = false;
  std::int64_t unnamed =
      0;  ///< The leading cells that name no column: the corner, and pandas' "Unnamed: 0".
  bool word_first = false;
  bool hashes_first = false;  ///< "####", as a spreadsheet shows a number too wide for its column.
  bool quoted_label = false;  ///< The first cell is quoted and the last is not.
  /// The first cell that is neither empty nor a label, if it is a whole number.
  std::optional<std::int64_t> first = std::nullopt;
  bool counts_up = false;  ///< Each cell is one more than the one before.
  std::optional<Size> size = std::nullopt;
};

using Looker = std::function<Look(std::string_view line)>;

/// The first few lines that have a valid cell. The grid's width is not known without them.
std::vector<Look> sample_rows(std::string_view rest, const Looker& look);

/// How surely `sample[k]` is a row rather than a title or a size line: 1, 2 or 4.
int confidence(const std::vector<Look>& sample, std::size_t k);

/// The width that most of the sample agrees on.
std::int64_t likely_width(const std::vector<Look>& sample);

/// What is known of a grid before its heading is judged.
struct Expectation {
  std::optional<bool> header;
  std::int64_t width = 0;    ///< Of the first row, with its label.
  bool labelled = false;     ///< Each row starts with a word.
  bool header_rows = false;  ///< The format has header rows, besides size lines.
  /// Whether the rows' first cells could be the labels that a header one cell short implies.
  bool numbered = false;
  bool triangle = false;              ///< Its header row is as wide as its last row, not its first.
  bool piped = false;                 ///< Pipes separate the cells.
  std::string_view ruled_names = {};  ///< The line that a Markdown rule marks as the header.
};

struct Heading {
  std::string_view rest;  ///< The text from the first row on.
  std::optional<Size> size = std::nullopt;
  std::optional<Size> size_or_row = std::nullopt;  ///< The first row, if it looks like a size.
  bool has_names = false;                          ///< There is a header row.
  bool has_index = false;                          ///< It leaves the first column without a name.
  std::int64_t label_columns = 0;                  ///< As the header shows them.
  /// The first row has both valid and invalid cells, so its error should mention --header.
  bool damaged = false;
};

Heading read_heading(Text& text, std::string_view rest, const Expectation& expected,
                     const Looker& look);

/// Passes the lines above an opening bracket, and returns the size if they give one.
std::optional<Size> read_preamble(Text& text, std::string_view opening, bool allow_size);

/// Throws if the size line disagrees with the grid, and warns if the first row would have agreed.
/// A lone N gives the columns too where the grid is `square`.
void check_size(Text& text, const Heading& heading, std::int64_t rows, std::int64_t cols,
                bool square);

/// Calls `row` with each line that is not `blank`, and warns at a blank line that parts the rows.
void for_each_row(Text& text, std::string_view rest,
                  const std::function<bool(std::string_view)>& blank,
                  const std::function<void(std::string_view)>& row);

/// Reports a row of `cells` cells where `width` are due.
[[noreturn]] void fail_ragged(const Text& text, std::string_view where, std::int64_t cells,
                              std::int64_t width, std::string_view hint = "");

/// Throws if the grid has too many rows or columns.
void check_sides(const Text& text, std::int64_t rows, std::int64_t cols);

}  // namespace gridwalk::detail
