// Relaxes a square of totals until no step within it improves one. There are no vector types here.
#pragma once

#include <array>
#include <cstdint>

#include "base/target.hpp"
#include "cells/staging.hpp"
#include "model/gates.hpp"

namespace gridwalk::detail {

/// The move in each direction, at [drow + 2][dcol + 2]. One that the rules lack has an infinite
/// penalty.
template <class T>
struct Compass {
  std::array<std::array<Price<T>, 5>, 5> prices;
  std::array<std::array<std::uint8_t, 5>, 5> marks;  ///< What the move writes to `last_moves`.
  bool pays_for_earlier = false;
  bool has_diagonals = false;
  bool has_knights = false;
  const Pace* pace = nullptr;  ///< Null without heights.
  Diagonals corners = Diagonals::always;
};

/// Row by row, and aligned for any vector.
template <class T>
struct SquareCells {
  const T* values;   ///< +infinity on a wall. Two rows before and after it can be read, and are 0.
  const T* heights;  ///< Likewise, if the compass has a pace.
  T* totals;         ///< +infinity where no route arrives yet.
  /// Gets a mark wherever a total improves, unless it holds 128 or more. It may be null.
  std::uint8_t* last_moves;
};

template <class T>
struct Relaxed {
  int sweeps = 0;
  int reached = 0;  ///< The finite totals.
  T greatest = 0;   ///< Of those.
};

template <class T>
using SquareKernel = Relaxed<T> (*)(const Compass<T>&, const SquareCells<T>&);

/// Null if the target has no vectors.
template <class T>
SquareKernel<T> square_kernel(Target target);

}  // namespace gridwalk::detail
