// Jump point search (Harabor and Grastien, 2011 and 2014), for octile maps whose cells cost the
// same.
#pragma once

#include <optional>

#include "solvers/job.hpp"
#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

/// Whether the space has a JumpGrid that can be searched now.
inline bool can_jump(const SearchSpace& space) {
  return space.jumps && space.jumps->is_uniform() && space.largest_total < 0x1p1020;
}

/// The score is the route's, and best up to rounding.
std::optional<Result> jump_search(const SearchSpace& space, Cell start, Cell end, const Job& job,
                                  Progress& progress);

}  // namespace gridwalk::detail
