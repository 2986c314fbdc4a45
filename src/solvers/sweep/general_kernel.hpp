// The kernel for any steps and any magnitudes, a cell at a time.
#pragma once

#include <algorithm>

#include "solvers/sweep/kernels.hpp"

namespace gridwalk::detail {

template <bool Weighted, class T>
void general_kernel(const Recurrence<T> recurrence, const Block<T> block, const Plane& plane,
                    std::int64_t first_row) {
  const Lanes<T> lanes = recurrence.lanes;
  const std::ptrdiff_t reach = block.reach;
  const auto back = [&](const Shift& move) { return move.di * block.stride + move.dj; };
  for (std::ptrdiff_t r = 0; r < block.rows; ++r) {
    const T* values = block.values.data + r * block.values.stride;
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
          [&](const PricedMove<T>& move, std::size_t i) {
            return values[x - (move.earlier[i].di * block.values.stride + move.earlier[i].dj)];
          });
      totals[x] = arrival.total;
    }
    std::copy_n(totals + block.cols - reach, reach, block.left + r * reach);
  }
}

}  // namespace gridwalk::detail
