#include "solvers/least_cost/least_cost.hpp"

#include "cells/cells.hpp"
#include "solvers/least_cost/dijkstra.hpp"
#include "solvers/least_cost/fewest_steps.hpp"
#include "solvers/least_cost/heuristic.hpp"
#include "solvers/least_cost/jump_search.hpp"
#include "solvers/least_cost/square_search.hpp"

namespace gridwalk::detail {
namespace {

std::optional<Result> result_of(const SearchSpace& space, const Search& search, const Query& query,
                                const Job& job, Progress& progress) {
  if (!search.score) return std::nullopt;
  if (!job.route) return Result{*search.score};
  const std::int64_t limit = job.tuning.route_cells;
  return Result{*search.score,
                space.has_free_steps()
                    ? route_of_fewest_steps(space.problem, search, query, limit, progress)
                    : search.trace(space.problem, search.end, limit)};
}

bool is_one_cell(const Region& region) {
  return region.rows.size() == 1 && region.cols.size() == 1;
}

bool wants_squares(const SearchSpace& space, const Query& query, const Job& job) {
  const GridView& grid = space.problem.grid;
  // From anywhere, Dijkstra looks only around the ends.
  const bool trivial = query.starts.covers(grid.rows, grid.cols) && !query.ends.rows.empty();
  return !trivial && suits_squares(space, query, job);
}

// Null if they give up.
std::unique_ptr<Search> try_squares(const SearchSpace& space, const Query& query, const Job& job,
                                    Progress& progress, bool a_star) {
  std::unique_ptr<SearchBySquares> squares = make_square_search(space, job, a_star);
  const auto run = [&] { return squares->run(query, progress); };
  bool finished = progress.unless_failed(run);
  if (squares->must_run_in_order) {
    Job in_order = job;
    in_order.tuning.district_search_cells = std::numeric_limits<std::int64_t>::max();
    squares = make_square_search(space, in_order, a_star);
    finished = progress.unless_failed(run);
  }
  if (!finished && query.each_end) query.each_end->forget_scores();
  if (job.tuning.on_squares) job.tuning.on_squares(finished);
  return finished ? std::move(squares) : nullptr;
}

}  // namespace

std::unique_ptr<Search> explore(const SearchSpace& whole, const Query& query, const Job& job,
                                Progress& progress) {
  const SearchSpace& space = whole.for_starts(query.starts);
  if (wants_squares(space, query, job)) {
    if (auto squares = try_squares(space, query, job, progress, false)) return squares;
    if (query.patience < space.positions) return nullptr;
  }
  std::unique_ptr<Search> search = make_dijkstra(space);
  return progress.unless_failed([&] { return search->run(query, progress); }) ? std::move(search)
                                                                              : nullptr;
}

std::optional<Result> least_cost(const Problem& problem, const Job& job, Progress& progress) {
  const SearchSpace space(problem, progress);
  if (!has_open_cell(problem, problem.ends)) return std::nullopt;
  const Query query{.starts = problem.starts, .ends = problem.ends, .routes = job.route};
  return result_of(space, *explore(space, query, job, progress), query, job, progress);
}

std::vector<std::optional<Result>> least_costs(const SearchSpace& whole, Cell start,
                                               std::span<const Cell> ends, const Job& job,
                                               Progress& progress) {
  const Region starts = Region::of({start});
  const SearchSpace& space = whole.for_starts(starts);
  std::vector<std::optional<Result>> results(ends.size());
  EachEnd each_end(space.problem, ends);
  if (each_end.are_all_reached()) return results;
  const std::unique_ptr<Search> search =
      explore(space, {.starts = starts, .ends = {}, .routes = job.route, .each_end = &each_end},
              job, progress);
  for (std::size_t k = 0; k < ends.size(); ++k) {
    search->score = each_end.score_of(search->end = ends[k]);
    results[k] =
        result_of(space, *search, {.starts = starts, .ends = Region::of({ends[k]})}, job, progress);
    progress.busy(results[k] ? std::ssize(results[k]->route) + 8 : 8);
  }
  return results;
}

IdleSearches::~IdleSearches() {
  while (take()) {
  }
}

std::unique_ptr<Search> IdleSearches::take() {
  for (std::atomic<Search*>& slot : slots_) {
    if (Search* const search = slot ? slot.exchange(nullptr) : nullptr)
      return std::unique_ptr<Search>(search);
  }
  return nullptr;
}

void IdleSearches::put(std::unique_ptr<Search> search) {
  for (std::atomic<Search*>& slot : slots_) {
    if (search) search.reset(slot.exchange(search.release()));
  }
}

std::optional<Result> RouteFinder::solve(const Region& starts, const Region& ends, const Job& job,
                                         Progress& progress, std::optional<Offset> facing) const {
  const SearchSpace& space = space_.for_starts(starts);
  if (can_jump(space) && is_one_cell(starts) && is_one_cell(ends))
    return jump_search(space, cell_at(starts.rows.begin, starts.cols.begin),
                       cell_at(ends.rows.begin, ends.cols.begin), job, progress);
  IdleSearches& idle = &space == &space_ ? idle_ : idle_on_land_;
  const Problem& problem = space.problem;
  if (!has_open_cell(problem, ends)) return std::nullopt;
  const Query query{.starts = starts, .ends = ends, .routes = job.route, .facing = facing};
  // A cell at a time is faster for a query that is short, or has nothing in its way.
  Query brief = query;
  if (wants_squares(space, query, job)) {
    const Offset way = problem.way_between(cell_at(starts.rows.begin, starts.cols.begin),
                                           cell_at(ends.rows.begin, ends.cols.begin));
    brief.patience = job.tuning.square_search_cells / 4 + std::abs(way.drow) + std::abs(way.dcol);
  }
  std::unique_ptr<Search> search = idle.take();
  if (!search) search = make_dijkstra(space, has_heuristic(space));
  std::unique_ptr<Search> squares;
  if (!progress.unless_failed([&] { return search->run(brief, progress); })) {
    squares = try_squares(space, query, job, progress, has_heuristic(space));
    if (!squares) search->run(query, progress);
  }
  std::optional<Result> best = result_of(space, squares ? *squares : *search, query, job, progress);
  idle.put(std::move(search));
  return best;
}

}  // namespace gridwalk::detail
