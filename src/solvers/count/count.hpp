// Counts the routes of one-way moves: those to a cell are the sum of those to its predecessors.
#pragma once

#include "base/progress.hpp"
#include "model/counting.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

/// The cells have been surveyed. `table`, if given, gets each cell's tally, row by row.
Tally count(const Problem& problem, const Counting& counting, Progress& progress, Tally* table);

}  // namespace gridwalk::detail
