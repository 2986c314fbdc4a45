// Relaxes a square of totals until no step within it improves one. There are no vector types here.
#pragma once

#include <array>
#include <cstdint>

#include "base/target.hpp"
#include "cells/staging.hpp"
#include "model/steps.hpp"

namespace gridwalk::detail {

/// The step in each direction, at [drow + 1][dcol + 1]. One that the rules lack has an infinite
/// penalty.
template <class T>
struct Compass {
  std::array<std::array<StepCost<T>, 3>, 3> costs;
  std::array<std::array<std::uint8_t, 3>, 3> marks;  ///< What the step writes to `last_moves`.
  bool geometric = false;
  bool has_diagonals = false;
  Diagonals corners = Diagonals::always;
};

/// Row by row, and aligned for any vector.
template <class T>
struct SquareCells {
  const T* values;  ///< +infinity on a wall. Those just before and after it can be read, and are 0.
  T* totals;        ///< +infinity where no route arrives yet.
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
