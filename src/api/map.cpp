#include "api/map.hpp"

#include <atomic>
#include <cmath>

#include "api/replay.hpp"
#include "base/message.hpp"
#include "base/threads.hpp"
#include "cells/stored.hpp"
#include "model/limits.hpp"
#include "solvers/least_cost/tree.hpp"

namespace gridwalk {
namespace detail {

struct FieldState {
  std::shared_ptr<const MapState> map;
  Place start;
  std::unique_ptr<Search> search;
};

MapState::MapState(const Problem& posed, Call& call)
    : tuning(call.job.tuning),
      copy(posed, call.progress),
      space(copy.get(), call.progress, true),
      finder(space) {}

std::optional<Result> MapState::solve(const Place& start, const Place& end,
                                      const Options& options) const {
  const Problem& problem = space.problem;
  Call call(options, tuning, problem);
  const Region starts = resolve(start, problem.grid, Goal::min, "the start");
  const Region ends = resolve(end, problem.grid, Goal::min, "the end");
  return allocating(work_on("a search of", problem.grid), 0,
                    [&] { return finder.solve(starts, ends, call.job, call.progress); });
}

Field MapState::field(const Place& start, std::optional<double> limit,
                      const Options& options) const {
  const Problem& problem = space.problem;
  if (limit && std::isnan(*limit)) fail("the limit is NaN");
  Call call(options, tuning, problem);
  const Region starts = resolve(start, problem.grid, Goal::min, "the start");
  const Region no_ends;
  const Query query{starts, no_ends, limit};
  return allocating(work_on("a Field of", problem.grid), search_bytes(problem), [&] {
    return Field(std::make_shared<FieldState>(
        FieldState{shared_from_this(), start, explore(space, query, call.job, call.progress)}));
  });
}

std::shared_ptr<const MapState> make_map(const GridView& grid, Rules rules, const Options& options,
                                         const Tuning& tuning) {
  if (rules.goal != Goal::min && !rules.bottleneck)
    fail("a Map finds least costs, so it needs the goal min, or a bottleneck");
  rules.start = rules.end = Place::top_left;
  const Problem problem = make_problem(grid, rules, true);
  Call call(options, tuning, problem);
  const auto bytes = static_cast<double>(grid.rows * grid.cols * (size_of(grid.type) + 2));
  return allocating(work_on("a Map of", grid), bytes,
                    [&] { return std::make_shared<MapState>(problem, call); });
}

}  // namespace detail

using detail::Call;
using detail::Problem;

std::vector<double> Field::totals(const Options& options) const {
  const Problem& problem = state_->map->space.problem;
  Call call(options, state_->map->tuning,
            static_cast<double>(problem.grid.rows * problem.grid.cols));
  auto table = detail::filled_table(problem.grid.rows * problem.grid.cols,
                                    detail::worst_infinity(problem.goal()), call.progress);
  fill_totals(problem, *state_->search, table.data(), call.progress);
  return table;
}

std::vector<std::int64_t> Field::source(const Options& options) const {
  const Problem& problem = state_->map->space.problem;
  Call call(options, state_->map->tuning,
            static_cast<double>(problem.grid.rows * problem.grid.cols));
  auto table =
      detail::filled_table(problem.grid.rows * problem.grid.cols, std::int64_t{-1}, call.progress);
  std::int64_t position = 0;
  const auto number = [&](Cell cell) {
    std::int64_t& entry = table[detail::index_of(problem.grid, cell)];
    if (entry < 0 && state_->search->last_move(cell) == detail::by_starting) entry = position;
    ++position;
    call.progress.busy(4);
  };
  if (state_->start.kind == Place::listed) {
    std::ranges::for_each(state_->start.cells, number);
  } else {
    detail::resolve(state_->start, problem.grid, Goal::min, "the start").for_each(number);
  }
  fill_sources(problem, *state_->search, table.data(), call.progress);
  return table;
}

std::optional<Result> Field::route_to(Cell cell) const {
  const Problem& problem = state_->map->space.problem;
  detail::check_cell(problem.grid, cell, "the cell");
  if (state_->search->last_move(cell) == detail::not_reached) return std::nullopt;
  Route route = trace(problem, *state_->search, cell, state_->map->tuning.route_cells);
  const Score score = total_along(problem, route);
  return Result{score, std::move(route)};
}

Map::Map(const GridView& grid, const Rules& rules, const Options& options)
    : state_(detail::make_map(grid, rules, options, {})) {}

const GridView& Map::view() const { return state_->space.problem.grid; }

std::optional<Result> Map::solve(const Place& start, const Place& end,
                                 const Options& options) const {
  return state_->solve(start, end, options);
}

std::vector<std::optional<Result>> Map::solve_many(std::span<const Cell> starts,
                                                   std::span<const Cell> ends,
                                                   const Options& options) const {
  using namespace detail;
  if (starts.size() != ends.size()) {
    fail("there are ", counted(std::ssize(starts), "start"), " and ",
         counted(std::ssize(ends), "end"), "; give one of each for a query");
  }
  double cells = 0;  // of the routes, if nothing is in their way
  for (std::size_t k = 0; options.route && k < starts.size(); ++k) {
    cells += std::max(std::abs(1.0 * starts[k].row - ends[k].row),
                      std::abs(1.0 * starts[k].col - ends[k].col));
  }
  return allocating([&] { return concat("the results of ", starts.size(), " queries"); },
                    result_bytes(starts.size(), cells),
                    [&] { return state_->solve_many(starts, ends, options); });
}

std::vector<std::optional<Result>> detail::MapState::solve_many(std::span<const Cell> starts,
                                                                std::span<const Cell> ends,
                                                                const Options& options) const {
  const GridView& grid = space.problem.grid;
  std::vector<std::int64_t> areas(starts.size());  // a guess at each query's work
  double work = 0;
  for (std::size_t k = 0; k < starts.size(); ++k) {
    if (!is_on_grid(grid, starts[k].row, starts[k].col) ||
        !is_on_grid(grid, ends[k].row, ends[k].col)) {
      check_cell(grid, starts[k], concat("query ", k, ": the start"));
      check_cell(grid, ends[k], concat("query ", k, ": the end"));
    }
    const std::int64_t length = 8 + std::abs(starts[k].row - ends[k].row) +
                                std::int64_t{std::abs(starts[k].col - ends[k].col)};
    areas[k] = 16 * std::min(length * std::min(length, max_side), grid.rows * grid.cols);
    work += static_cast<double>(areas[k]);
  }
  Call call(options, tuning, work);
  std::vector<std::optional<Result>> results(starts.size());
  std::atomic<std::size_t> next = 0;
  run_with_progress(
      thread_count(call.threads(), std::ssize(starts)), call.progress, [&](Progress& progress) {
        for (std::size_t k = next++; k < starts.size(); k = next++) {
          progress.count_as(areas[k], [&] {
            results[k] =
                finder.solve(Region::of({starts[k]}), Region::of({ends[k]}), call.job, progress);
          });
        }
      });
  return results;
}

Field Map::field(const Place& start, std::optional<double> limit, const Options& options) const {
  return state_->field(start, limit, options);
}

}  // namespace gridwalk
