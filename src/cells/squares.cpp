#include "cells/squares.hpp"

#include <algorithm>
#include <limits>

#include "cells/stored.hpp"

namespace gridwalk::detail {
namespace {

// `Whole` makes the count and the strides constants, which lets the compiler use vectors.
template <class Stored, bool Whole, class T>
void stage_run(const GridView& grid, std::int64_t row, Interval cols, T least, T* __restrict out) {
  constexpr T wall = std::numeric_limits<T>::infinity();
  const std::ptrdiff_t count = Whole ? square_side : cols.size();
  const std::byte* const values = address_of(grid, row, cols.begin);
  const std::ptrdiff_t stride = Whole ? sizeof(Stored) : grid.col_stride;
  for (std::ptrdiff_t k = 0; k < count; ++k) {
    // The survey has passed every cell, but another thread may have changed one since.
    const auto value = static_cast<T>(read<Stored>(values + k * stride));
    out[k] = value >= least ? value : wall;
  }
  if (!grid.walls.data) return;
  const std::ptrdiff_t wall_stride = Whole ? 1 : grid.walls.col_stride;
  const std::uint8_t* const walls =
      grid.walls.data + (row * grid.walls.row_stride + cols.begin * wall_stride);
  constexpr T added[] = {0, wall};  // A branch would be mispredicted.
  for (std::ptrdiff_t k = 0; k < count; ++k) out[k] += added[walls[k * wall_stride] != 0];
}

}  // namespace

template <class T>
void stage_square(const GridView& grid, std::span<const Interval> kept, std::int64_t top,
                  std::int64_t left, bool zero_is_wall, T* values) {
  const T least = zero_is_wall ? std::numeric_limits<T>::denorm_min() : 0;
  visit_type(grid.type, [&]<class Stored>(Stored) {
    const bool packed = grid.col_stride == sizeof(Stored) && grid.walls.col_stride == 1;
    for (std::int64_t row = top; row < top + square_side; ++row, values += square_side) {
      Interval cols;
      if (row >= 0 && row < grid.rows) cols = kept.empty() ? Interval{0, grid.cols} : kept[row];
      cols = cols.within({left, left + square_side});
      if (packed && cols.size() == square_side) {
        stage_run<Stored, true>(grid, row, cols, least, values);
        continue;
      }
      std::fill_n(values, square_side, std::numeric_limits<T>::infinity());
      if (!cols.empty())
        stage_run<Stored, false>(grid, row, cols, least, values + (cols.begin - left));
    }
  });
}

void stage_heights(const HeightTable& heights, std::int64_t top, std::int64_t left,
                   double* values) {
  for (std::int64_t row = top; row < top + square_side; ++row, values += square_side) {
    const Interval cols = Interval{left, left + square_side}.within(
        {0, row >= 0 && row < heights.rows ? heights.cols : 0});
    if (cols.size() == square_side) {
      std::copy_n(&heights.values[row * heights.cols + left], square_side, values);
      continue;
    }
    std::fill_n(values, square_side, 0);
    if (!cols.empty())
      std::copy_n(&heights.values[row * heights.cols + cols.begin], cols.size(),
                  values + (cols.begin - left));
  }
}

void prefetch_square(const GridView& grid, std::int64_t top, std::int64_t left) {
  // The lines of memory lie along the rows or along the columns.
  const bool by_rows = std::abs(grid.col_stride) <= std::abs(grid.row_stride);
  const auto [along, across] = by_rows ? std::pair(grid.col_stride, grid.row_stride)
                                       : std::pair(grid.row_stride, grid.col_stride);
  std::ptrdiff_t offset = top * grid.row_stride + left * grid.col_stride;
  for (int line = 0; line < square_side; ++line, offset += across) {
    for (const int k : {0, square_side / 2, square_side - 1})
      prefetch<2>(grid.data, offset + k * along);
  }
}

template void stage_square(const GridView&, std::span<const Interval>, std::int64_t, std::int64_t,
                           bool, float*);
template void stage_square(const GridView&, std::span<const Interval>, std::int64_t, std::int64_t,
                           bool, double*);

}  // namespace gridwalk::detail
