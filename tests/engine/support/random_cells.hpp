// Random cells, for a problem that has its size and its rules.
#pragma once

#include <cstdint>

#include "reference/problem.hpp"
#include "support/random.hpp"

namespace gridwalk::test {

enum class Values : std::uint8_t {
  any,           ///< Float totals may round and overflow. Integer totals fit int64.
  non_negative,  ///< The same, with no negative cell.
  exact,         ///< No negative cell, and the same total in any order of adding.
  few_negative,  ///< The same, with a few negative cells.
};

/// Chooses the type, the values and the walls, and puts junk in the cells that are ignored.
void choose_cells(Random& random, Problem& problem, Values values);

}  // namespace gridwalk::test
