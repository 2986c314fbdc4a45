// Staging: bringing a block's values to a kernel, as lanes. Kernels see only what is declared here,
// and so never learn where their values came from.
//
// A staged value is converted, negated under min, and `lanes.none` for a wall or a cell that is not
// kept. Rows and columns are those of the oriented grid, and row i is sheared by `skew * i`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "base/interval.hpp"
#include "base/progress.hpp"
#include "base/target.hpp"
#include "cells/lanes.hpp"
#include "model/kept_cells.hpp"

namespace gridwalk::detail {

/// Blocks begin and end on multiples of this, which every vector's length divides.
inline constexpr int block_unit = 16;

/// The least-cost search works on squares of cells.
inline constexpr int square_side = 16;
inline constexpr int square_cells = square_side * square_side;

/// The steps that a pass over a square takes: rows on, and columns to the right. There are four
/// passes: down and up the square, and then down and up its transpose. The last two take no
/// diagonal steps. That would save a third of the passes, but cost more.
inline constexpr std::array<Offset, 5> pass_steps{{{1, 0}, {1, 1}, {1, -1}, {2, 1}, {2, -1}}};

template <class T>
struct SquareCosts {
  struct Pass {
    std::array<const T*, pass_steps.size()> costs;  ///< Of entering each cell, by each step.
    std::array<int, pass_steps.size()> moves;       ///< Each step's index in the table of moves.
  };

  std::array<Pass, 4> passes{};
  bool has_diagonals = false;
  bool has_knights = false;
};

/// Fronts are staged this much at a time.
inline constexpr int chunk_bytes = 8192;
/// The same for each move's costs, all of which should fit the first-level cache together.
inline constexpr int cost_chunk_bytes = 4096;

/// Where a block lies: its first row, and its sheared columns.
struct BlockPosition {
  std::int64_t i = 0;
  Interval cols;
};

enum class StagingKind : std::uint8_t {
  fronts,  ///< Sheared columns, a few at a time.
  rows,    ///< Whole rows of a block.
  // The same two, where memory runs down the columns: those are read, and transposed.
  fronts_by_columns,
  rows_by_columns,
};

inline bool is_by_columns(StagingKind kind) { return kind >= StagingKind::fronts_by_columns; }

/// What stays the same for every block of a sweep.
template <class T>
struct Staging {
  StagingKind kind = StagingKind::rows;
  KeptCells kept;  ///< Oriented.
  int skew = 0;
  Lanes<T> lanes;
  bool negate = false;
  /// Unless this is scalar, blocks are aligned, and a stager may write `block_unit` values before
  /// and after each row.
  Target target = Target::scalar;
  int strip_rows = 0;
  int block_cols = 0;            ///< The most that a block has.
  int interleave = 1;            ///< The vectors in a front.
  Progress* progress = nullptr;  ///< For what is prepared once, before any stager is made.

  /// A strip's rows go to the front's vectors in turn.
  [[nodiscard]] int place_in_front(int row) const {
    return row % interleave * (strip_rows / interleave) + row / interleave;
  }
};

/// Cache lines for a kernel to prefetch as it goes, since asking for all at once would stall.
/// They are `pieces` runs of `lines` for each row that it computes.
struct RowPrefetch {
  const void* origin = nullptr;
  std::ptrdiff_t first = 0;  ///< In bytes from `origin`, as are the strides.
  std::ptrdiff_t cell_stride = 0;
  std::ptrdiff_t line_stride = 0;
  std::ptrdiff_t piece_stride = 0;
  int lines = 0;
  int pieces = 0;
};

/// The same for fronts: row r of front x wants `first + x * front_stride + r * row_stride`.
struct FrontPrefetch {
  const void* origin = nullptr;
  std::ptrdiff_t first = 0;
  std::ptrdiff_t front_stride = 0;
  std::ptrdiff_t row_stride = 0;
};

template <class T>
struct Rows {
  T* data = nullptr;
  std::ptrdiff_t stride = 0;
};

/// Values that a kernel works out faster than it could have them stored and load them again: each
/// is -|fixed - moving|, or the negated square. A stager may offer these in place of staging.
template <class T>
struct Differences {
  bool squared = false;
  const T* fixed = nullptr;  ///< A front, the same for every front; or one value for a row.
  const T* moving = nullptr;
  /// For fronts, which then have a skew of 1: vector k of the x-th begins at moving[offsets[x -
  /// k]].
  const std::ptrdiff_t* offsets = nullptr;
};

/// Serves one thread.
template <class T>
class RowStager {
 public:
  virtual ~RowStager() = default;

  /// Stages `rows` rows, in `room` or in memory of its own that lasts until the next call.
  /// `next` will be wanted after this. Returns nothing if a value is past the lanes' limit.
  virtual std::optional<Rows<T>> stage(const BlockPosition& block, int rows,
                                       const BlockPosition& next, Rows<T> room) = 0;

  [[nodiscard]] virtual RowPrefetch prefetch_for(const BlockPosition& /*next*/) const { return {}; }
};

/// Serves one thread.
template <class T>
class FrontStager {
 public:
  virtual ~FrontStager() = default;

  /// Moves to a block. `next` will be wanted after it.
  virtual FrontPrefetch begin(const BlockPosition& block, const BlockPosition& next) = 0;

  /// Stages up to `chunk_bytes` of the block's fronts, counted from its first, one after another.
  /// Returns false if a value is past the lanes' limit.
  virtual bool stage(Interval fronts, T* out) = 0;

  /// What `stage` would give, if it has that form.
  [[nodiscard]] virtual std::optional<Differences<T>> differences(Interval /*fronts*/) const {
    return std::nullopt;
  }
};

/// Makes a stager for each thread, and holds whatever they share.
template <class Stager>
using Stagers = std::function<std::unique_ptr<Stager>()>;

/// Serves the kernel that solves one grid in each lane.
template <class T>
class LaneStager {
 public:
  virtual ~LaneStager() = default;

  /// Stages part of a row, unsheared: every lane's value for the first column, then the next.
  /// Cells that a lane does not keep may get any value. Returns false if one is past the limit.
  virtual bool stage(std::int64_t row, Interval cols, T* out) = 0;

  /// What `stage` would give from column 0 on, if it has that form.
  [[nodiscard]] virtual std::optional<Differences<T>> differences(std::int64_t /*row*/) const {
    return std::nullopt;
  }
};

}  // namespace gridwalk::detail
