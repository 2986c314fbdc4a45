// One version of a Map. Tests make one with a Tuning of their own.
#pragma once

#include <gridwalk/map.hpp>

#include "cells/copy.hpp"
#include "solvers/call.hpp"
#include "solvers/least_cost/least_cost.hpp"

namespace gridwalk::detail {

/// New values for some cells, or else new landmarks.
struct Edit {
  std::vector<Cell> cells;
  std::vector<double> values;  ///< One for each cell, or one for all.
  std::shared_ptr<const Landmarks> landmarks = nullptr;

  [[nodiscard]] double value(std::size_t k) const { return values[values.size() == 1 ? 0 : k]; }
};

struct MapState : std::enable_shared_from_this<MapState> {
  MapState(const Problem& posed, Call& call, const Edit& edit = {});

  [[nodiscard]] const Problem& problem() const { return copy_.get(); }
  [[nodiscard]] const SearchSpace& space() const { return *space_; }

  [[nodiscard]] std::optional<Result> solve(const Place& start, const Place& end,
                                            const Options& options,
                                            std::optional<Step> facing = std::nullopt) const;
  [[nodiscard]] std::vector<std::optional<Result>> solve_many(std::span<const Cell> starts,
                                                              std::span<const Cell> ends,
                                                              const Options& options) const;
  [[nodiscard]] std::vector<double> cost_matrix(std::span<const Cell> starts,
                                                std::span<const Cell> ends,
                                                const Options& options) const;
  [[nodiscard]] Field field(const Place& start, std::optional<double> limit,
                            const Options& options) const;

  /// Null where they would not help, or are there already.
  [[nodiscard]] std::shared_ptr<const Landmarks> new_landmarks(const Options& options) const;

  /// Throws on the first cell or value that cannot be.
  void check(const Edit& edit) const;
  /// Nothing else may be using this version.
  void apply(const Edit& edit);
  /// The same on a copy, which takes time in proportion to the map.
  [[nodiscard]] std::shared_ptr<MapState> copy_with(const Edit& edit) const;

  Tuning tuning;

 private:
  void use(std::shared_ptr<const Landmarks> landmarks);

  CopiedProblem copy_;
  std::unique_ptr<SearchSpace> space_;
  std::unique_ptr<RouteFinder> finder_;
};

std::shared_ptr<MapState> make_map(const GridView& grid, Rules rules, const Options& options,
                                   const Tuning& tuning);

/// What a Field gives as `totals` and `source`, in half its memory: the cells are not copied.
struct Catchments {
  std::vector<double> totals;
  std::vector<std::int32_t> sources;
};
Catchments find_catchments(const GridView& grid, const Rules& rules, std::optional<double> limit,
                           const Options& options, const Tuning& tuning);

/// The problem for a Map, or for catchments. Throws if the rules do not find least costs.
Problem map_problem(const GridView& grid, const Rules& rules);

/// Whether Map::prepare is likely to take less time than it saves these queries.
bool is_worth_preparing(const GridView& grid, std::span<const Cell> starts,
                        std::span<const Cell> ends);

}  // namespace gridwalk::detail
