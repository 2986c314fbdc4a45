// The vector loops that warp a pair in each lane. There are no vector types here.
#pragma once

#include <gridwalk/sequences.hpp>

#include "base/target.hpp"
#include "solvers/warp/steps.hpp"
#include "solvers/warp/track.hpp"

namespace gridwalk::detail {

/// A row waits for the cell to its left, so this many are computed together to fill that wait.
inline constexpr int warp_rows = 4;

/// `warp_rows` rows of one pair in each lane. An entry of each array is a whole vector.
template <class T>
struct WarpStrip {
  std::int64_t features;
  std::array<Price<T>, 3> prices;  ///< Of the diagonal step, of right and of down.
  const T* x;                      ///< By row of the strip from -1 on, and then by feature.
  const T* y;                      ///< By column from -1 on, and then by feature.
  T stiffness;                     ///< Under `twe`, as are the drifts,
  const T* drifts;                 ///< by the column less the row in the strip.
  const T* begins;                 ///< By row: the columns that each lane keeps.
  const T* ends;
  Interval any_kept;
  Interval all_kept;  ///< By every row of every lane.
  bool is_first;

  const T* cutoffs;
  const T* row_rest;  ///< A lower bound on what the rows below the strip cost.
  const T* col_rest;  ///< By column: the same for the columns to its right.

  const T* above;
  Interval live;  ///< The part of `above` that may lie on a route within the cut-off.
  T* totals;
  std::ptrdiff_t stride;  ///< From row to row. If it is 0, the last row replaces the others.
};

template <class T>
struct WarpLoops {
  /// Returns the live part of the last row, and sets `computed`.
  using Kernel = Interval (*)(const WarpStrip<T>&, Interval& computed);

  int lanes;
  Kernel (*choose)(Metric metric, std::int64_t features, const WarpSteps& steps);
  /// Turns a row for each lane into a vector for each of `count` places, which are `stride` apart.
  /// It reads each row up to its size, and both reads and writes up to a whole vector.
  void (*interleave)(const T* const* rows, const std::int64_t* sizes, std::int64_t count, T* out,
                     std::ptrdiff_t stride);
  /// Replaces each of `count` vectors with the sum of those after it.
  void (*sum_later)(T* vectors, std::int64_t count);
};

/// Null if the target has no vectors.
template <class T>
const WarpLoops<T>* warp_loops(Target target);

}  // namespace gridwalk::detail
