// How a move extends a total, and which of two totals wins.
#pragma once

#include <cstdint>
#include <gridwalk/rules.hpp>

#include "base/wrapping.hpp"

namespace gridwalk::detail {

/// The best sum, or the best bottleneck. Counting has its own algebra, in counting.hpp.
struct Algebra {
  Goal goal = Goal::max;
  bool bottleneck = false;

  template <class T>
  [[nodiscard]] bool beats(T total, T other) const {
    return goal == Goal::max ? total > other : total < other;
  }

  /// The total of a route after one more move. It is never -0.
  template <class T>
  [[nodiscard]] T extend(T total, T cost) const {
    if (!bottleneck) return wrapping_add(total, cost);
    return beats(total, cost) ? T{0} + cost : total;
  }
};

/// The algebra and the kind of moves together, as the constant that a kernel is compiled for.
enum class Form : std::uint8_t {
  plain,          ///< A sum in which every move adds the cell entered, after the comparison.
  weighted,       ///< A sum in which each move has its own price.
  zero_weighted,  ///< The same with a weight of 0, which must not cancel a wall's infinity.
  bottleneck,
};

constexpr bool has_prices(Form form) {
  return form == Form::weighted || form == Form::zero_weighted;
}

}  // namespace gridwalk::detail
