// How a move extends a total, and which of two totals wins. Kernels are compiled for the policies
// in arithmetic_inl.hpp. All other code asks a Semiring. Counting has its own, in counting.hpp,
// and soft scores theirs, in solvers/soft/loops.cpp.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridwalk/rules.hpp>
#include <limits>
#include <type_traits>

#include "base/builtins.hpp"
#include "base/wrapping.hpp"

namespace gridwalk::detail {

enum class SemiringKind : std::uint8_t { best_sum, bottleneck };

/// Where a kernel gets a move's cost from. Each is slower than the one before, and takes more.
enum class Pricing : std::uint8_t {
  by_cell,    ///< Every move costs the cell entered, which is taken in after the comparison.
  symmetric,  ///< The straight steps share a penalty, and only the others have a weight.
  by_move,    ///< Each move has its own factor and penalty on the cell entered.
  staged,     ///< A cost is staged for each move and cell. See cells/move_costs.hpp.
};

template <class T>
GRIDWALK_INLINE T add(T a, T b) {
  return wrapping_add(a, b);
}
template <class T>
GRIDWALK_INLINE T multiply(T a, T b) {
  return wrapping_multiply(a, b);
}
template <class T>
GRIDWALK_INLINE T larger(T a, T b) {
  return std::max(a, b);
}
template <class T>
GRIDWALK_INLINE T smaller(T a, T b) {
  return std::min(a, b);
}
template <class T>
GRIDWALK_INLINE T absolute(T a) {
  return std::abs(a);
}
template <class T>
GRIDWALK_INLINE T broadcast(T number) {
  return number;
}

#include "model/arithmetic_inl.hpp"

/// One of those policies, chosen at run time.
struct Semiring {
  SemiringKind kind = SemiringKind::best_sum;
  Goal goal = Goal::max;

  /// Whether costs add up. Totals then grow with a route's length, round, and may overflow.
  /// Otherwise `times` is idempotent: a total is one of the route's cells, and no move improves it.
  [[nodiscard]] bool accumulates() const {
    return Policies::visit_semiring<Goal::max>(kind, []<class S>(S) { return S::accumulates; });
  }

  template <class T>
  [[nodiscard]] bool beats(T total, T other) const {
    return goal == Goal::max ? total > other : total < other;
  }

  template <class T>
  [[nodiscard]] T one() const {
    return visit([]<class S>(S) { return S::template one<T>(); });
  }

  /// It is never -0.
  template <class T>
  [[nodiscard]] T times(T total, T cost) const {
    return visit([&]<class S>(S) { return S::times(total, S::accumulates ? cost : T{0} + cost); });
  }

  template <class Visitor>
  [[nodiscard]] GRIDWALK_INLINE auto visit(const Visitor& visitor) const
      -> std::invoke_result_t<Visitor, BestSum<Goal::max>> {
    return goal == Goal::max ? Policies::visit_semiring<Goal::max>(kind, visitor)
                             : Policies::visit_semiring<Goal::min>(kind, visitor);
  }
};

}  // namespace gridwalk::detail
