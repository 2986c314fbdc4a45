// Hands each problem to its solver, and shares the threads among a batch.
#include <atomic>
#include <gridwalk/solve.hpp>
#include <mutex>

#include "collect/collect.hpp"
#include "dijkstra/dijkstra.hpp"
#include "message.hpp"
#include "problem.hpp"
#include "sweep/sweep.hpp"
#include "tuned.hpp"
#include "workers.hpp"

namespace gridwalk {
namespace detail {
namespace {

Job make_job(const Options& options, const Tuning& tuning) {
  if (options.threads < 0) fail("the number of threads is negative (", options.threads, ")");
  return {options.route, options.threads, tuning.target ? *tuning.target : default_target(),
          tuning};
}

std::optional<Result> run(const Problem& problem, const Job& job, Meter& meter) {
  if (problem.method == Method::sweep) return sweep(problem, job, meter);
  if (problem.method == Method::collect) return collect(problem, job, meter);
  return dijkstra(problem, job, meter);
}

// Keeps the error of the lowest item, so that it does not depend on the threads' timing.
class FirstFault {
 public:
  explicit FirstFault(std::size_t items) : items_(items), item_(items) {}

  template <class Task>
  void attempt(std::size_t item, const Task& task) {
    if (item >= item_) return;
    try {
      task();
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      const std::scoped_lock lock(mutex_);
      if (item >= item_) return;
      item_ = item;
      cause_ = error.what();
    }
  }

  void rethrow() const {
    if (item_ < items_) fail("item ", item_.load(), ": ", cause_);
  }

 private:
  std::size_t items_;
  std::atomic<std::size_t> item_;
  std::mutex mutex_;
  std::string cause_;
};

}  // namespace

std::optional<Result> solve(const GridView& grid, const Rules& rules, const Options& options,
                            const Tuning& tuning) {
  const Problem problem = make_problem(grid, rules);
  Monitor monitor(options.progress, static_cast<double>(problem.work()), tuning.cells_per_report);
  Meter meter(monitor);
  return run(problem, make_job(options, tuning), meter);
}

std::vector<std::optional<Result>> solve_batch(std::span<const GridView> grids, const Rules& rules,
                                               const Options& options, const Tuning& tuning) {
  const Job job = make_job(options, tuning);
  FirstFault fault(grids.size());
  std::vector<Problem> problems;
  double work = 0;
  for (std::size_t item = 0; item < grids.size(); ++item) {
    fault.attempt(item, [&] {
      problems.push_back(make_problem(grids[item], rules));
      work += static_cast<double>(problems.back().work());
    });
  }
  const double worthwhile = std::min(work / static_cast<double>(tuning.cells_per_thread), 1e6);
  const int threads = thread_count(options.threads, static_cast<std::int64_t>(worthwhile));
  Monitor monitor(options.progress, work, tuning.cells_per_report);
  Meter meter(monitor);
  std::vector<std::optional<Result>> results(problems.size());

  // A sweep that is more than one thread's share gets them all. The other items get one each.
  std::vector<std::size_t> small;
  for (std::size_t item = 0; item < problems.size(); ++item) {
    const Problem& problem = problems[item];
    if (problem.method == Method::sweep && static_cast<double>(problem.work()) * threads > work) {
      fault.attempt(item, [&] { results[item] = run(problem, job, meter); });
    } else {
      small.push_back(item);
    }
  }
  Job alone = job;
  alone.threads = 1;
  std::atomic<std::size_t> next = 0;
  run_workers(thread_count(threads, std::ssize(small)), meter, [&](Meter& own) {
    for (std::size_t turn = next++; turn < small.size(); turn = next++) {
      const std::size_t item = small[turn];
      fault.attempt(item, [&] { results[item] = run(problems[item], alone, own); });
    }
  });
  fault.rethrow();
  return results;
}

std::vector<double> totals(const GridView& grid, const Rules& rules, const Options& options,
                           const Tuning& tuning) {
  const Problem problem = make_problem(grid, rules);
  if (problem.method != Method::sweep) fail("totals needs one-way moves, and these may loop");
  Monitor monitor(options.progress, static_cast<double>(problem.work()), tuning.cells_per_report);
  Meter meter(monitor);
  return sweep_totals(problem, make_job(options, tuning), meter);
}

}  // namespace detail

std::optional<Result> solve(const GridView& grid, const Rules& rules, const Options& options) {
  return detail::solve(grid, rules, options, {});
}

std::vector<std::optional<Result>> solve_batch(std::span<const GridView> grids, const Rules& rules,
                                               const Options& options) {
  return detail::solve_batch(grids, rules, options, {});
}

std::vector<double> totals(const GridView& grid, const Rules& rules, const Options& options) {
  return detail::totals(grid, rules, options, {});
}

std::string to_string(const Score& score) {
  return std::visit([](auto number) { return detail::concat(number); }, score);
}

}  // namespace gridwalk
