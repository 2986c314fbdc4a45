// Dijkstra's search where turns cost. A state is a cell together with the move that has entered it.
#pragma once

#include <memory>

#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

/// A cell's last move and total are those of its best state. It can be run again and again.
/// `a_star` is as for make_dijkstra.
std::unique_ptr<Search> make_turn_search(const SearchSpace& space, bool a_star);

}  // namespace gridwalk::detail
