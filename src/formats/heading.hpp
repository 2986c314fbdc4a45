// Tells the lines above a table from its first row.
#pragma once

#include <cstdint>
#include <gridwalk/load.hpp>
#include <optional>
#include <vector>

#include "formats/sample.hpp"
#include "formats/size_line.hpp"

namespace gridwalk::detail {

struct Heading {
  std::vector<Line> rows;  ///< Those of the sample. Never empty.
  std::vector<Line> titles = {};
  std::optional<Size> size = std::nullopt;
  /// The lines that name the columns. A second one may hold their units.
  std::vector<Line> header = {};
  std::optional<Line> comment = std::nullopt;  ///< Right above the rows, where NumPy puts names.
  bool short_header = false;                   ///< It has no cell over the first column.
  std::int64_t width = 0;                      ///< With the empty columns.
};

struct HeadingRules {
  std::optional<bool> header;
  bool ragged = false;    ///< The rows may differ in length, so there is no size line.
  bool triangle = false;  ///< They may grow by a cell each.
  std::span<const std::string> columns =
      {};  ///< The first full line that holds one of these is the header.
};

/// `markdown_header` is the line above a rule, if there is one, and the sample is from below it.
Heading find_heading(const Text& text, Sample sample, Dialect dialect, const HeadingRules& rules,
                     std::optional<Line> markdown_header);

bool holds_a_name(const Line& line, std::span<const std::string> names);

/// The first column that is not empty.
std::int64_t corner_of(Lines rows);

/// Whether the line's numbers are 0, 1, 2 and so on, as pandas heads columns that have no names.
bool counts_columns(const Line& line);

/// Whether the lines at the top have 1, 2, 3... values, after any labels.
bool widen_by_one(Lines lines);

}  // namespace gridwalk::detail
