// Reads a table of numbers, as separated cells or in nested brackets.
#pragma once

#include <gridwalk/load.hpp>

#include "formats/series.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

Grid read_table(Text& text, const LoadOptions& options);

/// Separated cells as sequences, which have no walls, and in which a missing value is NaN.
Grid read_series_table(Text& text, const LoadOptions& options, SeriesOptions series);

}  // namespace gridwalk::detail
