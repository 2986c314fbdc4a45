#include <array>

#include "formats/readers.hpp"
#include "race.hpp"

namespace bench {
namespace {

using gridwalk::Rules;
using Rows = std::vector<std::string>;

struct Mix {
  unsigned walls;
  unsigned up;
  unsigned left;
};

Rows random_board(int side, Mix mix) {
  std::mt19937 random(1);
  Rows board(side, std::string(side, '0'));
  for (std::string& row : board) {
    for (char& tile : row) {
      const unsigned draw = random() % 100;
      tile = draw < mix.walls                       ? '#'
             : draw < mix.walls + mix.up            ? 'U'
             : draw < mix.walls + mix.up + mix.left ? 'L'
                                                    : static_cast<char>('0' + random() % 10);
    }
  }
  // So that the robot is not walled in at once.
  for (int row = 0; row < 8; ++row) board[row].replace(0, 8, 8, '1');
  return board;
}

// The only way back is along the bottom and up the left edge, so the walk needs a lap for each row.
Rows laps(int side) {
  Rows board(side, 'U' + std::string(side - 1, '1'));
  board.back() = 'U' + std::string(side - 1, 'L');
  return board;
}

// Laps with the marbles on one anti-diagonal: each search for the nearest would cover half the
// board.
Rows sparse_laps(int side) {
  Rows board = laps(side);
  for (int row = 0; row + 1 < side; ++row) {
    std::fill(board[row].begin() + 1, board[row].end(), '0');
    board[row][side - 1 - row] = '1';
  }
  return board;
}

// One corridor that winds down the board.
Rows snake(int side) {
  Rows board(side, std::string(side, '#'));
  for (int row = 0; row < side; ++row) {
    if (row % 2 == 0) board[row].assign(side, row % 4 == 0 ? '1' : 'L');
    if (row % 2 == 1) board[row][row % 4 == 1 ? side - 1 : 0] = '1';
  }
  return board;
}

void race_marbles(Mix mix) {
  const std::string title = "marbles, 3000 x 3000, score, (walls, U, L) = (" +
                            std::to_string(mix.walls) + ", " + std::to_string(mix.up) + ", " +
                            std::to_string(mix.left) + ")%";
  if (!wanted(title)) return;
  const Rows board = random_board(3000, mix);
  const gridwalk::Grid grid = gridwalk::detail::board_from_rows(board);
  const gridwalk::Grid small = gridwalk::detail::board_from_rows(random_board(949, mix));
  race(title, 3000 * 3000,
       {ours("gridwalk", grid.view(), grid.rules, {.route = false, .threads = 1}),
        {"Boost.Graph on CSR", [&] { return static_cast<double>(boost_marbles(board)); }},
        variant("gridwalk, 949 x 949", small.view(), small.rules, {.route = false, .threads = 1})});
}

// Here a "cell" is one of the board or of the walk.
void race_tour(const std::string& shape, const std::function<Rows(int)>& make) {
  const std::string title = "tour, per cell of board and walk: " + shape;
  if (!wanted(title)) return;
  std::vector<gridwalk::Grid> grids;
  std::vector<Contender> contenders;
  for (const int side : {474, 1500}) {
    const gridwalk::Grid& grid = grids.emplace_back(gridwalk::detail::board_from_rows(make(side)));
    const auto walk = std::ssize(gridwalk::solve(grid.view(), grid.rules).value().route);
    contenders.push_back(variant(std::to_string(side) + " squared, walk " + std::to_string(walk),
                                 grid.view(), grid.rules));
    contenders.back().cells += walk;
  }
  race(title, 0, contenders);
}

void race_dijkstra(const std::string& title, const Rules& rules) {
  if (!wanted(title)) return;
  const Matrix<double> small(632, 632, 0, 1);
  const Matrix<double> large(2000, 2000, 0, 1);
  race(title, 0,
       {ours("2000 x 2000", large.view(), rules), variant("632 x 632", small.view(), rules)});
}

}  // namespace

void race_searches() {
  for (const Mix mix : {Mix{5, 1, 1}, Mix{10, 15, 15}, Mix{2, 40, 40}}) race_marbles(mix);
  race_tour("random", [](int side) { return random_board(side, {2, 40, 40}); });
  race_tour("snake", snake);
  race_tour("laps", laps);
  race_tour("sparse laps", sparse_laps);
  race_dijkstra("scale: four-way minimum",
                {.goal = gridwalk::Goal::min, .steps = gridwalk::parse_steps("four")});
  race_dijkstra("scale: terrain", Rules::terrain());
}

}  // namespace bench
