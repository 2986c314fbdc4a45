// The derivatives of a best score, which is what the soft ones tend to as gamma falls to 0.
#pragma once

#include "solvers/soft/front_cells.hpp"

namespace gridwalk::detail {

/// `route` is a best route of the item's problem, whose moves are one-way and add up.
void differentiate_route(const Problem& problem, const Route& route, const SoftItem& item,
                         Target target);

}  // namespace gridwalk::detail
