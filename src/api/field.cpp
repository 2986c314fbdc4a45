#include <atomic>
#include <cmath>

#include "api/map.hpp"
#include "api/replay.hpp"
#include "base/message.hpp"
#include "solvers/least_cost/fewest_steps.hpp"

namespace gridwalk {
namespace detail {
namespace {

template <class Source>
std::vector<Source> sources_in(const RouteTree& tree, const Problem& problem, const Place& start,
                               Progress& progress) {
  auto table = filled_table(problem.grid.rows * problem.grid.cols, Source{-1}, progress);
  Source position = 0;
  const auto number = [&](Cell cell) {
    Source& entry = table[index_of(problem.grid, cell)];
    if (entry < 0 && tree.begins_routes(cell)) entry = position;
    ++position;
    progress.busy(4);
  };
  if (start.kind == Place::listed) {
    std::ranges::for_each(start.cells, number);
  } else {
    resolve(start, problem, "the start").for_each(number);
  }
  tree.fill_sources(problem, table.data(), progress);
  return table;
}

}  // namespace

Catchments find_catchments(const GridView& grid, const Rules& rules, std::optional<double> limit,
                           const Options& options, const Tuning& tuning) {
  if (limit && std::isnan(*limit)) fail("the limit is NaN");
  const Problem problem = map_problem(grid, rules);
  Call call(options, tuning, 2 * static_cast<double>(grid.rows * grid.cols));
  return allocating(work_on("the catchments of", grid), search_bytes(problem), [&] {
    const SearchSpace space(problem, call.progress);
    auto totals =
        filled_table(grid.rows * grid.cols, worst_infinity(problem.goal()), call.progress);
    const auto search = explore(space,
                                {.starts = problem.starts,
                                 .ends = {},
                                 .limit = limit,
                                 .table = {totals.data(), {0, grid.rows}}},
                                call.job, call.progress);
    auto sources = sources_in<std::int32_t>(*search, problem, rules.start, call.progress);
    return Catchments{std::move(totals), std::move(sources)};
  });
}

struct FieldState {
  FieldState(std::shared_ptr<const MapState> version, Place from, std::unique_ptr<Search> done,
             std::vector<double> totals)
      : map(std::move(version)),
        start(std::move(from)),
        search(std::move(done)),
        totals_(std::move(totals)) {}
  FieldState(const FieldState&) = delete;
  FieldState& operator=(const FieldState&) = delete;
  ~FieldState() { delete direct_.load(); }

  [[nodiscard]] Region starts() const { return resolve(start, map->problem(), "the start"); }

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

  /// Empty unless the search has kept them, and nobody has taken them yet.
  std::vector<double> take_totals() const {
    return totals_are_taken_.exchange(true) ? std::vector<double>() : std::move(totals_);
  }

  std::shared_ptr<const MapState> map;
  Place start;
  std::unique_ptr<Search> search;

 private:
  mutable std::atomic<RouteTree*> direct_ = nullptr;
  mutable std::vector<double> totals_;
  mutable std::atomic<bool> totals_are_taken_ = false;
};

Field MapState::field(const Place& start, std::optional<double> limit,
                      const Options& options) const {
  const GridView& grid = problem().grid;
  if (limit && std::isnan(*limit)) fail("the limit is NaN");
  Call call(options, tuning, problem());
  const Region starts = resolve(start, problem(), "the start");
  const Region no_ends;
  return allocating(work_on("a Field of", grid), search_bytes(problem()), [&] {
    // To add the totals up again would take as long as the search. So one that turns out to be
    // large begins afresh, and keeps them.
    const std::int64_t cells = grid.rows * grid.cols;
    Query query{starts, no_ends, limit};
    if (space().has_small_totals()) query.patience = cells / 32;
    std::vector<double> totals;
    std::unique_ptr<Search> search = explore(space(), query, call.job, call.progress);
    if (!search) {
      totals = filled_table(cells, worst_infinity(problem().goal()), call.progress);
      search = explore(space(), {starts, no_ends, limit, true, {totals.data(), {0, grid.rows}}},
                       call.job, call.progress);
    }
    return Field(std::make_shared<FieldState>(shared_from_this(), start, std::move(search),
                                              std::move(totals)));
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
  std::vector<double> table = state_->take_totals();
  if (!table.empty()) return table;
  table = filled_table(cells, detail::worst_infinity(problem.goal()), call.progress);
  state_->search->fill_totals(problem, table.data(), call.progress);
  return table;
}

std::vector<std::int64_t> Field::source(const Options& options) const {
  const Problem& problem = state_->map->problem();
  const std::int64_t cells = problem.grid.rows * problem.grid.cols;
  Call call(options, state_->map->tuning, static_cast<double>(cells));
  return detail::sources_in<std::int64_t>(state_->tree(call.progress), problem, state_->start,
                                          call.progress);
}

std::vector<std::int8_t> Field::step(const Options& options) const {
  const GridView& grid = state_->map->problem().grid;
  Call call(options, state_->map->tuning, static_cast<double>(grid.rows * grid.cols));
  const detail::RouteTree& tree = state_->tree(call.progress);
  auto table = filled_table(grid.rows * grid.cols, std::int8_t{-1}, call.progress);
  tree.for_each_row(grid, [&](std::int64_t row, std::span<const std::uint8_t> moves) {
    std::ranges::transform(moves, &table[row * grid.cols], [](int move) {
      return static_cast<std::int8_t>(
          move == detail::by_portal ? -2 : std::max(move - detail::by_first_step, -1));
    });
    call.progress.advance(grid.cols);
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
