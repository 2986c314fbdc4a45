#pragma once

#include <memory>

#include "solvers/job.hpp"
#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

/// For a space that `can_jump`; null if it has no open cell. It takes about 17 surfaces' time.
std::shared_ptr<const Landmarks> measure_landmarks(const SearchSpace& space, const Job& job,
                                                   Progress& progress);

}  // namespace gridwalk::detail
