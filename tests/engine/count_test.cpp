// count_routes against a list of every route, and against binomials.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "reference/arithmetic.hpp"
#include "reference/replay.hpp"
#include "support/checks.hpp"
#include "support/random_cells.hpp"
#include "support/random_rules.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

std::set<Route> every_route(const Problem& problem) {
  std::set<Route> seen;
  std::vector<Route> pending;
  for (const Cell cell : all_cells(problem)) {
    if (is_start(problem, cell)) pending.push_back({cell});
  }
  while (!pending.empty()) {
    const Route route = std::move(pending.back());
    pending.pop_back();
    if (!seen.insert(route).second) continue;
    for (const Move& move : moves_from(problem, route.back()))
      std::ranges::copy(move.cells(), std::back_inserter(pending.emplace_back(route)));
  }
  std::erase_if(seen, [&](const Route& route) { return !is_end(problem, route.back()); });
  return seen;
}

TEST(Count, AgreesWithAListOfEveryRoute) {
  for_seeds(60'000'000, 1500, [](Random& random) {
    Problem problem{.rows = random.between(1, 4), .cols = random.between(1, 4)};
    random.pick({choose_preset_steps, choose_unusual_steps, choose_short_steps, choose_chains})(
        random, problem);
    choose_cells(random, problem, Values::few_negative);
    const Storage storage(problem, random);
    SCOPED_TRACE(describe(problem));
    const std::set<Route> routes = every_route(problem);
    if (mentions(error_from([&] { count_routes(storage.view(), problem.rules); }), {"twice"})) {
      EXPECT_GT(std::ranges::count(problem.rules.steps, chain_link), 0);
      return false;
    }
    const auto mod = random.pick<std::int64_t>({1, 2, 7, INT64_MAX});
    EXPECT_EQ(count_routes(storage.view(), problem.rules), std::ssize(routes));
    EXPECT_EQ(count_routes(storage.view(), problem.rules, false, mod), std::ssize(routes) % mod);
    if (!Arithmetic(problem).is_exact() || problem.rules.bottleneck) {
      EXPECT_TRUE(mentions(error_from([&] { count_routes(storage.view(), problem.rules, true); }),
                           {problem.rules.bottleneck ? "bottleneck" : "rounding"}));
      return !routes.empty();
    }
    std::multiset<std::optional<Score>> scores;
    for (const Route& route : routes) scores.insert(replay(problem, route));
    const auto best = static_cast<std::int64_t>(
        scores.empty()
            ? 0
            : scores.count(problem.rules.goal == Goal::max ? *scores.rbegin() : *scores.begin()));
    EXPECT_EQ(count_routes(storage.view(), problem.rules, true), best);
    EXPECT_EQ(count_routes(storage.view(), problem.rules, true, mod), best % mod);
    return !routes.empty();
  });
}

TEST(Count, IsABinomialUpToTheLargestThatFits) {
  const auto count = [](const Problem& problem, std::optional<std::int64_t> mod = std::nullopt) {
    return count_routes(Storage(problem).view(), problem.rules, false, mod);
  };
  const Score huge = INT64_MAX;  // The values are not added, so they cannot overflow.
  EXPECT_EQ(count(filled({}, 34, 34, huge)), 7'219'428'434'016'265'740);  // 66 choose 33
  EXPECT_TRUE(mentions(error_from([&] { count(filled({}, 34, 35, huge)); }), {"mod"}));
  EXPECT_EQ(count(filled({}, 34, 35, huge), INT64_MAX), 5'003'148'700'765'512'563);  // 67 choose 33
  EXPECT_EQ(count(filled({}, 2, 5000, huge)), 5000);
  // Larger counts that reach no end do no harm.
  Problem problem = filled({}, 60, 60, huge);
  for (int row = 1; row < 60; ++row) put_wall(problem, {row, 58});
  EXPECT_EQ(count(problem), 1);
  EXPECT_TRUE(mentions(error_from([&] { count(problem, 0); }), {"modulus"}));
  EXPECT_TRUE(mentions(error_from([&] { count(marble_board({"1L"})); }), {"one-way"}));
}

}  // namespace
}  // namespace gridwalk::test
