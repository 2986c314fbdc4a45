// The solver for a minimum over moves that may loop.
#pragma once

#include <optional>

#include "job.hpp"
#include "monitor.hpp"
#include "problem.hpp"

namespace gridwalk::detail {

std::optional<Result> dijkstra(const Problem& problem, const Job& job, Meter& meter);

}  // namespace gridwalk::detail
