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
  visited[problem.index(route.front())] = true;
  Score total = sums.at_start(route.front());
  for (std::size_t i = 1; i < route.size(); ++i) {
    std::optional<Score> best;
    for (const Move& move : moves_from(problem, route[i - 1])) {
      if (move.to != route[i]) {
        continue;
      }
      const Score offer = visited[problem.index(move.to)] ? total : sums.after(total, move);
      if (!best || sums.beats(offer, *best)) {
        best = offer;
      }
    }
    if (!best) {
      return std::nullopt;
    }
    total = *best;
    visited[problem.index(route[i])] = true;
  }
  return total;
}

}  // namespace gridwalk::test
