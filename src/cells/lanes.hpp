// The number formats of a sweep. Every sweep maximises: under min, values are negated on loading.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "model/steps.hpp"

namespace gridwalk::detail {

template <class T>
struct Lanes {
  T none;   ///< The value of a wall, and the total where no route arrives.
  T floor;  ///< A total is a route's if, and only if, it is at least this.
  T limit;  ///< A value above this needs wider lanes. So may one below its negative.

  [[nodiscard]] bool reached(T total) const { return total >= floor; }
};

/// For the kernels that add and compare `none` like any number.
///
/// In floats, that is -infinity, and the limit keeps totals from reaching +infinity or, for
/// integer input, from being rounded. In int32 it is -2^30, and the limit keeps every partial sum
/// within 2^29: so a total that passed a wall stays below the floor, and no other total gets there.
template <class T>
Lanes<T> fast_lanes(const Problem& problem) {
  using Limits = std::numeric_limits<T>;
  const double most = std::is_integral_v<T>       ? (1 << 29) - 1
                      : problem.sum == Sum::int64 ? 0x1p52
                                                  : static_cast<double>(Limits::max()) / 4;
  const double share = most / static_cast<double>(problem.longest_route) - problem.largest_penalty;
  // If the penalties alone are too large, no value fits.
  const auto limit = static_cast<T>(share < 0 ? -1 : std::min(share / problem.largest_times, most));
  if constexpr (std::is_integral_v<T>) {
    return {-(1 << 30), -(1 << 29), limit};
  } else {
    return {-Limits::infinity(), Limits::lowest(), limit};
  }
}

/// For the kernels that test for `none`: every other number can be a total, even one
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

/// A step's cost in lanes.
template <class T>
StepCost<T> lane_cost(const Problem& problem, std::size_t k) {
  const StepCost<T> cost = step_cost<T>(problem, k);
  return problem.goal == Goal::min ? cost.negated() : cost;
}

/// A total as the problem counts it.
template <class T>
T from_lane(const Problem& problem, T total) {
  return problem.goal == Goal::min ? T{0} - total : total;
}

#define GRIDWALK_FOR_EACH_LANE_TYPE(macro) \
  macro(std::int32_t) macro(std::int64_t) macro(float) macro(double)

}  // namespace gridwalk::detail
