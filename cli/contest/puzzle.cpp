#include "puzzle.hpp"

#include <array>
#include <gridwalk/solve.hpp>

#include "base/message.hpp"
#include "formats/text.hpp"
#include "model/words.hpp"

namespace gridwalk::cli {
namespace {

constexpr std::array<std::string_view, 1> published_hands{
    "4\n8S AD 3C AC\n8C 4H QD QS\n5D 9H KC 7H\nTC QC AS 2D\n"};

constexpr std::array<std::string_view, 5> published_boards{
    "1 1\n7\n", "2 1\n0\n8\n", "2 3\n264\n3LL\n", "5 5\n8U4L9\n0183U\nU8#38\n2158#\nL65U7\n",
    "5 7\n039LLLU\n953348#\n0L87#29\n718#4#U\n594U196\n"};

constexpr std::array games{Game{"cow-solitaire", Format::cards, 3, 7, published_hands},
                           Game{"marbles", Format::board, 1, 20, published_boards}};

std::string size_line(const Puzzle& puzzle) {
  if (puzzle.game->has_cards() && puzzle.rows == puzzle.cols) return std::to_string(puzzle.rows);
  return detail::concat(puzzle.rows, ' ', puzzle.cols);
}

}  // namespace

const Game& find_game(std::string_view name) {
  for (const Game& game : games) {
    if (game.name == name) return game;
  }
  detail::fail(detail::quote(name), " is not a game (cow-solitaire or marbles)");
}

std::string to_text(const Puzzle& puzzle) {
  std::string text = size_line(puzzle) + '\n';
  int col = 0;
  for (const char cell : puzzle.cells) {
    col = (col + 1) % puzzle.cols;
    if (puzzle.game->has_cards()) {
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
    const Grid grid = parse(text, {.format = game.format, .strict = true});
    puzzle.rows = static_cast<int>(grid.view().rows);
    puzzle.cols = static_cast<int>(grid.view().cols);
  } catch (const Error&) {
    return std::nullopt;
  }
  if (detail::trim(detail::take_filled_line(text)) != size_line(puzzle)) return std::nullopt;
  for (auto word = detail::take_token(text); !word.empty(); word = detail::take_token(text)) {
    if (game.has_cards()) {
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
  return parse(text, {.format = game.format, .rules = std::string(game.name)}, name);
}

std::string best_answer(const Grid& grid) {
  const std::optional<Result> best = solve(grid.view(), grid.rules, {.route = false});
  return best ? to_string(best->score) : "none";
}

}  // namespace gridwalk::cli
