#include "solvers/many/dispatch.hpp"

#include "cells/cells.hpp"
#include "solvers/collect/collect.hpp"
#include "solvers/least_cost/least_cost.hpp"
#include "solvers/sweep/sweep.hpp"
#include "solvers/warp/ribbon.hpp"

namespace gridwalk::detail {

std::optional<Result> run_solver(const Problem& problem, const Job& job, Progress& progress) {
  if (problem.method == Method::sweep)
    return (suits_ribbon(problem, job.tuning) ? warp_ribbon : sweep)(problem, job, progress);
  const StoredProblem stored(problem, progress);
  return (problem.method == Method::collect ? collect : least_cost)(stored.get(), job, progress);
}

}  // namespace gridwalk::detail
