// Warps a long pair in time that follows how much the two differ.
#pragma once

#include <optional>

#include "base/progress.hpp"
#include "model/problem.hpp"
#include "solvers/job.hpp"

namespace gridwalk::detail {

/// Exactly the sweep's result. Nothing if the problem is not such a pair, or if too few cells can
/// be skipped.
std::optional<Result> warp_long_pair(const Problem& problem, const Job& job, Progress& progress);

}  // namespace gridwalk::detail
