#include <gridwalk/games.hpp>
#include <gridwalk/solve.hpp>
#include <limits>

#include "base/message.hpp"
#include "formats/readers.hpp"

namespace gridwalk {

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the contest makes it a method
int MarbleCollectionGame::collectMarble(const std::vector<std::string>& board) const {
  const Grid grid = detail::board_from_rows(board);
  const Result best = solve(grid.view(), grid.rules, {.route = false}).value();
  const auto marbles = std::get<std::int64_t>(best.score);
  if (marbles > std::numeric_limits<int>::max()) {
    detail::fail("the score ", marbles, " overflows int; gridwalk::solve returns it whole");
  }
  return static_cast<int>(marbles);
}

}  // namespace gridwalk
