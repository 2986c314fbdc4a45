#include "front/generate/series.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "front/naming.hpp"
#include "model/bounds.hpp"

namespace gridwalk::front {
namespace {

std::span<const Shape> shapes_of(const Game& game) {
  if (game.grid) return grid_shapes(game.grid->loops);
  return game.has_cards() ? hand_shapes() : board_shapes();
}

// Every other input is random, as it catches the bugs that nobody foresaw. The last is the maximum.
const Shape& shape_at(const Series& series, int index) {
  if (series.shape) return *series.shape;
  const std::span<const Shape> shapes = shapes_of(*series.game);
  if (index > 0 && index == series.count - 1) return shapes.back();
  return index % 2 == 0 ? shapes.front() : shapes[1 + index / 2 % (shapes.size() - 2)];
}

// It grows with the square of the index, as most bugs show on small inputs.
int longer_side(const Series& series, int index, Random& random) {
  const int most = series.game->most_side;
  const int least = std::clamp(3, series.game->least_side, most);
  if (series.count == 1) return random.between(least, most);
  const std::int64_t count = series.count;
  return least + static_cast<int>(std::int64_t{most - least + 1} * index * index / (count * count));
}

// The start and end tiles go anywhere. One more cell keeps the board from being worth 0 throughout.
void place_tiles(Puzzle& puzzle, const Alphabet& board, Random& random) {
  std::string marks;
  if (!board.start.empty()) marks += start_mark;
  if (!board.end.empty()) marks += end_mark;
  const std::size_t size = puzzle.cells.size();
  if (marks.size() > size)
    detail::fail("a board of one cell has no room for both a start and an end");
  for (const char mark : marks) {
    std::size_t at = random.next() % size;
    if (puzzle.cells[at] == start_mark) at = (at + 1) % size;
    puzzle.cells[at] = mark;
  }
  const std::int64_t top = std::ssize(board.floors) - 1;
  std::size_t spare = size;
  for (std::size_t k = 0; k < size; ++k) {
    if (puzzle.cells[k] == 0 && puzzle.values[k] == top) return;
    if (puzzle.cells[k] <= wall_mark) spare = k;
  }
  if (spare == size || puzzle.game->grid.value().rules.goal == Goal::max) return;
  puzzle.cells[spare] = 0;
  puzzle.values[spare] = top;
}

// Where the flags leave ample room, no input need be solved twice.
bool may_overflow(const Series& series) {
  const std::optional<GridGame>& grid = series.game->grid;
  if (!grid) return false;
  if (grid->form.board || (grid->counting && !grid->counting->mod)) return true;
  const std::int64_t side = std::max({series.game->most_side, series.rows, series.cols});
  const auto value = static_cast<double>(std::max(-grid->values.low, grid->values.high));
  return total_bound(detail::MoveTable(grid->rules), side * side, value) > 0x1p61;
}

}  // namespace

const Shape& find_shape(const Game& game, std::string_view name) {
  std::string names;
  for (const Shape& shape : shapes_of(game)) {
    if (shape.name == name) return shape;
    names += detail::concat(names.empty() ? "" : ", ", shape.name);
  }
  detail::fail(detail::quote(name), " is not a shape of ", game.name, " (", names, ")");
}

Puzzle generate(const Series& series, int index) {
  const Game& game = *series.game;
  const Shape& shape = shape_at(series, index);
  Random random(Random(series.seed).next() + index);
  Puzzle puzzle{&game, series.rows, series.cols, ""};
  if (series.rows == 0) {
    const bool largest = &shape == &shapes_of(game).back();
    puzzle.rows = puzzle.cols = largest ? game.most_side : longer_side(series, index, random);
    if (!game.has_cards() && !largest) {
      // A shape needs room to show; single rows and columns come from the random one.
      const int least = &shape == &shapes_of(game).front() ? 1 : std::max(3, puzzle.rows / 2);
      puzzle.cols = random.between(std::clamp(least, game.least_side, puzzle.rows), puzzle.rows);
      if (game.is_square()) puzzle.rows = puzzle.cols;
      if (random.chance(50)) std::swap(puzzle.rows, puzzle.cols);
    }
  }
  puzzle.cells.resize(static_cast<std::size_t>(puzzle.rows) * puzzle.cols);
  shape.fill(puzzle, random);
  // Of the random inputs with walls, one in eight has one on the start, and another on the end.
  if (game.grid && game.grid->walls > 0 && !series.shape && index % 8 == 2 &&
      index + 1 < series.count) {
    if (const auto cell = lone_cell(puzzle, index % 16 == 2 ? &Rules::start : &Rules::end))
      puzzle.cells[*cell] = wall_mark;
  }
  if (game.grid && game.grid->form.board) place_tiles(puzzle, *game.grid->form.board, random);
  return puzzle;
}

Puzzles generate_input(const Series& series, int index) {
  Puzzles puzzles{generate(series, index)};
  // Larger and smaller cases follow each other, so that what one leaves in a table shows in the
  // next.
  Random random(Random(~series.seed).next() + index);
  for (int more = series.game->has_cases() ? random.between(1, 3) : 0; more > 0; --more) {
    Series other = series;
    other.seed = random.next();
    puzzles.push_back(generate(other, random.between(0, index)));
  }
  random.shuffle(puzzles);
  return puzzles;
}

void check_answers_fit(const Series& series) {
  if (!may_overflow(series)) return;
  for (int index = 0; index < series.count; ++index) {
    for (const Grid& grid : read_input(*series.game, to_text(generate_input(series, index)))) {
      naming(detail::concat("an input of ", grid.view().rows, " x ", grid.view().cols),
             [&] { return answer_to(*series.game, grid); });
    }
  }
}

}  // namespace gridwalk::front
