// The number formats of a sweep. Every sweep maximises: under min, values are negated on loading.
#pragma once

#include <cstdint>
#include <limits>

#include "model/bounds.hpp"
#include "model/gates.hpp"

namespace gridwalk::detail {

template <class T>
struct Lanes {
  T none;     ///< The value of a wall, and the total where no route arrives.
  T floor;    ///< A total is a route's if, and only if, it is at least this.
  T limit;    ///< A value above this needs wider lanes. So may one below its negative.
  T one = 0;  ///< The total of a route before its first cell.

  [[nodiscard]] bool reached(T total) const { return total >= floor; }
};

/// The share of a float's range that totals may take. A move's sum of several cells can overflow
/// where its cost does not. With this much room, that happens only far below the lanes' limit.
inline double float_headroom(const MoveTable& moves) {
  if (!moves.pays_for_earlier) return 0.25;
  return std::min(1.0, std::ranges::min_element(moves, {}, &Move::factor)->factor) / 1024;
}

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
                                                  : Limits::max() * float_headroom(problem.moves);
  const auto limit = static_cast<T>(magnitude_bound(problem.moves, problem.longest_route, most));
  const T one = Semiring{problem.moves.semiring.kind, Goal::max}.one<T>();
  if constexpr (std::is_integral_v<T>) {
    return {-(1 << 30), -(1 << 29), limit, one};
  } else {
    return {-Limits::infinity(), Limits::lowest(), limit, one};
  }
}

/// For the kernels that test for `none`: every other number can be a total, even one
/// that has overflowed.
template <class T>
Lanes<T> careful_lanes(const Problem& problem) {
  using Limits = std::numeric_limits<T>;
  const T one = Semiring{problem.moves.semiring.kind, Goal::max}.one<T>();
  if constexpr (std::is_integral_v<T>) {
    return {Limits::min(), Limits::min() + 1, Limits::max(), one};
  } else {
    return {Limits::quiet_NaN(), -Limits::infinity(), Limits::max(), one};
  }
}

/// Makes walls of the zeros, in a loop that the compiler vectorises.
template <class T>
void close_zeros(T* values, std::int64_t count, T none) {
  for (std::int64_t k = 0; k < count; ++k) values[k] = values[k] == 0 ? none : values[k];
}

/// A move's price in lanes.
template <class T>
Price<T> lane_price(const Problem& problem, int k) {
  const Price<T> price = price_of<T>(problem.moves, k);
  return problem.goal() == Goal::min ? price.negated() : price;
}

/// A total as the problem counts it. It is never -0.
template <class T>
T from_lane(const Problem& problem, T total) {
  return problem.goal() == Goal::min ? T{0} - total : T{0} + total;
}

#define GRIDWALK_FOR_EACH_LANE_TYPE(macro) \
  macro(std::int32_t) macro(std::int64_t) macro(float) macro(double)

}  // namespace gridwalk::detail
