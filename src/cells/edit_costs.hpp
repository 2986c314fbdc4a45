// What a move costs under the metrics `msm` and `twe`: at one cell, and staged for the sweep.
#pragma once

#include <vector>

#include "cells/move_costs.hpp"
#include "cells/sequence.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

/// With the move's penalty. The problem's grid is a whole pair.
template <class T>
T edit_cost(const Problem& problem, const Move& move, Cell entered);

/// Twice the stiffness, times the distance between a row and a column.
template <class T>
T drift_of(const MoveTable& moves, std::int64_t apart) {
  return static_cast<T>(2 * moves.stiffness) * static_cast<T>(apart < 0 ? -apart : apart);
}

template <class T>
class EditStager {
 public:
  /// Blocks reach up to `margin` past the grid's sides. Both metrics are symmetric, so the
  /// orientation only says which sequence has the rows.
  EditStager(const Problem& problem, Orientation orientation, int skew, std::int64_t margin,
             Target target);

  /// As CostLoops::stage, for values whose first lies at this row and sheared column.
  void stage(const MoveCosts<T>& move, const CostRows<T>& rows, std::int64_t row,
             std::int64_t col) const;

 private:
  // By frame, from `margin_` before the first.
  struct Frames {
    std::vector<T> values;  // under msm
    std::vector<T>
        changes;  // from the frame before: the difference under msm, and the distance under twe
  };

  [[nodiscard]] Frames frames_of(const Sequence& sequence) const;

  const MoveTable& moves_;
  const CostLoops<T>& loops_;
  Orientation orientation_;
  int skew_;
  std::int64_t margin_;
  Frames rows_;
  Frames cols_;
  std::vector<T> drifts_;  // under twe, by col - row
};

}  // namespace gridwalk::detail
