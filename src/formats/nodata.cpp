#include "formats/nodata.hpp"

#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "cells/stored.hpp"

namespace gridwalk::detail {
namespace {

template <class Value>
bool holds(Value value, double nodata) {
  if constexpr (std::is_floating_point_v<Value>) {
    if (std::isnan(nodata)) return std::isnan(value);
    // Programs print float32's extreme, a common NODATA, to different numbers of digits.
    if (std::abs(std::abs(nodata) / 0x1p128 - 1) < 1e-6) return std::abs(value / nodata - 1) < 1e-6;
    return value == static_cast<Value>(nodata) && std::isinf(value) == std::isinf(nodata);
  } else {
    return static_cast<double>(value) == nodata;
  }
}

// Whether some open cell is 0, and the others are all 1.
bool has_only_zeros_and_ones(const GridView& grid) {
  if (grid.source) return false;
  return visit_type(grid.type, [&]<class Stored>(Stored) {
    bool has_zero = false;
    for (std::int64_t row = 0; row < grid.rows; ++row) {
      for (std::int64_t col = 0; col < grid.cols; ++col) {
        const auto value = read<Stored>(address_of(grid, row, col));
        if (value == 1 || is_masked(grid.walls, row, col)) continue;
        if (value != 0) return false;
        has_zero = true;
      }
    }
    return has_zero;
  });
}

}  // namespace

void wall_off(Grid& grid, double nodata) {
  using Both = std::pair<std::vector<std::uint8_t>, std::shared_ptr<const void>>;
  const std::size_t cells = grid.views[0].rows * grid.views[0].cols;
  const auto both =
      std::make_shared<Both>(std::vector<std::uint8_t>(grid.views.size() * cells), grid.storage);
  std::uint8_t* next = both->first.data();
  for (GridView& view : grid.views) {
    const Walls walls{.data = next, .row_stride = view.cols};
    visit_type(view.type, [&]<class Stored>(Stored) {
      for (std::int64_t row = 0; row < view.rows; ++row) {
        for (std::int64_t col = 0; col < view.cols; ++col) {
          *next++ = holds(read<Stored>(address_of(view, row, col)), nodata) ||
                    is_masked(view.walls, row, col);
        }
      }
    });
    view.walls = walls;
  }
  grid.storage = both;
}

std::string doubt_about_zeros(const GridView& grid, bool boolean, const Rules& rules, bool octile) {
  const bool suspect =
      octile ? !boolean
             : boolean && rules.goal == Goal::min && one_way_orientations(rules.steps).empty();
  if (!suspect || !has_only_zeros_and_ones(grid)) return "";
  return octile ? "the cells are 0 and 1, and 0 is free ground, not a wall; only in a boolean "
                  "array is False a wall"
                : "in this boolean array, False is free ground and not a wall; for walls, use the "
                  "preset octile (with the steps four, if need be)";
}

}  // namespace gridwalk::detail
