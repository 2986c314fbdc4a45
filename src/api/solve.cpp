// Hands a problem to its solver.
#include <atomic>
#include <gridwalk/solve.hpp>

#include "api/run.hpp"
#include "api/with_tuning.hpp"
#include "base/message.hpp"
#include "base/threads.hpp"
#include "cells/cells.hpp"
#include "solvers/collect/collect.hpp"
#include "solvers/least_cost/least_cost.hpp"
#include "solvers/sweep/sweep.hpp"

namespace gridwalk {
namespace detail {

Call::Call(const Options& options, const Tuning& tuning, double cells, std::int64_t effort)
    : work(cells),
      job{options.route, options.threads, target_of(tuning), tuning},
      shared(options.progress, work, divide_up(tuning.cells_per_report, effort)),
      progress(shared) {
  if (options.threads < 0) fail("the number of threads is negative (", options.threads, ")");
  job.tuning.cells_per_thread = divide_up(tuning.cells_per_thread, effort);
  // A call can be cancelled only between blocks.
  if (effort > 1024 && tuning.block_cols == 0) job.tuning.block_cols = 32;
}

Call::Call(const Options& options, const Tuning& tuning, const Problem& problem)
    : Call(options, tuning, static_cast<double>(problem.kept.count()), effort_of(problem.grid)) {}

double search_bytes(const Problem& problem) {
  const double per_cell = problem.method == Method::sweep     ? 0
                          : problem.method == Method::collect ? 6
                                                              : 2;
  return per_cell * static_cast<double>(problem.kept.count());
}

int Call::threads() const {
  const double worthwhile = std::min(work / static_cast<double>(job.tuning.cells_per_thread), 1e6);
  return thread_count(job.threads, static_cast<std::int64_t>(worthwhile));
}

void share_out(Call& call, std::span<const std::int64_t> cells,
               const std::function<void(std::int64_t, const Job&, Progress&)>& task) {
  const int threads = call.threads();
  std::vector<std::int64_t> small;
  for (std::int64_t index = 0; index < std::ssize(cells); ++index) {
    if (static_cast<double>(cells[index]) * threads > call.work) {
      task(index, call.job, call.progress);
    } else {
      small.push_back(index);
    }
  }
  Job alone = call.job;
  alone.threads = 1;
  std::atomic<std::size_t> next = 0;
  run_with_progress(thread_count(threads, std::ssize(small)), call.progress, [&](Progress& own) {
    for (std::size_t turn = next++; turn < small.size(); turn = next++)
      task(small[turn], alone, own);
  });
}

std::optional<Result> run_solver(const Problem& problem, const Job& job, Progress& progress) {
  if (problem.method == Method::sweep) return sweep(problem, job, progress);
  const StoredProblem stored(problem, progress);
  return (problem.method == Method::collect ? collect : least_cost)(stored.get(), job, progress);
}

std::optional<Result> solve(const GridView& grid, const Rules& rules, const Options& options,
                            const Tuning& tuning) {
  const Problem problem = make_problem(grid, rules);
  Call call(options, tuning, problem);
  return allocating(work_on("solving", grid), search_bytes(problem),
                    [&] { return run_solver(problem, call.job, call.progress); });
}

std::vector<double> totals(const GridView& grid, const Rules& rules, const Options& options,
                           const Tuning& tuning) {
  const Problem problem = make_problem(grid, rules);
  if (problem.method == Method::collect)
    fail("under max, totals needs one-way moves, and these may loop");
  Call call(options, tuning, problem);
  call.job.route = false;
  std::vector<double> table =
      filled_table(grid.rows * grid.cols, worst_infinity(problem.goal), call.progress);
  allocating(
      work_on("the totals of", grid), static_cast<double>(table.size()) * sizeof(double), [&] {
        if (problem.method == Method::sweep) {
          run_sweep(problem, call.job, call.progress, {table.data(), {0, grid.rows}});
          return;
        }
        const StoredProblem stored(problem, call.progress);
        const Region no_ends;
        const Query query{
            .starts = problem.starts, .ends = no_ends, .routes = false, .totals = table.data()};
        explore(SearchSpace(stored.get(), call.progress), query, call.job, call.progress);
      });
  return table;
}

}  // namespace detail

std::optional<Result> solve(const GridView& grid, const Rules& rules, const Options& options) {
  return detail::solve(grid, rules, options, {});
}

std::vector<double> totals(const GridView& grid, const Rules& rules, const Options& options) {
  return detail::totals(grid, rules, options, {});
}

std::string to_string(const Score& score) {
  return std::visit([](auto number) { return detail::concat(number); }, score);
}

}  // namespace gridwalk
