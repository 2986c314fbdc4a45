#include "cells/stored_stagers.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <vector>

#include "base/buffer.hpp"
#include "base/builtins.hpp"
#include "cells/stored_loads.hpp"

namespace gridwalk::detail {
namespace {

// The grid whose rows the loops run along.
template <class T>
GridView as_loaded(const GridView& grid, const Staging<T>& staging) {
  const GridView turned = oriented(grid, staging.kept.mirror().orientation);
  return is_by_columns(staging.kind) ? oriented(turned, {.transposed = true}) : turned;
}

// What the stagers have in common: a request that they move from block to block.
template <class T>
struct Cursor {
  Cursor(const GridView& original, const Staging<T>& fixed)
      : staging(fixed),
        grid(as_loaded(original, fixed)),
        loads(loads_for(grid, fixed.lanes.limit, fixed.target)) {
    copy.rows.grid = &grid;
    copy.rows.lanes = staging.lanes;
    copy.rows.negate = staging.negate;
    copy.interleave = staging.interleave;
  }
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  void move_to(const BlockPosition& block, int rows) {
    const bool unchanged = block.i == copy.rows.row ||
                           (staging.kept.keeps_all() && std::min(block.i, copy.rows.row) >= 0 &&
                            std::max(block.i, copy.rows.row) + rows <= grid.rows);
    if (!unchanged || rows != copy.rows.rows) {
      kept.resize(rows);
      inner = {0, grid.cols + std::int64_t{staging.skew} * rows};
      for (int r = 0; r < rows; ++r) {
        kept[r] = staging.kept.cols_of(block.i + r);
        inner = inner.within(kept[r].shifted(staging.skew * r));
      }
    }
    copy.rows.row = block.i;
    copy.rows.col = block.cols.begin - staging.skew * block.i;
    copy.rows.skew = staging.skew;
    copy.rows.rows = rows;
    copy.rows.cols = static_cast<int>(block.cols.size());
    copy.rows.kept = kept.data();
    copy.inner = inner.shifted(-copy.rows.col);
  }

  // The bytes from a cell of `grid` to the cache line that is wanted so many rows and columns on.
  // A vector mostly straddles two lines, and the first came with the vector before.
  template <class Strides>
  static std::ptrdiff_t ahead(const Strides& strides, std::int64_t rows, std::int64_t cols) {
    return rows * strides.row_stride + cols * strides.col_stride +
           (strides.col_stride < 0 ? -63 : 63);
  }

  // How far the unsheared grid's columns move from one block to the next.
  [[nodiscard]] std::int64_t cols_between(const BlockPosition& block,
                                          const BlockPosition& next) const {
    return next.cols.begin - block.cols.begin - staging.skew * (next.i - block.i);
  }

  // The cache lines of `length` cells along a row of `grid`.
  [[nodiscard]] RowPrefetch lines_from(std::int64_t row, std::int64_t col,
                                       std::int64_t length) const {
    const std::ptrdiff_t line = std::max<std::ptrdiff_t>(64, std::abs(grid.col_stride));
    return {.origin = grid.data,
            .first = static_cast<std::ptrdiff_t>(row * grid.row_stride + col * grid.col_stride),
            .cell_stride = grid.col_stride,
            .line_stride = grid.col_stride < 0 ? -line : line,
            .lines = static_cast<int>(length * std::abs(grid.col_stride) / line) + 1};
  }

  Staging<T> staging;
  GridView grid;
  Loads<T> loads;
  ColumnCopy<T> copy{};
  std::vector<Interval> kept;
  Interval inner;  // as `copy.inner`, but counted from the first row's column 0
};

// Copies rows into the room that it is given.
template <class T>
class ByRows final : public RowStager<T> {
 public:
  ByRows(const GridView& grid, const Staging<T>& staging) : cursor_(grid, staging) {}

  std::optional<Rows<T>> stage(const BlockPosition& block, int rows, const BlockPosition& next,
                               Rows<T> room) override {
    assert(rows == 1 || room.stride >= block.cols.size());
    cursor_.move_to(block, rows);
    RowCopy<T>& copy = cursor_.copy.rows;
    copy.out = room.data;
    copy.stride = room.stride;
    const std::int64_t cols = cursor_.cols_between(block, next);
    copy.walls_ahead = Cursor<T>::ahead(cursor_.grid.walls, next.i - block.i, cols);
    // A vector kernel prefetches the values itself.
    if (cursor_.staging.target == Target::scalar) {
      copy.values_ahead = Cursor<T>::ahead(cursor_.grid, next.i - block.i, cols);
    }
    return cursor_.loads.rows(copy) ? std::optional(room) : std::nullopt;
  }

  [[nodiscard]] RowPrefetch prefetch_for(const BlockPosition& next) const override {
    const int skew = cursor_.staging.skew;
    RowPrefetch lines =
        cursor_.lines_from(next.i, next.cols.begin - skew * next.i, next.cols.size());
    lines.piece_stride = cursor_.grid.row_stride - skew * cursor_.grid.col_stride;
    lines.pieces = 1;
    return lines;
  }

 private:
  Cursor<T> cursor_;
};

// Transposes the unsheared rectangle around a block into memory of its own. Reading each row of
// that from `skew` columns further left than the row above then supplies the shear.
template <class T>
class ByColumns final : public RowStager<T> {
 public:
  ByColumns(const GridView& grid, const Staging<T>& staging)
      : cursor_(grid, staging),
        height_(staging.strip_rows),
        shear_(staging.skew * height_),
        width_(staging.block_cols + shear_),
        scratch_(block_unit + std::ptrdiff_t{width_} * (height_ + block_unit)),
        rectangle_(std::ptrdiff_t{height_} * (width_ + block_unit)) {
    cursor_.copy.interleave = 1;
    cursor_.kept.resize(width_);
    cursor_.copy.rows.kept = cursor_.kept.data();
    cursor_.copy.rows.cols = height_;
    cursor_.copy.rows.out = scratch_.data() + block_unit;
    cursor_.copy.rows.stride = height_ + block_unit;
    cursor_.copy.stride = width_ + block_unit;
  }

  std::optional<Rows<T>> stage(const BlockPosition& block, int /*rows*/, const BlockPosition& next,
                               Rows<T> /*room*/) override {
    const KeptCells& kept = cursor_.staging.kept;
    ColumnCopy<T>& copy = cursor_.copy;
    const std::int64_t first = block.cols.begin - cursor_.staging.skew * block.i - shear_;
    const int count = static_cast<int>(block.cols.size()) + shear_;
    assert(count <= width_);
    copy.rows.row = first;
    copy.rows.col = block.i;
    copy.rows.rows = count;
    copy.rows.walls_ahead =
        Cursor<T>::ahead(cursor_.grid.walls, cursor_.cols_between(block, next), next.i - block.i);
    const Interval strip{block.i, block.i + height_};
    const Interval inner =
        kept.rows_of(first).within(kept.rows_of(first + count - 1)).within(strip);
    copy.inner = inner.shifted(-block.i);
    for (int c = 0; c < count; ++c)
      cursor_.kept[c] = inner == strip ? strip : kept.rows_of(first + c);
    if (!cursor_.loads.columns(copy, {0, height_}, rectangle_.data())) return std::nullopt;
    return Rows<T>{rectangle_.data() + shear_, copy.stride - cursor_.staging.skew};
  }

  [[nodiscard]] RowPrefetch prefetch_for(const BlockPosition& next) const override {
    RowPrefetch lines =
        cursor_.lines_from(next.cols.begin - cursor_.staging.skew * next.i, next.i, height_);
    lines.piece_stride = cursor_.grid.row_stride;
    lines.pieces = static_cast<int>(divide_up(next.cols.size(), height_));
    return lines;
  }

 private:
  Cursor<T> cursor_;
  int height_;
  int shear_;
  int width_;
  Buffer<T> scratch_;  // columns at the grid's edge, before they are transposed
  Buffer<T> rectangle_;
};

// Transposes squares of cells into fronts.
template <class T>
class ByFronts final : public FrontStager<T> {
 public:
  ByFronts(const GridView& grid, const Staging<T>& staging)
      : cursor_(grid, staging),
        chunk_(chunk_bytes / sizeof(T) / staging.strip_rows),
        far_cols_(1024 / size_of(grid.type)),
        scratch_(block_unit + staging.strip_rows * (chunk_ + block_unit)) {
    cursor_.copy.rows.out = scratch_.data() + block_unit;
    cursor_.copy.rows.stride = chunk_ + block_unit;
    cursor_.copy.stride = staging.strip_rows;
  }

  // Loading prefetches far ahead, into the second-level cache. The kernel then brings the next
  // chunk's cells the last step, into the first.
  FrontPrefetch begin(const BlockPosition& block, const BlockPosition& next) override {
    cursor_.move_to(block, cursor_.staging.strip_rows);
    const GridView& grid = cursor_.grid;
    RowCopy<T>& copy = cursor_.copy.rows;
    const std::int64_t rows = next.i - block.i;
    const std::int64_t cols = cursor_.cols_between(block, next);
    copy.values_ahead = Cursor<T>::ahead(grid, rows, rows == 0 ? std::min(cols, far_cols_) : cols);
    copy.walls_ahead =
        Cursor<T>::ahead(grid.walls, rows, rows == 0 ? std::min(cols, far_cols_) : cols);
    constexpr int line_cells = 64 / sizeof(T);
    return {.origin = grid.data,
            .first =
                static_cast<std::ptrdiff_t>(copy.row * grid.row_stride +
                                            (copy.col + chunk_ + line_cells - 1) * grid.col_stride),
            .front_stride = grid.col_stride,
            .row_stride = grid.row_stride - copy.skew * grid.col_stride};
  }

  bool stage(Interval fronts, T* out) override {
    assert(fronts.size() <= chunk_ && fronts.end <= cursor_.copy.rows.cols);
    return cursor_.loads.columns(cursor_.copy, fronts, out);
  }

 private:
  Cursor<T> cursor_;
  std::int64_t chunk_;
  std::int64_t far_cols_;  // a kilobyte along the row hides the wait for memory
  Buffer<T> scratch_;      // rows at the grid's edge, before they are transposed
};

// Stages a block as rows, and then those as fronts. It serves the steps that are one-way only in an
// orientation whose rows run across memory.
template <class T>
class FrontsByColumns final : public FrontStager<T> {
 public:
  FrontsByColumns(const GridView& grid, const Staging<T>& staging)
      : columns_(grid, staging),
        staged_(static_cast<const T*>(nullptr), staging.strip_rows, staging.block_cols) {
    // The rows are lanes already, so they are neither negated nor checked again.
    const Lanes<T> any{.none = 0, .floor = 0, .limit = std::numeric_limits<T>::max()};
    loads_ = loads_for(staged_, any.limit, staging.target);
    copy_.rows.grid = &staged_;
    copy_.rows.lanes = any;
    copy_.rows.rows = staging.strip_rows;
    copy_.inner = {0, staging.block_cols};
    copy_.interleave = staging.interleave;
    copy_.stride = staging.strip_rows;
  }

  FrontPrefetch begin(const BlockPosition& block, const BlockPosition& next) override {
    const std::optional<Rows<T>> rows = columns_.stage(block, copy_.rows.rows, next, {});
    staged_.data = rows ? rows->data : nullptr;
    staged_.row_stride = rows ? rows->stride * sizeof(T) : 0;
    next_ = columns_.prefetch_for(next);
    return {.origin = this};
  }

  bool stage(Interval fronts, T* out) override {
    for (std::int64_t x = fronts.begin; x < fronts.end; ++x) {
      for (int line = 0; line < next_.lines; ++line) {
        prefetch<2>(next_.origin, next_.first + x * next_.piece_stride + line * next_.line_stride);
      }
    }
    return staged_.data && loads_.columns(copy_, fronts, out);
  }

 private:
  ByColumns<T> columns_;
  RowPrefetch next_;  // a piece for each column of the next block
  GridView staged_;   // its data is null if a value was past the limit
  Loads<T> loads_{};
  ColumnCopy<T> copy_{};
};

template <class T, class Stored, bool Masked>
bool copy_typed(const RowCopy<T>& request) {
  const RowCopy<T> copy = request;  // locals, because a store to `out` might alias the request
  const GridView grid = *copy.grid;
  const T sign = copy.negate ? -1 : 1;
  bool fits = true;
  for (int r = 0; r < copy.rows; ++r) {
    const std::int64_t row = copy.row + r;
    const std::int64_t first = copy.col - std::int64_t{copy.skew} * r;
    const Interval cols = copy.kept[r].within({first, first + copy.cols});
    T* const out = copy.out + r * copy.stride;
    if (cols.end - cols.begin < copy.cols) std::fill_n(out, copy.cols, copy.lanes.none);
    for (std::int64_t col = cols.begin; col < cols.end; ++col) {
      prefetch<2>(address_of(grid, row, col), copy.values_ahead);
      out[col - first] =
          Masked && is_masked(grid.walls, row, col)
              ? copy.lanes.none
              : to_lane(read<Stored>(address_of(grid, row, col)), sign, copy.lanes, fits);
    }
  }
  return fits;
}

}  // namespace

template <class T>
bool copy_by_cells(const RowCopy<T>& copy) {
  return visit_type(copy.grid->type, [&]<class Stored>(Stored) {
    return copy.grid->walls.data ? copy_typed<T, Stored, true>(copy)
                                 : copy_typed<T, Stored, false>(copy);
  });
}

template <class T>
std::unique_ptr<RowStager<T>> stored_row_stager(const GridView& grid, const Staging<T>& staging) {
  if (is_by_columns(staging.kind)) return std::make_unique<ByColumns<T>>(grid, staging);
  return std::make_unique<ByRows<T>>(grid, staging);
}

template <class T>
std::unique_ptr<FrontStager<T>> stored_front_stager(const GridView& grid,
                                                    const Staging<T>& staging) {
  if (is_by_columns(staging.kind)) return std::make_unique<FrontsByColumns<T>>(grid, staging);
  return std::make_unique<ByFronts<T>>(grid, staging);
}

template <class T>
bool stored_loads_with_vectors(const GridView& grid, const Staging<T>& staging) {
  return loads_for(as_loaded(grid, staging), staging.lanes.limit, staging.target).vectors;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define GRIDWALK_INSTANTIATE(T)                                                                 \
  template bool copy_by_cells(const RowCopy<T>&);                                               \
  template std::unique_ptr<RowStager<T>> stored_row_stager(const GridView&, const Staging<T>&); \
  template std::unique_ptr<FrontStager<T>> stored_front_stager(const GridView&,                 \
                                                               const Staging<T>&);              \
  template bool stored_loads_with_vectors(const GridView&, const Staging<T>&);
// NOLINTEND(bugprone-macro-parentheses)
GRIDWALK_FOR_EACH_LANE_TYPE(GRIDWALK_INSTANTIATE)
#undef GRIDWALK_INSTANTIATE

}  // namespace gridwalk::detail
