// Follows a route by the rules, with no solver.
#pragma once

#include <cstdint>
#include <string>

#include "problem.hpp"

namespace gridwalk::detail {

struct Replay {
  std::string fault;  ///< The first thing that makes the route illegal; empty if it is legal.
  Score total;
  std::int64_t counted = 0;  ///< The distinct cells.
  double magnitude = 0;      ///< The sum of their magnitudes.
};

/// The route is not empty, and the problem has been solved without an error.
Replay replay(const Problem& problem, const Route& route);

}  // namespace gridwalk::detail
