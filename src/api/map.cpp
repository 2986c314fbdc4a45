#include "api/free_cells.hpp"
#include "api/map_versions.hpp"

namespace gridwalk {

Map::Map(const GridView& grid, const Rules& rules, const Options& options) {
  detail::refuse_free_cells(grid, rules);
  versions_ = std::make_shared<detail::MapVersions>(detail::make_map(grid, rules, options, {}));
}

const GridView& Map::view() const { return versions_->newest()->problem().grid; }

std::optional<Result> Map::solve(const Place& start, const Place& end, const Options& options,
                                 std::optional<Step> facing) const {
  return versions_->newest()->solve(start, end, options, facing);
}

std::vector<std::optional<Result>> Map::solve_many(std::span<const Cell> starts,
                                                   std::span<const Cell> ends,
                                                   const Options& options) const {
  return versions_->newest()->solve_many(starts, ends, options);
}

std::vector<double> Map::cost_matrix(std::span<const Cell> starts, std::span<const Cell> ends,
                                     const Options& options) const {
  return versions_->newest()->cost_matrix(starts, ends, options);
}

Field Map::field(const Place& start, std::optional<double> limit, const Options& options) const {
  return versions_->newest()->field(start, limit, options);
}

void Map::set(std::span<const Cell> cells, std::span<const double> values) {
  versions_->apply({{cells.begin(), cells.end()}, {values.begin(), values.end()}});
}

void Map::prepare(const Options& options) {
  auto landmarks = versions_->newest()->new_landmarks(options);
  if (landmarks) versions_->apply({{}, {}, std::move(landmarks)});
}

}  // namespace gridwalk
