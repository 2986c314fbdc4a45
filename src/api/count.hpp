#pragma once

#include <gridwalk/solve.hpp>
#include <string_view>
#include <vector>

#include "model/counting.hpp"

namespace gridwalk::detail {

/// The routes to the ends, even if they are too many for int64.
Tally tally_routes(const GridView& grid, const Rules& rules, const Counting& counting,
                   const Options& options, std::vector<Tally>* table = nullptr);

/// `count_routes`, with each cell's tally too if `table` is given. `mod_word` is what the caller
/// would type to give a modulus.
std::int64_t count_routes(const GridView& grid, const Rules& rules, const Counting& counting,
                          const Options& options, std::string_view mod_word = "--mod M",
                          std::vector<Tally>* table = nullptr);

}  // namespace gridwalk::detail
