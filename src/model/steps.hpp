// The one definition of whether a step is allowed, and of what it costs. Solvers, `verify` and the
// explanations all take both from here.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "base/wrapping.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

inline bool is_straight(Step step) { return step.drow == 0 || step.dcol == 0; }

/// The penalty of `rules.steps[k]`.
inline double penalty_of(const Rules& rules, std::size_t k) {
  if (rules.penalty.size() > 1) return rules.penalty[k];
  return rules.penalty.size() == 1 && is_straight(rules.steps[k]) ? rules.penalty[0] : 0;
}

/// Whether the step leads to one of the eight cells around.
inline bool is_short(Step step) { return std::abs(step.drow) <= 1 && std::abs(step.dcol) <= 1; }

/// Whether a cell is a wall by its value alone.
inline bool is_wall_value(const Problem& problem, double value) {
  return value == worst_infinity(problem.goal) ||
         (problem.zero_is_wall && std::abs(value) <= (problem.sum == Sum::float32 ? 0x1p-150 : 0));
}

/// Whether the rule for diagonals can forbid this step.
inline bool has_corners(const Problem& problem, Step step) {
  return problem.diagonals != Diagonals::always && !is_straight(step);
}

/// For such a step, from whether each of the two cells beside it is open.
inline bool passes_corners(const Problem& problem, bool one, bool other) {
  return problem.diagonals == Diagonals::one_open ? one | other : one & other;
}

/// The steps that may leave each cell. The cell that a step lands on must also be open.
class AllowedSteps {
 public:
  explicit AllowedSteps(const Problem& problem)
      : by_tile_(problem.allowed.data()),
        tiles_(problem.allowed.size() > 1 ? problem.grid.board->tiles.data() : nullptr) {}

  /// Whether every step may leave every cell.
  [[nodiscard]] bool everywhere() const { return !tiles_; }

  /// Bit k allows Problem::steps[k] from the cell at this position in row-major order.
  [[nodiscard]] std::uint32_t from(std::int64_t index) const {
    return by_tile_[tiles_ ? tiles_[index] : 0];
  }

 private:
  const std::uint32_t* by_tile_;
  const std::uint8_t* tiles_;
};

/// Whether step k may enter a column.
inline bool passes_gate(const Problem& problem, int k, std::int64_t col) {
  return k != problem.gate.step || problem.gate.open[col] != 0;
}

/// Unlike MSVC's std::isinf, this takes integers too.
template <class T>
bool is_infinite(T value) {
  if constexpr (std::is_floating_point_v<T>) return std::isinf(value);
  return false;
}

/// What one step adds to a total of type T. The default is a portal's cost: the cell entered.
template <class T>
struct StepCost {
  T factor = 1;
  T penalty = 0;  ///< With the sign that makes a total worse.
  bool geometric = false;

  /// From the values of the cell left and the cell entered. Only a geometric step reads `from`.
  T operator()(T from, T to) const {
    T cost = wrapping_multiply(factor, geometric ? wrapping_add(from, to) : to);
    if constexpr (std::is_floating_point_v<T>) {
      // The sum of two cells can overflow where their mean does not.
      if (geometric && std::isinf(from + to)) [[unlikely]]
        cost = factor * (from / 2 + to / 2) * 2;
    }
    if (penalty == 0) return cost;  // Most rules have none, and a search would wait for the sum.
    return wrapping_add(cost, penalty);
  }

  /// The same step where every value and total is negated.
  [[nodiscard]] StepCost negated() const { return {factor, -penalty, geometric}; }
};

template <class T>
StepCost<T> step_cost(const Problem& problem, std::size_t k) {
  const Step step = problem.steps[k];
  double factor = step.times;
  double penalty = problem.goal == Goal::min ? problem.penalties[k] : -problem.penalties[k];
  if (problem.geometric) {
    const double height = step.drow * problem.cell_size.height;
    const double width = step.dcol * problem.cell_size.width;
    factor = factor * std::sqrt(height * height + width * width) * 0.5;
  }
  if constexpr (std::is_integral_v<T>) {
    // Numbers past int64 get through the overflow check only where they are never added.
    if (factor >= 0x1p63) factor = 0;
    if (std::abs(penalty) >= 0x1p63) penalty = 0;
  }
  return {static_cast<T>(factor), static_cast<T>(penalty), problem.geometric};
}

/// Whether a one-way step is known from the cell entered alone, as the sweep's vectors need.
inline bool suits_vectors(const Problem& problem) {
  return !problem.geometric && problem.diagonals == Diagonals::always && !problem.zero_is_wall;
}

/// What a route's first cell adds. It is never -0.
template <class T>
T start_cost(const Problem& problem, T value) {
  return problem.counts_start ? T{0} + value : T{0};
}

}  // namespace gridwalk::detail
