// The score alone, for boards like the marble game's: most cells lead only right and down.
#pragma once

#include <cstdint>
#include <optional>

#include "solvers/collect/graph.hpp"

namespace gridwalk::detail {

/// Whether the search below is right for the board, and likely to be the faster.
bool suits_backward_search(const Problem& problem, const Graph& graph);

std::optional<std::int64_t> search_backward(const Problem& problem, const Graph& graph,
                                            Progress& progress);

}  // namespace gridwalk::detail
