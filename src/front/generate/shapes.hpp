// Kinds of input, each named after what it catches.
#pragma once

#include <span>
#include <string_view>

#include "front/generate/puzzle.hpp"
#include "front/generate/random.hpp"

namespace gridwalk::front {

struct Shape {
  std::string_view name;
  /// Sets every cell of a puzzle of any size.
  void (*fill)(Puzzle& puzzle, Random& random);
};

// Each list starts with "random" and ends with "maximum".
std::span<const Shape> hand_shapes();
std::span<const Shape> board_shapes();
std::span<const Shape> grid_shapes(bool loops);

}  // namespace gridwalk::front
