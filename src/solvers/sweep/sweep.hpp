// The solver for one-way moves: dynamic programming. docs/internals/sweep.md draws its inside.
#pragma once

#include <memory>
#include <optional>

#include "base/progress.hpp"
#include "model/problem.hpp"
#include "solvers/job.hpp"

namespace gridwalk::detail {

/// A finished sweep, which remembers enough to trace routes if the job asked for them.
class Sweep {
 public:
  virtual ~Sweep() = default;

  /// The best route to a cell that some route reaches.
  virtual Route route_to(Cell cell, Progress& progress) = 0;

  std::optional<Score> score;  ///< Nothing if there is no route.
  Cell end;                    ///< Of the best route.
};

/// The problem must outlive the result.
std::unique_ptr<Sweep> run_sweep(const Problem& problem, const Job& job, Progress& progress,
                                 const Table& table = {});

std::optional<Result> sweep(const Problem& problem, const Job& job, Progress& progress);

}  // namespace gridwalk::detail
