// The solver for a minimum over moves that may loop.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "solvers/job.hpp"
#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

/// Runs the fastest search that gives Dijkstra's totals. The space must outlive the result.
std::unique_ptr<Search> explore(const SearchSpace& space, const Query& query, const Job& job,
                                Progress& progress);

std::optional<Result> least_cost(const Problem& problem, const Job& job, Progress& progress);

/// Finds routes in one space again and again, for any number of threads at once.
class RouteFinder {
 public:
  explicit RouteFinder(const SearchSpace& space) : space_(space) {}

  std::optional<Result> solve(const Region& starts, const Region& ends, const Job& job,
                              Progress& progress) const;

 private:
  [[nodiscard]] std::unique_ptr<Search> borrow() const;

  const SearchSpace& space_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Search>> idle_;  // each keeps its memory for the next query
};

}  // namespace gridwalk::detail
