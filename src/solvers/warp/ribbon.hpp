// Warps one pair within a window of a few cells, which would leave most lanes of a wavefront empty.
#pragma once

#include <optional>

#include "base/progress.hpp"
#include "model/problem.hpp"
#include "solvers/job.hpp"

namespace gridwalk::detail {

bool suits_ribbon(const Problem& problem, const Tuning& tuning);

/// The same result as the sweep's.
std::optional<Result> warp_ribbon(const Problem& problem, const Job& job, Progress& progress);

}  // namespace gridwalk::detail
