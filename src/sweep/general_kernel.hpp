// The kernel for any steps and any magnitudes, a cell at a time.
#pragma once

#include <algorithm>
#include <array>

#include "limits.hpp"
#include "sweep/course.hpp"

namespace gridwalk::detail {

/// Under `geometric`, the values above and to the left of the block must be staged as well.
template <class T>
void general_kernel(const Course<T>& course, const Block<T>& block) {
  const Lanes<T> lanes = course.lanes;
  const std::ptrdiff_t reach = course.plane.reach;
  const std::size_t moves = course.plane.moves.size();
  const bool geometric = course.problem.geometric;
  std::array<std::ptrdiff_t, max_steps> back{};
  for (std::size_t k = 0; k < moves; ++k) {
    back[k] = course.plane.moves[k].di * block.stride + course.plane.moves[k].dj;
  }
  for (std::ptrdiff_t r = 0; r < block.rows; ++r) {
    const T* values = block.values + r * block.stride;
    T* totals = block.totals + r * block.stride;
    std::copy_n(block.left + r * reach, reach, totals - reach);
    for (std::ptrdiff_t x = 0; x < block.cols; ++x) {
      const T value = values[x];
      if (!lanes.reached(value)) {
        totals[x] = lanes.none;
        continue;
      }
      bool found = lanes.reached(block.starts[(r * block.stride + x) & block.start_mask]);
      T best = !found ? lanes.floor : block.weighted ? course.problem.start_cost(value) : T{0};
      for (std::size_t k = 0; k < moves; ++k) {
        T total = totals[x - back[k]];
        if (!lanes.reached(total)) continue;
        if (block.weighted) {
          total = arrive(course.problem, total, course.factors[k],
                         geometric ? values[x - back[k]] : T{0}, value);
        }
        best = std::max(best, total);
        found = true;
      }
      totals[x] = !found ? lanes.none : block.weighted ? best : best + value;
    }
    std::copy_n(totals + block.cols - reach, reach, block.left + r * reach);
  }
}

}  // namespace gridwalk::detail
