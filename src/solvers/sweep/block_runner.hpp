// Computes one block: gives it its borders, values and starts, and calls the kernel.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include "solvers/sweep/borders.hpp"
#include "solvers/sweep/cost_stager.hpp"
#include "solvers/sweep/general_kernel.hpp"
#include "solvers/sweep/setup.hpp"

namespace gridwalk::detail {

/// Holds one thread's stager and scratch space.
template <class T>
class BlockRunner {
 public:
  explicit BlockRunner(const Setup<T>& setup)
      : setup_(setup),
        plane_(setup.plane),
        partition_(setup.partition),
        layout_(setup.partition.buffer),
        row_stager_(setup.make_row_stager ? setup.make_row_stager() : nullptr),
        front_stager_(setup.make_front_stager ? setup.make_front_stager() : nullptr),
        spare_(row_stager_ ? layout_.size : 0) {
    const MoveTable& moves = setup.problem.moves;
    starts_everywhere_ = (!moves.has(Feature::free_start) || setup.plan.careful) &&
                         plane_.starts.covers(plane_.rows, plane_.cols);
    everywhere_.fill(starts_everywhere_ ? setup.lanes.one : setup.lanes.none);
    if (setup.plan.has_margins) cost_stager_.emplace(setup, *row_stager_, block_);
    block_.moves = setup.moves;
    block_.semiring = moves.semiring.kind;
    block_.pricing = moves.pricing();
    block_.reach = plane_.reach;
    block_.stride = layout_.stride;
  }

  /// Fills `buffer` from `above` and `carry`, writes its last rows to `below`, and leaves in
  /// `carry` what the next block needs. Unless `keep`, the buffer's totals may be left in any
  /// state. `next` is prefetched meanwhile. Returns false if a value is past the lanes' limit.
  bool run(const BlockPosition& position, const Border<T>& above, const Border<T>& below, T* carry,
           T* buffer, bool keep, const BlockPosition& next) {
    assert(position.i % partition_.strip_rows == 0 &&
           position.cols.size() <= partition_.block_cols);
    assert(position.cols.begin % block_unit == 0 && position.cols.end % block_unit == 0);
    read_above(position, above, carry, buffer);
    below.prefetch_part(position.cols, plane_.depth);
    if (next.i == position.i) above.prefetch_part(next.cols, plane_.depth);
    block_.rows = rows_at(position.i);
    block_.cols = static_cast<int>(position.cols.size());
    block_.first_col = position.cols.begin;
    block_.above = buffer + layout_.above;
    block_.totals = buffer + layout_.totals;
    block_.keep = keep;
    block_.below = buffer + layout_.below;
    block_.left = carry;
    const BlockPosition& coming = next.cols.empty() ? position : next;
    const bool fits = setup_.plan.has_fronts() ? run_fronts(position, coming, buffer)
                                               : run_rows(position, coming, buffer);
    below.write(position.cols, plane_.depth, block_.below - (plane_.depth - 1) * layout_.stride,
                layout_.stride);
    return fits;
  }

  [[nodiscard]] int rows_at(std::int64_t i) const {
    return static_cast<int>(std::min<std::int64_t>(partition_.strip_rows, plane_.rows - i));
  }

  [[nodiscard]] bool touches(const Region& region, const BlockPosition& position) const {
    const Interval rows = region.rows.within({position.i, position.i + partition_.strip_rows});
    const Interval cols{region.cols.begin + plane_.skew * rows.begin,
                        region.cols.end + plane_.skew * (rows.end - 1)};
    return !rows.empty() && !cols.within(position.cols).empty();
  }

  /// Calls `visit(coordinate, place in the buffer)` for the region's cells in the block.
  template <class Visit>
  void for_each(const Region& region, const BlockPosition& position, const Visit& visit) const {
    const Interval rows = region.rows.within({position.i, position.i + partition_.strip_rows});
    for (std::int64_t i = rows.begin; i < rows.end; ++i) {
      const std::int64_t shear = plane_.skew * i;
      region.for_each_in(i, position.cols.shifted(-shear), [&](std::int64_t col) {
        visit(Coordinate{i, col + shear},
              layout_.at(i - position.i, col + shear - position.cols.begin));
      });
    }
  }

 private:
  // The corner above and to the left comes with the carry, and the next block's goes into it.
  void read_above(const BlockPosition& position, const Border<T>& above, T* carry,
                  T* buffer) const {
    T* tops = buffer + layout_.at(-plane_.depth, 0);
    above.read(position.cols, plane_.depth, setup_.lanes.none, tops, layout_.stride);
    T* corner = carry + std::ptrdiff_t{partition_.strip_rows} * plane_.reach;
    for (int r = 0; r < plane_.depth; ++r, corner += plane_.reach) {
      T* row = tops + r * layout_.stride;
      std::copy_n(corner, plane_.reach, row - plane_.reach);
      std::copy_n(row + position.cols.size() - plane_.reach, plane_.reach, corner);
    }
  }

  bool run_fronts(const BlockPosition& position, const BlockPosition& next, T* buffer) {
    mark_starts(position, buffer);
    const auto kernel = setup_.plan.kernel == Kernel::wavefront ? setup_.kernels->wavefront
                                                                : setup_.kernels->long_wavefront;
    if (cost_stager_ && !cost_stager_->stage_block(position, next)) return false;
    FrontStager<T>& stager = cost_stager_ ? *cost_stager_ : *front_stager_;
    return kernel(block_, stager, stager.begin(position, next));
  }

  bool run_rows(const BlockPosition& position, const BlockPosition& next, T* buffer) {
    if (cost_stager_) {
      if (!cost_stager_->stage_block(position, next)) return false;
    } else {
      const auto values =
          row_stager_->stage(position, block_.rows, next, {block_.totals, layout_.stride});
      if (!values) return false;
      block_.values = *values;
    }
    // Totals replace either the values or the marks in place, and the other of the two lies apart.
    const bool values_in_buffer = block_.values.data == block_.totals;
    mark_starts(position, values_in_buffer ? spare_.data() : buffer);
    assert(block_.starts != block_.values.data);
    if (setup_.kernels) {
      setup_.kernels->rows(block_, row_stager_->prefetch_for(next));
    } else {
      (setup_.problem.moves.is_weighted()
           ? general_kernel<true, T>
           : general_kernel<false, T>)(setup_.recurrence(), block_, plane_, position.i);
    }
    return true;
  }

  // `marks` is laid out as a buffer.
  void mark_starts(const BlockPosition& position, T* marks) {
    const bool marked = !starts_everywhere_ && touches(plane_.starts, position);
    block_.has_starts = marked || starts_everywhere_;
    block_.starts = marked ? marks + layout_.totals : everywhere_.data();
    block_.start_mask = marked ? -1 : 0;
    if (!marked) return;
    const std::ptrdiff_t used =
        setup_.plan.has_fronts() ? block_.cols * layout_.col_step : block_.rows * layout_.stride;
    std::fill_n(marks + layout_.totals, used, setup_.lanes.none);
    for_each(plane_.starts, position, [&](Coordinate at, std::ptrdiff_t place) {
      marks[place] = start_mark(setup_.problem, setup_.plan, setup_.lanes, plane_.cell(at));
    });
  }

  alignas(64) std::array<T, 4 * block_unit> everywhere_;  // the starts of a block that has no marks
  const Setup<T>& setup_;
  const Plane& plane_;
  const Partition& partition_;
  const BufferLayout& layout_;
  std::unique_ptr<RowStager<T>> row_stager_;
  std::unique_ptr<FrontStager<T>> front_stager_;
  Buffer<T> spare_;  // a second buffer
  std::optional<CostStager<T>> cost_stager_;
  bool starts_everywhere_;
  Block<T> block_{};  // kept between blocks: building it anew shows in a small grid's time
};

}  // namespace gridwalk::detail
