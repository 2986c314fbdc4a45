// A cell's total from its predecessors', a cell at a time. This is where ties are decided.
#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "base/builtins.hpp"
#include "base/wrapping.hpp"
#include "cells/cells.hpp"
#include "cells/lanes.hpp"
#include "model/steps.hpp"
#include "solvers/sweep/plane.hpp"

namespace gridwalk::detail {

/// A move, with its cost in lanes.
template <class T>
struct PricedMove : Shift {
  Step step;  ///< As the rules have it.
  StepCost<T> cost;
  bool guarded;  ///< By a gate or by its corners.
};

template <class T>
std::vector<PricedMove<T>> price_moves(const Problem& problem, const Plane& plane) {
  std::vector<PricedMove<T>> priced;
  priced.reserve(plane.moves.size());
  for (const Shift move : plane.moves) {
    priced.push_back(
        {move, problem.steps[move.index], lane_cost<T>(problem, move.index),
         move.index == problem.gate.step || has_corners(problem, problem.steps[move.index])});
  }
  return priced;
}

/// What marks a start, in Block::starts and the like. The fast kernels add the cell to its mark.
template <class T>
T start_mark(const Problem& problem, const Plan& plan, Lanes<T> lanes, Cell cell) {
  if (problem.counts_start || plan.careful) return 0;
  if (!is_open(problem, cell)) return lanes.none;
  const T value = value_at<T>(problem, cell);
  return problem.goal == Goal::min ? value : wrapping_negate(value);
}

template <class T>
struct Arrival {
  T total;
  const PricedMove<T>* move;  ///< Null at a start, and where no route arrives.
};

/// Small enough to copy into a loop's locals, where stores cannot alias it.
template <class T>
struct Recurrence {
  const Problem* problem;
  Lanes<T> lanes;
  std::span<const PricedMove<T>> moves;

  /// The best way into an open cell; `cell()` is asked only for a guarded move.
  /// `total_before(move)` and `value_before(move)` are those of the cell that the move leaves. A
  /// walk back is `Guessing`: to predict each choice is then faster than to wait for it.
  template <bool Weighted, bool Guessing = false>
  GRIDWALK_INLINE Arrival<T> arrive(const auto& cell, bool is_start, T value,
                                    const auto& total_before, const auto& value_before) const {
    bool found = is_start;
    Arrival<T> best{Weighted ? start_cost(*problem, value) : T{0}, nullptr};
    for (const PricedMove<T>& move : moves) {
      T total = total_before(move);
      if (!lanes.reached(total) || (move.guarded && !may_enter(*problem, move.index, cell())))
        continue;
      if constexpr (Weighted) {
        total =
            wrapping_add(total, move.cost(move.cost.geometric ? value_before(move) : T{0}, value));
        // Overflows of both signs met. That is still a route, so it must not look like `none`.
        if constexpr (std::is_floating_point_v<T>) {
          if (std::isnan(total)) total = std::numeric_limits<T>::infinity();
        }
      }
      const bool better = !found | (total > best.total);
      if constexpr (Guessing) {
        if (!better) continue;
        keep_branch();
      }
      best.total = better ? total : best.total;
      best.move = better ? &move : best.move;
      found = true;
    }
    if (!found) return {lanes.none, nullptr};
    return {Weighted ? best.total : wrapping_add(best.total, value), best.move};
  }
};

}  // namespace gridwalk::detail
