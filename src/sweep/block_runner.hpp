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
        in_place_(plane_.pattern != Pattern::wavefront && !geometry_.turned &&
                  !course.problem.geometric),
        spare_(spare_size()),
        live_(geometry_.strip_rows + plane_.depth) {
    if (geometry_.turned) {
      columns_ = plane_.grid;
      std::swap(columns_.row_stride, columns_.col_stride);
      std::swap(columns_.walls.row_stride, columns_.walls.col_stride);
      live_.resize(turned_cols());
    }
    everywhere_.fill(plane_.starts.covers(plane_.grid.rows, plane_.grid.cols) ? T{0}
                                                                              : course.lanes.none);
    block_.value_stride = block_.stride = frame_.stride;
    block_.weighted = course.problem.weighted;
    for (std::size_t k = 0; course.kernels && k < plane_.moves.size(); ++k) {
      const Move& move = plane_.moves[k];
      block_.factors[plane_.pattern == Pattern::rows ? move.dj : move.di + move.dj - 1] =
          course.factors[k];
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

  BlockRunner(const BlockRunner&) = delete;
  BlockRunner& operator=(const BlockRunner&) = delete;

  /// Fills `frame` from `above` and `carry`, and leaves in `carry` what the next block needs.
  /// Unless `keep`, only the last rows are sure to be in the frame. `next` is fetched meanwhile.
  /// Returns false if a value is past the lanes' limit.
  bool run(const Spot& spot, const Border<T>& above, T* carry, T* frame, bool keep,
           const Spot& next) {
    T* tops = frame + frame_.at(-plane_.depth, 0);
    above.read(spot.cols, plane_.depth, course_.lanes.none, tops, frame_.stride);
    T* corner = carry + std::ptrdiff_t{geometry_.strip_rows} * plane_.reach;
    for (int r = 0; r < plane_.depth; ++r, corner += plane_.reach) {
      T* row = tops + r * frame_.stride;
      std::copy_n(corner, plane_.reach, row - plane_.reach);
      std::copy_n(row + spot.cols.size() - plane_.reach, plane_.reach, corner);
    }

    block_.rows = rows_at(spot.i);
    block_.cols = static_cast<int>(spot.cols.size());
    block_.above = frame + frame_.above;
    block_.totals = frame + frame_.totals;
    block_.keep = keep;
    block_.below = frame + frame_.below;
    block_.left = carry;
    mark_starts(spot, in_place_ ? spare_.data() : frame);
    const Spot& coming = next.cols.empty() ? spot : next;
    if (plane_.pattern == Pattern::wavefront) {
      aim_staging(spot, geometry_.strip_rows, spare_.data() + block_unit);
      look_ahead(spot, coming);
      return course_.kernels->wavefront(block_, stager_, turning_);
    }
    if (plane_.pattern == Pattern::general) {
      if (!stage_with_margins(spot)) return false;
      general_kernel(course_, block_);
      return true;
    }
    look_ahead(spot, coming);
    if (!(geometry_.turned ? stage_turned(spot) : stage_in_place(spot))) return false;
    course_.kernels->rows(block_, requests_for(coming));
    return true;
  }

  [[nodiscard]] int rows_at(std::int64_t i) const {
    return static_cast<int>(std::min<std::int64_t>(geometry_.strip_rows, plane_.grid.rows - i));
  }

  [[nodiscard]] bool touches(const Region& region, const Spot& spot) const {
    const Interval rows = region.rows.within({spot.i, spot.i + geometry_.strip_rows});
    const Interval cols{region.cols.begin + plane_.skew * rows.begin,
                        region.cols.end + plane_.skew * (rows.end - 1)};
    return !rows.empty() && !cols.within(spot.cols).empty();
  }

  /// Calls `visit(site, place in the frame)` for the region's cells in the block.
  template <class Visit>
  void for_each(const Region& region, const Spot& spot, const Visit& visit) const {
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

  bool stage_in_place(const Spot& spot) {
    block_.values = block_.totals;
    aim_staging(spot, block_.rows, block_.totals);
    return stager_.rows(turning_.staging);
  }

  // Totals replace values in place, except that a geometric step needs the value that it leaves.
  bool stage_with_margins(const Spot& spot) {
    const bool geometric = course_.problem.geometric;
    aim_staging(spot, block_.rows, geometric ? spare_.data() + frame_.totals : block_.totals);
    Staging<T> part = turning_.staging;
    block_.values = part.out;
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
  bool stage_turned(const Spot& spot) {
    const int height = geometry_.strip_rows;
    Staging<T>& staging = turning_.staging;
    staging.row = spot.cols.begin - plane_.skew * (spot.i + height);
    staging.col = spot.i;
    staging.rows = block_.cols + plane_.skew * height;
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
    block_.values = spare_.data() + plane_.skew * height;
    block_.value_stride = turning_.stride - plane_.skew;
    return stager_.columns(turning_, {0, height}, spare_.data());
  }

  void mark_starts(const Spot& spot, T* marks) {
    const bool marked = everywhere_[0] != 0 && touches(plane_.starts, spot);
    block_.starts = marked ? marks + frame_.totals : everywhere_.data();
    block_.start_mask = marked ? -1 : 0;
    if (!marked) return;
    std::fill(marks + frame_.totals, marks + frame_.size, course_.lanes.none);
    for_each(plane_.starts, spot, [&](Site, std::ptrdiff_t place) { marks[place] = 0; });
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

  // Staging a whole block would only stall on requests for the next, so the kernel makes them.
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

  alignas(64) std::array<T, 2 * block_unit> everywhere_;  // the starts of a block that has no marks
  const Course<T>& course_;
  const Plane& plane_;
  const Geometry& geometry_;
  const FrameLayout& frame_;
  // Values and the marks of starts: one of them is in the frame, until totals replace it.
  bool in_place_;  // the values are
  Buffer<T> spare_;
  // Kept from block to block: building them anew would take a twentieth of a small grid's time.
  Block<T> block_{};
  Turning<T> turning_{};
  GridView columns_;
  std::vector<Interval> live_;
  std::int64_t live_row_ = -1;  // the strip that `live_` and `inner_` describe
  Interval inner_;
  std::int64_t cell_bytes_ = size_of(plane_.grid.type);
  Stager<T> stager_{};
};

}  // namespace gridwalk::detail
