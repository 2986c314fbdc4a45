// Computes one block: gives it its borders, values and starts, and calls the kernel.
#pragma once

#include <algorithm>
#include <array>

#include "sweep/borders.hpp"
#include "sweep/course.hpp"
#include "sweep/feeder.hpp"
#include "sweep/general_kernel.hpp"

namespace gridwalk::detail {

/// Holds one thread's scratch space.
template <class T>
class BlockRunner {
 public:
  explicit BlockRunner(const Course<T>& course)
      : course_(course),
        plane_(course.plane),
        geometry_(course.geometry),
        frame_(course.geometry.frame),
        feeder_(course) {
    everywhere_.fill(plane_.starts.covers(plane_.grid.rows, plane_.grid.cols) ? T{0}
                                                                              : course.lanes.none);
    block_.value_stride = block_.stride = frame_.stride;
    block_.weighted = course.problem.weighted;
    for (std::size_t k = 0; course.kernels && k < plane_.moves.size(); ++k) {
      const Move& move = plane_.moves[k];
      block_.factors[plane_.pattern == Pattern::rows ? move.dj : move.di + move.dj - 1] =
          course.factors[k];
    }
  }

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
    mark_starts(spot, feeder_.room_for_marks(frame));
    const Spot& coming = next.cols.empty() ? spot : next;
    if (plane_.pattern == Pattern::wavefront) {
      return course_.kernels->wavefront(block_, feeder_.stager(), feeder_.aim(spot, coming));
    }
    if (!feeder_.stage(spot, coming, block_)) return false;
    if (plane_.pattern == Pattern::rows) {
      course_.kernels->rows(block_, feeder_.requests_for(coming));
    } else {
      general_kernel(course_, block_);
    }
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
  void mark_starts(const Spot& spot, T* marks) {
    const bool marked = everywhere_[0] != 0 && touches(plane_.starts, spot);
    block_.starts = marked ? marks + frame_.totals : everywhere_.data();
    block_.start_mask = marked ? -1 : 0;
    if (!marked) return;
    std::fill(marks + frame_.totals, marks + frame_.size, course_.lanes.none);
    for_each(plane_.starts, spot, [&](Site, std::ptrdiff_t place) { marks[place] = 0; });
  }

  alignas(64) std::array<T, 2 * block_unit> everywhere_;  // the starts of a block that has no marks
  const Course<T>& course_;
  const Plane& plane_;
  const Geometry& geometry_;
  const FrameLayout& frame_;
  Feeder<T> feeder_;
  Block<T> block_{};  // kept between blocks: building it anew shows in a small grid's time
};

}  // namespace gridwalk::detail
