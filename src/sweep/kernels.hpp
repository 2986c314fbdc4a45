// What the sweep asks of a kernel. There are no vector types here.
//
// A kernel computes totals and nothing else. The best of several totals does not depend on the
// order of comparison, so ties are left to the traceback and every kernel gives the same bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwalk/grid.hpp>
#include <tuple>

#include "region.hpp"
#include "sweep/lanes.hpp"
#include "target.hpp"

namespace gridwalk::detail {

/// Blocks begin and end on multiples of this, which every vector's length divides.
inline constexpr int block_unit = 16;

/// The wavefront stages this much at a time.
inline constexpr int chunk_bytes = 8192;

/// A request to copy part of a grid into lanes: converted, negated under min, and with
/// `lanes.none` for walls and for whatever does not count.
template <class T>
struct Staging {
  const GridView* grid;
  Lanes<T> lanes;
  bool negate;
  std::int64_t row;  ///< The first row.
  std::int64_t col;  ///< The first column of the first row.
  int skew;          ///< Each row begins this much further left than the one before.
  int rows;
  int cols;
  const Interval* live;  ///< For each row, the columns that count.
  T* out;                ///< Up to block_unit values before and after each row may be overwritten.
  std::ptrdiff_t stride;
  /// The bytes from a cell to the one that will be wanted next, for its value and for its wall.
  std::ptrdiff_t values_ahead;
  std::ptrdiff_t walls_ahead;
};

/// A Staging whose result is wanted by columns. Its `out` serves as scratch space.
template <class T>
struct Turning {
  Staging<T> staging;
  Interval inner;  ///< The positions along a row at which every row's cell counts.
  /// Rows are dealt to this many vectors in turn; if 1, a vector holds consecutive rows.
  int deal;
  std::ptrdiff_t stride;  ///< Between the columns of the result.
};

template <class T>
struct Stager {
  /// Both return false if a value is past the limit.
  bool (*rows)(const Staging<T>&);
  bool (*columns)(const Turning<T>&, Interval positions, T* out);
};

/// Stages some columns of one row, a cell at a time. Returns false if a value is past the limit.
template <class T>
bool stage_cells(const Staging<T>& staging, std::int64_t row, Interval cols, T* out);

/// Stages a cell at a time. Returns false if a value is past the limit.
template <class T>
bool stage_plainly(const Staging<T>& staging) {
  for (int r = 0; r < staging.rows; ++r) {
    const std::int64_t first = staging.col - std::int64_t{staging.skew} * r;
    const Interval cols = staging.live[r].within({first, first + staging.cols});
    T* out = staging.out + r * staging.stride;
    if (cols.size() < staging.cols) std::fill_n(out, staging.cols, staging.lanes.none);
    if (cols.empty()) continue;
    if (!stage_cells(staging, staging.row + r, cols, out + (cols.begin - first))) return false;
  }
  return true;
}

/// One strip's rows by `cols` columns of the plane.
template <class T>
struct Block {
  int rows;
  int cols;
  const T* values;
  std::ptrdiff_t value_stride;
  /// The totals of the row above, readable from index -reach. Earlier rows are `stride` before it.
  const T* above;
  /// Gets the totals, and to their left those of the `reach` columns before.
  T* totals;
  std::ptrdiff_t stride;
  bool keep;  ///< If false, a kernel may leave `totals` unwritten.
  T* below;   ///< Gets the strip's last row, which for all but the wavefront is part of `totals`.
  /// The strip's last `reach` columns, in the kernel's own order: read, then written.
  T* left;
  /// starts[k & start_mask] is 0 where totals[k] is a start, else `none`. They may
  /// stand in the place of the totals, and so may the values.
  const T* starts;
  std::ptrdiff_t start_mask;
  /// For the three moves that a vector kernel knows: the wavefront's right, down and down-right,
  /// or dj = 0, 1 and 2 into the next row. 0 where the rules lack the move.
  std::array<T, 3> factors;
  bool weighted;
};

/// Cache lines for a kernel to ask for while it computes: for each row, `pieces` runs of `lines`.
struct Requests {
  const std::byte* origin = nullptr;
  std::ptrdiff_t first = 0;  ///< In bytes from `origin`.
  std::ptrdiff_t line_stride = 0;
  std::ptrdiff_t piece_stride = 0;
  int lines = 0;
  int pieces = 0;
};

template <class T>
struct Kernels {
  /// Vectors in a wavefront, and rows in its strip. Total (r, x) is at
  /// totals[x * height + r % vectors * (height / vectors) + r / vectors].
  int wavefront_vectors;
  int wavefront_height;
  Stager<T> (*stager)(const GridView&, T limit);
  /// Stages its own values, a few fronts at a time. Returns false if one is past the limit.
  bool (*wavefront)(const Block<T>&, const Stager<T>&, const Turning<T>&);
  void (*rows)(const Block<T>&, const Requests&);
  T (*peak)(const T* totals, std::ptrdiff_t stride, int rows, int cols);
};

using KernelSet = std::tuple<Kernels<std::int32_t>, Kernels<float>, Kernels<double>>;

/// Null if the build has no such target.
const KernelSet* vector_kernels(Target target);

}  // namespace gridwalk::detail
