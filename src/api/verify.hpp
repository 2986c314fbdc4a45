// `verify` with a tolerance, for the command's checkers and its judge.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridwalk/solve.hpp>

namespace gridwalk::detail {

/// A score passes if it is within either.
struct Tolerance {
  double absolute = 0;
  double relative = 0;

  [[nodiscard]] double around(double score) const {
    return std::max(absolute, relative * std::abs(score));
  }
};

Verdict verify(const GridView& grid, const Rules& rules, const std::optional<Result>& answer,
               const Options& options, Tolerance tolerance);

/// How far another order of adding could move the best score. 0 where sums must be exact.
double rounding_allowance(const GridView& grid, const Rules& rules, Options options = {});

}  // namespace gridwalk::detail
