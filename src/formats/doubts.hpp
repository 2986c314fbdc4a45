// Warnings about a table whose first rows could be meant another way than they are read.
#pragma once

#include <string_view>
#include <vector>

#include "formats/fields.hpp"
#include "formats/heading.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

/// Warns that `cells`, unless it is empty, may have been meant as one number.
void warn_of_thousands(Text& text, std::string_view cells);

/// Of commas, points and spaces that may separate thousands.
void warn_of_grouped_digits(Text& text, const std::vector<Look>& rows, Dialect dialect);

/// Of commas that may be decimal or may separate cells. `names` is the header row, if any.
void warn_of_decimal_commas(Text& text, const std::vector<Look>& rows, const Look& names,
                            char separator, bool often_one_column);

/// Of a first column that counts up, as an index does. `rows` start with the grid's first.
void warn_of_index(Text& text, const std::vector<Look>& rows, bool has_names);

/// Of a last row whose label says that it sums the others.
void warn_of_total(Text& text, std::string_view label);

}  // namespace gridwalk::detail
