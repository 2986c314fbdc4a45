// Turning a value into walls.
#pragma once

#include <gridwalk/load.hpp>
#include <string>

namespace gridwalk::detail {

/// Makes each cell that holds `nodata`, which may be NaN, a wall.
void wall_off(Grid& grid, double nodata);

}  // namespace gridwalk::detail
