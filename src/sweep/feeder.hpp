// Brings a block's values from the grid to the kernel, and asks memory for those that come next.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "buffer.hpp"
#include "cells.hpp"
#include "sweep/course.hpp"

namespace gridwalk::detail {

/// Where a block lies: its strip's first row, and its columns.
struct Spot {
  std::int64_t i = 0;
  Interval cols;
};

template <class T>
class Feeder {
 public:
  explicit Feeder(const Course<T>& course)
      : course_(course),
        plane_(course.plane),
        geometry_(course.geometry),
        frame_(course.geometry.frame),
        spare_(spare_size()),
        live_(geometry_.strip_rows + plane_.depth) {
    if (geometry_.turned) {
      columns_ = plane_.grid;
      std::swap(columns_.row_stride, columns_.col_stride);
      std::swap(columns_.walls.row_stride, columns_.walls.col_stride);
      live_.resize(turned_cols());
    }
    Staging<T>& staging = turning_.staging;
    staging.grid = geometry_.turned ? &columns_ : &plane_.grid;
    staging.lanes = course.lanes;
    staging.negate = course.negated();
    staging.skew = geometry_.turned ? 0 : plane_.skew;
    staging.live = live_.data() + (geometry_.turned ? 0 : plane_.depth);
    staging.stride = staging_stride();
    turning_.deal = plane_.pattern == Pattern::wavefront ? course.kernels->wavefront_vectors : 1;
    turning_.stride = geometry_.turned ? turned_cols() + block_unit : geometry_.strip_rows;
    if (course.kernels) stager_ = course.kernels->stager(*staging.grid, course.lanes.limit);
  }

  Feeder(const Feeder&) = delete;
  Feeder& operator=(const Feeder&) = delete;

  [[nodiscard]] const Stager<T>& stager() const { return stager_; }

  /// What the wavefront needs to stage its own values.
  const Turning<T>& aim(const Spot& spot, const Spot& next) {
    aim_staging(spot, geometry_.strip_rows, spare_.data() + block_unit);
    look_ahead(spot, next);
    return turning_;
  }

  /// Gives a block of the other kernels its values. Returns false if one is past the limit.
  bool stage(const Spot& spot, const Spot& next, Block<T>& block) {
    if (plane_.pattern == Pattern::general) return stage_with_margins(spot, block);
    look_ahead(spot, next);
    return geometry_.turned ? stage_turned(spot, block) : stage_in_place(spot, block);
  }

  /// Staging a whole block would only stall on requests for the next, so the kernel makes them.
  [[nodiscard]] Requests requests_for(const Spot& next) const {
    const GridView& grid = plane_.grid;
    const int height = geometry_.strip_rows;
    const bool turned = geometry_.turned;
    const std::ptrdiff_t along = turned ? grid.row_stride : grid.col_stride;
    const std::int64_t length = turned ? height : next.cols.size();
    const std::ptrdiff_t line = std::max<std::ptrdiff_t>(64, std::abs(along));
    return {.origin = static_cast<const std::byte*>(grid.data),
            .first = next.i * grid.row_stride +
                     (next.cols.begin - plane_.skew * next.i) * grid.col_stride,
            .line_stride = along < 0 ? -line : line,
            .piece_stride = turned ? grid.col_stride : grid.row_stride - plane_.skew * along,
            .lines = static_cast<int>(length * std::abs(along) / line) + 1,
            .pieces = turned ? static_cast<int>(divide_up(next.cols.size(), height)) : 1};
  }

  /// The frame or a space of the same layout: whichever the values do not use.
  [[nodiscard]] T* room_for_marks(T* frame) const {
    const bool values_apart =
        plane_.pattern == Pattern::wavefront || geometry_.turned || course_.problem.geometric;
    return values_apart ? frame : spare_.data();
  }

 private:
  [[nodiscard]] int turned_cols() const { return geometry_.block_cols + geometry_.strip_rows; }
  [[nodiscard]] std::ptrdiff_t turned_size() const {
    return std::ptrdiff_t{turned_cols() + block_unit} * (geometry_.strip_rows + block_unit);
  }

  [[nodiscard]] std::ptrdiff_t staging_stride() const {
    if (geometry_.turned) return geometry_.strip_rows + block_unit;
    if (plane_.pattern != Pattern::wavefront) return frame_.stride;
    return chunk_bytes / sizeof(T) / geometry_.strip_rows + block_unit;
  }

  [[nodiscard]] std::ptrdiff_t spare_size() const {
    if (plane_.pattern != Pattern::wavefront)
      return geometry_.turned ? 2 * turned_size() : frame_.size;
    return block_unit + geometry_.strip_rows * staging_stride();
  }

  void aim_staging(const Spot& spot, int rows, T* out) {
    if (live_row_ != spot.i) {
      live_row_ = spot.i;
      inner_ = {0, std::numeric_limits<std::int64_t>::max() / 2};
      for (int r = -plane_.depth; r < geometry_.strip_rows; ++r) {
        const Interval cols = live_[plane_.depth + r] = plane_.cols_of(spot.i + r);
        if (r >= 0) inner_ = inner_.within(cols.shifted(plane_.skew * (spot.i + r)));
      }
    }
    Staging<T>& staging = turning_.staging;
    staging.row = spot.i;
    staging.col = spot.cols.begin - plane_.skew * spot.i;
    staging.rows = rows;
    staging.cols = static_cast<int>(spot.cols.size());
    staging.out = out;
    turning_.inner = inner_.shifted(-spot.cols.begin);
  }

  bool stage_in_place(const Spot& spot, Block<T>& block) {
    block.values = block.totals;
    aim_staging(spot, block.rows, block.totals);
    return stager_.rows(turning_.staging);
  }

  // Totals replace values in place, except that a geometric step needs the value that it leaves.
  bool stage_with_margins(const Spot& spot, Block<T>& block) {
    const bool geometric = course_.problem.geometric;
    aim_staging(spot, block.rows, geometric ? spare_.data() + frame_.totals : block.totals);
    Staging<T> part = turning_.staging;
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
  bool stage_turned(const Spot& spot, Block<T>& block) {
    const int height = geometry_.strip_rows;
    Staging<T>& staging = turning_.staging;
    staging.row = spot.cols.begin - plane_.skew * (spot.i + height);
    staging.col = spot.i;
    staging.rows = block.cols + plane_.skew * height;
    staging.cols = height;
    staging.out = spare_.data() + turned_size();
    // The band's edges are monotonic, so the first and last columns bound the others.
    turning_.inner = plane_.rows_of(staging.row)
                         .within(plane_.rows_of(staging.row + staging.rows - 1))
                         .shifted(-spot.i)
                         .within({0, height});
    if (turning_.inner.size() == height) {
      std::fill_n(live_.data(), staging.rows, Interval{spot.i, spot.i + height});
    } else {
      for (int c = 0; c < staging.rows; ++c) live_[c] = plane_.rows_of(staging.row + c);
    }
    block.values = spare_.data() + plane_.skew * height;
    block.value_stride = turning_.stride - plane_.skew;
    return stager_.columns(turning_, {0, height}, spare_.data());
  }

  // A kilobyte along the row hides the wait for memory. In a strip's last block, and where a
  // block is staged as a whole, what comes next is the next block.
  void look_ahead(const Spot& spot, const Spot& next) {
    const bool wavefront = plane_.pattern == Pattern::wavefront;
    const std::int64_t rows = next.i - spot.i;
    std::int64_t cols = next.cols.begin - spot.cols.begin - plane_.skew * rows;
    if (rows == 0 && wavefront) cols = std::min(cols, 1024 / cell_bytes_);
    const GridView& grid = plane_.grid;
    // A vector mostly straddles two cache lines, and the first came with the vector before.
    const auto ahead = [&](std::ptrdiff_t row_stride, std::ptrdiff_t col_stride) {
      return rows * row_stride + cols * col_stride +
             ((geometry_.turned ? row_stride : col_stride) < 0 ? -63 : 63);
    };
    if (wavefront) turning_.staging.values_ahead = ahead(grid.row_stride, grid.col_stride);
    turning_.staging.walls_ahead = ahead(grid.walls.row_stride, grid.walls.col_stride);
  }

  const Course<T>& course_;
  const Plane& plane_;
  const Geometry& geometry_;
  const FrameLayout& frame_;
  Buffer<T> spare_;
  Stager<T> stager_{};
  Turning<T> turning_{};
  GridView columns_;
  std::vector<Interval> live_;
  std::int64_t live_row_ = -1;  // the strip that `live_` and `inner_` describe
  Interval inner_;
  std::int64_t cell_bytes_ = size_of(plane_.grid.type);
};

}  // namespace gridwalk::detail
