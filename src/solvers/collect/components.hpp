// Finds the components that the starts reach, and the best total from each of them to an end.
#pragma once

#include <limits>
#include <optional>

#include "base/buffer.hpp"
#include "solvers/collect/graph.hpp"

namespace gridwalk::detail {

/// The total where no end can be reached.
template <class T>
inline constexpr T no_total =
    std::is_integral_v<T> ? std::numeric_limits<T>::min() : -std::numeric_limits<T>::infinity();

/// Labels below this mark the cells that no start reaches.
inline constexpr Index first_label = 2;

template <class T>
struct Components {
  Buffer<Index> labels;        ///< For each cell; equal within a component.
  Buffer<T> totals;            ///< By label, the component's own cells included.
  std::optional<Index> start;  ///< The first of the best starts.

  [[nodiscard]] T total_from(Index cell) const { return totals[labels[cell]]; }
};

/// Uses up the graph's moves. Throws if a negative cell lies on a loop.
template <class T>
Components<T> find_components(const Problem& problem, Graph graph, Progress& progress);

/// Calls `visit` with the components, their totals in the narrowest type that holds them.
template <class Visit>
auto visit_components(const Problem& problem, Graph graph, Progress& progress, const Visit& visit) {
  const auto find = [&]<class T>(T) {
    return visit(find_components<T>(problem, std::move(graph), progress));
  };
  const bool narrow = problem.sum == Sum::int64 && graph.largest_sum() < INT32_MAX;
  return narrow ? find(std::int32_t{}) : visit_sum(problem.sum, find);
}

}  // namespace gridwalk::detail
