#include <atomic>
#include <cmath>

#include "api/map.hpp"
#include "api/replay.hpp"
#include "base/message.hpp"
#include "solvers/least_cost/fewest_steps.hpp"

namespace gridwalk {
namespace detail {

struct FieldState {
  FieldState(std::shared_ptr<const MapState> version, Place from, std::unique_ptr<Search> done)
      : map(std::move(version)), start(std::move(from)), search(std::move(done)) {}
  FieldState(const FieldState&) = delete;
  FieldState& operator=(const FieldState&) = delete;
  ~FieldState() { delete direct_.load(); }

  [[nodiscard]] Region starts() const {
    return resolve(start, map->problem().grid, map->problem().goal(), "the start");
  }

  /// The routes to show. Two threads may both work them out: a lock could hang a forked process.
  const RouteTree& tree(Progress& progress) const {
    if (!map->space().has_free_steps()) return *search;
    if (!direct_) {
      std::unique_ptr<RouteTree> own =
          tree_of_fewest_steps(map->problem(), *search, starts(), progress);
      if (RouteTree* none = nullptr; direct_.compare_exchange_strong(none, own.get()))
        std::ignore = own.release();
    }
    return *direct_;
  }

  std::shared_ptr<const MapState> map;
  Place start;
  std::unique_ptr<Search> search;

 private:
  mutable std::atomic<RouteTree*> direct_ = nullptr;
};

Field MapState::field(const Place& start, std::optional<double> limit,
                      const Options& options) const {
  const GridView& grid = problem().grid;
  if (limit && std::isnan(*limit)) fail("the limit is NaN");
  Call call(options, tuning, problem());
  const Region starts = resolve(start, grid, problem().goal(), "the start");
  const Region no_ends;
  const Query query{starts, no_ends, limit};
  return allocating(work_on("a Field of", grid), search_bytes(problem()), [&] {
    return Field(std::make_shared<FieldState>(shared_from_this(), start,
                                              explore(space(), query, call.job, call.progress)));
  });
}

}  // namespace detail

using detail::Call;
using detail::filled_table;
using detail::Problem;

std::vector<double> Field::totals(const Options& options) const {
  const Problem& problem = state_->map->problem();
  const std::int64_t cells = problem.grid.rows * problem.grid.cols;
  Call call(options, state_->map->tuning, static_cast<double>(cells));
  auto table = filled_table(cells, detail::worst_infinity(problem.goal()), call.progress);
  state_->search->fill_totals(problem, table.data(), call.progress);
  return table;
}

std::vector<std::int64_t> Field::source(const Options& options) const {
  const Problem& problem = state_->map->problem();
  const std::int64_t cells = problem.grid.rows * problem.grid.cols;
  Call call(options, state_->map->tuning, static_cast<double>(cells));
  const detail::RouteTree& tree = state_->tree(call.progress);
  auto table = filled_table(cells, std::int64_t{-1}, call.progress);
  std::int64_t position = 0;
  const auto number = [&](Cell cell) {
    std::int64_t& entry = table[detail::index_of(problem.grid, cell)];
    if (entry < 0 && tree.begins_routes(cell)) entry = position;
    ++position;
    call.progress.busy(4);
  };
  if (state_->start.kind == Place::listed) {
    std::ranges::for_each(state_->start.cells, number);
  } else {
    state_->starts().for_each(number);
  }
  tree.fill_sources(problem, table.data(), call.progress);
  return table;
}

std::vector<std::int8_t> Field::step(const Options& options) const {
  const GridView& grid = state_->map->problem().grid;
  Call call(options, state_->map->tuning, static_cast<double>(grid.rows * grid.cols));
  const detail::RouteTree& tree = state_->tree(call.progress);
  auto table = filled_table(grid.rows * grid.cols, std::int8_t{-1}, call.progress);
  detail::all_cells(grid).for_each([&](Cell cell) {
    if (const int move = tree.last_move(cell); move >= detail::by_portal)
      table[detail::index_of(grid, cell)] =
          static_cast<std::int8_t>(move == detail::by_portal ? -2 : move - detail::by_first_step);
    call.progress.advance(1);
  });
  return table;
}

std::vector<Step> Field::steps() const {
  std::vector<Step> steps;
  for (const detail::Move& move : state_->map->problem().moves) steps.push_back(move.last_part);
  return steps;
}

std::optional<Result> Field::route_to(Cell cell) const {
  const Problem& problem = state_->map->problem();
  detail::check_cell(problem.grid, cell, "the cell");
  if (state_->search->last_move(cell) == detail::not_reached) return std::nullopt;
  const Options options;
  Call call(options, state_->map->tuning, problem);
  Route route = state_->tree(call.progress).trace(problem, cell, state_->map->tuning.route_cells);
  const Score score = total_along(problem, route);
  return Result{score, std::move(route)};
}

}  // namespace gridwalk
