// An input of a game, in a form that can be generated and cut down.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwalk/load.hpp>
#include <gridwalk/solve.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "front/grid_flags.hpp"

namespace gridwalk::front {

/// Both ends included.
struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;
};

enum class SizeLine : std::uint8_t { none, side, rows_and_cols };

/// The characters of a board.
struct Alphabet {
  std::vector<std::string> floors;  ///< The open tiles but those below, from the lowest value up.
  std::string start = {};           ///< Empty if the rules give the start.
  std::string end = {};
};

/// How a problem writes its inputs and answers.
struct InputForm {
  SizeLine size_line = SizeLine::rows_and_cols;
  bool cases = false;        ///< An input has several grids,
  bool counted = true;       ///< after a line that counts them.
  std::string closing = {};  ///< The line after the last case, such as "0 0", if there is one.
  bool ragged = false;       ///< Row i of a triangle has only its i + 1 cells.
  std::string separator = " ";
  std::string wall = "x";
  std::string none = "none";
  std::optional<Alphabet> board = std::nullopt;  ///< A puzzle's values then count its floors.
};

/// A table of whole numbers, or a board, under any rules.
struct GridGame {
  GridFlags flags;  ///< Under which an input is read.
  InputForm form;
  Rules rules;                               ///< Without the start and end tiles of any board.
  std::optional<detail::Counting> counting;  ///< If the answer is a number of routes.
  Range values;
  int walls = 0;  ///< In percent.
  bool loops = false;

  /// The one of `values` that is nearest to 0.
  [[nodiscard]] std::int64_t plainest_value() const {
    return std::clamp<std::int64_t>(0, values.low, values.high);
  }
};

struct Game {
  std::string_view name;  ///< For the two contest games, also that of the preset.
  Format format = Format::cards;
  int least_side = 0;
  int most_side = 0;
  std::span<const std::string_view> examples;  ///< The published inputs.
  std::optional<GridGame> grid = std::nullopt;

  [[nodiscard]] std::optional<detail::Counting> counting() const {
    return grid ? grid->counting : std::nullopt;
  }
  [[nodiscard]] bool has_cards() const { return format == Format::cards; }
  [[nodiscard]] bool is_triangle() const { return grid && grid->rules.triangular; }
  [[nodiscard]] bool is_square() const {
    return has_cards() || is_triangle() || (grid && grid->form.size_line == SizeLine::side);
  }
  [[nodiscard]] bool has_cases() const { return grid && grid->form.cases; }
  /// What a solution prints where there is no route.
  [[nodiscard]] std::string none() const { return grid ? grid->form.none : "none"; }
};

/// One of the two contest games. Throws Error on any other name.
const Game& find_game(std::string_view name);

constexpr int suit_count = 4;
constexpr int deck_size = 52;
constexpr char wall_mark = 1;
constexpr char start_mark = 2;
constexpr char end_mark = 3;

struct Puzzle {
  const Game* game = nullptr;
  int rows = 0;
  int cols = 0;
  /// Row by row: a tile's character, or a card's place in a deck that is sorted by rank. In a
  /// GridGame, one of the marks above, or 0.
  std::string cells;
  std::vector<std::int64_t> values = {};  ///< Only in a GridGame. A wall hides one too.

  char& at(int row, int col) { return cells[row * cols + col]; }
};

/// Of a GridGame's puzzle.
GridView view_of(const Puzzle& puzzle);

/// Where a GridGame's rules make the start, or the end, one cell: its place in `cells`.
std::optional<std::size_t> lone_cell(const Puzzle& puzzle, Place Rules::* place);

/// The grids of one input: one, unless the game has cases.
using Puzzles = std::vector<Puzzle>;

/// The input as a solution reads it.
std::string to_text(std::span<const Puzzle> puzzles);

/// Nothing unless the input is valid for the game and, spacing apart, as to_text writes it.
std::optional<Puzzles> from_text(const Game& game, std::string_view text);

/// Reads an input of any size under the game's rules. Throws Error if it is malformed.
std::vector<Grid> read_input(const Game& game, std::string_view text,
                             std::string_view name = "<input>");

/// Nothing if there is no route.
std::optional<Score> best_score(const GridView& view, const Rules& rules);

/// With no modulus. A count past int64 comes as the largest that there is.
std::int64_t plain_count(const GridView& view, const Rules& rules, bool best);

/// The best score, or the number of routes; nothing for "none".
std::optional<Score> answer_to(const Game& game, const Grid& grid);

std::string to_text(const Game& game, const std::optional<Score>& answer);

}  // namespace gridwalk::front
