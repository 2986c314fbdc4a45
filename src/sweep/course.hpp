#pragma once

#include <vector>

#include "problem.hpp"
#include "sweep/geometry.hpp"
#include "sweep/kernels.hpp"
#include "sweep/lanes.hpp"
#include "sweep/plane.hpp"

namespace gridwalk::detail {

/// Everything that is settled before a sweep in lanes of type T begins.
template <class T>
struct Course {
  const Problem& problem;
  const Plane& plane;
  const Kernels<T>* kernels;  ///< Null for the general kernel.
  Lanes<T> lanes;
  Geometry geometry;
  std::vector<T> factors;  ///< For each of the plane's moves.

  [[nodiscard]] bool negated() const { return problem.goal == Goal::min; }

  /// A total as the problem counts it.
  [[nodiscard]] T restored(T total) const { return negated() ? T{0} - total : total; }

  [[nodiscard]] Interval strip_cols(std::int64_t i) const {
    return computed_cols(plane, {i, i + geometry.strip_rows});
  }

  [[nodiscard]] Interval tier_rows(std::int64_t tier) const {
    return Interval{0, geometry.tile_rows}
        .shifted(tier * geometry.tile_rows)
        .within({0, plane.grid.rows});
  }

  [[nodiscard]] std::int64_t tiers() const {
    return divide_up(plane.grid.rows, geometry.tile_rows);
  }
};

}  // namespace gridwalk::detail
