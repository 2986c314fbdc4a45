// The kernel for any steps and any magnitudes, a cell at a time.
#pragma once

#include <algorithm>
#include <cassert>

#include "solvers/sweep/kernels.hpp"

namespace gridwalk::detail {

/// Under `geometric`, the values above and to the left of the block must be staged as well.
template <bool Weighted, class T>
void general_kernel(const Recurrence<T> recurrence, const Block<T> block, const Plane& plane,
                    std::int64_t first_row) {
  assert(block.values.stride == block.stride);
  const Lanes<T> lanes = recurrence.lanes;
  const std::ptrdiff_t reach = block.reach;
  const auto back = [&](const Shift& move) { return move.di * block.stride + move.dj; };
  for (std::ptrdiff_t r = 0; r < block.rows; ++r) {
    const T* values = block.values.data + r * block.stride;
    T* totals = block.totals + r * block.stride;
    std::copy_n(block.left + r * reach, reach, totals - reach);
    for (std::ptrdiff_t x = 0; x < block.cols; ++x) {
      if (!lanes.reached(values[x])) {
        totals[x] = lanes.none;
        continue;
      }
      const Arrival<T> arrival = recurrence.template arrive<Weighted>(
          [&] { return plane.cell({first_row + r, block.first_col + x}); },
          lanes.reached(block.starts[(r * block.stride + x) & block.start_mask]), values[x],
          [&](const Shift& move) { return totals[x - back(move)]; },
          [&](const Shift& move) { return values[x - back(move)]; });
      totals[x] = arrival.total;
    }
    std::copy_n(totals + block.cols - reach, reach, block.left + r * reach);
  }
}

}  // namespace gridwalk::detail
