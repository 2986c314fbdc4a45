#include "api/groups.hpp"

#include <map>

#include "cells/cells.hpp"
#include "solvers/call.hpp"
#include "solvers/collect/components.hpp"

namespace gridwalk::detail {

std::vector<int> groups_of(const Problem& problem) {
  const Options unwatched;
  Call call(unwatched, {}, 1);
  const StoredProblem stored(problem, call.progress);
  const Buffer<Index> labels =
      visit_components(stored.get(), Graph(stored.get(), call.progress), call.progress,
                       [](auto components) { return std::move(components.labels); });
  std::vector<int> groups(problem.grid.rows * problem.grid.cols, -1);
  std::map<Index, int> numbers;
  for (std::int64_t index = 0; index < std::ssize(groups); ++index) {
    if (labels[index] < first_label) continue;
    groups[index] = numbers.emplace(labels[index], numbers.size()).first->second;
  }
  return groups;
}

}  // namespace gridwalk::detail
