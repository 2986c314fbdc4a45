// What can be known of a grid without reading a value.
#pragma once

#include <cstdint>
#include <gridwalk/grid.hpp>
#include <limits>

#include "model/region.hpp"

namespace gridwalk::detail {

inline bool is_floating(Type type) { return type >= Type::float16; }

/// A cell's position in row-major order.
inline std::int64_t index_of(const GridView& grid, Cell cell) {
  return cell.row * grid.cols + cell.col;
}

inline Region all_cells(const GridView& grid) { return {{0, grid.rows}, {0, grid.cols}}; }

inline bool is_on_grid(const GridView& grid, std::int64_t row, std::int64_t col) {
  return row >= 0 && row < grid.rows && col >= 0 && col < grid.cols;
}

inline bool is_masked(const Walls& walls, std::int64_t row, std::int64_t col) {
  return walls.data && walls.data[row * walls.row_stride + col * walls.col_stride];
}

inline bool has_tiles(const GridView& grid) { return grid.board && !grid.board->tiles.empty(); }

/// Only for a grid that has tiles.
inline const Tile& tile_at(const GridView& grid, Cell cell) {
  return grid.board->legend[grid.board->tiles[index_of(grid, cell)]];
}

/// The infinity that marks a wall.
inline double worst_infinity(Goal goal) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return goal == Goal::min ? infinity : -infinity;
}

}  // namespace gridwalk::detail
