// Stages a small square of stored cells, for the search by squares.
#pragma once

#include <cstdint>
#include <gridwalk/grid.hpp>
#include <span>

#include "cells/staging.hpp"

namespace gridwalk::detail {

/// Writes the square whose top-left cell is (top, left), row by row. Walls, and cells that are not
/// kept or off the grid, are +infinity. `kept` has each row's columns, or nothing if all are kept.
template <class T>
void stage_square(const GridView& grid, std::span<const Interval> kept, std::int64_t top,
                  std::int64_t left, bool zero_is_wall, T* values);

/// The same for heights, which are 0 off the grid.
void stage_heights(const HeightTable& heights, std::int64_t top, std::int64_t left, double* values);

void prefetch_square(const GridView& grid, std::int64_t top, std::int64_t left);

}  // namespace gridwalk::detail
