// The reference for heights and turns: Bellman and Ford's search over cells and headings.
#pragma once

#include <vector>

#include "reference/problem.hpp"

namespace gridwalk::test {

/// It is right up to rounding. The problem has a wall where a height is missing.
struct Hike {
  Problem problem;
  std::vector<double> heights = {};

  /// Infinite where no route arrives.
  [[nodiscard]] std::vector<double> totals() const;
  /// Infinite if the route is illegal.
  [[nodiscard]] double along(const Route& route) const;
};

}  // namespace gridwalk::test
