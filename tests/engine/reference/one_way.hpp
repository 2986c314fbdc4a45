// References for moves that cannot loop.
#pragma once

#include <optional>
#include <vector>

#include "reference/problem.hpp"

namespace gridwalk::test {

/// A total that overflowed stays here as an infinity.
struct Solution {
  std::optional<Result> best;
  std::vector<std::optional<Score>> totals;  ///< Empty where no route arrives.
};

/// Walks every route, in exponential time. Of the best, it keeps the one with the first end, and
/// then with the first steps read from the end: that is the tie rule wherever sums are exact.
Solution enumerate_routes(const Problem& problem);

/// Fills a whole table in a topological order, and follows the tie rule to the letter.
Solution fill_table(const Problem& problem);

}  // namespace gridwalk::test
