// Where steps are free, a search leaves any of many best routes, and most of them wander. These
// pick one with the fewest steps, by a second search over just the steps that keep a total at its
// best.
#pragma once

#include <memory>

#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

/// For a search that has reached an end. It works back from the ends, so it meets only best routes.
Route route_of_fewest_steps(const Problem& problem, const Search& search, const Query& query,
                            std::int64_t limit, Progress& progress);

/// The same for every settled cell.
std::unique_ptr<RouteTree> tree_of_fewest_steps(const Problem& problem, const Search& search,
                                                const Region& starts, Progress& progress);

}  // namespace gridwalk::detail
