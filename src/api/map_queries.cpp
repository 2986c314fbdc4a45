// A Map's routes between given cells.
#include <algorithm>
#include <cmath>
#include <map>

#include "api/map.hpp"
#include "api/replay.hpp"
#include "base/message.hpp"
#include "base/threads.hpp"
#include "model/limits.hpp"
#include "solvers/least_cost/jump_search.hpp"

namespace gridwalk::detail {
namespace {

// In the queries' routes, if nothing is in their way.
double least_cells(std::span<const Cell> starts, std::span<const Cell> ends) {
  double cells = 0;
  for (std::size_t k = 0; k < starts.size(); ++k)
    cells += std::max(std::abs(1.0 * starts[k].row - ends[k].row),
                      std::abs(1.0 * starts[k].col - ends[k].col));
  return cells;
}

// A guess at the cells that a search from one cell explores before it comes to the other.
std::int64_t area_between(const Problem& problem, Cell start, Cell end) {
  const Offset way = problem.way_between(start, end);
  const std::int64_t length = 8 + std::int64_t{std::abs(way.drow)} + std::abs(way.dcol);
  return std::min(length * std::min(length, max_side), problem.grid.rows * problem.grid.cols);
}

// The queries that one search answers.
struct QueryGroup {
  std::vector<std::size_t> queries;
  std::int64_t area = 0;
};

// Queries from one start share a search, if apart they would explore several times as much. A
// search by jump points explores too little for that.
std::vector<QueryGroup> group_queries(const SearchSpace& space, std::span<const Cell> starts,
                                      std::span<const Cell> ends) {
  std::map<Cell, QueryGroup> by_start;
  for (std::size_t k = 0; k < starts.size(); ++k) by_start[starts[k]].queries.push_back(k);
  std::vector<QueryGroup> groups;
  for (auto& [start, group] : by_start) {
    double apart = 0;
    for (const std::size_t k : group.queries) {
      const std::int64_t area = area_between(space.problem, start, ends[k]);
      group.area = std::max(group.area, area);
      apart += static_cast<double>(area);
    }
    if (apart > 3 * static_cast<double>(group.area) && !can_jump(space.on_land())) {
      groups.push_back(std::move(group));
      continue;
    }
    for (const std::size_t k : group.queries)
      groups.push_back({{k}, area_between(space.problem, start, ends[k])});
  }
  return groups;
}

}  // namespace

std::optional<Result> MapState::solve(const Place& start, const Place& end, const Options& options,
                                      std::optional<Step> facing) const {
  Call call(options, tuning, problem());
  const Region starts = resolve(start, problem(), "the start");
  const Region ends = resolve(end, problem(), "the end");
  return allocating(work_on("a search of", problem().grid), 0, [&] {
    if (!facing) return finder_->solve(starts, ends, call.job, call.progress);
    if (!problem().moves.has(Feature::turns)) fail("facing needs a Map that has a turn penalty");
    Problem faced = problem();
    faced.moves.face(*facing);
    if (faced.sum != Sum::int64 || !faced.moves.fractional)
      return finder_->solve(starts, ends, call.job, call.progress, faced.moves.facing);
    faced.sum = Sum::float64;  // The first turn costs a fraction, unlike all others.
    faced.starts = starts;
    faced.ends = ends;
    return least_cost(faced, call.job, call.progress);
  });
}

std::vector<std::optional<Result>> MapState::solve_many(std::span<const Cell> starts,
                                                        std::span<const Cell> ends,
                                                        const Options& options) const {
  if (starts.size() != ends.size()) {
    fail("there are ", counted(std::ssize(starts), "start"), " and ",
         counted(std::ssize(ends), "end"), "; give one of each for a query");
  }
  const GridView& grid = problem().grid;
  for (std::size_t k = 0; k < starts.size(); ++k) {
    if (is_on_grid(grid, starts[k].row, starts[k].col) &&
        is_on_grid(grid, ends[k].row, ends[k].col))
      continue;
    check_cell(grid, starts[k], concat("query ", k, ": the start"));
    check_cell(grid, ends[k], concat("query ", k, ": the end"));
  }
  const auto purpose = [&] { return concat("the results of ", starts.size(), " queries"); };
  return allocating(
      purpose, result_bytes(starts.size(), options.route ? least_cells(starts, ends) : 0), [&] {
        const std::vector<QueryGroup> groups = group_queries(space(), starts, ends);
        double work = 0;
        for (const QueryGroup& group : groups) work += 16 * static_cast<double>(group.area);
        Call call(options, tuning, work);
        std::vector<std::optional<Result>> results(starts.size());
        const auto answer = [&](const std::vector<std::size_t>& queries, Progress& own) {
          const Cell start = starts[queries[0]];
          if (queries.size() == 1) {
            results[queries[0]] =
                finder_->solve(Region::of({start}), Region::of({ends[queries[0]]}), call.job, own);
            return;
          }
          std::vector<Cell> targets;
          targets.reserve(queries.size());
          for (const std::size_t k : queries) targets.push_back(ends[k]);
          auto found = least_costs(space(), start, targets, call.job, own);
          for (std::size_t k = 0; k < queries.size(); ++k)
            results[queries[k]] = std::move(found[k]);
          if (tuning.on_shared_search) tuning.on_shared_search(std::ssize(queries));
        };
        parallel_for(
            call.threads(), std::ssize(groups), call.progress, [&](Tasks& tasks, Progress& own) {
              while (const auto k = tasks.next())
                own.count_as(16 * groups[*k].area, [&] { answer(groups[*k].queries, own); });
            });
        return results;
      });
}

std::vector<double> MapState::cost_matrix(std::span<const Cell> starts, std::span<const Cell> ends,
                                          const Options& options) const {
  const GridView& grid = problem().grid;
  for (const Cell start : starts) check_cell(grid, start, "the start");
  for (const Cell end : ends) check_cell(grid, end, "the end");
  const std::int64_t area = 16 * grid.rows * grid.cols;
  Call call(options, tuning, static_cast<double>(area) * static_cast<double>(starts.size()));
  call.job.route = false;
  std::vector<double> matrix =
      filled_table(starts.size() * ends.size(), worst_infinity(problem().goal()), call.progress);
  allocating(work_on("a search of", grid), 0, [&] {
    parallel_for(
        call.threads(), std::ssize(starts), call.progress, [&](Tasks& tasks, Progress& own) {
          while (const auto row = tasks.next()) {
            own.count_as(area, [&] {
              for (std::size_t at = *row * ends.size();
                   const auto& best : least_costs(space(), starts[*row], ends, call.job, own)) {
                if (best) matrix[at] = as_double(best->score);
                ++at;
              }
            });
          }
        });
  });
  return matrix;
}

bool is_worth_preparing(const GridView& grid, std::span<const Cell> starts,
                        std::span<const Cell> ends) {
  return least_cells(starts, ends) > 3 * static_cast<double>(grid.rows * grid.cols);
}

}  // namespace gridwalk::detail
