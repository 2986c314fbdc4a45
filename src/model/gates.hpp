// What varies from cell to cell, and can forbid a move of the table there. `may_enter` in
// cells/cells.hpp puts these together with the cells' values.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "model/problem.hpp"

namespace gridwalk::detail {

/// Whether a cell is a wall by its value alone.
inline bool is_wall_value(const Problem& problem, double value) {
  return value == worst_infinity(problem.goal()) ||
         (problem.moves.has(Feature::zero_walls) &&
          std::abs(value) <= (problem.sum == Sum::float32 ? 0x1p-150 : 0));
}

/// For a diagonal crossing of a move that has corners, from whether each cell beside it is open.
inline bool passes_corners(const MoveTable& moves, bool one, bool other) {
  return moves.diagonals == Diagonals::one_open ? one | other : one & other;
}

/// The steps that may leave each cell. The cell that a step lands on must also be open.
class AllowedSteps {
 public:
  explicit AllowedSteps(const Problem& problem)
      : by_tile_(problem.allowed.data()),
        tiles_(problem.allowed.size() > 1 ? problem.grid.board->tiles.data() : nullptr) {}

  /// Whether every step may leave every cell.
  [[nodiscard]] bool everywhere() const { return !tiles_; }

  /// Bit k allows move k from the cell at this position in row-major order.
  [[nodiscard]] std::uint32_t from(std::int64_t index) const {
    return by_tile_[tiles_ ? tiles_[index] : 0];
  }

 private:
  const std::uint32_t* by_tile_;
  const std::uint8_t* tiles_;
};

/// Unlike MSVC's std::isinf, this takes integers too.
template <class T>
bool is_infinite(T value) {
  if constexpr (std::is_floating_point_v<T>) return std::isinf(value);
  return false;
}

}  // namespace gridwalk::detail
