// Stages a block's values together with those around it, for moves that read more than the cell
// that they enter. For the vector kernels it then works out each move's costs.
#pragma once

#include <algorithm>
#include <vector>

#include "cells/move_costs.hpp"
#include "solvers/sweep/setup.hpp"

namespace gridwalk::detail {

/// The costs lie in planes, `Block::plane_size` apart. The first plane has the cells' own values,
/// which only a start needs, and each of the others belongs to one move.
template <class T>
class CostStager final : public FrontStager<T>, public RowCosts {
 public:
  CostStager(const Setup<T>& setup, RowStager<T>& cells, Block<T>& block)
      : setup_(setup),
        cells_(cells),
        block_(block),
        margin_(round_up(setup.plane.paid_reach, block_unit)),
        // Each row has room before and after its margins, for what a stager may write there.
        stride_(setup.partition.block_cols + 2 * margin_ + 2 * block_unit),
        values_((setup.plane.depth + setup.partition.strip_rows) * stride_) {
    if constexpr (std::is_floating_point_v<T>) {
      if (!setup.kernels) return;
      loops_ = &cost_loops<T>(setup.staging.target);
      for (const Shift move : setup.moves) {
        moves_.emplace_back(setup.problem.moves, move.index, Goal::max, [&](Offset back) {
          return setup.plane.shift_of(back).di * stride_ + setup.plane.shift_of(back).dj;
        });
      }
      if (setup.problem.moves.has(Feature::edits))
        edits_.emplace(setup.problem, setup.plan.orientation, setup.plan.skew,
                       setup.plan.skew * setup.partition.strip_rows + 8 * block_unit,
                       setup.staging.target);
      // The extra vectors keep the planes from sharing a set of the cache.
      block.plane_size = block_unit + (setup.plan.has_fronts() ? cost_chunk_bytes / sizeof(T)
                                                               : setup.partition.block_cols);
      const std::int64_t size = (std::ssize(moves_) + 2) * block.plane_size;
      std::fill_n((planes_ = Buffer<T>(size)).data(), size, 0);
      block.row_costs = this;
    }
  }

  /// Sets Block::values. Returns false if a value is past the lanes' limit.
  bool stage_block(const BlockPosition& position, const BlockPosition& next) {
    position_ = position;
    const int depth = setup_.plane.depth;
    const int rows = depth + (setup_.plan.has_fronts() ? setup_.partition.strip_rows : block_.rows);
    const BlockPosition wider{position.i - depth,
                              {position.cols.begin - margin_, position.cols.end + margin_}};
    const Rows<T> room{values_.data() + block_unit, stride_};
    if (!cells_.stage(wider, rows, next, room)) return false;
    block_.values = loops_ ? Rows<T>{planes_.data(), 0} : Rows<T>{first(), stride_};
    return true;
  }

  void stage_row(int row) override {
    const T* const values = first() + row * stride_;
    if (block_.has_starts) std::copy_n(values, block_.cols, plane(0));
    for (std::size_t k = 0; k < moves_.size(); ++k)
      stage_move(k, {values, plane(k + 1), block_.cols}, row, 0);
  }

  FrontPrefetch begin(const BlockPosition& /*block*/, const BlockPosition& next) override {
    const RowPrefetch lines = cells_.prefetch_for(next);
    return {lines.origin ? lines.origin : this, lines.first, lines.cell_stride, lines.piece_stride};
  }

  // Each move is priced along the rows, and then transposed into fronts.
  bool stage(Interval fronts, T* /*out*/) override {
    const Staging<T>& staging = setup_.staging;
    const int lanes = staging.strip_rows / staging.interleave;
    const auto cols = static_cast<int>(fronts.size());
    const auto into_fronts = [&](const T* rows, std::ptrdiff_t stride, T* out) {
      for (int k = 0; k < staging.interleave; ++k) {
        loops_->transpose(rows + k * stride, staging.interleave * stride, lanes, cols,
                          out + k * lanes, staging.strip_rows);
      }
    };
    const T* const values = first() + fronts.begin;
    if (block_.has_starts) into_fronts(values, stride_, plane(0));
    T* const scratch = plane(moves_.size() + 1);
    for (std::size_t k = 0; k < moves_.size(); ++k) {
      stage_move(k, {values, scratch, cols, staging.strip_rows, stride_, cols}, 0, fronts.begin);
      into_fronts(scratch, cols, plane(k + 1));
    }
    return true;
  }

 private:
  void stage_move(std::size_t k, const CostRows<T>& rows, int row, std::int64_t col) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (edits_)
        return edits_->stage(moves_[k], rows, position_.i + row, position_.cols.begin + col);
    }
    loops_->stage(moves_[k], rows);
  }

  [[nodiscard]] T* first() const {
    return values_.data() + block_unit + setup_.plane.depth * stride_ + margin_;
  }
  [[nodiscard]] T* plane(std::size_t k) const { return planes_.data() + k * block_.plane_size; }

  const Setup<T>& setup_;
  RowStager<T>& cells_;
  Block<T>& block_;
  std::ptrdiff_t margin_;
  std::ptrdiff_t stride_;
  Buffer<T> values_;
  const CostLoops<T>* loops_ = nullptr;  // null for the general kernel, which needs only values
  std::vector<MoveCosts<T>> moves_;
  std::optional<EditStager<T>> edits_;
  BlockPosition position_;
  Buffer<T> planes_;
};

}  // namespace gridwalk::detail
