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
  const T* starts;  ///< Lanes::one at a start, else `none`. Null if the row has no start.
  T* totals;
  std::int64_t cols;
  /// Under Pricing::staged, move k has its costs `(k + 1) * plane_size` after the values.
  std::ptrdiff_t plane_size = 0;
  const Differences<T>* differences =
      nullptr;  ///< In place of the values, for the three neighbours.
};

template <class T>
const LaneMove<T>* find_move(std::span<const LaneMove<T>> moves, int drow, int dcol) {
  for (const LaneMove<T>& move : moves) {
    if (move.drow == drow && move.dcol == dcol) return &move;
  }
  return nullptr;
}

template <class T>
struct LaneKernels {
  using Kernel = void (*)(const LaneRow<T>&);

  int lanes;
  /// `neighbours` is for just right, down and down-right, in a row without starts or staged costs.
  Kernel (*choose)(SemiringKind, Pricing, bool neighbours);
};

/// Null if the target has no vectors. T is float or double.
template <class T>
const LaneKernels<T>* lane_kernels(Target target);

}  // namespace gridwalk::detail
