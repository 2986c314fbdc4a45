// What the public functions share: making a job, and handing a problem to its solver.
#pragma once

#include <gridwalk/solve.hpp>
#include <optional>

#include "base/progress.hpp"
#include "model/problem.hpp"
#include "solvers/job.hpp"

namespace gridwalk::detail {

inline Target target_of(const Tuning& tuning) {
  return tuning.target ? *tuning.target : default_target();
}

/// One call of the API, on the thread that made it.
struct Call {
  /// `work` is about how many cells it will solve. Throws on bad options.
  Call(const Options& options, const Tuning& tuning, double work);

  /// How many threads the whole of the work is worth.
  [[nodiscard]] int threads() const;

  double work;
  Job job;
  SharedProgress shared;
  Progress progress;
};

std::optional<Result> run_solver(const Problem& problem, const Job& job, Progress& progress);

}  // namespace gridwalk::detail
