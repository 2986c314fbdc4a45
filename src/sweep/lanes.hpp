// The number formats of a sweep. Every sweep maximises: under min, values are negated on loading.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "problem.hpp"

namespace gridwalk::detail {

template <class T>
struct Lanes {
  T none;   ///< The value of a wall, and the total where no route arrives.
  T floor;  ///< A total is a route's if, and only if, it is at least this.
  T limit;  ///< A value above this, or an integer below its negative, needs wider lanes.

  [[nodiscard]] bool reached(T total) const { return total >= floor; }
};

/// For the vector kernels, which add and compare `none` like any number.
///
/// In floats, that is -infinity, and the limit keeps totals from reaching +infinity or, for
/// integer input, from being rounded. In int32 it is -2^30, and the limit keeps every partial sum
/// within 2^29: so a total that passed a wall stays below the floor, and no other total gets there.
template <class T>
Lanes<T> fast_lanes(const Problem& problem) {
  using Limits = std::numeric_limits<T>;
  const double cells = static_cast<double>(problem.longest_one_way_route()) * problem.largest_times;
  if constexpr (std::is_integral_v<T>) {
    return {-(1 << 30), -(1 << 29), static_cast<T>(((1 << 29) - 1) / cells)};
  } else {
    const double most = problem.sum == Sum::int64 ? 0x1p52 : Limits::max() / 4;
    return {-Limits::infinity(), Limits::lowest(), static_cast<T>(most / cells)};
  }
}

/// For the general kernel, which tests for `none`: every other number can be a total, even one
/// that has overflowed.
template <class T>
Lanes<T> careful_lanes() {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T>) {
    return {Limits::min(), Limits::min() + 1, Limits::max()};
  } else {
    return {Limits::quiet_NaN(), -Limits::infinity(), Limits::max()};
  }
}

/// The total after a step whose cost depends on the step.
template <class T>
T arrive(const Problem& problem, T total, T factor, T from, T to) {
  const T sum = total + problem.step_cost(factor, from, to);
  if constexpr (std::is_floating_point_v<T>) {
    // Overflows of both signs met. That is still a route, so it must not look like `none`.
    if (std::isnan(sum)) return std::numeric_limits<T>::infinity();
  }
  return sum;
}

}  // namespace gridwalk::detail
