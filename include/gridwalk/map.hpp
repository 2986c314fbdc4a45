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
class MapVersions;
struct FieldState;
}  // namespace detail

/// The best routes from some starts to every cell that was reached. It keeps its Map's cells as
/// they were.
class Field {
 public:
  /// Each cell's total, row by row; the worst infinity where it was not reached.
  [[nodiscard]] std::vector<double> totals(const Options& options = {}) const;

  /// Where each cell's route begins, or -1: a position in the list of starts, or else among the
  /// starts in row-major order.
  [[nodiscard]] std::vector<std::int64_t> source(const Options& options = {}) const;

  /// The position in `steps()` of the step that enters each cell: -1 on a start and beyond reach,
  /// and -2 for a portal.
  [[nodiscard]] std::vector<std::int8_t> step(const Options& options = {}) const;

  /// The rules' steps, and then the tiles' other exits.
  [[nodiscard]] std::vector<Step> steps() const;

  /// Nothing if the cell was not reached. Throws Error if it is off the grid.
  [[nodiscard]] std::optional<Result> route_to(Cell cell) const;

 private:
  friend struct detail::MapState;
  explicit Field(std::shared_ptr<const detail::FieldState> state) : state_(std::move(state)) {}

  std::shared_ptr<const detail::FieldState> state_;
};

/// A grid and its rules, checked and copied once. Copies share the cells and their edits. Any
/// number of threads may use one Map, and a query sees it as it was before an edit or as it is
/// after.
class Map {
 public:
  /// Unless it is a bottleneck, the goal must be min and no cell negative.
  /// The rules' start and end are not used.
  Map(const GridView& grid, const Rules& rules, const Options& options = {});

  /// Its own cells, valid until the next `set` or `prepare`, while this Map or a copy of it lives.
  [[nodiscard]] const GridView& view() const;

  /// A best route, or nothing if there is none. Where sums are float64, it is best up to rounding.
  /// `facing` replaces that of the rules, and needs a turn penalty.
  [[nodiscard]] std::optional<Result> solve(const Place& start, const Place& end,
                                            const Options& options = {},
                                            std::optional<Step> facing = std::nullopt) const;

  /// The same from each start to its end, sharing the threads among them.
  [[nodiscard]] std::vector<std::optional<Result>> solve_many(std::span<const Cell> starts,
                                                              std::span<const Cell> ends,
                                                              const Options& options = {}) const;

  /// The least total from each start to each end, with a row for each start; the worst infinity
  /// where there is no route. The threads share the starts.
  [[nodiscard]] std::vector<double> cost_matrix(std::span<const Cell> starts,
                                                std::span<const Cell> ends,
                                                const Options& options = {}) const;

  /// Explores the cells whose total is no worse than `limit`.
  [[nodiscard]] Field field(const Place& start, std::optional<double> limit = std::nullopt,
                            const Options& options = {}) const;

  /// Gives each of the cells its value, or all of them one. The worst infinity is a wall. A value
  /// that the rules or the cells' type cannot take throws Error, and then nothing changes.
  void set(std::span<const Cell> cells, std::span<const double> values);

  /// Spends time and memory on quicker queries, where every open cell of an octile map costs the
  /// same.
  void prepare(const Options& options = {});

 private:
  std::shared_ptr<detail::MapVersions> versions_;
};

}  // namespace gridwalk
