// Finds the components that the starts reach, and the best total from each of them to an end.
#pragma once

#include <limits>
#include <optional>

#include "buffer.hpp"
#include "collect/graph.hpp"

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

/// Throws if a negative cell lies on a loop.
template <class T>
Components<T> find_components(const Problem& problem, Meter& meter);

}  // namespace gridwalk::detail
