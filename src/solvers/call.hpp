// One call of a public function: its job, its progress and its share of the threads.
#pragma once

#include <functional>
#include <gridwalk/solve.hpp>
#include <optional>
#include <span>

#include "base/memory.hpp"
#include "base/message.hpp"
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
  /// It will solve about so many `cells`, each as slow as `effort` stored ones. Throws on bad
  /// options.
  Call(const Options& options, const Tuning& tuning, double cells, std::int64_t effort = 1);
  Call(const Options& options, const Tuning& tuning, const Problem& problem);

  /// How many threads the whole of the work is worth.
  [[nodiscard]] int threads() const;

  double work;
  Job job;
  SharedProgress shared;
  Progress progress;
};

/// The options for a part of a call, which takes the share done from `first` to `last`.
Options part_of(const Options& whole, double first, double last);

/// Runs `task` for each entry of `cells`, which is the size of the task's largest sweep. One that
/// is more than a thread's share of the call gets all the threads, and the others get one each.
void share_out(Call& call, std::span<const std::int64_t> cells,
               const std::function<void(std::int64_t, const Job&, Progress&)>& task);

// For `allocating`: a purpose such as "a Map of 4000 x 4000 cells", and two likely sizes.
inline auto work_on(std::string_view work, const GridView& grid) {
  return [=, &grid] { return concat(work, ' ', grid.rows, " x ", grid.cols, " cells"); };
}
double search_bytes(const Problem& problem);
inline double result_bytes(std::size_t results, double route_cells) {
  return static_cast<double>(results * sizeof(std::optional<Result>)) + route_cells * sizeof(Cell);
}

/// Fresh memory is slow to fill, so this can be cancelled.
template <class T>
std::vector<T> filled_table(std::size_t cells, T value, Progress& progress) {
  constexpr std::size_t part = 1 << 20;
  std::vector<T> table;
  allocating([&] { return concat("a table of ", cells, " cells"); },
             static_cast<double>(cells) * sizeof(T),
             [&] {
               if (cells > table.max_size()) throw std::bad_alloc();
               table.reserve(cells);
             });
  prefer_huge_pages(table.data(), cells * sizeof(T));
  while (table.size() < cells) {
    if (!table.empty()) progress.busy(part);
    table.resize(std::min(table.size() + part, cells), value);
  }
  return table;
}

}  // namespace gridwalk::detail
