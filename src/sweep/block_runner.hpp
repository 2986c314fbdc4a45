// Computes one block: stages its values, marks its starts and calls the kernel.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "buffer.hpp"
#include "cells.hpp"
#include "sweep/borders.hpp"
#include "sweep/course.hpp"
#include "sweep/general_kernel.hpp"

namespace gridwalk::detail {

/// Where a block lies: its strip's first row, and its columns.
struct Spot {
  std::int64_t i = 0;
  Interval cols;
};

/// Holds one thread's scratch space.
template <class T>
class BlockRunner {
 public:
  explicit BlockRunner(const Course<T>& course)
      : course_(course),
        plane_(course.plane),
        geometry_(course.geometry),
        frame_(course.geometry.frame),
        values_(block_unit + (plane_.depth + geometry_.strip_rows) * frame_.stride +
                (geometry_.turned ? 2 * turned_size() : 0)),
        starts_(frame_.size),
        live_(geometry_.strip_rows + plane_.depth) {
    if (geometry_.turned) {
      columns_ = plane_.grid;
      std::swap(columns_.row_stride, columns_.col_stride);
      std::swap(columns_.walls.row_stride, columns_.walls.col_stride);
      live_.resize(turned_cols());
    }
    if (course.kernels) {
      stager_ =
          course.kernels->stager(geometry_.turned ? columns_ : plane_.grid, course.lanes.limit);
    }
    everywhere_.fill(plane_.starts.covers(plane_.grid.rows, plane_.grid.cols) ? T{0}
                                                                              : course.lanes.none);
    for (std::size_t k = 0; course.kernels && k < plane_.moves.size(); ++k) {
      const Move& move = plane_.moves[k];
      factors_[plane_.pattern == Pattern::rows ? move.dj : move.di + move.dj - 1] =
          course.factors[k];
    }
  }

  /// Fills `frame` from `above` and `carry`, and leaves in `carry` what the next block needs.
  /// Unless `keep`, only the last rows are sure to be in the frame. `next` is fetched meanwhile.
  /// Returns false if a value is past the lanes' limit.
  bool run(Spot spot, const Border<T>& above, T* carry, T* frame, bool keep, Spot next) {
    T* tops = frame + frame_.at(-plane_.depth, 0);
    above.read(spot.cols, plane_.depth, course_.lanes.none, tops, frame_.stride);
    T* corner = carry + std::ptrdiff_t{geometry_.strip_rows} * plane_.reach;
    for (int r = 0; r < plane_.depth; ++r, corner += plane_.reach) {
      T* row = tops + r * frame_.stride;
      std::copy_n(corner, plane_.reach, row - plane_.reach);
      std::copy_n(row + spot.cols.size() - plane_.reach, plane_.reach, corner);
    }

    Block<T> block{.rows = rows_at(spot.i),
                   .cols = static_cast<int>(spot.cols.size()),
                   .values = nullptr,
                   .value_stride = frame_.stride,
                   .above = frame + frame_.above,
                   .totals = frame + frame_.totals,
                   .stride = frame_.stride,
                   .keep = keep,
                   .below = frame + frame_.below,
                   .left = carry,
                   .starts = everywhere_.data(),
                   .start_mask = 0,
                   .factors = factors_,
                   .weighted = course_.problem.weighted};
    look_ahead(spot, next);
    mark_starts(spot, block);
    if (plane_.pattern == Pattern::wavefront) {
      const Staging<T> whole = staging(spot, geometry_.strip_rows, values_.data() + block_unit);
      return course_.kernels->wavefront(block, stager_,
                                        {whole, inner_.shifted(-spot.cols.begin),
                                         course_.kernels->wavefront_vectors, geometry_.strip_rows});
    }
    if (geometry_.turned) {
      return stage_turned(spot, block) && course_.kernels->rows(block, stager_, nullptr);
    }
    if (plane_.pattern == Pattern::rows) {
      block.values = block.totals;
      const Staging<T> whole = staging(spot, block.rows, block.totals);
      return course_.kernels->rows(block, stager_, &whole);
    }
    if (!stage_with_margins(spot, block)) return false;
    general_kernel(course_, block);
    return true;
  }

  [[nodiscard]] int rows_at(std::int64_t i) const {
    return static_cast<int>(std::min<std::int64_t>(geometry_.strip_rows, plane_.grid.rows - i));
  }

  [[nodiscard]] bool touches(const Region& region, Spot spot) const {
    const Interval rows = region.rows.within({spot.i, spot.i + geometry_.strip_rows});
    const Interval cols{region.cols.begin + plane_.skew * rows.begin,
                        region.cols.end + plane_.skew * (rows.end - 1)};
    return !rows.empty() && !cols.within(spot.cols).empty();
  }

  /// Calls `visit(site, place in the frame)` for the region's cells in the block.
  template <class Visit>
  void for_each(const Region& region, Spot spot, const Visit& visit) const {
    const Interval rows = region.rows.within({spot.i, spot.i + geometry_.strip_rows});
    for (std::int64_t i = rows.begin; i < rows.end; ++i) {
      const std::int64_t shear = plane_.skew * i;
      region.for_each_in(i, spot.cols.shifted(-shear), [&](std::int64_t col) {
        visit(Site{i, col + shear}, frame_.at(i - spot.i, col + shear - spot.cols.begin));
      });
    }
  }

 private:
  [[nodiscard]] int turned_cols() const { return geometry_.block_cols + geometry_.strip_rows; }
  [[nodiscard]] std::ptrdiff_t turned_size() const {
    return std::ptrdiff_t{turned_cols() + block_unit} * (geometry_.strip_rows + block_unit);
  }

  Staging<T> staging(Spot spot, int rows, T* out) {
    if (live_row_ != spot.i) {
      live_row_ = spot.i;
      inner_ = {0, std::numeric_limits<std::int64_t>::max() / 2};
      for (int r = -plane_.depth; r < geometry_.strip_rows; ++r) {
        const Interval cols = live_[plane_.depth + r] = plane_.cols_of(spot.i + r);
        if (r >= 0) inner_ = inner_.within(cols.shifted(plane_.skew * (spot.i + r)));
      }
    }
    return {.grid = &plane_.grid,
            .lanes = course_.lanes,
            .negate = course_.negated(),
            .row = spot.i,
            .col = spot.cols.begin - plane_.skew * spot.i,
            .skew = plane_.skew,
            .rows = rows,
            .cols = static_cast<int>(spot.cols.size()),
            .live = live_.data() + plane_.depth,
            .out = out,
            .stride = frame_.stride,
            .values_ahead = values_ahead_,
            .walls_ahead = walls_ahead_};
  }

  // Totals replace values in place, except that a geometric step needs the value that it leaves.
  bool stage_with_margins(Spot spot, Block<T>& block) {
    const bool geometric = course_.problem.geometric;
    Staging<T> part =
        staging(spot, block.rows, geometric ? values_.data() + frame_.totals : block.totals);
    block.values = part.out;
    if (geometric) {
      part.row -= plane_.depth;
      part.rows += plane_.depth;
      part.live -= plane_.depth;
      part.col += plane_.skew * plane_.depth - plane_.reach;
      part.cols += plane_.reach;
      part.out -= plane_.depth * frame_.stride + plane_.reach;
    }
    return stage_plainly(part);
  }

  // Stages the rectangle around the block. Reading each of its rows from one column further left
  // than the row above then supplies the shear.
  bool stage_turned(Spot spot, Block<T>& block) {
    const int height = geometry_.strip_rows;
    Turning<T> turning{.staging = {.grid = &columns_,
                                   .lanes = course_.lanes,
                                   .negate = course_.negated(),
                                   .row = spot.cols.begin - plane_.skew * (spot.i + height),
                                   .col = spot.i,
                                   .skew = 0,
                                   .rows = block.cols + plane_.skew * height,
                                   .cols = height,
                                   .live = live_.data(),
                                   .out = values_.data() + turned_size(),
                                   .stride = height + block_unit,
                                   .values_ahead = values_ahead_,
                                   .walls_ahead = walls_ahead_},
                       .inner = {0, height},
                       .deal = 1,
                       .stride = turned_cols() + block_unit};
    for (int c = 0; c < turning.staging.rows; ++c) {
      live_[c] = plane_.rows_of(turning.staging.row + c);
      turning.inner = turning.inner.within(live_[c].shifted(-spot.i));
    }
    block.values = values_.data() + plane_.skew * height;
    block.value_stride = turning.stride - plane_.skew;
    return stager_.columns(turning, {0, height}, values_.data());
  }

  void mark_starts(Spot spot, Block<T>& block) {
    if (everywhere_[0] == 0 || !touches(plane_.starts, spot)) return;
    std::fill(starts_.data() + frame_.totals, starts_.data() + frame_.size, course_.lanes.none);
    for_each(plane_.starts, spot, [&](Site, std::ptrdiff_t place) { starts_[place] = 0; });
    block.starts = starts_.data() + frame_.totals;
    block.start_mask = -1;
  }

  // A kilobyte along the row hides the wait for memory. In a strip's last block, and where a
  // block is staged as a whole, what comes next is the next block.
  void look_ahead(Spot spot, Spot next) {
    if (next.cols.empty()) next = spot;
    const std::int64_t rows = next.i - spot.i;
    std::int64_t cols = next.cols.begin - spot.cols.begin - plane_.skew * rows;
    if (rows == 0 && plane_.pattern == Pattern::wavefront)
      cols = std::min(cols, 1024 / cell_bytes_);
    const GridView& grid = plane_.grid;
    // A vector mostly straddles two cache lines, and the first came with the vector before.
    const auto ahead = [&](std::ptrdiff_t row_stride, std::ptrdiff_t col_stride) {
      return rows * row_stride + cols * col_stride +
             ((geometry_.turned ? row_stride : col_stride) < 0 ? -63 : 63);
    };
    values_ahead_ = ahead(grid.row_stride, grid.col_stride);
    walls_ahead_ = ahead(grid.walls.row_stride, grid.walls.col_stride);
  }

  alignas(64) std::array<T, 2 * block_unit> everywhere_;  // the starts of a block that has no marks
  const Course<T>& course_;
  const Plane& plane_;
  const Geometry& geometry_;
  const FrameLayout& frame_;
  Buffer<T> values_;
  Buffer<T> starts_;
  std::array<T, 3> factors_{};
  GridView columns_;
  std::vector<Interval> live_;
  std::int64_t live_row_ = -1;  // the strip that `live_` and `inner_` describe
  Interval inner_;
  std::int64_t cell_bytes_ = size_of(plane_.grid.type);
  std::ptrdiff_t values_ahead_ = 0;
  std::ptrdiff_t walls_ahead_ = 0;
  Stager<T> stager_{};
};

}  // namespace gridwalk::detail
