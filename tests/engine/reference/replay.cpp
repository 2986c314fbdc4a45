#include "reference/replay.hpp"

#include <vector>

#include "reference/arithmetic.hpp"

namespace gridwalk::test {

std::optional<Score> replay(const Problem& problem, const Route& route) {
  if (route.empty() || !is_start(problem, route.front()) || !is_end(problem, route.back())) {
    return std::nullopt;
  }
  const Arithmetic sums(problem);
  std::vector<bool> visited(problem.size());
  std::vector<std::optional<Score>> totals(route.size());  // where a step ends on that cell
  totals[0] = sums.at_start(route.front());
  for (std::size_t i = 0; i < route.size(); ++i) {
    const std::optional<Score> total = totals[i];
    if (!total) {
      continue;
    }
    visited[problem.index(route[i])] = true;
    for (const Move& move : moves_from(problem, route[i])) {
      Route cells = move.cells();
      cells.back() = move.to;
      if (i + cells.size() >= route.size() ||
          !std::equal(cells.begin(), cells.end(), &route[i + 1])) {
        continue;
      }
      const Score offer = visited[problem.index(move.to)] ? *total : sums.after(*total, move);
      std::optional<Score>& best = totals[i + cells.size()];
      if (!best || sums.beats(offer, *best)) {
        best = offer;
      }
    }
  }
  return totals.back();
}

}  // namespace gridwalk::test
