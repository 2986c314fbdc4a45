// The edges of the number types: exact integers, overflow, rounding and infinities.
#include <gtest/gtest.h>

#include <cfloat>
#include <utility>

#include "support/checks.hpp"

namespace gridwalk::test {
namespace {

/// One set of rules for each solver, all of which can go right along a row.
std::vector<Rules> every_solver() {
  return {{.goal = Goal::max},
          {.goal = Goal::min},
          {.goal = Goal::max, .steps = parse_steps("right,3:-2")},
          {.goal = Goal::max, .steps = parse_steps("four")},
          {.goal = Goal::min, .steps = parse_steps("four")}};
}

/// With the same value in each cell, the largest that `counted` cells allow passes on every target,
/// and the next is refused. The best route counts `score_cells` cells.
void expect_boundary(Problem problem, std::int64_t sign, std::int64_t counted,
                     std::int64_t score_cells) {
  const std::int64_t largest = sign * (INT64_MAX / counted);
  for (const detail::Target target : detail::usable_targets()) {
    SCOPED_TRACE(describe(problem) + describe({}, {.target = target}));
    problem.values.assign(problem.size(), largest);
    EXPECT_EQ(score_of(problem, {.target = target}), std::to_string(largest * score_cells));
    problem.values.back() = largest + sign;
    EXPECT_TRUE(mentions(refusal(problem, {}, {.target = target}), {"overflow"}));
  }
}

Problem zeros(const Rules& rules, int rows, int cols) {
  return filled(rules, rows, cols, std::int64_t{0});
}

TEST(Integers, OverflowIsRefusedFromTheExactBoundaryOfEachPreset) {
  for (const std::int64_t sign : {1, -1}) {
    expect_boundary(zeros(Rules::lattice(), 5, 9), sign, 13, 13);
    expect_boundary(zeros(Rules::cow_solitaire(), 9, 5), sign, 13, 13);
    expect_boundary(zeros(Rules::dtw(), 5, 9), sign, 13, sign > 0 ? 9 : 13);
    expect_boundary(zeros(Rules::seam(), 5, 9), sign, 5, 5);
    expect_boundary(zeros(Rules::triangle(), 5, 9), sign, 5, 5);
    expect_boundary(zeros(Rules::monotonic(), 5, 9), sign, 9, 9);
  }
}

TEST(Integers, TheBoundaryCountsTimes) {
  // The start counts once, and the other six cells three times.
  expect_boundary(zeros({.steps = parse_steps("right*3,down*3")}, 3, 5), 1, 21, 19);
}

TEST(Integers, TheBoundaryCountsTheOpenCellsWhereMovesMayLoop) {
  Problem problem = zeros({.steps = parse_steps("four")}, 3, 4);
  put_wall(problem, {1, 1});
  expect_boundary(problem, 1, 11, 11);
  problem.rules.goal = Goal::min;
  expect_boundary(problem, 1, 11, 6);
}

TEST(Integers, ALongRouteUnderUnusualStepsDoesNotWrap) {
  // Right along each row, then back to the left edge: the route takes every cell.
  const Rules rules{.steps = parse_steps("right,1:-4")};
  EXPECT_EQ(score_of(filled(rules, 4, 5, std::int64_t{1})), "20");
  EXPECT_TRUE(mentions(refusal(filled(rules, 4, 5, (INT64_MAX / 20) + 1)), {"overflow"}));
}

TEST(Integers, TheExtremesOfSixtyFourBits) {
  for (const Rules& rules : every_solver()) {
    Problem problem = integers(rules, {{INT64_MAX}});
    SCOPED_TRACE(describe(problem));
    EXPECT_EQ(describe(solved(problem)), "9223372036854775807 by 0,0");
    EXPECT_EQ(score_of(integers(rules, {{9007199254740993, 2}})), "9007199254740995");
    problem.type = Type::uint64;
    EXPECT_EQ(score_of(problem), "9223372036854775807");
    for (const std::int64_t bits : {INT64_MIN, std::int64_t{-1}}) {
      problem.values = {bits};
      EXPECT_TRUE(mentions(refusal(problem), {"overflow"}));
    }
  }
  EXPECT_EQ(score_of(integers({}, {{-INT64_MAX}})), "-9223372036854775807");
  EXPECT_TRUE(mentions(refusal(integers({}, {{INT64_MIN, -1}})), {"overflow"}));
  EXPECT_TRUE(mentions(refusal(integers({.steps = {{0, 1, 1e19}}}, {{1, 1}})), {"overflow"}));
}

TEST(Integers, TheSmallestValueOfATypeIsNoWall) {
  for (const auto& [type, smallest] :
       {std::pair{Type::int8, INT8_MIN}, {Type::int16, INT16_MIN}, {Type::int32, INT32_MIN}}) {
    Problem problem = filled({}, 20, 21, std::int64_t{smallest});
    problem.type = type;
    EXPECT_EQ(score_of(problem), std::to_string(std::int64_t{smallest} * 40));
  }
}

TEST(Integers, PrecisionDoesNotApply) {
  Problem problem = integers({.precision = Precision::float32}, {{16777217, 2}});
  EXPECT_EQ(score_of(problem), "16777219");
  problem.rules.steps = {{0, 1, 0.25}};
  EXPECT_EQ(score_of(problem), "16777217.5f");
}

TEST(Floats, AScoreThatOverflowsIsAnErrorAndNotAMissingRoute) {
  for (Rules rules : every_solver()) {
    const bool any_sign = is_one_way(zeros(rules, 1, 1));
    for (const double largest : {DBL_MAX, double{FLT_MAX}}) {
      rules.precision = largest == DBL_MAX ? Precision::float64 : Precision::float32;
      for (const double value : {largest, any_sign ? -largest : largest}) {
        Problem problem = floats(rules, {{value, value, 0}});
        SCOPED_TRACE(describe(problem));
        EXPECT_TRUE(mentions(refusal(problem), {"overflow"}));
        EXPECT_TRUE(mentions(refusal(problem, {.route = false}), {"overflow"}));
        EXPECT_EQ(score_of(floats(rules, {{value, 0}})), describe(Result{value}));
        put_wall(problem, {0, 2});
        EXPECT_EQ(score_of(problem), "none");
      }
    }
  }
}

TEST(Floats, OverflowOffTheBestRouteDoesNoHarm) {
  for (const char* steps : {"right,down", "four"}) {
    const Problem problem = floats({.goal = Goal::min, .steps = parse_steps(steps)},
                                   {{1, DBL_MAX, DBL_MAX}, {1, 1, 1}});
    EXPECT_EQ(describe(solved(problem)), "4f by 0,0 1,0 1,1 1,2");
  }
}

TEST(Floats, Float32RoundsEachCellAndEachSum) {
  const Rules rules{.precision = Precision::float32};
  EXPECT_EQ(score_of(floats(rules, {{0.1}})), describe(Result{double{0.1F}}));
  EXPECT_EQ(score_of(floats(rules, {{16777216, 1, 1}})), "16777216f");
  EXPECT_EQ(score_of(floats(rules, {{1, 1, 16777216}})), "16777218f");
}

TEST(Floats, ACellThatDoesNotFitFloat32IsAnErrorAndNotAWall) {
  for (Rules rules : every_solver()) {
    rules.precision = Precision::float32;
    for (const double value : {1e39, -1e39}) {
      const Problem problem = floats(rules, {{1, 1, 1}, {1, value, 1}});
      EXPECT_TRUE(mentions(refusal(problem), {"float32", "1,1"})) << describe(problem);
    }
  }
}

TEST(Floats, AScoreIsNeverNegativeZero) {
  for (const Rules& rules : every_solver()) {
    EXPECT_EQ(score_of(floats(rules, {{-0.0, -0.0}})), "0f");
  }
}

TEST(Floats, TheWorstInfinityIsAWall) {
  for (const Rules& rules : every_solver()) {
    const double wall = worst_infinity(rules.goal);
    EXPECT_EQ(score_of(floats(rules, {{wall, 1}})), "none");
    EXPECT_EQ(score_of(floats(rules, {{1, wall, 1}})), "none");
    EXPECT_EQ(score_of(floats(rules, {{1, wall}})), "none");
  }
}

}  // namespace
}  // namespace gridwalk::test
