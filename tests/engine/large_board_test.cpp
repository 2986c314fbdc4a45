// Boards on which a solver that recursed would overflow the stack. They hold a byte a cell and
// have their own replay, as the plain references would take most of the time.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <gridwalk/solve.hpp>
#include <vector>

namespace gridwalk::test {
namespace {

constexpr std::uint8_t up_tile = 1;
constexpr std::uint8_t left_tile = 2;

/// A square. Each open cell is worth 1, so a score is a count of cells.
struct LargeBoard {
  int side;
  std::size_t size = static_cast<std::size_t>(side) * side;
  std::vector<std::uint8_t> values = std::vector<std::uint8_t>(size, 1);
  std::vector<std::uint8_t> walls = std::vector<std::uint8_t>(size);
  Board board{.legend = {{"."}, {"U", {{-1, 0}}}, {"L", {{0, -1}}}},
              .tiles = std::vector<std::uint8_t>(size)};

  [[nodiscard]] std::size_t index(Cell cell) const {
    return (static_cast<std::size_t>(cell.row) * side) + cell.col;
  }
};

bool is_legal(const LargeBoard& large, Cell from, Cell to) {
  if (std::min(to.row, to.col) < 0 || std::max(to.row, to.col) >= large.side ||
      large.walls[large.index(to)] != 0) {
    return false;
  }
  const std::uint8_t tile = large.board.tiles[large.index(from)];
  const Cell step{to.row - from.row, to.col - from.col};
  return step == Cell{0, 1} || step == Cell{1, 0} || (tile == up_tile && step == Cell{-1, 0}) ||
         (tile == left_tile && step == Cell{0, -1});
}

void expect_every_open_cell(const LargeBoard& large, const Rules& rules) {
  GridView view(large.values.data(), large.side, large.side);
  view.walls = {large.walls.data(), large.side, 1};
  view.board = &large.board;
  const Result best = solve(view, rules).value_or(Result{});
  const std::int64_t open = std::ranges::count(large.walls, 0);
  EXPECT_EQ(best.score, Score{open});
  ASSERT_FALSE(best.route.empty());
  ASSERT_EQ(best.route.front(), (Cell{0, 0}));
  std::vector<std::uint8_t> visited(large.size);
  visited.front() = 1;
  for (std::size_t i = 1; i < best.route.size(); ++i) {
    if (!is_legal(large, best.route[i - 1], best.route[i])) {
      FAIL() << "step " << i << " is illegal";
    }
    visited[large.index(best.route[i])] = 1;
  }
  EXPECT_EQ(std::ranges::count(visited, 1), open);
}

/// Rightwards along rows 0, 4, 8 and leftwards along rows 2, 6, 10, through gaps in the walls.
/// It ends at the bottom-left.
LargeBoard snake() {
  LargeBoard large{3000};
  for (int row = 0; row < large.side; ++row) {
    const int gap = row % 4 == 1 ? large.side - 1 : 0;
    for (int col = 0; col < large.side; ++col) {
      large.walls[large.index({row, col})] = row % 2 == 1 && col != gap ? 1 : 0;
      large.board.tiles[large.index({row, col})] = row % 4 == 2 ? left_tile : 0;
    }
  }
  return large;
}

TEST(LargeBoard, OneLongSnakeIsCollected) { expect_every_open_cell(snake(), Rules::marbles()); }

TEST(LargeBoard, OneLongSnakeIsFollowedUnderMin) {
  expect_every_open_cell(snake(), {.goal = Goal::min, .end = Place::bottom_left});
}

TEST(LargeBoard, ASingleComponentIsCollected) {
  LargeBoard large{3000};
  for (int row = 0; row < large.side; ++row) {
    for (int col = 0; col < large.side; ++col) {
      large.board.tiles[large.index({row, col})] = (row + col) % 2 == 0 ? up_tile : left_tile;
    }
  }
  expect_every_open_cell(large, Rules::marbles());
}

// The only way up is the first column, so a cell that the walk left behind is far away.
TEST(LargeBoard, AComponentWithOneWayBackIsCollected) {
  LargeBoard large{500};
  std::ranges::fill(large.board.tiles, left_tile);
  for (int row = 0; row < large.side; ++row) {
    large.board.tiles[large.index({row, 0})] = up_tile;
  }
  expect_every_open_cell(large, Rules::marbles());
}

}  // namespace
}  // namespace gridwalk::test
