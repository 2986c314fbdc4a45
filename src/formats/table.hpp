// Reads a table of numbers, as separated cells or in nested brackets.
#pragma once

#include <gridwalk/load.hpp>

#include "formats/brackets.hpp"
#include "formats/reading.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

/// A set comes as a view for each series, and anything else as one view.
Grid read_table(Text& text, const LoadOptions& options, const Reading& reading);

Grid read_nested_table(Text& text, const LoadOptions& options, const Opening& opening);

/// Each row of the one view becomes a view of its own with one column, or else each column does.
void split_into_series(Grid& grid, bool by_column);

}  // namespace gridwalk::detail
