// The soft score in its plainest forms, for one-way moves.
#pragma once

#include "reference/problem.hpp"

namespace gridwalk::test {

struct Soft {
  double score;  ///< The worst infinity if there is no route.
  double slope;  ///< Its derivative, as the cells move in the given direction.
};

/// `direction` has a number for each cell. With `lists_routes`, no sum is shared between routes, so
/// the time grows with their number.
Soft soft_score(const Problem& problem, const std::vector<double>& direction, bool lists_routes);

}  // namespace gridwalk::test
