// Follows a route by the rules, with no solver.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/problem.hpp"

namespace gridwalk::detail {

struct Replay {
  std::string fault;  ///< The first thing that makes the route illegal; empty if it is legal.
  Score total;
  std::int64_t counted = 0;  ///< The terms that were added.
  double magnitude = 0;      ///< The sum of their magnitudes.
};

/// A route's start and the end of each of its steps, which leaves out the cells within a chain.
struct Stops {
  Route cells;
  std::vector<Score> costs;  ///< What each adds: 0 for a revisit.
};

/// The route is not empty, and the problem has been solved without an error.
Replay replay(const Problem& problem, const Route& route, Stops* stops = nullptr);

/// The score of a legal route that pays for each of its visits. Throws if it overflows.
Score total_along(const Problem& problem, const Route& route);

/// Why there is no route, if all these starts or ends are closed; or else nothing.
std::string why_unusable(const Problem& problem, const Region& region, std::string_view role);

/// For a problem that has no route. It says so if the starts, or the ends, are all closed.
std::string why_no_route(const Problem& problem);

/// What an open cell adds to a route that starts on it.
Score cost_of_starting(const Problem& problem, Cell cell);

/// A legal move, and what it adds on a first visit.
struct Way {
  Cell to;
  Score cost;
  Route via = {};  ///< The cells within a chain.
};

/// The moves from an open cell, in tie order: the best one to each cell that they lead to.
std::vector<Way> ways_from(const Problem& problem, Cell cell);

}  // namespace gridwalk::detail
