// A grid and its rules, checked against each other and resolved: what every solver starts from.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <gridwalk/grid.hpp>
#include <gridwalk/solve.hpp>
#include <vector>

#include "region.hpp"

namespace gridwalk::detail {

enum class Method : std::uint8_t { sweep, collect, dijkstra };

/// The type of a total.
enum class Sum : std::uint8_t { int64, float32, float64 };

/// One of a grid's eight mirror images: transposed first, then flipped.
struct Orientation {
  bool transposed = false;
  bool flip_rows = false;
  bool flip_cols = false;

  [[nodiscard]] Step apply(Step step) const {
    if (transposed) std::swap(step.drow, step.dcol);
    return {flip_rows ? -step.drow : step.drow, flip_cols ? -step.dcol : step.dcol, step.times};
  }
};

/// The orientations in which every step goes to a later row, or further along its row.
std::vector<Orientation> one_way_orientations(const std::vector<Step>& steps);

struct Problem {
  GridView grid;
  Goal goal = Goal::max;
  bool geometric = false;
  /// The rules' steps in tie order, then the other exits of the board's tiles.
  std::vector<Step> steps;
  /// Bit k allows steps[k]. One entry for each tile, or a single one if all cells move alike.
  std::vector<std::uint32_t> allowed;
  /// Sorted by the cell that they leave.
  std::vector<Portal> portals;
  Region starts;
  Region ends;
  Band band;

  Method method = Method::sweep;
  Sum sum = Sum::int64;
  bool weighted = false;  ///< What a cell costs depends on the step into it.
  double largest_times = 1;

  [[nodiscard]] std::uint32_t allowed_from(std::int64_t index) const {
    return allowed[allowed.size() == 1 ? 0 : grid.board->tiles[index]];
  }

  [[nodiscard]] std::span<const Portal> portals_from(Cell cell) const {
    return std::ranges::equal_range(portals, cell, {}, &Portal::from);
  }

  /// Whether a route may enter the cell: it is on the grid, in the band and no wall.
  [[nodiscard]] bool is_open(Cell cell) const;

  /// About how many cells count, as a measure of the work.
  [[nodiscard]] std::int64_t work() const;

  /// A bound on the cells of a one-way route, exact for the presets.
  [[nodiscard]] std::int64_t longest_one_way_route() const;

  /// What multiplies the cell entered or, under `geometric`, the sum of the step's two cells.
  template <class T>
  [[nodiscard]] T factor(Step step) const {
    if (geometric) {
      const double length = std::sqrt(step.drow * step.drow + step.dcol * step.dcol);
      return static_cast<T>(step.times * length * 0.5);
    }
    // An integer K past int64 gets through the overflow check only if every cell is 0.
    return static_cast<T>(std::is_integral_v<T> && step.times >= 0x1p63 ? 0 : step.times);
  }

  template <class T>
  [[nodiscard]] T step_cost(T factor, T from, T to) const {
    return factor * (geometric ? from + to : to);
  }

  template <class T>
  [[nodiscard]] T start_cost(T value) const {
    return geometric ? T{0} : T{0} + value;  // never -0
  }

  /// Throws if the total has overflowed.
  template <class T>
  [[nodiscard]] Score score(T total) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (!std::isfinite(total)) refuse_overflow();
      if (sum != Sum::int64) return double{total};
    }
    return static_cast<std::int64_t>(total);
  }

  [[noreturn]] void refuse_overflow() const;
};

/// Throws if the rules do not fit the grid, or no solver can answer them. Reads no value.
Problem make_problem(const GridView& grid, const Rules& rules);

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
