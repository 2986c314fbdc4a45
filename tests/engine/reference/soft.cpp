#include "reference/soft.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "reference/arithmetic.hpp"

namespace gridwalk::test {
namespace {

Soft joined(const std::vector<Soft>& routes, const Rules& rules) {
  const double gamma = rules.goal == Goal::max ? rules.gamma : -rules.gamma;
  double best = worst_infinity(rules.goal);
  for (const Soft& route : routes)
    best = gamma > 0 ? std::max(best, route.score) : std::min(best, route.score);
  if (std::isinf(best)) return {best, 0};
  double sum = 0;
  double slope = 0;
  for (const Soft& route : routes) {
    sum += std::exp((route.score - best) / gamma);
    slope += std::exp((route.score - best) / gamma) * route.slope;
  }
  return {best + gamma * std::log(sum), slope / sum};
}

struct Rests {
  // The ways from a cell to an end: each of them, or their soft sum.
  const std::vector<Soft>& from(Cell cell) {  // NOLINT(misc-no-recursion): the grids are small
    if (known.contains(cell)) return known[cell];
    std::vector<Soft> routes;
    if (is_end(problem, cell)) routes.push_back({0, 0});
    std::vector<Move> taken;
    for (Move move : moves_from(problem, cell)) {
      if (std::ranges::any_of(taken, [&](const Move& other) {
            return other.parts == move.parts && other.penalty == move.penalty;
          }))
        continue;
      taken.push_back(move);
      const double cost = to_double(Arithmetic(problem).after(0.0, move));
      move.penalty = 0;
      const double slope = to_double(Arithmetic(changes).after(0.0, move));
      for (const Soft rest : from(move.to))
        routes.push_back({cost + rest.score, slope + rest.slope});
    }
    return known[cell] = lists_routes ? routes : std::vector{joined(routes, problem.rules)};
  }

  Problem problem;
  Problem changes;
  bool lists_routes;
  std::map<Cell, std::vector<Soft>> known = {};
};

}  // namespace

Soft soft_score(const Problem& problem, const std::vector<double>& direction, bool lists_routes) {
  Problem wide = problem;
  wide.type = Type::float64;
  wide.rules.precision = Precision::float64;
  for (Score& value : wide.values) value = to_double(value);
  Rests rests{wide, wide, lists_routes};
  rests.changes.values.assign(direction.begin(), direction.end());
  std::vector<Soft> routes;
  for (const Cell cell : all_cells(wide)) {
    if (!is_start(wide, cell)) continue;
    for (const Soft rest : rests.from(cell)) {
      routes.push_back({to_double(Arithmetic(wide).at_start(cell)) + rest.score,
                        to_double(Arithmetic(rests.changes).at_start(cell)) + rest.slope});
    }
  }
  return joined(routes, wide.rules);
}

}  // namespace gridwalk::test
