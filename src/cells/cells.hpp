// Where values come from. These functions read a cell, stage a block and bound the magnitude,
// whether the grid is stored (stored.hpp) or computed (source.hpp).
#pragma once

#include <cstdint>

#include "base/buffer.hpp"
#include "base/progress.hpp"
#include "cells/edit_costs.hpp"
#include "cells/source.hpp"
#include "cells/staging.hpp"
#include "cells/stored.hpp"
#include "model/gates.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

template <class T>
T value_at(const Problem& problem, Cell cell) {
  const Source* const source = source_of(problem.grid);
  if (!source) return stored_value<T>(problem.grid, cell);
  if (problem.sum == Sum::float32) return static_cast<T>(source->in(float{}).value(cell));
  return static_cast<T>(source->in(double{}).value(cell));
}

/// Whether a route may enter the cell: it is on the grid, kept and no wall.
inline bool is_open(const Problem& problem, Cell cell) {
  return problem.kept.contains(cell) && !is_masked(problem.grid.walls, cell.row, cell.col) &&
         !is_wall_value(problem, value_at<double>(problem, cell));
}

inline std::int64_t effort_of(const GridView& grid) {
  return source_of(grid) ? source_of(grid)->effort() : 1;
}

bool has_open_cell(const Problem& problem, const Region& region);

/// Whether move k may enter this cell, by its slope, water, the rule for diagonals and the cells
/// that it passes. Whether its two ends are open is the caller's to check.
bool may_enter(const Problem& problem, int k, Cell entered);

/// Whether water or the rule for diagonals can forbid the move.
inline bool is_guarded(const Problem& problem, int k) {
  return problem.moves.has(Feature::water) || problem.moves[k].has_corners;
}

/// What a move costs where it enters this cell, whose value is `value`.
template <class T>
inline T cost_into(const Problem& problem, const Price<T>& price, Cell entered, T value) {
  const MoveTable& moves = problem.moves;
  if (!price.move) return value;  // a portal
  if constexpr (std::is_floating_point_v<T>) {
    if (moves.has(Feature::edits)) return edit_cost<T>(problem, *price.move, entered);
  }
  const auto earlier = [&](std::size_t i) {
    return value_at<T>(problem, problem.around(entered - price.move->earlier[i].back));
  };
  if (moves.semiring.accumulates())
    return price.of(value, earlier, static_cast<T>(moves.pace_into(*price.move, entered)));
  for (std::size_t i = 0; i < price.move->earlier.size(); ++i)
    value = moves.semiring.times(value, earlier(i));
  return value;
}

/// Whether move k can be taken from this cell, which is on the grid but need not be open.
inline bool may_leave(const Problem& problem, int k, Cell from) {
  const Cell to = problem.around(from + problem.moves[k].offset);
  return (AllowedSteps(problem).from(index_of(problem.grid, from)) >> k & 1) != 0 &&
         is_open(problem, to) && may_enter(problem, k, to);
}

/// Calls `visit(k, cell entered)` for each move from this cell that wraps round the grid.
template <class Visit>
void for_each_wrapping_move(const Problem& problem, Cell from, const Visit& visit) {
  for (int k = 0; k < problem.moves.size(); ++k) {
    const Cell past = from + problem.moves[k].offset;
    if (problem.around(past) != past && may_leave(problem, k, from)) visit(k, problem.around(past));
  }
}

/// Throws at the first kept cell, in row-major order, that the problem's method cannot take, and if
/// an integer total could overflow. Returns a bound on the magnitude of an open cell.
double survey(const Problem& problem, Progress& progress);

/// How the grid lies in memory in some orientation, so that a sweep can follow it.
struct MemoryOrder {
  std::ptrdiff_t col_stride = 0;  ///< In bytes. Computed cells have that of their mask, or 0.
  bool packed_columns = false;    ///< Neighbours in memory lie in a column, and not in a row.
};

MemoryOrder memory_order(const GridView& grid, Orientation orientation);

/// False if the cells are known not to fit. Stored ones are only checked as they are staged.
template <class T>
bool may_fit(const Problem& problem, Lanes<T> lanes);

/// For computed cells: whether the total of every route fits the fast lanes.
bool pair_cannot_overflow(const Problem& problem);

/// Whether the stagers will use vectors, rather than go a cell at a time.
template <class T>
bool loads_with_vectors(const Problem& problem, const Staging<T>& staging);

/// The problem must outlive the stagers.
template <class T>
Stagers<RowStager<T>> row_stagers(const Problem& problem, const Staging<T>& staging);
template <class T>
Stagers<FrontStager<T>> front_stagers(const Problem& problem, const Staging<T>& staging);

/// The problem with its cells in memory, as the searches need them. Of computed cells it stores
/// those that are kept. A cell that is not kept may then show the value of another.
class StoredProblem {
 public:
  StoredProblem(const Problem& problem, Progress& progress);

  [[nodiscard]] const Problem& get() const { return copy_ ? *copy_ : original_; }

 private:
  const Problem& original_;
  std::optional<Problem> copy_;
  Buffer<double> values_;
};

}  // namespace gridwalk::detail
