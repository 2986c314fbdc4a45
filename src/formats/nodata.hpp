// Turning a value into walls, and telling when zeros were probably meant as walls.
#pragma once

#include <gridwalk/load.hpp>
#include <string>

namespace gridwalk::detail {

/// Makes each cell that holds `nodata`, which may be NaN, a wall.
void wall_off(Grid& grid, double nodata);

/// What a front should warn of, or nothing. `octile` says that the caller named that preset, under
/// which a boolean grid has had its False cells walled off.
std::string doubt_about_zeros(const GridView& grid, bool boolean, const Rules& rules, bool octile);

}  // namespace gridwalk::detail
