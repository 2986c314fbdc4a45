// An input of one of the two contest games, in a form that can be generated and cut down.
#pragma once

#include <cstdint>
#include <gridwalk/load.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gridwalk::cli {

struct Game {
  std::string_view name;  ///< Also that of its preset.
  Format format = Format::cards;
  int least_side = 0;
  int most_side = 0;
  std::span<const std::string_view> examples;  ///< The published inputs.

  [[nodiscard]] bool has_cards() const { return format == Format::cards; }
};

/// Throws Error if there is no such game.
const Game& find_game(std::string_view name);

constexpr int suit_count = 4;
constexpr int deck_size = 52;

struct Puzzle {
  const Game* game = nullptr;
  int rows = 0;
  int cols = 0;
  /// Row by row: a tile's character, or a card's place in a deck that is sorted by rank.
  std::string cells;

  char& at(int row, int col) { return cells[row * cols + col]; }
};

/// The input as a solution reads it.
std::string to_text(const Puzzle& puzzle);

/// Nothing unless the input is valid for the contest and, spacing apart, as to_text writes it.
std::optional<Puzzle> from_text(const Game& game, std::string_view text);

/// Reads an input of any size under the game's rules. Throws Error if it is malformed.
Grid read_input(const Game& game, std::string_view text, std::string_view name = "<input>");

/// The best score, or "none".
std::string best_answer(const Grid& grid);

}  // namespace gridwalk::cli
