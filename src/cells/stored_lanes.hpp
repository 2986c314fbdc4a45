// Stages stored grids of one shape and type, one in each lane.
#pragma once

#include <vector>

#include "cells/staging.hpp"
#include "cells/stored_loads.hpp"

namespace gridwalk::detail {

template <class T>
class StoredLanes final : public LaneStager<T> {
 public:
  StoredLanes(const Problem& problem, std::ptrdiff_t lane_count)
      : lanes_(fast_lanes<T>(problem)),
        sign_(problem.goal() == Goal::min ? -1 : 1),
        lane_count_(lane_count) {}

  bool stage(std::int64_t row, Interval cols, T* out) override {
    return visit_type(grids.front().type, [&]<class Stored>(Stored) {
      // Locals, because a store to `out` might alias any member.
      const Lanes<T> lanes = lanes_;
      const T sign = sign_;
      const std::ptrdiff_t stride = lane_count_;
      bool fits = true;
      for (const GridView& grid : grids) {
        T* lane = out++;
        for (std::int64_t col = cols.begin; col < cols.end; ++col, lane += stride) {
          *lane = is_masked(grid.walls, row, col)
                      ? lanes.none
                      : to_lane(read<Stored>(address_of(grid, row, col)), sign, lanes, fits);
        }
      }
      return fits;
    });
  }

  std::vector<GridView> grids;  ///< Oriented; one for each lane in use.

 private:
  Lanes<T> lanes_;
  T sign_;
  std::ptrdiff_t lane_count_;
};

}  // namespace gridwalk::detail
