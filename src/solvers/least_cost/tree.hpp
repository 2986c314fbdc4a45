// Reads the tree of best routes that a search has left.
#pragma once

#include <cstdint>

#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

/// The route to a settled cell, of at most `limit` cells.
Route trace(const Problem& problem, const Search& search, Cell cell, std::int64_t limit);

/// Adds up each settled cell's route again, for the same bits. `totals` is infinite at first.
void fill_totals(const Problem& problem, const Search& search, double* totals, Progress& progress);

/// Gives each settled cell the entry of its route's start. All others are -1 at first.
void fill_sources(const Problem& problem, const Search& search, std::int64_t* sources,
                  Progress& progress);

}  // namespace gridwalk::detail
