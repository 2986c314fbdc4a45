// solve, solve_batch, totals and marginals.

#include <gridwalk/solve.hpp>

#include "api/free_cells.hpp"
#include "api/with_tuning.hpp"
#include "base/message.hpp"
#include "base/threads.hpp"
#include "cells/cells.hpp"
#include "solvers/least_cost/least_cost.hpp"
#include "solvers/many/dispatch.hpp"
#include "solvers/many/gradients.hpp"
#include "solvers/soft/soft_sweep.hpp"
#include "solvers/sweep/sweep.hpp"

namespace gridwalk {
namespace detail {

std::optional<Result> solve(const GridView& grid, const Rules& rules, const Options& options,
                            const Tuning& tuning) {
  const Problem problem = within_slope_limits(make_problem(grid, rules));
  Call call(options, tuning, problem);
  return allocating(work_on("solving", grid), search_bytes(problem),
                    [&] { return run_solver(problem, call.job, call.progress); });
}

std::vector<std::optional<Result>> solve_batch(std::span<const GridView> grids, const Rules& rules,
                                               const Options& options, const Tuning& tuning) {
  double route_cells = 0;
  for (const GridView& grid : options.route ? grids : grids.first(0))
    route_cells += static_cast<double>(grid.rows) + static_cast<double>(grid.cols);
  return allocating([&] { return concat("the results of ", grids.size(), " grids"); },
                    result_bytes(grids.size(), route_cells),
                    [&] { return run_batch(grids, rules, options, tuning); });
}

std::vector<double> totals(const GridView& grid, const Rules& rules, const Options& options,
                           const Tuning& tuning) {
  const Problem problem = make_problem(grid, rules);
  if (problem.method == Method::collect)
    fail("under max, totals needs one-way moves, and these may loop");
  Call call(options, tuning, problem);
  call.job.route = false;
  const std::int64_t cells = grid.rows * grid.cols;
  std::vector<double> table;
  const auto fill = [&](Progress& progress) {
    table = filled_table(cells, worst_infinity(problem.goal()), progress);
  };
  allocating(work_on("the totals of", grid), static_cast<double>(cells) * sizeof(double), [&] {
    if (problem.method == Method::sweep) {
      fill(call.progress);
      run_sweep(problem, call.job, call.progress, {table.data(), {0, grid.rows}});
      return;
    }
    if (problem.method == Method::soft) {
      fill(call.progress);
      soft_score(problem, call.job, call.progress, table.data());
      return;
    }
    const StoredProblem stored(problem, call.progress);
    // Filling the table takes about as long as checking the cells, so each gets a thread.
    std::optional<SearchSpace> space;
    parallel_for(call.threads(), 2, call.progress, [&](Tasks& tasks, Progress& own) {
      while (const auto task = tasks.next())
        *task == 0 ? fill(own) : (void)space.emplace(stored.get(), own);
    });
    const Table whole{table.data(), {0, grid.rows}};
    explore(space.value(), {.starts = problem.starts, .ends = {}, .routes = false, .table = whole},
            call.job, call.progress);
  });
  return table;
}

std::vector<double> marginals(const GridView& grid, const Rules& rules, const Options& options,
                              const Tuning& tuning) {
  Call filling(options, tuning, make_problem(grid, rules));
  std::vector<double> table = filled_table(grid.rows * grid.cols, 0.0, filling.progress);
  const SoftItem item{grid, table.data(), static_cast<std::ptrdiff_t>(grid.cols)};
  score_items({&item, 1}, rules, options, tuning, false);
  return table;
}

}  // namespace detail

std::optional<Result> solve(const GridView& grid, const Rules& rules, const Options& options) {
  detail::refuse_free_cells(grid, rules);
  return detail::solve(grid, rules, options, {});
}

std::vector<double> totals(const GridView& grid, const Rules& rules, const Options& options) {
  detail::refuse_free_cells(grid, rules);
  return detail::totals(grid, rules, options, {});
}

std::vector<std::optional<Result>> solve_batch(std::span<const GridView> grids, const Rules& rules,
                                               const Options& options) {
  detail::refuse_free_cells(grids, rules);
  return detail::solve_batch(grids, rules, options, {});
}

std::vector<double> marginals(const GridView& grid, const Rules& rules, const Options& options) {
  detail::refuse_free_cells(grid, rules);
  return detail::marginals(grid, rules, options, {});
}

std::string to_string(const Score& score) {
  return std::visit([](auto number) { return detail::concat(number); }, score);
}

}  // namespace gridwalk
