#pragma once

#include "base/target.hpp"
#include "solvers/tuning.hpp"

namespace gridwalk::detail {

/// How a solver is to go about a problem.
struct Job {
  bool route = true;
  int threads = 0;  ///< As in Options.
  Target target = Target::scalar;
  Tuning tuning;
};

}  // namespace gridwalk::detail
