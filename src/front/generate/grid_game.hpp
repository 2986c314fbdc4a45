// The flags that make a game of any rules, for `judge grid` and `generate grid`.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "front/generate/puzzle.hpp"
#include "front/grid_flags.hpp"

namespace gridwalk::front {

struct GameFlags {
  GridFlags rules;
  CountFlags counts;
  std::optional<Range> size;
  std::optional<Range> values;
  std::optional<int> walls;
  InputForm form;
  std::string sample;           ///< Its file, if there is one.
  std::string_view first_used;  ///< The name of one that was given, if any was.
};

/// They store into `flags`, which must outlive them.
std::vector<FlagGroup> game_flags(GameFlags& flags);

/// Throws Error if there is no such game, or if the flags do not suit it or each other.
Game make_game(std::string_view name, const GameFlags& flags);

}  // namespace gridwalk::front
