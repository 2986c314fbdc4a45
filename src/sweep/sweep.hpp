// The solver for one-way moves: dynamic programming, a block of cells at a time.
#pragma once

#include <optional>
#include <vector>

#include "job.hpp"
#include "monitor.hpp"
#include "problem.hpp"

namespace gridwalk::detail {

std::optional<Result> sweep(const Problem& problem, const Job& job, Meter& meter);

std::vector<double> sweep_totals(const Problem& problem, const Job& job, Meter& meter);

}  // namespace gridwalk::detail
