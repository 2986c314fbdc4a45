// Dijkstra's search: the general solver for a minimum, which takes any moves, a state at a time.
#pragma once

#include <memory>

#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

/// It can be run again and again. With `a_star`, which needs `has_heuristic` and some ends, it
/// heads for them; on floats its score is then best only up to rounding.
std::unique_ptr<Search> make_dijkstra(const SearchSpace& space, bool a_star = false);

}  // namespace gridwalk::detail
