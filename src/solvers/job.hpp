#pragma once

#include "base/interval.hpp"
#include "base/target.hpp"
#include "solvers/tuning.hpp"

namespace gridwalk::detail {

/// Gets the totals of some whole rows. Cells that no route reaches are left as they are.
struct Table {
  double* totals = nullptr;
  Interval rows;
};

/// How a solver is to go about a problem.
struct Job {
  bool route = true;
  int threads = 0;  ///< As in Options.
  Target target = Target::scalar;
  Tuning tuning;
};

}  // namespace gridwalk::detail
