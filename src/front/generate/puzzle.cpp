#include "front/generate/puzzle.hpp"

#include <array>
#include <gridwalk/solve.hpp>

#include "api/count.hpp"
#include "base/message.hpp"
#include "formats/number.hpp"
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
  if (puzzle.game->has_cards() && puzzle.rows == puzzle.cols) return std::to_string(puzzle.rows);
  return detail::concat(puzzle.rows, ' ', puzzle.cols);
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
  const Rules& rules = puzzle.game->grid.value().rules;
  const detail::Region region =
      detail::resolve(rules.*place, view_of(puzzle), rules.goal, "the start or the end");
  if (region.rows.size() * region.cols.size() != 1) return std::nullopt;
  return region.rows.begin * puzzle.cols + region.cols.begin;
}

std::string to_text(const Puzzle& puzzle) {
  std::string text = size_line(puzzle) + '\n';
  for (std::size_t k = 0; k < puzzle.cells.size(); ++k) {
    const char cell = puzzle.cells[k];
    const std::size_t col = (k + 1) % puzzle.cols;
    if (puzzle.game->grid) {
      text += cell == wall_mark ? "x" : std::to_string(puzzle.values[k]);
      text += col == 0 ? '\n' : ' ';
    } else if (puzzle.game->has_cards()) {
      text += {detail::card_ranks[cell / suit_count], detail::card_suits[cell % suit_count],
               col == 0 ? '\n' : ' '};
    } else {
      text += cell;
      if (col == 0) text += '\n';
    }
  }
  return text;
}

std::optional<Puzzle> from_text(const Game& game, std::string_view text) {
  Puzzle puzzle{&game, 0, 0, ""};
  try {
    const Grid grid =
        game.grid ? read_input(game, text) : parse(text, {.format = game.format, .strict = true});
    puzzle.rows = static_cast<int>(grid.view().rows);
    puzzle.cols = static_cast<int>(grid.view().cols);
  } catch (const Error&) {
    return std::nullopt;
  }
  if (game.is_triangle() && puzzle.rows != puzzle.cols) return std::nullopt;
  if (detail::trim(detail::take_filled_line(text)) != size_line(puzzle)) return std::nullopt;
  for (auto word = detail::take_token(text); !word.empty(); word = detail::take_token(text)) {
    if (game.grid) {
      const detail::Number number = detail::parse_number(word);
      if (number.kind != detail::Number::integer && word != "x") return std::nullopt;
      puzzle.cells += word == "x" ? wall_mark : '\0';
      // Shrinking may take the wall off, and must then find a value that the game has.
      puzzle.values.push_back(word == "x" ? game.grid->plainest_value() : number.whole);
    } else if (game.has_cards()) {
      puzzle.cells += static_cast<char>(detail::card_ranks.find(word.front()) * suit_count +
                                        detail::card_suits.find(word.back()));
    } else {
      puzzle.cells += word;
    }
  }
  if (std::ssize(puzzle.cells) != puzzle.rows * puzzle.cols) return std::nullopt;
  return puzzle;
}

Grid read_input(const Game& game, std::string_view text, std::string_view name) {
  const detail::Reading reading{.caller = detail::Caller::command};
  if (!game.grid)
    return detail::parse(text, {.format = game.format, .rules = std::string(game.name)}, reading,
                         name);
  Grid grid = detail::parse(
      text, {.format = game.format, .header = true, .rules = game.grid->preset}, reading, name);
  grid.rules = game.grid->rules;
  return grid;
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

std::string to_text(const std::optional<Score>& answer) {
  return answer ? to_string(*answer) : "none";
}

}  // namespace gridwalk::front
