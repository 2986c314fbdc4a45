// Refuses a table that has two readings, with both of them and the flag that settles it.
#pragma once

#include <gridwalk/grid.hpp>
#include <optional>
#include <span>
#include <string_view>

#include "formats/layout.hpp"

namespace gridwalk::detail {

/// The separator, where the rows' commas could part cells or stand inside numbers.
char settle_separator(const Text& text, const Sample& sample, Dialect dialect,
                      std::optional<char> decimal, Content content);

/// The decimal mark: that of the first number which can be read in one way only.
char settle_decimal_mark(const Text& text, const Layout& layout);

/// A first row, under no header, that could be pandas' header or one of years.
void refuse_numbers_for_names(const Text& text, Lines rows);

/// "1,200, 2,500", at the start of `cells`.
void refuse_grouping_commas(const Text& text, std::string_view cells);

/// "1 000", where spaces may part the cells.
void refuse_grouping_spaces(const Text& text, const Layout& layout, bool decimal_given);

void refuse_row_of_sums(const Text& text, const Layout& layout, std::string_view last_row);
void refuse_column_of_sums(const Text& text, const Layout& layout);

/// A first column that could be an index or a clock. `read` is the table, or its ragged rows.
void refuse_rising_column(const Text& text, const Layout& layout, std::span<const GridView> read);

/// Any column of a sequence that only rises or only falls.
void refuse_clocks(const Text& text, const Layout& layout, const GridView& frames,
                   std::optional<double> nodata);

/// A column with no number that may yet be meant as cells: "USD 12.50", or NA between numbers.
void refuse_dropping(const Text& text, const Layout& layout, std::int64_t column);

/// A first column that could be the classes of a set of series.
void refuse_classes(const Text& text, const Layout& layout, std::span<const GridView> series);

}  // namespace gridwalk::detail
