// A*'s heuristic: the cost from a cell to the rectangle around the ends, if nothing were in the way
// and every cell were as cheap as the cheapest.
#pragma once

#include <algorithm>
#include <cstdint>

#include "model/gates.hpp"
#include "solvers/least_cost/search.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {

/// Whether the heuristic is admissible. Jumps would undercut it, and it must not overflow. In
/// float32 its rounding would show in the score.
inline bool has_heuristic(const SearchSpace& space) {
  const Problem& problem = space.problem;
  const double most = problem.sum == Sum::int64 ? 0x1p53 : 0x1p1020;
  return problem.sum != Sum::float32 && space.largest_total < most &&
         supported::a_star.covers(problem.moves.features) &&
         std::ranges::all_of(problem.moves, &Offset::is_short, &Move::offset);
}

template <class T>
class Heuristic {
 public:
  explicit Heuristic(const SearchSpace& space) : problem_(space.problem) {
    const Problem& problem = space.problem;
    const double least_value = std::isinf(space.least_value) ? 0 : space.least_value;
    // The cheapest of the steps that change the row, or the column, or both.
    const auto cheapest = [&](bool row, bool col) {
      std::optional<T> best;
      for (int k = 0; k < problem.moves.size(); ++k) {
        const Offset step = problem.moves[k].offset;
        const auto least = static_cast<T>(least_value * problem.moves.least_pace(problem.moves[k]));
        const T cost = price_of<T>(problem.moves, k)(least, least);
        if ((step.drow != 0 || !row) && (step.dcol != 0 || !col))
          best = std::min(best.value_or(cost), cost);
      }
      return best;
    };
    by_row_ = cheapest(true, false).value_or(0);
    by_col_ = cheapest(false, true).value_or(0);
    saving_ = by_row_ + by_col_ -
              std::min(cheapest(true, true).value_or(by_row_ + by_col_), by_row_ + by_col_);
  }

  [[nodiscard]] T from(Cell cell, const Region& ends) const {
    const auto [rows, cols] = problem_.distances(cell, ends);
    return by_row_ * static_cast<T>(rows) + by_col_ * static_cast<T>(cols) -
           saving_ * static_cast<T>(std::min(rows, cols));
  }

 private:
  const Problem& problem_;
  T by_row_ = 0;
  T by_col_ = 0;
  T saving_ = 0;  // of a diagonal step, over two straight ones
};

}  // namespace gridwalk::detail
