// The solver for a minimum over moves that may loop.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "solvers/job.hpp"
#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

/// Runs the fastest search that gives Dijkstra's totals. The space must outlive the result, which
/// is null if the query runs out of patience.
std::unique_ptr<Search> explore(const SearchSpace& whole, const Query& query, const Job& job,
                                Progress& progress);

std::optional<Result> least_cost(const Problem& problem, const Job& job, Progress& progress);

/// The best route from one start to each of the ends, by one search.
std::vector<std::optional<Result>> least_costs(const SearchSpace& whole, Cell start,
                                               std::span<const Cell> ends, const Job& job,
                                               Progress& progress);

/// Searches that keep their memory for the next query. It has no lock, which a forked process could
/// inherit in the locked state.
class IdleSearches {
 public:
  IdleSearches() = default;
  IdleSearches(const IdleSearches&) = delete;
  IdleSearches& operator=(const IdleSearches&) = delete;
  ~IdleSearches();

  std::unique_ptr<Search> take();  ///< Null if there is none.
  void put(std::unique_ptr<Search> search);

 private:
  std::array<std::atomic<Search*>, 64> slots_{};
};

/// Finds routes in one space again and again, for any number of threads at once.
class RouteFinder {
 public:
  explicit RouteFinder(const SearchSpace& space) : space_(space) {}

  std::optional<Result> solve(const Region& starts, const Region& ends, const Job& job,
                              Progress& progress,
                              std::optional<Offset> facing = std::nullopt) const;

 private:
  const SearchSpace& space_;
  mutable IdleSearches idle_;
  mutable IdleSearches idle_on_land_;
};

}  // namespace gridwalk::detail
