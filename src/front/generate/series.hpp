// Seeded inputs for a game, from small to large.
#pragma once

#include <cstdint>
#include <string_view>

#include "front/generate/puzzle.hpp"
#include "front/generate/shapes.hpp"

namespace gridwalk::front {

constexpr int most_inputs = 1'000'000;

struct Series {
  const Game* game = nullptr;
  std::uint64_t seed = 1;
  int count = 1;
  int rows = 0;  ///< With `cols`; if 0, each input has a size that the contest allows.
  int cols = 0;
  const Shape* shape = nullptr;  ///< If null, the shapes take turns.
};

/// Throws Error, with the names that there are, if the game has no such shape.
const Shape& find_shape(const Game& game, std::string_view name);

/// The grid at `index`, from 0.
Puzzle generate(const Series& series, int index);

/// The input that holds it, with some more where the game has cases.
Puzzles generate_input(const Series& series, int index);

/// Throws Error if a count or a sum overflows on any input, so that no work stops halfway.
void check_answers_fit(const Series& series);

}  // namespace gridwalk::front
