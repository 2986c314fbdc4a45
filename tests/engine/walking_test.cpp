// Heights, turns, sizes by row, wrapping and free cells, against the references.
#include "reference/walking.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "api/map.hpp"
#include "reference/replay.hpp"
#include "support/maps.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

void use_small_values(Random& random, Problem& problem, int zeros) {
  problem.rules.precision = Precision::float64;
  problem.rules.bottleneck = false;
  problem.rules.goal = Goal::min;
  problem.type = random.pick({Type::uint8, Type::float64});
  for (Score& value : problem.values) {
    const std::int64_t whole = random.chance(zeros) ? 0 : random.between(1, 3);
    value = problem.type == Type::uint8 ? Score{whole} : Score{0.7 * static_cast<double>(whole)};
  }
}

testing::AssertionResult is_close(double a, double b) {
  return a == b || std::abs(a - b) <= 1e-12 * std::min(a, b)
             ? testing::AssertionSuccess()
             : testing::AssertionFailure() << a << " is not " << b;
}

TEST(Walking, HeightsAndTurnsAgreeWithTheReference) {
  int by_squares = 0;
  for_seeds(80'000'000, 500, [&](Random& random) {
    const bool turns = random.chance(50);
    Hike hike{random_map(random, turns ? 9 : 30)};
    Problem& problem = hike.problem;
    use_small_values(random, problem, 10);
    if (problem.board) problem.board->portals.clear();
    if (problem.rules.steps.empty()) problem.rules.steps = parse_steps("four");
    if (turns) problem.rules.turn_penalty = random.pick({0.3, 1.0, 2.0, 1000.0});
    if (turns && random.chance(50))
      problem.rules.facing = random.pick<Step>({{0, 1}, {-1, -1}, {2, 1}});
    const Storage storage(problem, random);
    if (random.chance(40)) {
      problem.rules.geometric = true;
      problem.rules.cell_size = {};
      for (int row = 0; row < problem.rows; ++row)
        problem.rules.row_sizes.push_back({0.5 + random.fraction(), 0.5 + 2 * random.fraction()});
    }
    problem.rules.wrap = random.chance(40) && (!turns || problem.cols > 6);
    if (random.chance(turns ? 40 : 60)) {
      problem.rules.geometric = true;
      problem.rules.pace =
          random.pick<Pace>({Pace::tobler, Pace::langmuir, {{-0.4, 0, 0.4}, {0.6, 1, 3}}});
      const int missing = random.pick({0, 5});
      for (const Cell cell : all_cells(problem)) {
        hike.heights.push_back(random.chance(missing) ? std::nan("") : random.fraction() * 0.6);
        if (std::isnan(hike.heights.back())) put_wall(problem, cell);
      }
      problem.rules.heights = GridView(hike.heights.data(), problem.rows, problem.cols);
    }
    SCOPED_TRACE(describe(problem));
    const Rules& rules = problem.rules;
    const std::vector<double> expected = hike.totals();
    const std::vector<double> table =
        detail::totals(storage.view(), rules, {}, {.target = detail::Target::scalar});
    double least = infinity;
    for (const Cell cell : all_cells(problem)) {
      EXPECT_TRUE(is_close(table[problem.index(cell)], expected[problem.index(cell)]));
      if (is_end(problem, cell)) least = std::min(least, table[problem.index(cell)]);
    }
    detail::Tuning tuning = square_tuning(random);
    tuning.on_squares = [&](bool done) { by_squares += done ? 1 : 0; };
    for (const detail::Target target : detail::usable_targets()) {
      tuning.target = target;
      EXPECT_EQ(detail::totals(storage.view(), rules, {}, tuning), table);
    }
    const auto map = detail::make_map(storage.view(), rules, {}, tuning);
    for (const auto& best : {detail::solve(storage.view(), rules, {}, tuning),
                             map->solve(rules.start, rules.end, {})}) {
      EXPECT_TRUE(is_close(best ? to_double(best->score) : infinity, least));
      EXPECT_TRUE(is_close(best ? hike.along(best->route) : infinity, least));
      EXPECT_EQ(verify(storage.view(), rules, best).reason, "");
    }
    const Field field = map->field(rules.start, std::nullopt, {});
    EXPECT_EQ(field.totals(), table);
    const std::vector<std::int8_t> entries = field.step();
    const std::vector<std::int64_t> sources = field.source();
    for (const Cell cell : all_cells(problem)) {
      const auto best = random.chance(10) ? field.route_to(cell) : std::nullopt;
      if (!best) continue;
      const std::size_t index = problem.index(cell);
      EXPECT_EQ(to_double(best->score), table[index]);
      const Step step = entries[index] < 0 ? Step{} : field.steps().at(entries[index]);
      EXPECT_EQ(best->route[std::max<std::size_t>(best->route.size(), 2) - 2],
                problem.around({cell.row - step.drow, cell.col - step.dcol}));
      if (rules.start.kind == Place::listed) {
        EXPECT_EQ(rules.start.cells.at(sources[index]), best->route[0]);
      }
    }
    return least < infinity;
  });
  EXPECT_GE(by_squares, detail::usable_targets().size() > 1 ? 100 : 0);
}

TEST(Walking, ARouteThatComesBackPaysAgain) {
  Rules rules{.goal = Goal::min, .steps = parse_steps("four"), .turn_penalty = 10};
  const Storage cells(integers(rules, {{1, 2}}));
  EXPECT_EQ(verify(cells.view(), rules, Result{std::int64_t{46}, {{0, 0}, {0, 1}, {0, 0}, {0, 1}}})
                .reason,
            "the route is legal and scores 46, but the best is 3");
}

// The fewest cells on a best route to each cell.
std::vector<std::size_t> fewest_cells(const Problem& problem) {
  const Arithmetic sums(problem);
  const std::vector<std::optional<Score>> totals = least_totals(problem);
  std::vector<std::size_t> fewest(problem.size());
  std::vector<Cell> found = all_cells(problem);
  std::erase_if(found, [&](Cell cell) {
    return !is_start(problem, cell) || totals[problem.index(cell)] != sums.at_start(cell);
  });
  for (const Cell cell : found) fewest[problem.index(cell)] = 1;
  for (std::size_t k = 0; k < found.size(); ++k) {
    const std::size_t from = problem.index(found[k]);
    for (const Move& move : moves_from(problem, found[k])) {
      const std::size_t to = problem.index(move.to);
      if (fewest[to] > 0 || totals[to] != sums.after(totals[from].value_or(0), move)) continue;
      fewest[to] = fewest[from] + 1;
      found.push_back(move.to);
    }
  }
  return fewest;
}

TEST(FreeCells, ABestRouteHasTheFewestSteps) {
  for_seeds(81'000'000, 400, [](Random& random) {
    Problem problem = random_map(random, 35);
    use_small_values(random, problem, random.pick({40, 80, 100}));
    problem.rules.zero_is_wall = false;
    const bool has_zeros = std::ranges::any_of(all_cells(problem), [&](Cell cell) {
      return is_open(problem, cell) && to_double(problem.values[problem.index(cell)]) == 0;
    });
    if (is_one_way(problem) || !has_zeros) return false;
    SCOPED_TRACE(describe(problem));
    const Storage storage(problem, random);
    const std::vector<std::size_t> fewest = fewest_cells(problem);
    const std::vector<std::optional<Score>> totals = least_totals(problem);
    const detail::Tuning tuning = square_tuning(random);
    const Field field = detail::make_map(storage.view(), problem.rules, {}, tuning)
                            ->field(problem.rules.start, std::nullopt, {});
    const std::optional<Result> best = detail::solve(storage.view(), problem.rules, {}, tuning);
    if (!best) return false;
    std::size_t shortest = SIZE_MAX;
    for (const Cell cell : all_cells(problem)) {
      const std::size_t index = problem.index(cell);
      if (is_end(problem, cell) && totals[index] == best->score)
        shortest = std::min(shortest, fewest[index]);
      EXPECT_EQ(field.route_to(cell).value_or(Result{}).route.size(), fewest[index]);
    }
    EXPECT_EQ(best->route.size(), shortest);
    EXPECT_EQ(replay(problem, best->route), best->score);
    return true;
  });
}

}  // namespace
}  // namespace gridwalk::test
