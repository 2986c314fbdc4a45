// How the plane is cut up.
//
//   block  what a kernel computes in one call: small enough for the first-level cache
//   strip  a row of blocks
//   tile   the blocks that the traceback recomputes together, from saved borders
//   tier   a row of tiles, and one thread's task
//   span   the tiles of a tier that a thread finishes before the thread below may follow
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "job.hpp"
#include "sweep/plane.hpp"

namespace gridwalk::detail {

/// A frame holds a block's totals together with those above it and to its left.
struct FrameLayout {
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

struct Geometry {
  int strip_rows = 0;
  int block_cols = 0;
  std::int64_t tile_rows = 0;
  std::int64_t tile_cols = 0;
  std::int64_t span_cols = 0;
  int threads = 1;
  /// The values that a strip carries from block to block: its own last columns, then those of the
  /// rows above it.
  std::ptrdiff_t carry_size = 0;
  /// The input runs down the plane's columns, so it is staged by columns and then transposed.
  bool turned = false;
  FrameLayout frame;
};

/// What the geometry has to know of the lanes and the kernels.
struct KernelSizes {
  int lane_bytes = 0;
  int wavefront_vectors = 0;
  int wavefront_height = 0;
};

Geometry make_geometry(const Plane& plane, KernelSizes kernel, std::int64_t cells, const Job& job);

/// The columns that are computed for these rows. They begin `reach` before the first cell that
/// counts, so that nothing to their left can matter.
Interval computed_cols(const Plane& plane, Interval rows);

}  // namespace gridwalk::detail
