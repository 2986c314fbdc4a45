// The search by squares, `totals`, Map and Field against the plain reference.
#include "api/map.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "reference/arithmetic.hpp"
#include "reference/looping.hpp"
#include "reference/replay.hpp"
#include "support/checks.hpp"
#include "support/maps.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

TEST(Squares, EveryTotalAndEveryRouteHasTheBitsOfTheReference) {
  std::array<int, 2> finished{};
  for_seeds(50'000'000, 500, [&](Random& random) {
    const Problem problem = random_map(random);
    const Storage storage(problem, random);
    SCOPED_TRACE(describe(problem) + describe(storage.view()));
    const auto table = expected_totals(problem);
    if (!table) {
      EXPECT_TRUE(
          mentions(error_from([&] { totals(storage.view(), problem.rules); }), {"overflow"}));
      return false;
    }
    const std::optional<Score> expected = bellman_ford(problem);
    detail::Tuning tuning = square_tuning(random);
    tuning.on_squares = [&](bool done) { ++finished[done ? 1 : 0]; };
    for (const detail::Target target : detail::usable_targets()) {
      tuning.target = target;
      SCOPED_TRACE(describe({}, tuning));
      EXPECT_EQ(detail::totals(storage.view(), problem.rules, {}, tuning), *table);
      const auto best = detail::solve(storage.view(), problem.rules, {}, tuning);
      const auto bare = detail::solve(storage.view(), problem.rules, {.route = false}, tuning);
      EXPECT_EQ(best ? std::optional(best->score) : std::nullopt, expected);
      EXPECT_EQ(bare ? std::optional(bare->score) : std::nullopt, expected);
      EXPECT_EQ(best ? replay(problem, best->route) : std::nullopt, expected);
    }
    return expected.has_value();
  });
  if (detail::usable_targets().size() == 1) return;
  EXPECT_GT(finished[0], 10);
  EXPECT_GT(finished[1], 500);
}

TEST(Squares, OpenGroundStaysWithThemAndACorridorGoesToDijkstra) {
  if (detail::default_target() == detail::Target::scalar) GTEST_SKIP();
  const auto is_finished = [](const Problem& problem) {
    std::optional<bool> finished;
    EXPECT_TRUE(solved(problem, {}, {.on_squares = [&](bool done) { finished = done; }}));
    return finished.value();
  };
  Random random(1);
  for (const char* const steps : {"four", "eight", "sixteen"}) {
    Problem problem = filled(Rules::terrain(), 301, 301, 0.0);
    problem.rules.steps = parse_steps(steps);
    EXPECT_TRUE(is_finished(problem)) << "on a plateau of zeros";
    std::ranges::generate(problem.values, [&] { return random.fraction(); });
    EXPECT_TRUE(is_finished(problem));
    for (const Cell cell : all_cells(problem)) {
      if (cell.row % 2 == 1 && cell.col != (cell.row % 4 == 1 ? 300 : 0)) put_wall(problem, cell);
    }
    EXPECT_FALSE(is_finished(problem));
  }
}

TEST(Map, AFieldHasEveryTotalUpToItsLimitAndARouteFromItsSource) {
  for_seeds(51'000'000, 300, [](Random& random) {
    Problem problem = random_map(random);
    const auto whole = expected_totals(problem);
    if (!whole) return false;
    const double none = worst_infinity(problem.rules.goal);
    const double limit = random.chance(50) ? none : (*whole)[random.next() % whole->size()];
    const Storage storage(problem, random);
    SCOPED_TRACE(describe(problem) + "limit " + std::to_string(limit));
    const Place start = problem.rules.start;
    const Field field = detail::make_map(storage.view(), problem.rules, {}, square_tuning(random))
                            ->field(start, limit, {});
    const std::vector<double> table = field.totals();
    EXPECT_EQ(table, expected_totals(problem, limit));
    std::vector<Cell> starts = start.cells;
    if (start.kind != Place::listed) {
      const Problem open{.rows = problem.rows,
                         .cols = problem.cols,
                         .values = std::vector<Score>(problem.size()),
                         .rules = {.goal = problem.rules.goal, .start = start}};
      std::ranges::copy_if(all_cells(open), std::back_inserter(starts),
                           [&](Cell cell) { return is_start(open, cell); });
    }
    const std::vector<std::int64_t> sources = field.source();
    const std::vector<Cell> cells = all_cells(problem);
    for (int turn = 0; turn < 20; ++turn) {
      const std::size_t index = random.next() % cells.size();
      const std::optional<Result> best = field.route_to(cells[index]);
      EXPECT_EQ(best ? to_double(best->score) : none, table[index]);
      EXPECT_EQ(sources[index],
                best ? std::ranges::find(starts, best->route[0]) - starts.begin() : -1);
      problem.rules.end = cells[index];
      if (!best) continue;
      EXPECT_EQ(replay(problem, best->route), best->score);
    }
    return std::ranges::count(table, none) < std::ssize(table);
  });
}

TEST(Map, QueriesInTurnAreBestUpToRounding) {
  for_seeds(52'000'000, 150, [](Random& random) {
    Problem problem = random_map(random);
    if (random.chance(60)) {  // Where cells are alike, A* has most to go by.
      problem.type = random.pick({Type::int32, Type::float64});
      std::ranges::generate(problem.values, [&] {
        return problem.type == Type::int32 ? Score{random.between<std::int64_t>(10, 12)}
                                           : Score{1 + random.between(0, 2) * 0.1};
      });
    }
    if (!expected_totals(problem)) return false;
    detail::Tuning tuning = square_tuning(random);
    tuning.square_search_cells = random.pick({0, 100});
    const auto map = detail::make_map(Storage(problem, random).view(), problem.rules, {}, tuning);
    const std::vector<Cell> cells = all_cells(problem);
    bool found = false;
    for (int turn = 0; turn < 4 && expected_totals(problem); ++turn) {
      SCOPED_TRACE(describe(problem));
      const std::optional<Score> expected = bellman_ford(problem);
      const std::optional<Result> best = map->solve(problem.rules.start, problem.rules.end, {});
      EXPECT_EQ(best.has_value(), expected.has_value());
      if (best && expected) {
        found = true;
        EXPECT_EQ(replay(problem, best->route), best->score);
        if (best->score != *expected) {
          EXPECT_NEAR(std::get<double>(best->score), to_double(*expected),
                      to_double(*expected) * 1e-14);
        }
      }
      problem.rules.start = cells[random.next() % cells.size()];
      problem.rules.end = cells[random.next() % cells.size()];
    }
    return found;
  });
}

TEST(Map, ManyThreadsShareOneMapAndKeepTheOrderOfTheQueries) {
  Random random(2);
  Problem problem = filled(Rules::octile(), 90, 70, std::int64_t{1});
  std::vector<Cell> starts = all_cells(problem);
  for (const Cell cell : starts) {
    if (random.chance(25)) put_wall(problem, cell);
  }
  random.shuffle(starts);
  const std::span<const Cell> some(starts.data(), 300);
  const std::span<const Cell> ends(starts.data() + 300, 300);
  const Map map(Storage(problem).view(), problem.rules);
  const auto results = map.solve_many(some, ends, {.threads = 4});
  for (std::size_t k = 0; k < some.size(); ++k) EXPECT_EQ(results[k], map.solve(some[k], ends[k]));
  EXPECT_GT(std::count(results.begin(), results.end(), std::nullopt), 50);
  EXPECT_LT(std::count(results.begin(), results.end(), std::nullopt), 250);
}

TEST(Map, RefusesWhatItCannotAnswer) {
  const Storage cells(integers({}, {{1, 2}, {3, -4}}));
  const auto making = [&](const Rules& rules) {
    return error_from([&] { const Map map(cells.view(), rules); });
  };
  EXPECT_TRUE(mentions(making(Rules::lattice()), {"min"}));
  EXPECT_TRUE(mentions(making(Rules::dtw()), {"1,1", "negative", "Map"}));
  const Map map(Storage(integers({}, {{1, 2}})).view(), Rules::terrain());
  const std::vector<Cell> two{{0, 0}, {0, 2}};
  EXPECT_TRUE(mentions(error_from([&] { std::ignore = map.solve(two[0], two[1]); }),
                       {"end", "0,2", "off"}));
  EXPECT_TRUE(
      mentions(error_from([&] { std::ignore = map.solve_many(two, two); }), {"query 1", "0,2"}));
  EXPECT_TRUE(
      mentions(error_from([&] { std::ignore = map.solve_many(two, {}); }), {"2 starts", "0 ends"}));
  EXPECT_TRUE(mentions(error_from([&] { std::ignore = map.field(two[0], NAN); }), {"NaN"}));
  EXPECT_TRUE(
      mentions(error_from([&] { std::ignore = map.field(two[0]).route_to(two[1]); }), {"off"}));
}

TEST(Rules, TheRulesForMapsAreRefusedWhereTheyMeanNothing) {
  const auto refused = [](const Rules& rules) {
    return refusal(integers(rules, {{1, 2}, {3, 4}}));
  };
  EXPECT_TRUE(
      mentions(refused({.steps = parse_steps("right,2:1"), .diagonals = Diagonals::one_open}),
               {"2:1", "always"}));
  EXPECT_TRUE(mentions(refused({.cell_size = {2, 3}}), {"geometric"}));
  EXPECT_TRUE(
      mentions(refused({.goal = Goal::min, .geometric = true, .cell_size = {0, 3}}), {"above 0"}));
  EXPECT_TRUE(mentions(refused({.steps = parse_steps("four"), .count_start = false}),
                       {"start", "one-way"}));
}

TEST(Rules, TheMeanOfTwoHugeCellsDoesNotOverflow) {
  for (const char* const steps : {"right,down", "four"}) {
    Rules rules = Rules::terrain();
    rules.steps = parse_steps(steps);
    EXPECT_EQ(describe(solved(floats(rules, {{1e308, 1e308}}))),
              describe(Result{1e308, {{0, 0}, {0, 1}}}));
  }
}

}  // namespace
}  // namespace gridwalk::test
