// Pairs, all pairs and searches, against a plain loop that builds the matrix.
#include "solvers/many/sequences.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "reference/arithmetic.hpp"
#include "reference/one_way.hpp"
#include "solvers/sweep/plan.hpp"
#include "support/checks.hpp"
#include "support/random_rules.hpp"
#include "support/series.hpp"

namespace gridwalk::test {
namespace {

Rules random_rules(Random& random, int rows, int cols) {
  Problem shape{.rows = rows, .cols = cols, .rules = Rules::dtw()};
  if (random.chance(50)) {
    random.pick({choose_preset_steps, choose_short_steps, choose_unusual_steps, choose_chains})(
        random, shape);
    return shape.rules;
  }
  if (random.chance(50)) shape.rules.window = random.pick({0, 1, 3, 20});
  if (!shape.rules.window && random.chance(30)) shape.rules.band = random.pick({0, 2});
  random.shuffle(shape.rules.steps);
  shape.rules.bottleneck = random.chance(15);
  if (!shape.rules.bottleneck && random.chance(30)) shape.rules.penalty = {0.3};
  shape.rules.precision = random.pick({Precision::float32, Precision::float64});
  return shape.rules;
}

bool check_pair(Random& random, int longest, int threads) {
  const Kind kind(random);
  const Series x = kind.make(random, random.between(1, longest));
  const Series y = kind.make(random, random.between(1, longest));
  Problem problem = matrix_of(x, y, kind.metric, random_rules(random, x.frames, y.frames));
  const Pair pair(x.view(), y.view(), kind.metric);
  GridView view = pair;
  if (random.chance(20)) {
    for (int left = 9; left > 0; --left)
      put_wall(problem, {random.between(0, x.frames - 1), random.between(0, y.frames - 1)});
    view.walls = {problem.mask.data(), y.frames, 1};
  }
  SCOPED_TRACE(describe(problem));
  const Solution expected = fill_table(problem);
  std::vector<double> table;
  table.reserve(problem.size());
  for (const auto& total : expected.totals)
    table.push_back(to_double(total.value_or(worst_infinity(problem.rules.goal))));
  for_tunings(random, [&](const detail::Tuning& tuning) {
    EXPECT_EQ(detail::solve(view, problem.rules, {.threads = threads}, tuning), expected.best);
    EXPECT_TRUE(detail::totals(view, problem.rules, {.threads = threads}, tuning) == table);
  });
  EXPECT_TRUE(verify(view, problem.rules, expected.best).accepted);
  return expected.best.has_value();
}

// Rules that fit sequences of any lengths.
Rules rules_for_any_shape(Random& random) {
  Rules rules = random_rules(random, 1, 1);
  if (rules.window && !rules.window->radius) {
    rules.window = 2;
    if (rules.end.kind >= Place::top) rules.end = Place::any;
  }
  return rules;
}

bool check_all_pairs(Random& random, int threads) {
  const Kind kind(random);
  const Rules rules = rules_for_any_shape(random);
  const int shortest = random.pick({1, 5, 36});
  const int longest = shortest + random.pick({0, 2, 12});
  const auto make_set = [&] {
    std::vector<Series> set(random.pick<std::size_t>({1, 3, 9, shortest < 9 ? 70U : 9U}));
    for (Series& series : set) series = kind.make(random, random.between(shortest, longest));
    return set;
  };
  const bool itself = random.chance(50);
  const std::vector<Series> xs = make_set();
  const std::vector<Series> ys = itself ? xs : make_set();
  std::vector<double> expected;
  for (const Series& x : xs) {
    for (const Series& y : ys) {
      const std::optional<Result> best = fill_table(matrix_of(x, y, kind.metric, rules)).best;
      expected.push_back(best ? to_double(best->score) : worst_infinity(rules.goal));
    }
  }
  SCOPED_TRACE(describe(rules));
  const auto second = checked(ys, kind.metric);
  for_tunings(random, [&](detail::Tuning tuning) {
    if (tuning.block_cols > 0)
      tuning.lane_cells = 2 * shortest + 2;  // Only some go into the lanes.
    EXPECT_EQ(detail::all_pairs(checked(xs, kind.metric),
                                itself ? std::nullopt : std::optional<detail::SequenceSet>(second),
                                rules, {.threads = threads}, tuning),
              expected);
  });
  return std::isfinite(expected.back());
}

// Solves each stretch of open columns again, with walls on all the others.
std::vector<Result> search_under_walls(Problem problem, int k, std::optional<double> limit,
                                       std::vector<bool> closed) {
  problem.rules.start = Place::top;
  problem.rules.end = Place::bottom;
  const Arithmetic sums(problem);
  closed.push_back(true);
  std::vector<Result> matches;
  while (std::ssize(matches) < k) {
    std::optional<Result> best;
    for (int first = 0, end = 0; first < problem.cols; first = ++end) {
      while (!closed[end]) ++end;
      if (end == first) continue;
      problem.mask.clear();
      for (const Cell cell : all_cells(problem)) {
        if (cell.col < first || cell.col >= end) put_wall(problem, cell);
      }
      const std::optional<Result> found = fill_table(problem).best;
      if (found && (!best || sums.beats(found->score, best->score))) best = found;
    }
    if (!best || (limit && sums.beats(*limit, best->score))) break;
    std::fill(closed.begin() + best->route.front().col, closed.begin() + best->route.back().col + 1,
              true);
    matches.push_back(*best);
  }
  return matches;
}

bool check_search(Random& random, int frames, int length, int k) {
  const Kind kind(random);
  const Series query = kind.make(random, frames);
  Series series = kind.make(random, length);
  Rules rules = Rules::dtw();
  rules.steps = parse_steps(
      random.pick({"1:1,0:1,1:0", "1:1,0:1,1:0", "1:1,1:2,2:1", "0:1,1:1*2,2:1", "1:0,1:3,0:4"}));
  rules.precision = random.pick({Precision::float32, Precision::float64});
  if (random.chance(20)) rules.penalty = {0.1, 0.2, 0};
  if (random.chance(10)) rules.goal = Goal::max;
  const auto limit = random.chance(30) ? std::optional(random.fraction() * frames) : std::nullopt;
  const Problem problem = matrix_of(query, series, kind.metric, rules);
  SCOPED_TRACE(describe(problem));
  std::vector<bool> gaps(length);
  for (int frame = 0, share = random.pick({0, 0, 3, 20}); frame < length; ++frame) {
    gaps[frame] = random.chance(share);
    if (gaps[frame]) series.values[frame * kind.features] = std::nan("");
  }
  const std::vector<Result> expected = search_under_walls(problem, k, limit, gaps);
  for_tunings(random, [&](const detail::Tuning& tuning) {
    EXPECT_EQ(detail::search({query.view(), kind.metric, ""},
                             {series.view(), kind.metric, "", detail::Sequence::gaps}, {k, limit},
                             rules, {}, tuning),
              expected);
  });
  return expected.size() > 1;
}

TEST(Pair, ShortOnesAgreeWithTheMatrix) {
  for_seeds(50'000'000, 700,
            [](Random& random) { return check_pair(random, random.pick({6, 70}), 1); });
}

TEST(Pair, LongOnesAgreeWithTheMatrix) {
  for_seeds(51'000'000, 20, [](Random& random) { return check_pair(random, 400, 1); });
}

TEST(ThreadsPair, AgreesWithTheMatrix) {
  for_seeds(52'000'000, 15, [](Random& random) { return check_pair(random, 150, 3); });
}

TEST(AllPairs, AgreeWithTheMatrices) {
  for_seeds(53'000'000, 120, [](Random& random) { return check_all_pairs(random, 1); });
}

TEST(ThreadsAllPairs, AgreeWithTheMatrices) {
  for_seeds(54'000'000, 10, [](Random& random) { return check_all_pairs(random, 3); });
}

TEST(Search, AgreesWithSolvingAgainUnderWalls) {
  for_seeds(55'000'000, 200, [](Random& random) {
    return check_search(random, random.pick({1, 3, 7, 20}), random.between(1, 150),
                        random.pick({2, 5, 9}));
  });
}

TEST(Search, GoesOnUntilNoColumnIsLeft) {
  for_seeds(56'000'000, 6, [](Random& random) { return check_search(random, 3, 300, 1000); });
}

TEST(Pair, MovesThatLoopSolveTheSameCells) {
  Random random(1);
  const Kind kind(random);
  const Series x = kind.make(random, 9);
  const Series y = kind.make(random, 14);
  for (const Rules& rules : {Rules::terrain(), Rules{.steps = parse_steps("four"), .window = 1}}) {
    EXPECT_EQ(dtw(x.view(), y.view(), kind.metric, rules),
              solved(matrix_of(x, y, kind.metric, rules)));
  }
}

TEST(Pair, GetsVectorsAndLanes) {
  if (detail::default_target() == detail::Target::scalar) GTEST_SKIP() << "no vectors here";
  Random random(2);
  for (int turn = 0; turn < 40; ++turn) {
    const Kind kind(random);
    const Series x = kind.make(random, 80);
    Rules rules = Rules::dtw();
    rules.steps = parse_steps(random.pick({"1:1,0:1,1:0", "1:1,1:2,2:1", "1:1,0:1,1:0,2:1"}));
    rules.precision = random.pick({Precision::float32, Precision::float64});
    rules.window = 20;
    int with_vectors = 0;
    std::int64_t in_lanes = 0;
    const detail::Tuning tuning{.on_plan =
                                    [&](const detail::Plan& plan) {
                                      with_vectors += plan.has_vectors() && plan.vector_loads;
                                    },
                                .on_lanes = [&](std::int64_t count) { in_lanes += count; }};
    detail::solve(Pair(x.view(), x.view(), kind.metric), rules, {}, tuning);
    const std::vector<detail::Sequence> set(32, {x.view(), kind.metric, ""});
    detail::all_pairs(set, set, rules, {.threads = 1}, tuning);
    EXPECT_EQ(with_vectors, 1);
    EXPECT_EQ(in_lanes, 32 * 32);
  }
}

TEST(Pair, ANarrowWindowNeedsNoSweep) {
  Random random(3);
  const Kind kind(random);
  const Series x = kind.make(random, 700);
  const Series y = kind.make(random, 701);
  Rules rules = Rules::dtw();
  rules.window = 2;
  int sweeps = 0;
  EXPECT_EQ(detail::solve(Pair(x.view(), y.view(), kind.metric), rules, {},
                          {.on_plan = [&](const detail::Plan&) { ++sweeps; }}),
            fill_table(matrix_of(x, y, kind.metric, rules)).best);
  EXPECT_EQ(sweeps, 0);
}

TEST(Pair, NamesWhatItRefuses) {
  constexpr double missing = std::numeric_limits<double>::quiet_NaN();
  const auto refused = [](const Series& x, const Series& y, Metric metric = {},
                          const Rules& rules = Rules::dtw()) {
    return error_from([&] { dtw(x.view(), y.view(), metric, rules); });
  };
  const Series fine{2, 1, {1, 2}};
  EXPECT_TRUE(mentions(refused(fine, {3, 1, {1, 2, missing}}), {"frame 2 of y", "NaN"}));
  EXPECT_TRUE(mentions(refused({2, 1, {1, 0}}, fine, Metric::cosine), {"frame 1 of x", "zero"}));
  EXPECT_TRUE(mentions(refused({1, 3, {1, 2, 3}}, fine), {"1 x 3", "2 x 1", "transposing x"}));
  EXPECT_TRUE(mentions(refused({0, 1, {}}, fine), {"x is empty"}));
  // An infinite distance must not pass for a wall.
  const Series huge{2, 1, {1, 1e200}};
  EXPECT_TRUE(
      mentions(refused(huge, fine, Metric::sqeuclidean), {"cell 1,0", "overflows float64"}));
  EXPECT_EQ(refused(huge, fine), std::nullopt);
  EXPECT_TRUE(mentions(refused(huge, fine, {}, {.precision = Precision::float32}),
                       {"frame 1 of x", "float32"}));
  std::vector<GridView> set(40, fine.view());
  set[17] = huge.view();
  EXPECT_TRUE(mentions(error_from([&] { dtw_pairwise(set, std::nullopt, Metric::sqeuclidean); }),
                       {"xs[0] against xs[17]", "overflows"}));
}

}  // namespace
}  // namespace gridwalk::test
