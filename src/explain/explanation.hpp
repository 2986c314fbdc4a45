// The numbers that show why a route is best. Renderers draw them, and solve nothing themselves.
#pragma once

#include <cstdint>
#include <gridwalk/solve.hpp>
#include <optional>
#include <vector>

#include "api/replay.hpp"
#include "cells/cells.hpp"
#include "model/counting.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

struct CellFacts {
  bool open = false;
  bool reachable = false;  ///< From some start. Every view marks the other cells "out of reach".
  Score own;               ///< What it adds to a route that starts on it.
  /// The best score of a route that starts here, the cell included; nothing if no end can be
  /// reached, or if such a route would meet a loop that cannot be solved.
  std::optional<Score> to_end;
  std::optional<Cell> next;  ///< Where that route's first step ends; nothing if it ends here.
  /// The best score of a route from a start up to here, the cell before its last step, and its
  /// steps.
  std::optional<Score> from_start;
  std::optional<Cell> previous;
  std::int64_t depth = 0;
  std::vector<Way> ways;  ///< The legal moves, in tie order.
  /// Under collect, cells that can all reach each other share a group. Groups count from 0 in the
  /// row-major order of their first cells; -1 on cells that no start reaches.
  int group = -1;
};

/// What is explained instead of the best route, where routes are counted.
struct Counts {
  Counting counting;
  std::int64_t answer = 0;
  std::vector<Tally> table = {};  ///< Row by row. Empty if the explanation's `cells` is.
};

struct Explanation {
  Problem problem;
  std::optional<Result> best;
  /// Row by row. Empty for a grid that is too large to show cell by cell.
  std::vector<CellFacts> cells;
  Stops stops;                                  ///< Of the best route. Empty if `cells` is.
  std::optional<Counts> counts = std::nullopt;  ///< If there are, `best` is empty.

  [[nodiscard]] const CellFacts& at(Cell cell) const { return cells[index_of(problem.grid, cell)]; }
};

/// The grid must outlive the result. Throws what `solve` throws.
Explanation explain(const GridView& grid, const Rules& rules, const Options& options = {},
                    const std::optional<Counting>& counting = std::nullopt);

}  // namespace gridwalk::detail
