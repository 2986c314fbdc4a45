// The solver for a maximum over moves that may loop.
//
// Cells that can all reach each other form a component. A route that enters one can gather all of
// it and, once it has left, never return: so the best route follows the best chain of components.
#pragma once

#include <optional>

#include "base/progress.hpp"
#include "model/problem.hpp"
#include "solvers/job.hpp"

namespace gridwalk::detail {

std::optional<Result> collect(const Problem& problem, const Job& job, Progress& progress);

}  // namespace gridwalk::detail
