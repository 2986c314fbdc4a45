// The search with vectors, for steps to the cells around and knight's moves.
// docs/algorithms.md describes it.
#pragma once

#include <memory>

#include "solvers/job.hpp"
#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

bool suits_squares(const SearchSpace& space, const Query& query, const Job& job);

/// It can be run once, and its totals have the bits of Dijkstra's. With `a_star`, which needs
/// `has_heuristic` and some ends, only the score does.
std::unique_ptr<Search> make_square_search(const SearchSpace& space, const Job& job, bool a_star);

}  // namespace gridwalk::detail
