// What a Map holds. Tests make one with a Tuning of their own.
#pragma once

#include <gridwalk/map.hpp>

#include "cells/copy.hpp"
#include "solvers/call.hpp"
#include "solvers/least_cost/least_cost.hpp"

namespace gridwalk::detail {

struct MapState : std::enable_shared_from_this<MapState> {
  MapState(const Problem& posed, Call& call);

  [[nodiscard]] std::optional<Result> solve(const Place& start, const Place& end,
                                            const Options& options) const;
  [[nodiscard]] std::vector<std::optional<Result>> solve_many(std::span<const Cell> starts,
                                                              std::span<const Cell> ends,
                                                              const Options& options) const;
  [[nodiscard]] Field field(const Place& start, std::optional<double> limit,
                            const Options& options) const;

  Tuning tuning;
  CopiedProblem copy;
  SearchSpace space;
  RouteFinder finder;
};

std::shared_ptr<const MapState> make_map(const GridView& grid, Rules rules, const Options& options,
                                         const Tuning& tuning);

}  // namespace gridwalk::detail
