// The best route through a Trellis, exactly, on few of its states and in little memory.
#pragma once

#include <vector>

#include "base/progress.hpp"
#include "solvers/ctc/trellis.hpp"
#include "solvers/job.hpp"

namespace gridwalk::detail {

struct StateRoute {
  double score = unreached;
  std::vector<State> states;  ///< One for each frame, unless there is no route.
};

/// The arguments are the Trellis's. Its progress is a unit for each slot of each frame.
StateRoute viterbi(Emissions emissions, std::span<const std::int64_t> tokens,
                   std::span<const Boundary> boundaries, const Job& job, Progress& progress);

}  // namespace gridwalk::detail
