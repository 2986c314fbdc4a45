// The sweep against the plain table, bit for bit. These tests need no reader and no file.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "reference/arithmetic.hpp"
#include "reference/one_way.hpp"
#include "support/checks.hpp"
#include "support/random_cells.hpp"
#include "support/random_rules.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

using ChooseSteps = void (*)(Random&, Problem&);

bool overflowed(const std::optional<Score>& total) {
  return total && std::isinf(to_double(*total));
}

void expect_totals(const Problem& problem, const Solution& expected,
                   const std::vector<double>& actual) {
  ASSERT_EQ(actual.size(), problem.size());
  const Score unreached = worst_infinity(problem.rules.goal);
  for (std::size_t index = 0; index < actual.size(); ++index) {
    const double total = to_double(expected.totals[index].value_or(unreached));
    if (std::bit_cast<std::uint64_t>(actual[index]) != std::bit_cast<std::uint64_t>(total)) {
      FAIL() << "the total at " << describe(all_cells(problem)[index]) << " is "
             << describe(Result{actual[index]}) << ", not " << describe(Result{total});
    }
  }
}

/// Sends one problem through every entry point, under one tuning.
void expect_solution(const Problem& problem, const GridView& view, const Solution& expected,
                     int threads, const detail::Tuning& tuning) {
  const Options with_route{.threads = threads};
  const Options score_only{.route = false, .threads = threads};
  SCOPED_TRACE(describe(with_route, tuning));
  const auto answer = [&](const Options& options) {
    return detail::solve(view, problem.rules, options, tuning);
  };
  if (expected.best && overflowed(expected.best->score)) {
    EXPECT_TRUE(mentions(error_from([&] { answer(with_route); }), {"overflow"}));
    EXPECT_TRUE(mentions(error_from([&] { answer(score_only); }), {"overflow"}));
    return;
  }
  EXPECT_EQ(answer(with_route), expected.best);
  EXPECT_EQ(describe(answer(score_only)),
            expected.best ? describe(Result{expected.best->score}) : "none");
  if (std::ranges::none_of(expected.totals, overflowed)) {
    expect_totals(problem, expected, detail::totals(view, problem.rules, score_only, tuning));
  }
}

/// On every target, in the default partition and in a tiny one. Says whether there is a route.
bool expect_everywhere(Random& random, const Problem& problem, const Solution& expected,
                       std::initializer_list<int> thread_counts) {
  const Storage storage(problem, random);
  const std::vector<std::uint8_t> before = storage.snapshot();
  SCOPED_TRACE(describe(problem) + describe(storage.view()));
  const std::initializer_list<detail::Tuning> tunings{{.cells_per_thread = 1},
                                                      tiny_partition(random)};
  for (const detail::Target target : detail::usable_targets()) {
    for (detail::Tuning tuning : tunings) {
      tuning.target = target;
      for (const int threads : thread_counts) {
        if (!testing::Test::HasFailure()) {
          EXPECT_NO_THROW(expect_solution(problem, storage.view(), expected, threads, tuning));
        }
      }
    }
  }
  if (!expected.best || !overflowed(expected.best->score)) {
    const Verdict verdict = verify(storage.view(), problem.rules, expected.best, {.threads = 1});
    EXPECT_TRUE(verdict.accepted) << verdict.reason;
  }
  EXPECT_TRUE(storage.snapshot() == before) << "the input was modified";
  return expected.best.has_value();
}

bool check_random(Random& random, std::pair<int, int> size, ChooseSteps choose_steps,
                  std::initializer_list<int> thread_counts = {1}) {
  Problem problem{.rows = size.first, .cols = size.second};
  if (random.chance(50)) {
    std::swap(problem.rows, problem.cols);
  }
  choose_steps(random, problem);
  choose_cells(random, problem, Values::any);
  return expect_everywhere(random, problem, fill_table(problem), thread_counts);
}

std::pair<int, int> up_to(Random& random, int side) {
  return {random.between(1, side), random.between(1, side)};
}

int near(Random& random, std::initializer_list<int> widths) {
  const int width = random.pick(widths);
  return width + random.between(-2, 2);
}

TEST(Sweep, SmallHandsAgreeWithEveryRouteEnumerated) {
  for_seeds(10'000'000, 200, [](Random& random) {
    const int side = random.between(3, 7);
    Problem hand = filled(Rules::cow_solitaire(), side, side, std::int64_t{0});
    hand.type = Type::uint8;
    std::ranges::generate(hand.values, [&] { return random.between<std::int64_t>(1, 13); });
    return expect_everywhere(random, hand, enumerate_routes(hand), {1});
  });
}

TEST(Sweep, PresetStepsOnTinyGrids) {
  for_seeds(11'000'000, 3000, [](Random& random) {
    return check_random(random, up_to(random, 6), choose_preset_steps);
  });
}

TEST(Sweep, PresetStepsAroundVectorAndStripWidths) {
  for_seeds(12'000'000, 2000, [](Random& random) {
    return check_random(random, up_to(random, 70), choose_preset_steps);
  });
}

TEST(Sweep, PresetStepsAroundBlockAndTileWidths) {
  for_seeds(13'000'000, 60, [](Random& random) {
    const std::pair size{near(random, {128, 256, 512}), near(random, {32, 64, 128, 128, 256})};
    return check_random(random, size, choose_preset_steps);
  });
}

TEST(Sweep, PresetStepsOnThinGrids) {
  for_seeds(14'000'000, 400, [](Random& random) {
    const std::pair size{near(random, {128, 256, 512, 1024, 2048}), random.between(1, 5)};
    return check_random(random, size, choose_preset_steps);
  });
}

TEST(Sweep, ShortStepsAroundVectorAndStripWidths) {
  for_seeds(14'100'000, 1000, [](Random& random) {
    return check_random(random, up_to(random, 80), choose_short_steps);
  });
}

TEST(Sweep, ShortStepsOnGridsOfManyChunks) {
  for_seeds(14'200'000, 40, [](Random& random) {
    const std::pair size{near(random, {200, 700}), near(random, {3, 64, 128})};
    return check_random(random, size, choose_short_steps);
  });
}

TEST(Sweep, UnusualStepsOnTinyGrids) {
  for_seeds(15'000'000, 1500, [](Random& random) {
    return check_random(random, up_to(random, 8), choose_unusual_steps);
  });
}

TEST(Sweep, UnusualStepsOnGridsWiderThanTheirOffsets) {
  for_seeds(16'000'000, 200, [](Random& random) {
    const std::pair size{random.between(1, 140), random.between(1, 70)};
    return check_random(random, size, choose_unusual_steps);
  });
}

TEST(Sweep, ChainsOnTinyGrids) {
  for_seeds(16'100'000, 2000,
            [](Random& random) { return check_random(random, up_to(random, 9), choose_chains); });
}

TEST(Sweep, ChainsAcrossStripsAndBlocks) {
  for_seeds(16'200'000, 400, [](Random& random) {
    const int rows = random.between(10, 70);
    return check_random(random, {rows, rows + random.between(0, rows)}, choose_chains, {1, 2});
  });
}

TEST(Sweep, TheLongestOffsetsReachInEveryOrientation) {
  constexpr int far = detail::max_offset;
  Random random(1);
  for (int orientation = 0; orientation < orientations; ++orientation) {
    const Rules rules{.steps = oriented({{far, -far}, {0, far}, {far, far}, {far, 0}}, orientation),
                      .start = Place::any,
                      .end = Place::any};
    Problem problem = filled(rules, (2 * far) + 1, (2 * far) + 2, std::int64_t{0});
    std::ranges::generate(problem.values, [&] { return random.between<std::int64_t>(1, 99); });
    EXPECT_TRUE(expect_everywhere(random, problem, fill_table(problem), {1}));
  }
}

TEST(Sweep, ABoardWithoutExitsInUseIsAPlainGrid) {
  for_seeds(17'000'000, 200, [](Random& random) {
    Problem problem{.rows = random.between(1, 20), .cols = random.between(1, 20)};
    choose_preset_steps(random, problem);
    choose_cells(random, problem, Values::any);
    Board board{.legend = {{"U", {{-1, 0}}}, {"0"}, {"o", {}, true}, {"1"}},
                .tiles = std::vector<std::uint8_t>(problem.size())};
    std::ranges::generate(board.tiles, [&] { return random.pick<std::uint8_t>({1, 3}); });
    problem.board = board;
    return expect_everywhere(random, problem, fill_table(problem), {1});
  });
}

TEST(SweepTies, StartingBeatsArrivingAndTheFirstEndWins) {
  const Rules rules{.start = Place::any, .end = Place::any};
  EXPECT_EQ(describe(solved(integers(rules, {{0, 0, 7}, {7, -9, 0}}))), "7 by 0,2");
  EXPECT_EQ(describe(solved(integers(rules, {{1, 0, 7}, {7, -9, 0}}))), "8 by 0,0 0,1 0,2");
}

TEST(SweepTies, TheStepListedFirstWinsIntoEachCell) {
  Problem problem = filled(Rules::lattice(), 2, 2, std::int64_t{1});
  EXPECT_EQ(describe(solved(problem)), "3 by 0,0 1,0 1,1");
  std::ranges::reverse(problem.rules.steps);
  EXPECT_EQ(describe(solved(problem)), "3 by 0,0 0,1 1,1");
}

TEST(SweepTies, TotalsAreComparedBeforeTheCellUnlessStepsAreWeighted) {
  // The last cell is so large that both totals before it vanish in the sum.
  Problem problem = floats(Rules::lattice(), {{0, 2}, {1, 1e20}});
  EXPECT_EQ(describe(solved(problem)), "1e+20f by 0,0 0,1 1,1");
  problem.rules.steps = {{0, 1, 2}, {1, 0, 2}};
  EXPECT_EQ(describe(solved(problem)), "2e+20f by 0,0 1,0 1,1");
}

TEST(ThreadsSweep, SmallGridsGiveTheSameAnswerOnAnyThreadCount) {
  for_seeds(18'000'000, 60, [](Random& random) {
    const ChooseSteps steps = random.pick(
        {choose_preset_steps, choose_preset_steps, choose_short_steps, choose_unusual_steps});
    return check_random(random, up_to(random, 70), steps, {2, 3, 5});
  });
}

TEST(ThreadsSweep, GridsOfManyTilesGiveTheSameAnswerOnAnyThreadCount) {
  for_seeds(19'000'000, 10, [](Random& random) {
    const std::pair size{near(random, {128, 256, 512}), near(random, {64, 128})};
    return check_random(random, size, choose_preset_steps, {2, 3, 5});
  });
}

}  // namespace
}  // namespace gridwalk::test
