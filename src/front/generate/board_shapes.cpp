// Boards of marbles. The top-left cell is never a wall.
#include <algorithm>
#include <array>

#include "front/generate/shapes.hpp"

namespace gridwalk::front {
namespace {

char digit(Random& random, int least = 0, int most = 9) {
  return static_cast<char>('0' + random.between(least, most));
}

template <class TileAt>
void paint(Puzzle& board, const TileAt& tile_at) {
  for (int row = 0; row < board.rows; ++row) {
    for (int col = 0; col < board.cols; ++col) board.at(row, col) = tile_at(row, col);
  }
}

void scatter(Puzzle& board, Random& random, int wall_percent, int arrow_percent) {
  paint(board, [&](int row, int col) {
    if (row + col > 0 && random.chance(wall_percent)) return '#';
    if (random.chance(arrow_percent)) return random.chance(50) ? 'U' : 'L';
    return digit(random);
  });
}

void scattered(Puzzle& board, Random& random) {
  const int wall_percent = random.between(0, 25);
  scatter(board, random, wall_percent, random.between(10, 50));
}

// Nines lie down the left edge, behind the poorer of the start's two neighbours.
void board_greedy_trap(Puzzle& board, Random& random) {
  paint(board, [&](int row, int col) {
    if (row + col == 1) return row == 1 ? '0' : '2';
    if (col == 0 && row > 0) return '9';
    return row == board.rows - 1 ? '1' : digit(random, 0, 1);
  });
}

void board_ties(Puzzle& board, Random& random) {
  scatter(board, random, 10, 10);
  const char same = digit(random, 1);
  std::ranges::replace_if(board.cells, [](char tile) { return tile >= '0' && tile <= '9'; }, same);
}

// Many ways back between walls, so that the best route passes cells more than once.
void revisits(Puzzle& board, Random& random) { scatter(board, random, 20, 55); }

// Clockwise rings with walls between them. The door into the next ring may also lead back out.
void nested_loops(Puzzle& board, Random& random) {
  paint(board, [&](int row, int col) {
    const int depth = std::min({row, col, board.rows - 1 - row, board.cols - 1 - col});
    const bool door = row == depth && col == depth + 1;
    if (depth % 2 == 1 && !door) return '#';
    const bool may_lead_out = depth % 2 == 1 || (depth > 0 && row == depth && col == depth);
    if (may_lead_out && random.chance(70)) return 'U';
    if (row == depth) return digit(random, 1);
    if (col == depth) return 'U';
    return row == board.rows - 1 - depth ? 'L' : digit(random, 1);
  });
}

// One corridor that winds through the whole board.
void snake(Puzzle& board, Random& random) {
  paint(board, [&](int row, int col) {
    if (row % 4 == 2 && col > 0) return 'L';
    const int gap = row % 4 == 1 ? board.cols - 1 : 0;
    return row % 2 == 1 && col != gap ? '#' : digit(random, 1);
  });
}

// A diagonal wall that nothing crosses, with nines and the far corner behind it.
void walled_off(Puzzle& board, Random& random) {
  scatter(board, random, 0, 30);
  board.at(0, 0) = digit(random, 1);  // A solution that gives up with 0 is then wrong.
  const int wall = random.between(1, std::max(1, board.rows + board.cols - 3));
  paint(board, [&](int row, int col) {
    if (row + col < wall) return board.at(row, col);
    return row + col == wall ? '#' : '9';
  });
}

// Nines, with a way back along the bottom and up the left edge, so that all can be collected.
void board_maximum(Puzzle& board, Random&) {
  paint(board, [&](int row, int col) {
    if (row == 0 || board.cols == 1) return '9';
    if (col == 0) return 'U';
    return row == board.rows - 1 ? 'L' : '9';
  });
}

constexpr std::array all_board_shapes{
    Shape{"random", scattered},          Shape{"greedy-trap", board_greedy_trap},
    Shape{"ties", board_ties},           Shape{"revisits", revisits},
    Shape{"nested-loops", nested_loops}, Shape{"snake", snake},
    Shape{"walled-off", walled_off},     Shape{"maximum", board_maximum}};

}  // namespace

std::span<const Shape> board_shapes() { return all_board_shapes; }

}  // namespace gridwalk::front
