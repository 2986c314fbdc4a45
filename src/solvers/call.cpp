#include "solvers/call.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "cells/cells.hpp"

namespace gridwalk::detail {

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
  const double per_cell = problem.method == Method::least_cost ? 2
                          : problem.method == Method::collect  ? 6
                                                               : 0;
  return per_cell * static_cast<double>(problem.kept.count());
}

int Call::threads() const {
  const double worthwhile = std::min(work / static_cast<double>(job.tuning.cells_per_thread), 1e6);
  return thread_count(job.threads, static_cast<std::int64_t>(worthwhile));
}

Options part_of(const Options& whole, double first, double last) {
  Options part{whole.route, whole.threads};
  if (whole.progress) {
    part.progress = [&whole, first, last](double share) {
      return whole.progress(std::min(first + share * (last - first), last));
    };
  }
  return part;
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
  parallel_for(threads, std::ssize(small), call.progress, [&](Tasks& tasks, Progress& own) {
    while (const auto turn = tasks.next()) task(small[*turn], alone, own);
  });
}

}  // namespace gridwalk::detail
