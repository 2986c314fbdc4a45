// Many least-cost searches on one grid, each in time that follows the area that it explores.
#pragma once

#include <cstdint>
#include <gridwalk/grid.hpp>
#include <gridwalk/rules.hpp>
#include <gridwalk/solve.hpp>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace gridwalk {

namespace detail {
struct MapState;
struct FieldState;
}  // namespace detail

/// The best routes from some starts to every cell that was reached. It keeps its Map's cells alive.
class Field {
 public:
  /// Each cell's total, row by row; the worst infinity where it was not reached.
  [[nodiscard]] std::vector<double> totals(const Options& options = {}) const;

  /// Where each cell's route begins, or -1: a position in the list of starts, or else among the
  /// starts in row-major order.
  [[nodiscard]] std::vector<std::int64_t> source(const Options& options = {}) const;

  /// Nothing if the cell was not reached. Throws Error if it is off the grid.
  [[nodiscard]] std::optional<Result> route_to(Cell cell) const;

 private:
  friend struct detail::MapState;
  explicit Field(std::shared_ptr<const detail::FieldState> state) : state_(std::move(state)) {}

  std::shared_ptr<const detail::FieldState> state_;
};

/// A grid and its rules, checked and copied once. Copies share the cells, and any number of threads
/// may use one Map.
class Map {
 public:
  /// Unless it is a bottleneck, the goal must be min and no cell negative.
  /// The rules' start and end are not used.
  Map(const GridView& grid, const Rules& rules, const Options& options = {});

  /// Its own cells, valid while this Map or a copy of it lives.
  [[nodiscard]] const GridView& view() const;

  /// A best route, or nothing if there is none. Where sums are float64, it is best up to rounding.
  [[nodiscard]] std::optional<Result> solve(const Place& start, const Place& end,
                                            const Options& options = {}) const;

  /// The same from each start to its end, sharing the threads among them.
  [[nodiscard]] std::vector<std::optional<Result>> solve_many(std::span<const Cell> starts,
                                                              std::span<const Cell> ends,
                                                              const Options& options = {}) const;

  /// Explores the cells whose total is no worse than `limit`.
  [[nodiscard]] Field field(const Place& start, std::optional<double> limit = std::nullopt,
                            const Options& options = {}) const;

 private:
  std::shared_ptr<const detail::MapState> state_;
};

}  // namespace gridwalk
