#include "solvers/least_cost/least_cost.hpp"

#include "cells/cells.hpp"
#include "solvers/least_cost/dijkstra.hpp"
#include "solvers/least_cost/estimate.hpp"
#include "solvers/least_cost/tile_search.hpp"
#include "solvers/least_cost/tree.hpp"

namespace gridwalk::detail {
namespace {

std::optional<Result> result_of(const Problem& problem, const Search& search, const Job& job) {
  if (!search.score) return std::nullopt;
  return Result{*search.score,
                job.route ? trace(problem, search, search.end, job.tuning.route_cells) : Route{}};
}

}  // namespace

std::unique_ptr<Search> explore(const SearchSpace& space, const Query& query, const Job& job,
                                Progress& progress) {
  const GridView& grid = space.problem.grid;
  // From anywhere, Dijkstra looks only around the ends.
  const bool trivial = query.starts.covers(grid.rows, grid.cols) && !query.ends.rows.empty();
  if (!trivial && suits_tiles(space, job)) {
    std::unique_ptr<Search> tiles = make_tile_search(space, job);
    const bool finished = tiles->run(query, progress);
    if (job.tuning.on_tiles) job.tuning.on_tiles(finished);
    if (finished) return tiles;
  }
  std::unique_ptr<Search> search = make_dijkstra(space);
  search->run(query, progress);
  return search;
}

std::optional<Result> least_cost(const Problem& problem, const Job& job, Progress& progress) {
  const SearchSpace space(problem, progress);
  if (!has_open_cell(problem, problem.ends)) return std::nullopt;
  const Query query{.starts = problem.starts, .ends = problem.ends, .routes = job.route};
  return result_of(problem, *explore(space, query, job, progress), job);
}

std::unique_ptr<Search> RouteFinder::borrow() const {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return make_dijkstra(space_, has_estimate(space_));
  std::unique_ptr<Search> search = std::move(idle_.back());
  idle_.pop_back();
  return search;
}

std::optional<Result> RouteFinder::solve(const Region& starts, const Region& ends, const Job& job,
                                         Progress& progress) const {
  const Problem& problem = space_.problem;
  if (!has_open_cell(problem, ends)) return std::nullopt;
  Query query{.starts = starts, .ends = ends, .routes = job.route};
  // Unless most cells are about as cheap as the cheapest, A* covers nearly as much ground as the
  // tiles do, and more slowly. It then keeps only the short queries.
  const bool aims_well = has_estimate(space_) && space_.least_value > 0.8 * space_.mean_value;
  if (!aims_well && suits_tiles(space_, job)) query.patience = job.tuning.tile_search_cells / 4;
  std::unique_ptr<Search> search = borrow();
  std::optional<Result> best;
  if (search->run(query, progress)) {
    best = result_of(problem, *search, job);
  } else {
    const Query whole{.starts = starts, .ends = ends, .routes = job.route};
    best = result_of(problem, *explore(space_, whole, job, progress), job);
  }
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(search));
  return best;
}

}  // namespace gridwalk::detail
