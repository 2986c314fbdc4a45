// Stages a small square of stored cells, for the search by squares.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cells/move_costs.hpp"
#include "cells/staging.hpp"

namespace gridwalk::detail {

/// Every cost is for a minimum, so under max the values are negated. A move that the rules lack or
/// forbid costs +infinity, as does one into a wall or into a cell that is not kept.
template <class T>
class SquareStager {
 public:
  /// `kept` has each row's columns, or nothing if all are kept. Both must outlive the stager.
  SquareStager(const Problem& problem, std::span<const Interval> kept, Target target);
  SquareStager(const SquareStager&) = delete;
  SquareStager& operator=(const SquareStager&) = delete;

  /// Those of the square that was staged last.
  [[nodiscard]] const SquareCosts<T>& costs() const { return costs_; }

  /// `corner` is the square's top-left cell, which may be off the grid. Under `wrap`, so many
  /// columns past each side show those at the other.
  void stage(Cell corner, int wrapped_cols);
  void prefetch(Cell corner) const;

 private:
  // A move reads up to two rows before and after the square, which stay 0.
  struct alignas(64) Padded {
    std::array<T, square_cells + 4 * square_side> all{};
    T* cells() { return &all[2 * square_side]; }
  };

  std::array<Padded, 2> values_;  // the square, and its transpose
  std::array<Padded, 2> heights_;
  std::array<std::array<T, square_side>, 16> runs_{};  // by move, and then by the row entered
  const Problem& problem_;
  std::span<const Interval> kept_;
  const CostLoops<T>& loops_;
  std::vector<std::pair<MoveCosts<T>, CostRows<T>>> priced_;
  Buffer<T> room_;  // for the costs
  SquareCosts<T> costs_;
};

}  // namespace gridwalk::detail
