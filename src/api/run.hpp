// What the public functions share: making a job, and handing a problem to its solver.
#pragma once

#include <functional>
#include <gridwalk/solve.hpp>
#include <optional>
#include <span>

#include "base/progress.hpp"
#include "base/system.hpp"
#include "model/problem.hpp"
#include "solvers/job.hpp"

namespace gridwalk::detail {

inline Target target_of(const Tuning& tuning) {
  return tuning.target ? *tuning.target : default_target();
}

/// One call of the API, on the thread that made it.
struct Call {
  /// It will solve about so many `cells`. Throws on bad options.
  Call(const Options& options, const Tuning& tuning, double cells);

  /// How many threads the whole of the work is worth.
  [[nodiscard]] int threads() const;

  double work;
  Job job;
  SharedProgress shared;
  Progress progress;
};

/// Runs `task` for each entry of `cells`, which is the size of the task's largest sweep. One that
/// is more than a thread's share of the call gets all the threads, and the others get one each.
void share_out(Call& call, std::span<const std::int64_t> cells,
               const std::function<void(std::int64_t, const Job&, Progress&)>& task);

/// Fresh memory is slow to fill, so this can be cancelled.
template <class T>
std::vector<T> filled_table(std::size_t cells, T value, Progress& progress) {
  constexpr std::size_t part = 1 << 20;
  std::vector<T> table;
  if (cells > table.max_size()) throw std::bad_alloc();
  table.reserve(cells);
  prefer_huge_pages(table.data(), cells * sizeof(T));
  while (table.size() < cells) {
    if (!table.empty()) progress.busy(part);
    table.resize(std::min(table.size() + part, cells), value);
  }
  return table;
}

std::optional<Result> run_solver(const Problem& problem, const Job& job, Progress& progress);

}  // namespace gridwalk::detail
