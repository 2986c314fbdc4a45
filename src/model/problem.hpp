// A grid and its rules, checked against each other and resolved: what every solver starts from.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <gridwalk/grid.hpp>
#include <gridwalk/solve.hpp>
#include <string_view>
#include <vector>

#include "base/sorted.hpp"
#include "model/grid.hpp"
#include "model/kept_cells.hpp"
#include "model/moves.hpp"
#include "model/region.hpp"

namespace gridwalk::detail {

enum class Method : std::uint8_t { sweep, collect, least_cost, soft };

/// The type of a total.
enum class Sum : std::uint8_t { int64, float32, float64 };

std::string_view name_of(Sum sum);

inline double as_double(const Score& score) {
  return std::visit([](auto number) { return static_cast<double>(number); }, score);
}

/// For a solver that meets what the check of the cells had ruled out.
[[noreturn]] void refuse_changed_cells();

struct Problem {
  GridView grid;
  /// Holds the grid's walls, where the rules add some.
  std::shared_ptr<const Buffer<std::uint8_t>> own_walls;
  MoveTable moves;

  /// Bit k allows move k. One entry for each tile, or a single one if all cells move alike.
  std::vector<std::uint32_t> allowed;
  /// Sorted by the cell that they leave.
  std::vector<Portal> portals;
  Region starts;
  Region ends;
  KeptCells kept;

  Method method = Method::sweep;
  Sum sum = Sum::int64;
  /// For one-way moves, a bound on a route's start and steps together. It is exact for the presets.
  std::int64_t longest_route = 0;

  [[nodiscard]] Goal goal() const { return moves.semiring.goal; }

  /// Whether the only start is the top-left cell, and the only end the bottom-right one.
  [[nodiscard]] bool joins_corners() const {
    return starts.is_only({}) && ends.is_only(cell_at(grid.rows - 1, grid.cols - 1));
  }

  /// The cell itself, unless it lies past an edge that `wrap` joins to the other.
  [[nodiscard]] Cell around(Cell cell) const {
    return moves.has(Feature::wrap) ? wrapped(cell, grid.cols) : cell;
  }

  /// The shortest way from one cell to another.
  [[nodiscard]] Offset way_between(Cell from, Cell to) const {
    Offset way = offset_between(from, to);
    if (moves.has(Feature::wrap) && std::abs(way.dcol) > grid.cols / 2)
      way.dcol -= static_cast<std::int32_t>(way.dcol > 0 ? grid.cols : -grid.cols);
    return way;
  }

  /// How many rows and columns lie between a cell and the rectangle around a region.
  [[nodiscard]] std::array<std::int64_t, 2> distances(Cell cell, const Region& region) const {
    const auto distance = [](std::int64_t at, Interval part) {
      return std::max({part.begin - at, at - (part.end - 1), std::int64_t{0}});
    };
    std::int64_t cols = distance(cell.col, region.cols);
    if (moves.has(Feature::wrap)) cols = std::min(cols, grid.cols + 1 - region.cols.size() - cols);
    return {distance(cell.row, region.rows), cols};
  }

  /// Takes other cells of the same shape, type and board.
  void use_cells(const GridView& cells);

  [[nodiscard]] std::span<const Portal> portals_from(Cell cell) const {
    return entries_with(portals, &Portal::from, cell);
  }

  /// Throws if the total has overflowed.
  template <class T>
  [[nodiscard]] Score score(T total) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (!std::isfinite(total)) refuse_overflow();
      if (sum != Sum::int64) return double{total};
      if (std::abs(total) > 0x1p62) refuse_changed_cells();  // Floats sum only small integers.
    }
    return static_cast<std::int64_t>(total);
  }

  [[noreturn]] void refuse_overflow() const;
};

/// Throws on what is wrong with the rules whatever the grid, or whatever the pair if there is a
/// metric.
MoveTable compile(const Rules& rules, std::optional<Metric> metric = std::nullopt);

/// The end of a refusal of moves that the sweep does not take.
std::string_view why_not_one_way(const MoveTable& moves);

/// For a task that needs a best route.
void refuse_soft(const Rules& rules, std::string_view task);

/// Throws unless the two have one shape.
void check_heights(std::int64_t rows, std::int64_t cols, const GridView& grid);

/// Throws if the rules do not fit the grid, or no solver can answer them. Reads no value.
/// With `may_loop`, one-way moves too get a solver for those that loop.
Problem make_problem(const GridView& grid, const Rules& rules, bool may_loop = false);
/// The same from rules that have been compiled for the grid's metric, for many grids.
Problem make_problem(const GridView& grid, const Rules& rules, MoveTable moves,
                     bool may_loop = false);

/// Throws if a listed cell is off the grid. `role` names the place in the message.
Region resolve(const Place& place, const Problem& problem, std::string_view role);
void check_cell(const GridView& grid, Cell cell, std::string_view role);

/// Calls `visitor` with a zero of the type of a total.
template <class Visitor>
decltype(auto) visit_sum(Sum sum, const Visitor& visitor) {
  if (sum == Sum::int64) return visitor(std::int64_t{});
  if (sum == Sum::float32) return visitor(float{});
  return visitor(double{});
}

[[noreturn]] void refuse_long_route(std::int64_t limit);

/// Adds a cell to a route, unless that takes it past `limit`.
inline void extend_route(Route& route, Cell cell, std::int64_t limit) {
  if (std::ssize(route) >= limit) refuse_long_route(limit);
  route.push_back(cell);
}

}  // namespace gridwalk::detail
