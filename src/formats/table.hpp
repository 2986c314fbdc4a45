// Reads a table of numbers, as separated cells or in nested brackets.
#pragma once

#include <gridwalk/load.hpp>

#include "formats/brackets.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

Grid read_table(Text& text, const LoadOptions& options);

/// Reads a known number of cells from `rest`, however they are broken into lines. Spaces part them,
/// and so does the `separator`, if there is one.
Grid read_wrapped_table(Text& text, std::string_view rest, std::string_view separator,
                        const Dimensions& shape);

/// Separated cells as sequences, which have no walls, and in which a missing value is NaN.
Grid read_series_table(Text& text, const LoadOptions& options, bool many);

}  // namespace gridwalk::detail
