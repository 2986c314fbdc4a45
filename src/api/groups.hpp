#pragma once

#include <vector>

#include "model/problem.hpp"

namespace gridwalk::detail {

/// For a maximum over moves that may loop, row by row: cells that can all reach each other share a
/// group. Groups count from 0 in the order of their first cells, and are -1 where no start reaches.
std::vector<int> groups_of(const Problem& problem);

}  // namespace gridwalk::detail
