// Wrapping, districts, and searches for many ends, against the references.
#include <gtest/gtest.h>

#include <algorithm>

#include "api/map.hpp"
#include "reference/replay.hpp"
#include "support/maps.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

std::vector<Cell> some_cells(Random& random, const Problem& problem, int count) {
  std::vector<Cell> cells(count);
  for (Cell& cell : cells)
    cell = {random.between(0, problem.rows - 1), random.between(0, problem.cols - 1)};
  return cells;
}

TEST(Wrap, LeastCostsAgreeWithTheReference) {
  for_seeds(82'000'000, 400, [](Random& random) {
    Problem problem = random_map(random, random.pick({3, 20, 45}));
    problem.rules.wrap = true;
    if (random.chance(20)) problem.rules.start = Place::edges;
    const auto expected = expected_totals(problem);
    const Storage storage(problem, random);
    if (!expected || error_from([&] { solve(storage.view(), problem.rules); })) return false;
    SCOPED_TRACE(describe(problem));
    const detail::Tuning tuning = square_tuning(random);
    EXPECT_EQ(detail::totals(storage.view(), problem.rules, {}, tuning), *expected);
    const auto map = detail::make_map(storage.view(), problem.rules, {}, tuning);
    EXPECT_EQ(map->field(problem.rules.start, std::nullopt, {}).totals(), *expected);
    const std::optional<Result> best = detail::solve(storage.view(), problem.rules, {}, tuning);
    EXPECT_EQ(verify(storage.view(), problem.rules, best).reason, "");
    EXPECT_EQ(verify(storage.view(), problem.rules,
                     map->solve(problem.rules.start, problem.rules.end, {}))
                  .reason,
              "");
    if (best) {
      EXPECT_EQ(replay(problem, best->route), best->score);
    }
    return best.has_value();
  });
}

TEST(Wrap, AMaximumCollectsRoundTheBack) {
  for_seeds(83'000'000, 200, [](Random& random) {
    Problem problem{.rows = random.between(1, 6), .cols = random.pick({1, 2, 5, 140})};
    problem.rules = {.steps = parse_steps(random.pick<const char*>(
                         {"right,down", "down-left,down-right", "1:2,left"})),
                     .end = Place::any,
                     .wrap = true};
    for (std::size_t k = 0; k < problem.size(); ++k)
      problem.values.emplace_back(std::int64_t{random.between(0, 9)});
    for (const Cell cell : some_cells(random, problem, problem.rows)) put_wall(problem, cell);
    const Storage storage(problem, random);
    const std::optional<Result> best = solve(storage.view(), problem.rules);
    EXPECT_EQ(best ? std::optional(best->score) : std::nullopt, collect_by_reachability(problem));
    if (!best) return false;
    EXPECT_EQ(replay(problem, best->route), best->score);
    EXPECT_EQ(solve(storage.view(), problem.rules, {.route = false}), Result{best->score});
    return true;
  });
}

TEST(Wrap, AnEditedMapKnowsBothSides) {
  const std::array cells{1.0, 9.0, 9.0, 3.0};
  Rules rules = Rules::terrain();
  rules.wrap = true;
  Map map(GridView(cells.data(), 1, 4), rules);
  map.set(std::array{Cell{0, 3}}, std::array{worst_infinity(Goal::min)});
  EXPECT_EQ(map.solve(Cell{0, 0}, Cell{0, 2}), (Result{14.0, {{0, 0}, {0, 1}, {0, 2}}}));
  map.set(std::array{Cell{0, 3}}, std::array{1.0});
  EXPECT_EQ(map.solve(Cell{0, 0}, Cell{0, 2}), (Result{6.0, {{0, 0}, {0, 3}, {0, 2}}}));
}

TEST(Districts, ThreadsChangeNoTotalAndNoRoute) {
  for_seeds(84'000'000, 30, [](Random& random) {
    Problem problem{.rows = random.between(60, 120),
                    .cols = random.between(60, 120),
                    .type = Type::uint8,
                    .rules = Rules::terrain()};
    for (std::size_t k = 0; k < problem.size(); ++k)
      problem.values.emplace_back(std::int64_t{random.pick({1, 1, 1, 2})});
    problem.rules.start = Place(some_cells(random, problem, 5));
    problem.rules.wrap = random.chance(50);
    const auto limit = random.chance(50) ? std::optional(30.0) : std::nullopt;
    const Storage storage(problem, random);
    const detail::Tuning tuning{.cells_per_thread = 1,
                                .square_credit = 1e6,
                                .district_search_cells = 0,
                                .district_squares = 2,
                                .visits_per_thread = 1};
    const auto map = detail::make_map(storage.view(), problem.rules, {}, tuning);
    const Field alone = map->field(problem.rules.start, limit, {.threads = 1});
    EXPECT_EQ(alone.totals(), expected_totals(problem, limit));
    EXPECT_EQ(map->field(problem.rules.start, limit, {.threads = 3}).step(), alone.step());
    const auto [totals, sources] =
        find_catchments(storage.view(), problem.rules, limit, {.threads = 4}, tuning);
    EXPECT_EQ(totals, alone.totals());
    EXPECT_TRUE(std::ranges::equal(sources, alone.source()));
    return true;
  });
}

TEST(Districts, StepsThatRoundingMakesFreeLeaveNoLoop) {
  for_seeds(86'000'000, 20, [](Random& random) {
    std::vector<double> cells(60 * 60);
    for (double& cell : cells) cell = random.chance(25) ? 1e30 : 1;
    cells[0] = cells[59] = cells[3599] = 1e30;
    Rules rules = Rules::terrain();
    rules.start = parse_place("0,0;0,59;59,59");
    const detail::Tuning tuning{
        .square_credit = 1e6, .district_search_cells = 0, .district_squares = 1};
    const Field field = detail::make_map(GridView(cells.data(), 60, 60), rules, {}, tuning)
                            ->field(rules.start, std::nullopt, {});
    const std::vector<std::int8_t> entries = field.step();
    const std::vector<Step> steps = field.steps();
    for (int first = 0; first < 3600; ++first) {
      int left = 3600;
      for (int at = first; entries[at] >= 0 && left > 0; --left)
        at -= steps[entries[at]].drow * 60 + steps[entries[at]].dcol;
      EXPECT_GT(left, 0);
    }
    return true;
  });
}

TEST(ManyEnds, OneSearchAnswersThemAll) {
  std::int64_t shared = 0;
  for_seeds(85'000'000, 200, [&](Random& random) {
    Problem problem = random_map(random);
    problem.rules.wrap = random.chance(30);
    const std::vector<Cell> starts = some_cells(random, problem, 2);
    const std::vector<Cell> ends = some_cells(random, problem, random.pick({1, 12, 150}));
    problem.rules.start = starts[1];
    const auto expected = expected_totals(problem);
    const Storage storage(problem, random);
    detail::Tuning tuning = square_tuning(random);
    tuning.on_shared_search = [&](std::int64_t queries) { shared += queries; };
    std::shared_ptr<detail::MapState> map;
    std::vector<double> matrix;
    if (!expected || error_from([&] {
          map = detail::make_map(storage.view(), problem.rules, {}, tuning);
          matrix = map->cost_matrix(starts, ends, {});
        }))
      return false;
    SCOPED_TRACE(describe(problem));
    const auto results = map->solve_many(std::vector(ends.size(), starts[1]), ends, {.threads = 1});
    for (std::size_t k = 0; k < ends.size(); ++k) {
      const double total = (*expected)[problem.index(ends[k])];
      EXPECT_EQ(matrix[ends.size() + k], total);
      const std::optional<Result>& best = results[k];
      EXPECT_EQ(best.has_value(), std::isfinite(total));
      if (!best) continue;
      problem.rules.end = ends[k];
      EXPECT_NEAR(to_double(best->score), total, 1e-12 * std::abs(total));
      EXPECT_NEAR(to_double(replay(problem, best->route).value_or(std::nan(""))), total,
                  1e-12 * std::abs(total));
    }
    return true;
  });
  EXPECT_GT(shared, 1000);
}

TEST(ManyEnds, TheSearchStopsOnceTheyAreSettled) {
  const std::vector<float> cells(1000 * 1000, 1);
  int reports = 0;
  const Options counting{.threads = 1, .progress = [&](double) { return ++reports > 0; }};
  const auto map = detail::make_map(GridView(cells.data(), 1000, 1000), Rules::terrain(), {},
                                    {.cells_per_report = 20'000});
  EXPECT_EQ(map->cost_matrix(std::array{Cell{500, 500}}, std::array{Cell{500, 510}, Cell{480, 500}},
                             counting),
            (std::vector{10.0, 20.0}));
  EXPECT_LT(reports, 5);
}

TEST(Facing, AQueryBringsItsOwn) {
  const std::array cells{1, 1, 1, 1};
  const GridView grid(cells.data(), 2, 2);
  Rules rules{.goal = Goal::min, .steps = parse_steps("four"), .turn_penalty = 5};
  const Map map(grid, rules);
  for (const Step facing : parse_steps("sixteen")) {
    rules.facing = facing;
    EXPECT_EQ(map.solve(rules.start, rules.end, {}, facing), solve(grid, rules));
  }
  EXPECT_EQ(map.solve(rules.start, rules.end).value_or(Result{}).score, Score{std::int64_t{8}});
}

}  // namespace
}  // namespace gridwalk::test
