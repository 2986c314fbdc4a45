// The search with vectors, for steps to the cells around and knight's moves.
// docs/internals/algorithms.md describes it.
#pragma once

#include <memory>

#include "solvers/job.hpp"
#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

class SearchBySquares : public Search {
 public:
  /// It gave up because rounding may have made a step free. It would succeed without districts.
  bool must_run_in_order = false;
};

bool suits_squares(const SearchSpace& space, const Query& query, const Job& job);

/// It can be run once, and its totals have the bits of Dijkstra's. With `a_star`, which needs
/// `has_heuristic` and some ends, only the score does.
std::unique_ptr<SearchBySquares> make_square_search(const SearchSpace& space, const Job& job,
                                                    bool a_star);

}  // namespace gridwalk::detail
