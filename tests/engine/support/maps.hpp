// Random maps, and their totals by the plain reference.
#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "reference/arithmetic.hpp"
#include "reference/looping.hpp"
#include "support/checks.hpp"
#include "support/random_cells.hpp"
#include "support/random_rules.hpp"

namespace gridwalk::test {

inline Problem random_map(Random& random, int side = 48) {
  Problem problem{.rows = random.between(1, side), .cols = random.between(1, side)};
  random.chance(85) ? choose_map_rules(random, problem)
                    : choose_looping_moves(random, problem, Goal::min);
  choose_cells(random, problem, Values::non_negative);
  // Many walls leave pockets, which a square that has been settled must still take in.
  const int walls = random.pick({0, 0, 15, 35});
  for (const Cell cell : all_cells(problem)) {
    if (random.chance(walls)) put_wall(problem, cell);
  }
  return problem;
}

/// Nothing if some total overflows.
inline std::optional<std::vector<double>> expected_totals(const Problem& problem,
                                                          std::optional<double> limit = {}) {
  const Goal goal = problem.rules.goal;
  const auto is_within = [&](double total) {
    return !limit || (goal == Goal::min ? total <= *limit : total >= *limit);
  };
  std::vector<double> table;
  for (const std::optional<Score>& total : least_totals(problem)) {
    if (total && std::isinf(to_double(*total))) return std::nullopt;
    table.push_back(total && is_within(to_double(*total)) ? to_double(*total)
                                                          : worst_infinity(goal));
  }
  return table;
}

/// Squares on any grid, with credit that lasts, or that runs out at some point.
inline detail::Tuning square_tuning(Random& random) {
  const std::vector<detail::Target> targets = detail::usable_targets();
  return {.target = targets[random.next() % targets.size()],
          .square_search_cells = 0,
          .square_credit = random.pick({1e6, 1e6, 1e6, 0.03}),
          .district_search_cells = random.pick<std::int64_t>({0, 1 << 21}),
          .district_squares = random.between(1, 2),
          .visits_per_thread = 1};
}

}  // namespace gridwalk::test
