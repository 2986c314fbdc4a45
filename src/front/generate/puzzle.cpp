#include "front/generate/puzzle.hpp"

#include <array>
#include <gridwalk/solve.hpp>

#include "api/count.hpp"
#include "base/message.hpp"
#include "cells/cells.hpp"
#include "cells/stored.hpp"
#include "formats/text.hpp"
#include "model/problem.hpp"
#include "model/words.hpp"

namespace gridwalk::front {
namespace {

constexpr std::array<std::string_view, 1> published_hands{
    "4\n8S AD 3C AC\n8C 4H QD QS\n5D 9H KC 7H\nTC QC AS 2D\n"};

constexpr std::array<std::string_view, 5> published_boards{
    "1 1\n7\n", "2 1\n0\n8\n", "2 3\n264\n3LL\n", "5 5\n8U4L9\n0183U\nU8#38\n2158#\nL65U7\n",
    "5 7\n039LLLU\n953348#\n0L87#29\n718#4#U\n594U196\n"};

std::string size_line(const Puzzle& puzzle) {
  const Game& game = *puzzle.game;
  const bool square_hand = game.has_cards() && puzzle.rows == puzzle.cols;
  const SizeLine line = game.grid     ? game.grid->form.size_line
                        : square_hand ? SizeLine::side
                                      : SizeLine::rows_and_cols;
  if (line == SizeLine::none) return "";
  return line == SizeLine::side ? detail::concat(puzzle.rows, '\n')
                                : detail::concat(puzzle.rows, ' ', puzzle.cols, '\n');
}

std::string cell_text(const Puzzle& puzzle, std::size_t k) {
  const char cell = puzzle.cells[k];
  if (puzzle.game->has_cards())
    return {detail::card_ranks[cell / suit_count], detail::card_suits[cell % suit_count]};
  if (!puzzle.game->grid) return {cell};
  const InputForm& form = puzzle.game->grid->form;
  if (cell == wall_mark) return form.wall;
  if (!form.board) return std::to_string(puzzle.values[k]);
  return cell == start_mark ? form.board->start
         : cell == end_mark ? form.board->end
                            : form.board->floors[puzzle.values[k]];
}

// What the game has no cell for, such as a fraction, comes out as some other cell.
void add_cell(Puzzle& puzzle, const Grid& grid, Cell cell) {
  const GridView& view = grid.views[0];
  const std::string_view symbol =
      detail::has_tiles(view) ? detail::tile_at(view, cell).symbol : std::string_view();
  const std::int64_t number =
      view.type == Type::float64 ? 0 : detail::stored_value<std::int64_t>(view, cell);
  if (!puzzle.game->grid) {
    puzzle.cells +=
        symbol.empty() ? static_cast<char>((number - 1) * suit_count +
                                           detail::card_suits.find(grid.suits[puzzle.cells.size()]))
                       : symbol[0];
    return;
  }
  const GridGame& game = *puzzle.game->grid;
  const bool wall = detail::is_masked(view.walls, cell.row, cell.col);
  char mark = wall && (!game.form.ragged || cell.col <= cell.row) ? wall_mark : '\0';
  // Shrinking may take a wall off, and must then find a value that the game has.
  std::int64_t value = wall ? game.plainest_value() : number;
  if (const std::optional<Alphabet>& board = game.form.board) {
    if (symbol == board->start || symbol == board->end)
      mark = symbol == board->start ? start_mark : end_mark;
    value = (std::ranges::find(board->floors, symbol) - board->floors.begin()) %
            std::ssize(board->floors);
  }
  puzzle.cells += mark;
  puzzle.values.push_back(value);
}

std::string without_spaces(std::string_view text) {
  std::string words;
  while (!text.empty()) words += detail::take_token(text);
  return words;
}

}  // namespace

const Game& find_game(std::string_view name) {
  static const std::array games{Game{"cow-solitaire", Format::cards, 3, 7, published_hands},
                                Game{"marbles", Format::board, 1, 20, published_boards}};
  for (const Game& game : games) {
    if (game.name == name) return game;
  }
  detail::fail(detail::quote(name), " is not a game (cow-solitaire, marbles or grid)");
}

GridView view_of(const Puzzle& puzzle) {
  GridView view(puzzle.values.data(), puzzle.rows, puzzle.cols);
  view.walls = {reinterpret_cast<const std::uint8_t*>(puzzle.cells.data()), puzzle.cols};
  return view;
}

std::optional<std::size_t> lone_cell(const Puzzle& puzzle, Place Rules::* place) {
  const GridGame& game = puzzle.game->grid.value();
  if (game.form.board &&
      !(place == &Rules::start ? game.form.board->start : game.form.board->end).empty())
    return std::nullopt;
  detail::Problem shape;
  shape.grid = view_of(puzzle);
  shape.moves = detail::compile(game.rules);
  const detail::Region region = detail::resolve(game.rules.*place, shape, "the start or the end");
  if (region.rows.size() * region.cols.size() != 1) return std::nullopt;
  return region.rows.begin * puzzle.cols + region.cols.begin;
}

std::string to_text(std::span<const Puzzle> puzzles) {
  const Game& game = *puzzles[0].game;
  std::string text = game.has_cases() && game.grid.value().form.counted
                         ? detail::concat(puzzles.size(), '\n')
                         : "";
  const std::string separator = game.grid ? game.grid->form.separator : game.has_cards() ? " " : "";
  for (const Puzzle& puzzle : puzzles) {
    text += size_line(puzzle);
    for (int row = 0; row < puzzle.rows; ++row) {
      const int cols = game.grid && game.grid->form.ragged ? row + 1 : puzzle.cols;
      for (int col = 0; col < cols; ++col) {
        if (col > 0) text += separator;
        text += cell_text(puzzle, static_cast<std::size_t>(row) * puzzle.cols + col);
      }
      text += '\n';
    }
  }
  if (game.grid && !game.grid->form.closing.empty()) text += game.grid->form.closing + '\n';
  return text;
}

std::optional<Puzzles> from_text(const Game& game, std::string_view text) {
  Puzzles puzzles;
  try {
    for (const Grid& grid :
         game.grid ? read_input(game, text)
                   : std::vector{parse(text, {.format = game.format, .strict = true})}) {
      const GridView& view = grid.view();
      Puzzle puzzle{&game, static_cast<int>(view.rows), static_cast<int>(view.cols), ""};
      if (game.is_square() && view.rows != view.cols) return std::nullopt;
      detail::all_cells(view).for_each([&](Cell cell) { add_cell(puzzle, grid, cell); });
      puzzles.push_back(std::move(puzzle));
    }
  } catch (const Error&) {
    return std::nullopt;
  }
  if (without_spaces(to_text(puzzles)) != without_spaces(detail::Text(text, "").content()))
    return std::nullopt;
  return puzzles;
}

std::vector<Grid> read_input(const Game& game, std::string_view text, std::string_view name) {
  const detail::Reading reading{.caller = detail::Caller::command};
  if (!game.grid)
    return {detail::read_grid({text}, {.format = game.format, .rules = std::string(game.name)},
                              reading, name)};
  const GridFlags& flags = game.grid->flags;
  std::vector<Grid> grids = game.has_cases()
                                ? read_cases(text, flags.load, reading, name)
                                : std::vector{detail::read_grid({text}, flags.load, reading, name)};
  for (Grid& grid : grids)
    apply_flags(grid, std::string(name), flags,
                game.counting() ? detail::Task::count : detail::Task::solve);
  return grids;
}

std::optional<Score> best_score(const GridView& view, const Rules& rules) {
  const std::optional<Result> best = solve(view, rules, {.route = false});
  return best ? std::optional(best->score) : std::nullopt;
}

std::int64_t plain_count(const GridView& view, const Rules& rules, bool best) {
  const std::uint64_t count = detail::tally_routes(view, rules, {best}, {}).count;
  return static_cast<std::int64_t>(std::min<std::uint64_t>(count, INT64_MAX));
}

std::optional<Score> answer_to(const Game& game, const Grid& grid) {
  if (const auto counting = game.counting())
    return detail::count_routes(grid.view(), grid.rules, *counting, {});
  return best_score(grid.view(), grid.rules);
}

std::string to_text(const Game& game, const std::optional<Score>& answer) {
  return answer ? to_string(*answer) : game.none();
}

}  // namespace gridwalk::front
