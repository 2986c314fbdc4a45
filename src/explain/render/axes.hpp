// Ticks with the numbers of rows and columns.
#pragma once

#include <cstdint>

#include "explain/render/picture.hpp"

namespace gridwalk::detail {

/// The room that the axes take below a grid, and to its left.
inline constexpr double col_axis_height = 22;
double row_axis_width(std::int64_t rows);

/// For a grid that fills the rectangle of this size from `corner`. The ticks stand `outset` off it.
void draw_axes(Picture& picture, Point corner, Point size, std::int64_t rows, std::int64_t cols,
               double outset = 0);

}  // namespace gridwalk::detail
