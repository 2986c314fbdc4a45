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
#include "model/gates.hpp"
#include "solvers/sweep/plane.hpp"

namespace gridwalk::detail {

/// A move, with its cost in lanes.
template <class T>
struct PricedMove : Shift {
  Offset offset;  ///< In the problem's own grid.
  Price<T> cost;
  bool guarded;
  std::vector<Shift> earlier = {};  ///< Move::earlier, each so far back in the plane.
};

template <class T>
std::vector<PricedMove<T>> price_moves(const Problem& problem, const Plane& plane) {
  std::vector<PricedMove<T>> priced;
  priced.reserve(plane.moves.size());
  for (const Shift shift : plane.moves) {
    const Move& move = problem.moves[shift.index];
    priced.push_back({shift, move.offset, lane_price<T>(problem, shift.index),
                      is_guarded(problem, shift.index)});
    for (const PaidCell& cell : move.earlier)
      priced.back().earlier.push_back(plane.shift_of(cell.back));
  }
  return priced;
}

/// What marks a start, in Block::starts and the like. The fast kernels extend it by the cell.
template <class T>
T start_mark(const Problem& problem, const Plan& plan, Lanes<T> lanes, Cell cell) {
  if (!problem.moves.has(Feature::free_start) || plan.careful) return lanes.one;
  if (!is_open(problem, cell)) return lanes.none;
  const T value = value_at<T>(problem, cell);
  return problem.goal() == Goal::min ? value : wrapping_negate(value);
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

  /// The best way into an open cell; `cell()` is asked only for a guarded move, or an edit.
  /// `total_before(move)` is that of the cell that the move leaves, and `earlier(move, i)` the
  /// value of its Move::earlier[i].
  ///
  /// The traceback is `Branching`, as branch prediction lets its next load start before a select
  /// would finish.
  template <bool Weighted, bool Branching = false>
  GRIDWALK_INLINE Arrival<T> arrive(const auto& cell, bool is_start, T value,
                                    const auto& total_before, const auto& earlier) const {
    const Semiring semiring{problem->moves.semiring.kind, Goal::max};
    bool found = is_start;
    Arrival<T> best{Weighted ? problem->moves.start_cost(value) : lanes.one, nullptr};
    for (const PricedMove<T>& move : moves) {
      T total = total_before(move);
      if (!lanes.reached(total) || (move.guarded && !may_enter(*problem, move.index, cell())))
        continue;
      if (move.cost.pays == Pays::several) {
        bool open = true;
        for (std::size_t i = 0; open && i < move.earlier.size(); ++i) {
          open = lanes.reached(earlier(move, i));
          if (!Weighted && open) total = semiring.times(total, earlier(move, i));
        }
        if (!open) continue;
      }
      if constexpr (Weighted) {
        const T cost = problem->moves.has(Feature::edits)
                           ? -cost_into(*problem, move.cost, cell(), value)
                           : move.cost.of(value, [&](std::size_t i) { return earlier(move, i); });
        total = BestSum<Goal::max>::times(total, cost);
        // Overflows of both signs met. That is still a route, so it must not look like `none`.
        if constexpr (std::is_floating_point_v<T>) {
          if (std::isnan(total)) total = std::numeric_limits<T>::infinity();
        }
      }
      const bool better = !found | (total > best.total);
      if constexpr (Branching) {
        if (!better) continue;
        keep_branch();
      }
      best.total = better ? total : best.total;
      best.move = better ? &move : best.move;
      found = true;
    }
    if (!found) return {lanes.none, nullptr};
    return {Weighted ? best.total : semiring.times(best.total, value), best.move};
  }
};

}  // namespace gridwalk::detail
