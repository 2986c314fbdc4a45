// The solver for a minimum over moves that may loop.
#pragma once

#include <optional>

#include "base/progress.hpp"
#include "model/problem.hpp"
#include "solvers/job.hpp"

namespace gridwalk::detail {

std::optional<Result> dijkstra(const Problem& problem, const Job& job, Progress& progress);

}  // namespace gridwalk::detail
