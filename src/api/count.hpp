#pragma once

#include <gridwalk/solve.hpp>
#include <vector>

#include "model/caller.hpp"
#include "model/counting.hpp"

namespace gridwalk::detail {

/// The routes to the ends, even if they are too many for int64.
Tally tally_routes(const GridView& grid, const Rules& rules, const Counting& counting,
                   const Options& options, std::vector<Tally>* table = nullptr);

/// `count_routes`, with each cell's tally too if `table` is given.
std::int64_t count_routes(const GridView& grid, const Rules& rules, const Counting& counting,
                          const Options& options, Caller caller = Caller::command,
                          std::vector<Tally>* table = nullptr);

}  // namespace gridwalk::detail
