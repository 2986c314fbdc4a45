// Chains, long geometric steps and bottlenecks: their words, their refusals and known answers.
#include <gtest/gtest.h>

#include <cmath>

#include "reference/arithmetic.hpp"
#include "support/checks.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

std::optional<std::string> misread(const char* words) {
  return error_from([&] { parse_steps(words); });
}

TEST(Chains, APlusPartsAChainUnlessItIsASign) {
  EXPECT_EQ(parse_steps("down-right*2 + right"),
            (std::vector<Step>{{1, 1, 2}, chain_link, {0, 1}}));
  EXPECT_EQ(parse_steps("+1:+1*1e+1++0:1*0.5"),
            (std::vector<Step>{{1, 1, 10}, chain_link, {0, 1, 0.5}}));
  EXPECT_EQ(parse_steps("symmetricP1"),
            parse_steps("down-right*2+right,down-right*2,down-right*2+down"));
  EXPECT_EQ(parse_steps("sixteen").size(), 16);
}

TEST(Chains, AnErrorPointsAtThePart) {
  EXPECT_TRUE(mentions(misread("down+"), {"part 2", "empty"}));
  EXPECT_TRUE(mentions(misread("down+right+rihgt"), {"part 3", "rihgt"}));
  EXPECT_TRUE(mentions(misread("four+down"), {"part 1", "list"}));
  EXPECT_TRUE(mentions(misread("down+right*-1"), {"part 2", "0 or more"}));
  EXPECT_TRUE(mentions(misread("down+0:0"), {"part 2", "nowhere"}));
}

TEST(Chains, WhatHasNoExactSolverIsRefused) {
  const auto refused = [](const Rules& rules) { return refusal(filled(rules, 3, 3, 1.0)); };
  EXPECT_TRUE(mentions(refused({.steps = {{1, 0}, chain_link}}), {"no part follows"}));
  EXPECT_TRUE(mentions(refused({.steps = parse_steps("right+left")}), {"one way"}));
  EXPECT_TRUE(mentions(refused({.steps = parse_steps("0:40+0:40")}), {"too long", "64"}));
  EXPECT_TRUE(mentions(refused({.goal = Goal::min, .steps = parse_steps("four,down+right")}),
                       {"chain", "loop"}));
  EXPECT_TRUE(mentions(refused({.steps = parse_steps("symmetricP1"), .penalty = {1, 2, 3, 4, 5}}),
                       {"5 penalties for 3 steps"}));
  const Problem twice = filled({.steps = parse_steps("right,down,down+right")}, 3, 3, 1.0);
  EXPECT_TRUE(mentions(error_from([&] { count_routes(Storage(twice).view(), twice.rules); }),
                       {"chains", "twice"}));
}

TEST(Chains, APenaltyIsPaidOnceAndARouteEndsWhereAStepDoes) {
  Problem problem =
      integers({.steps = parse_steps("down*3+right*0"), .penalty = {}}, {{1, 2}, {3, 4}});
  EXPECT_EQ(describe(solved(problem)), "10 by 0,0 1,0 1,1");
  problem.rules.steps.push_back({0, 1});
  problem.rules.penalty = {5, 0};
  EXPECT_EQ(describe(solved(problem)), "5 by 0,0 1,0 1,1");
  problem.rules.end = Place::bottom_left;
  EXPECT_EQ(score_of(problem), "none");
  const Verdict verdict =
      verify(Storage(problem).view(), problem.rules, Result{10, {{0, 0}, {1, 0}}});
  EXPECT_TRUE(mentions(verdict.reason, {"step 1", "whole step"}));
}

TEST(Chains, AWeightOfZeroDoesNotOpenAWall) {
  Random random(1);
  for (const char* const steps : {"right*0,down", "down*0,down-right*0", "down*0+right*0,down"}) {
    Problem problem = filled({.steps = parse_steps(steps), .end = Place::bottom}, 40, 40, 1.0);
    for (int col = 0; col < 40; ++col) put_wall(problem, {21, col});
    for_tunings(random, [&](const auto& tuning) { EXPECT_EQ(score_of(problem, tuning), "none"); });
  }
}

TEST(GeometricSteps, PayForEachCellByTheLengthInIt) {
  Problem problem = floats(Rules::terrain(), {{1, 10, 100, 1e9}, {1e9, 1e3, 1e4, 1e5}});
  const auto cost = [&](const char* step, Cell end) {
    problem.rules.steps = parse_steps(step);
    problem.rules.end = end;
    return to_double(solved(problem).value().score);
  };
  EXPECT_DOUBLE_EQ(cost("0:2", {0, 2}), 0.5 + 10 + 50);
  EXPECT_DOUBLE_EQ(cost("1:2", {1, 2}), std::sqrt(5.0) * (1 + 10 + 1e3 + 1e4) / 4);
  // This line meets a corner, and passes neither cell beside it.
  EXPECT_DOUBLE_EQ(cost("1:3", {1, 3}), std::sqrt(10.0) * (1 + 20 + 2e4 + 1e5) / 6);
  put_wall(problem, {1, 1});
  EXPECT_NE(score_of(problem), "none");
  problem.rules.diagonals = Diagonals::both_open;
  EXPECT_EQ(score_of(problem), "none");
  problem.rules.steps = parse_steps("1:2");
  problem.rules.end = Cell{1, 2};
  const Verdict verdict =
      verify(Storage(problem).view(), problem.rules, Result{1.0, {{0, 0}, {1, 2}}});
  EXPECT_TRUE(mentions(verdict.reason, {"passes 1,1", "wall"}));
}

TEST(Bottleneck, FindsTheLowestPassAndTheWidestWay) {
  Problem problem = integers({.goal = Goal::min,
                              .steps = parse_steps("four"),
                              .end = Place::top_right,
                              .bottleneck = true},
                             {{-3, 9, 1}, {-4, 9, 2}, {6, 5, 7}, {8, 9, 3}});
  EXPECT_EQ(describe(solved(problem)), "7 by 0,0 1,0 2,0 2,1 2,2 1,2 0,2");
  problem.rules.goal = Goal::max;
  EXPECT_EQ(describe(solved(problem)), "-3 by 0,0 0,1 0,2");
  // Nothing is added, so nothing overflows.
  EXPECT_EQ(score_of(filled({.bottleneck = true}, 40, 40, INT64_MAX)), "9223372036854775807");
}

TEST(Bottleneck, CrossesLevelGroundWithoutADetour) {
  const Rules rules{.steps = parse_steps("four"), .end = Cell{9, 4}, .bottleneck = true};
  EXPECT_EQ(solved(filled(rules, 20, 20, 1.0)).value().route.size(), 14);
}

TEST(Bottleneck, IsRefusedWithAnythingThatPricesAStep) {
  for (Rules rules : {Rules{.steps = parse_steps("right*2,down")}, Rules{.penalty = {1}},
                      Rules::terrain(), Rules{.count_start = false}}) {
    rules.bottleneck = true;
    EXPECT_TRUE(mentions(refusal(filled(rules, 2, 2, 1.0)), {"bottleneck"}));
  }
}

}  // namespace
}  // namespace gridwalk::test
