// How a sweep will go about a problem: a value, so that tests can tell a slow path from a fast one.
#pragma once

#include <cstdint>

#include "cells/staging.hpp"
#include "model/orientation.hpp"
#include "model/problem.hpp"
#include "solvers/job.hpp"

namespace gridwalk::detail {

enum class Kernel : std::uint8_t {
  wavefront,       ///< Right, with down or down-right or both. The last fronts stay in registers.
  long_wavefront,  ///< Any other steps with offsets of at most 2. Earlier fronts are in memory.
  rows,            ///< Every step goes to a later row.
  general,         ///< Anything, a cell at a time.
  narrow,          ///< The same without blocks or shear, for rows too short to be worth them.
};

enum class LaneType : std::uint8_t { int32, int64, float32, float64 };

struct Plan {
  Kernel kernel = Kernel::general;
  Orientation orientation;
  int skew = 0;
  LaneType lanes = LaneType::float64;
  bool careful = false;  ///< careful_lanes, which take any magnitude, rather than fast_lanes.
  StagingKind staging = StagingKind::rows;
  /// Blocks are staged as rows, with the cells around them. A CostStager takes it from there.
  bool has_margins = false;
  bool vector_loads = false;  ///< Known only once the lanes' limit is.

  [[nodiscard]] bool has_fronts() const {
    return kernel == Kernel::wavefront || kernel == Kernel::long_wavefront;
  }
  [[nodiscard]] bool has_vectors() const { return has_fronts() || kernel == Kernel::rows; }
};

/// The fastest plan that may work. Its lanes check each value as they load it, which saves reading
/// the grid twice.
Plan first_plan(const Problem& problem, const Job& job);

/// What to try when some value was past the limit of a plan that is not careful.
Plan wider_plan(const Plan& failed, const Problem& problem, const Job& job);

/// Whether the step is short enough to be taken anywhere on the grid.
inline bool fits_on(const GridView& grid, Offset step) {
  return std::abs(step.drow) < grid.rows && std::abs(step.dcol) < grid.cols;
}

}  // namespace gridwalk::detail
