// Relaxes a square of totals until no step within it improves one. There are no vector types here.
#pragma once

#include <cstdint>

#include "base/target.hpp"
#include "cells/staging.hpp"

namespace gridwalk::detail {

template <class T>
struct Relaxed {
  int sweeps = 0;
  int reached = 0;  ///< The finite totals.
  T greatest = 0;   ///< Of those.
};

/// `totals` is row by row, aligned for any vector, and +infinity where no route arrives yet.
/// Wherever a total improves, `last_moves` gets the move's index plus `first_mark`, unless it holds
/// 128 or more. It may be null, and must be unless the semiring accumulates.
template <class T>
using SquareKernel = Relaxed<T> (*)(SemiringKind, const SquareCosts<T>&, T* totals,
                                    std::uint8_t* last_moves, int first_mark);

/// Null if the target has no vectors.
template <class T>
SquareKernel<T> square_kernel(Target target);

}  // namespace gridwalk::detail
