// References for moves that may loop. Each gives the best score, or nothing if there is no route.
#pragma once

#include <optional>
#include <vector>

#include "reference/problem.hpp"

namespace gridwalk::test {

/// Visits every pair of a cell and the set collected so far: the rules of the game and no theory.
/// For either goal and any sign, without *K or geometric, on up to 32 cells.
std::optional<Score> search_collected_sets(const Problem& problem);

/// The maximum, from a table of which cell reaches which, in quadratic time.
/// Right only where negative_cells_on_loops() is empty.
std::optional<Score> collect_by_reachability(const Problem& problem);

/// The negative cells that a route can reach and then come back to.
std::vector<Cell> negative_cells_on_loops(const Problem& problem);

/// Under a bottleneck, or min with no negative cell: the best total of each cell, and of an end.
std::vector<std::optional<Score>> least_totals(const Problem& problem);
std::optional<Score> bellman_ford(const Problem& problem);

}  // namespace gridwalk::test
