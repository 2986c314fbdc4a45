// How the plane is cut up. docs/internals/sweep.md draws it.
//
//   block  what a kernel computes in one call
//   strip  a row of blocks
//   checkpoint   the blocks whose totals the traceback holds at one time
//   tier   a row of checkpoints, and one thread's task
//   span   the columns of a tier that a thread finishes before the thread below may follow
//   panel  the checkpoints whose common top and left border is saved: a single one, except on huge
//   grids
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solvers/job.hpp"
#include "solvers/sweep/plane.hpp"

namespace gridwalk::detail {

/// A buffer holds a block's totals together with those above it and to its left.
struct BufferLayout {
  std::ptrdiff_t size = 0;
  std::ptrdiff_t stride = 0;  ///< Between the rows above the block, and those of `below`.
  std::ptrdiff_t above = 0;   ///< Where (-1, 0) is.
  std::ptrdiff_t totals = 0;  ///< Where (0, 0) is.
  std::ptrdiff_t below = 0;   ///< Where column 0 of the last row is, as a plain row.
  std::ptrdiff_t col_step = 1;
  std::vector<std::ptrdiff_t> rows;  ///< Where (r, 0) is.

  [[nodiscard]] std::ptrdiff_t at(std::ptrdiff_t r, std::ptrdiff_t x) const {
    return r < 0 ? above + (r + 1) * stride + x : rows[r] + x * col_step;
  }
};

struct Sides {
  std::int64_t rows = 0;
  std::int64_t cols = 0;

  friend bool operator==(const Sides&, const Sides&) = default;
};

/// Each size is a multiple of the one before: block, checkpoint, panel.
struct Partition {
  int strip_rows = 0;
  int block_cols = 0;
  Sides checkpoint;
  Sides panel;
  std::int64_t span_cols = 0;
  int threads = 1;
  /// The values that a strip carries from block to block: its own last columns, then those of the
  /// rows above it.
  std::ptrdiff_t carry_size = 0;
  BufferLayout buffer;
};

/// What the partition has to know of the lanes and the kernels.
struct KernelSizes {
  int lane_bytes = 0;
  int front_vectors = 0;
  int vector_lanes = 0;
};

Partition make_partition(const Plan& plan, const Plane& plane, KernelSizes kernel, const Job& job);

/// The columns that are computed for these rows. They begin `reach` before the first kept cell, so
/// that nothing to their left can matter.
Interval computed_cols(const Plane& plane, Interval rows);

}  // namespace gridwalk::detail
