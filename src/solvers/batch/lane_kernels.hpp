// The kernels that solve one grid in each lane. There are no vector types here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/target.hpp"
#include "cells/staging.hpp"
#include "model/gates.hpp"

namespace gridwalk::detail {

template <class T>
struct LaneMove {
  int drow;
  int dcol;
  Price<T> cost;
  std::ptrdiff_t back = 0;  ///< How far before a total of this row the one that it leaves lies.
};

/// Part of a row. Each array has every lane of the first column, then of the next.
template <class T>
struct LaneRow {
  std::span<const LaneMove<T>> moves;
  const T* values;
  const T* starts;  ///< Lanes::empty at a start, else `none`.
  T* totals;
  std::int64_t cols;
};

template <class T>
const LaneMove<T>* find_move(std::span<const LaneMove<T>> moves, int drow, int dcol) {
  for (const LaneMove<T>& move : moves) {
    if (move.drow == drow && move.dcol == dcol) return &move;
  }
  return nullptr;
}

template <class T>
bool are_three_neighbours(std::span<const LaneMove<T>> moves) {
  return moves.size() == 3 && find_move(moves, 0, 1) && find_move(moves, 1, 0) &&
         find_move(moves, 1, 1);
}

template <class T>
struct LaneKernels {
  using Kernel = void (*)(const LaneRow<T>&);

  int lanes;
  Kernel (*choose)(std::span<const LaneMove<T>> moves, Form form, bool has_starts);
  /// For right, down and down-right, with no prices and in a row without starts. `gaps.moving`,
  /// `above` and `totals` point at the first of the columns.
  void (*over_gaps)(Form form, Gaps<T> gaps, const T* above, T* totals, std::int64_t cols);
};

/// Null if the target has no vectors. T is float or double.
template <class T>
const LaneKernels<T>* lane_kernels(Target target);

}  // namespace gridwalk::detail
