// Grids whose lowest score would answer another question than their user's, as cells are free.
#pragma once

#include <gridwalk/grid.hpp>
#include <span>

#include "model/caller.hpp"

namespace gridwalk::detail {

/// Throws on a maze whose tiles have been given no values, and on booleans whose False would be
/// ground that is free to cross.
void refuse_free_cells(const GridView& grid, const Rules& rules, Caller caller = Caller::cpp);
/// If there are several grids, the error names the item.
void refuse_free_cells(std::span<const GridView> grids, const Rules& rules,
                       Caller caller = Caller::cpp);

}  // namespace gridwalk::detail
