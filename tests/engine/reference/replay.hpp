#pragma once

#include <optional>

#include "reference/problem.hpp"

namespace gridwalk::test {

/// What the route scores, each cell counting at its first entry; nothing if the route is illegal.
/// Where several moves join two cells, it takes the best.
std::optional<Score> replay(const Problem& problem, const Route& route);

}  // namespace gridwalk::test
