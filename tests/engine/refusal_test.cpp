// Problems that no solver answers exactly, bad input, and the limits.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <gridwalk/map.hpp>
#include <limits>

#include "support/checks.hpp"
#include "support/random_cells.hpp"
#include "support/random_rules.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

Problem small_ones(const Rules& rules) { return filled(rules, 3, 4, std::int64_t{1}); }

TEST(Refusal, MaxWithANegativeCellOnALoop) {
  const Rules rules{.steps = parse_steps("right,left"), .end = Place::any};
  EXPECT_TRUE(mentions(refusal(integers(rules, {{5, -9}})), {"negative", "0,1"}));
  EXPECT_TRUE(mentions(refusal(floats(rules, {{5, 1, -0.5}})), {"negative", "0,2"}));
  EXPECT_EQ(score_of(floats(rules, {{5, -0.0}})), "5f");
}

TEST(Refusal, MaxAllowsANegativeCellOffTheLoopsOrOutOfReach) {
  Problem trap = marble_board({"109L"});
  trap.values[1] = std::int64_t{-5};
  EXPECT_EQ(score_of(trap), "5");

  Problem walled = integers({.steps = parse_steps("four"), .end = Place::any}, {{1, 2, 0, -3, 4}});
  put_wall(walled, {0, 2});
  EXPECT_EQ(score_of(walled), "3");
}

TEST(Refusal, MaxWithTimesWhereMovesMayLoop) {
  EXPECT_TRUE(
      mentions(refusal(small_ones({.steps = parse_steps("right*2,left,down")})), {"*", "loop"}));

  Problem board = small_ones(Rules::marbles());
  board.board = Board{.legend = {{"L", {{0, -1, 2}}}}, .tiles = std::vector<std::uint8_t>(12)};
  EXPECT_TRUE(mentions(refusal(board), {"*", "loop"}));
}

TEST(Refusal, MinWithANegativeCellWhereMovesMayLoop) {
  const Rules rules{.goal = Goal::min, .steps = parse_steps("four")};
  Problem problem = integers(rules, {{1, 9, 9}, {1, 9, -1}, {1, 1, 1}});
  EXPECT_TRUE(mentions(refusal(problem), {"negative", "1,2"}));
  put_wall(problem, {1, 2});
  EXPECT_EQ(score_of(problem), "5");

  // The search reaches the end before it would meet this cell.
  problem = floats(rules, {{1, 1, 50, -99}});
  problem.rules.end = Cell{0, 1};
  EXPECT_TRUE(mentions(refusal(problem), {"negative", "0,3"}));
  EXPECT_EQ(score_of(floats(rules, {{-0.0, 2, -0.0}})), "2f");
}

TEST(Refusal, GeometricWithMaxOrWithAPortal) {
  EXPECT_TRUE(mentions(refusal(small_ones({.geometric = true})), {"geometric", "min"}));

  Problem problem = small_ones(Rules::terrain());
  problem.board = Board{.legend = {}, .tiles = {}, .portals = {{{0, 0}, {2, 2}}}};
  EXPECT_TRUE(mentions(refusal(problem), {"geometric", "portal"}));
}

TEST(Refusal, TotalsOfAMaximumWhereMovesMayLoop) {
  for (const Problem& problem :
       {small_ones({.steps = parse_steps("four")}), marble_board({"264", "3LL"})}) {
    const Storage storage(problem);
    EXPECT_TRUE(mentions(error_from([&] { totals(storage.view(), problem.rules); }), {"one-way"}));
  }
}

/// Spoils a few cells that are not ignored, and expects every entry point to name the first.
bool check_bad_cells(Random& random, int threads) {
  Problem problem{.rows = random.between(1, 70), .cols = random.between(1, 70)};
  if (random.chance(25)) {
    choose_looping_moves(random, problem, random.pick({Goal::max, Goal::min}));
  } else {
    (random.chance(75) ? choose_preset_steps : choose_unusual_steps)(random, problem);
  }
  while (!is_floating(problem.type)) {
    problem.mask.clear();
    choose_cells(random, problem, Values::exact);
  }
  std::vector<Cell> cells = all_cells(problem);
  std::erase_if(cells, [&](Cell cell) { return is_ignored(problem, cell); });
  if (cells.empty()) {
    return false;
  }
  random.shuffle(cells);
  cells.resize(std::min(cells.size(), random.pick<std::size_t>({1, 1, 2, 6})));
  const bool use_nan = random.chance(50);
  for (const Cell cell : cells) {
    problem.values[problem.index(cell)] =
        use_nan ? random.pick({nan, -nan}) : -worst_infinity(problem.rules.goal);
  }
  const std::initializer_list<std::string> parts{use_nan ? "nan" : "inf",
                                                 describe(std::ranges::min(cells))};
  const Storage storage(problem, random);
  SCOPED_TRACE(describe(problem) + describe(storage.view()));
  const Options options{.route = random.chance(50), .threads = threads};
  detail::Tuning tuning = random.chance(50) ? tiny_partition(random) : detail::Tuning{};
  for (const detail::Target target : detail::usable_targets()) {
    tuning.target = target;
    SCOPED_TRACE(describe(options, tuning));
    EXPECT_TRUE(mentions(
        error_from([&] { detail::solve(storage.view(), problem.rules, options, tuning); }), parts));
    if (is_one_way(problem)) {
      EXPECT_TRUE(mentions(
          error_from([&] { detail::totals(storage.view(), problem.rules, options, tuning); }),
          parts));
    }
  }
  return true;
}

TEST(BadCells, TheFirstInRowMajorOrderIsNamed) {
  for_seeds(30'000'000, 800, [](Random& random) { return check_bad_cells(random, 1); });
}

TEST(ThreadsBadCells, TheFirstInRowMajorOrderIsNamed) {
  for_seeds(31'000'000, 100, [](Random& random) { return check_bad_cells(random, 3); });
}

TEST(BadRules, ACellOffTheGridIsNamed) {
  for (const Cell cell : {Cell{3, 0}, Cell{0, 4}, Cell{-1, 2}, Cell{1, -1}, Cell{INT32_MAX, 1}}) {
    EXPECT_TRUE(mentions(refusal(small_ones({.start = cell})), {describe(cell)}));
    EXPECT_TRUE(mentions(refusal(small_ones({.end = Place({{0, 0}, cell})})), {describe(cell)}));
    for (const Portal portal : {Portal{cell, {1, 1}}, Portal{{1, 1}, cell}}) {
      Problem problem = small_ones(Rules::marbles());
      problem.board = Board{.legend = {}, .tiles = {}, .portals = {portal}};
      EXPECT_TRUE(mentions(refusal(problem), {"portal", describe(cell)}));
    }
  }
}

TEST(BadRules, AStepMustMoveAndCannotCountANegativeNumberOfTimes) {
  EXPECT_TRUE(mentions(refusal(small_ones({.steps = {{0, 1}, {0, 0}}})), {"0:0"}));
  for (const double times : {-1.0, nan, infinity}) {
    EXPECT_TRUE(mentions(refusal(small_ones({.steps = {{0, 1, times}, {1, 0}}})), {"step"}))
        << times;
  }
}

TEST(BadRules, ABandCannotBeNegative) {
  EXPECT_TRUE(mentions(refusal(small_ones({.band = -1})), {"band"}));
}

TEST(BadGrid, AnEmptyGridIsAnError) {
  const int value = 1;
  for (const GridView& view : {GridView(), GridView(&value, 0, 5), GridView(&value, 5, 0)}) {
    EXPECT_TRUE(mentions(error_from([&] { solve(view, {}); }), {"empty"}));
    EXPECT_TRUE(mentions(error_from([&] { totals(view, {}); }), {"empty"}));
  }
  EXPECT_TRUE(error_from([&] { solve(GridView(&value, -1, 1), {}); }));
}

TEST(BadGrid, TilesMustFitTheGridAndTheLegend) {
  Problem problem = small_ones(Rules::marbles());
  problem.board = Board{.legend = {{"U", {{-1, 0}}}}, .tiles = std::vector<std::uint8_t>(11)};
  EXPECT_TRUE(mentions(refusal(problem), {"tile"}));
  problem.board = Board{.legend = {{"U", {{-1, 0}}}}, .tiles = std::vector<std::uint8_t>(12, 1)};
  EXPECT_TRUE(mentions(refusal(problem), {"tile"}));
}

TEST(Limits, ThirtyTwoSteps) {
  Rules rules{.steps = {{1, 0}}};
  for (int dcol = 1; dcol < 32; ++dcol) {
    rules.steps.push_back({0, dcol});
  }
  EXPECT_EQ(score_of(small_ones(rules)), "6");
  rules.steps.push_back({1, 1});
  EXPECT_TRUE(mentions(refusal(small_ones(rules)), {"32", "steps"}));
}

TEST(Limits, OffsetsUpToSixtyFour) {
  for (const Step step : {Step{65, 0}, Step{-65, 0}, Step{1, 65}, Step{1, -65}, Step{INT32_MIN}}) {
    EXPECT_TRUE(mentions(refusal(small_ones({.steps = {{0, 1}, step}})), {"64"}));
    Problem problem = small_ones(Rules::marbles());
    problem.board = Board{.legend = {{"J", {step}}}, .tiles = std::vector<std::uint8_t>(12)};
    EXPECT_TRUE(mentions(refusal(problem), {"64"}));
  }
}

TEST(Limits, SidesAndLoopingCellsFitInt32) {
  const auto refusal_at = [](std::int64_t rows, std::int64_t cols, const Rules& rules) {
    const int value = 1;
    GridView view(&value, rows, cols);
    view.row_stride = view.col_stride = 0;
    return error_from([&] { solve(view, rules); });
  };
  constexpr std::int64_t too_many = std::int64_t{1} << 31;
  EXPECT_TRUE(mentions(refusal_at(too_many, 1, {}), {"2147483647"}));
  EXPECT_TRUE(mentions(refusal_at(1, too_many, {}), {"2147483647"}));
  EXPECT_TRUE(mentions(refusal_at(1 << 16, 1 << 15, Rules::terrain()), {"2147483647"}));
  EXPECT_TRUE(mentions(refusal_at(2, 1 << 30, {.steps = parse_steps("four")}), {"2147483647"}));
}

TEST(Limits, ARouteTooLongIsRefusedAndItsScoreStillWorks) {
  for (const char* steps : {"right,down", "right,0:2", "right,left"}) {
    for (const Goal goal : {Goal::max, Goal::min}) {
      SCOPED_TRACE(steps);
      const Problem row =
          filled({.goal = goal, .steps = parse_steps(steps)}, 1, 101, std::int64_t{1});
      const Result best = solved(row).value_or(Result{});
      const auto length = static_cast<std::int64_t>(best.route.size());
      EXPECT_EQ(solved(row, {}, {.route_cells = length}), best);
      EXPECT_TRUE(mentions(refusal(row, {}, {.route_cells = length - 1}),
                           {"route", std::to_string(length - 1)}));
      EXPECT_EQ(score_of(row, {.route_cells = 1}), describe(Result{best.score}));
    }
  }
}

TEST(Refusal, FreeCellsAreRefusedInEveryCall) {
  Problem maze = filled({.goal = Goal::min, .steps = parse_steps("four")}, 2, 2, std::int64_t{0});
  maze.board = Board{.legend = {{"."}}, .tiles = {0, 0, 0, 0}};
  const Storage storage(maze);
  const std::array cells{true, false, true, true};
  const auto expect_refused = [](const GridView& grid, const Rules& rules, const char* advice) {
    EXPECT_TRUE(mentions(error_from([&] { solve(grid, rules); }), {advice}));
    EXPECT_TRUE(mentions(error_from([&] { solve_batch({&grid, 1}, rules); }), {advice}));
    EXPECT_TRUE(mentions(error_from([&] { totals(grid, rules); }), {advice}));
    EXPECT_TRUE(mentions(error_from([&] { verify(grid, rules, std::nullopt); }), {advice}));
    EXPECT_TRUE(mentions(error_from([&] { const Map map(grid, rules); }), {advice}));
  };
  expect_refused(storage.view(), maze.rules, R"(tiles = {".=1"})");
  expect_refused({cells.data(), 2, 2}, Rules::terrain(), "octile");
  EXPECT_EQ(describe(solve({cells.data(), 2, 2}, Rules::octile())), "2f by 0,0 1,0 1,1");
}

}  // namespace
}  // namespace gridwalk::test
