// verify on wrong answers, and on right ones that solve would not have given.
#include <gtest/gtest.h>

#include <cmath>

#include "reference/arithmetic.hpp"
#include "reference/looping.hpp"
#include "reference/one_way.hpp"
#include "reference/replay.hpp"
#include "support/checks.hpp"
#include "support/random_cells.hpp"
#include "support/random_rules.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

Problem published_hand() {
  return integers(Rules::cow_solitaire(),
                  {{8, 1, 3, 1}, {8, 4, 12, 12}, {5, 9, 13, 7}, {10, 12, 1, 2}});
}

Route published_route() { return {{3, 0}, {3, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 3}, {0, 3}}; }

/// The reason, or nothing if the answer is accepted.
std::optional<std::string> objection(const Problem& problem, const std::optional<Result>& answer) {
  const Verdict verdict = verify(Storage(problem).view(), problem.rules, answer);
  EXPECT_EQ(verdict.accepted, verdict.reason.empty());
  return verdict.accepted ? std::nullopt : std::optional(verdict.reason);
}

TEST(Verify, AcceptsTheBestScoreWithOrWithoutItsRoute) {
  EXPECT_EQ(objection(published_hand(), Result{69, published_route()}), std::nullopt);
  EXPECT_EQ(objection(published_hand(), Result{69}), std::nullopt);
}

TEST(Verify, AcceptsADifferentBestRoute) {
  const Problem square = integers(Rules::lattice(), {{1, 2}, {2, 1}});
  EXPECT_EQ(objection(square, Result{4, {{0, 0}, {0, 1}, {1, 1}}}), std::nullopt);
  EXPECT_EQ(objection(square, Result{4, {{0, 0}, {1, 0}, {1, 1}}}), std::nullopt);
  const Route needless_laps{{0, 0}, {0, 1}, {0, 0}, {0, 1}, {0, 0}};
  EXPECT_EQ(objection(marble_board({"9L"}), Result{9, needless_laps}), std::nullopt);
}

TEST(Verify, RejectsALegalButWorseRoute) {
  const Route bottom_then_right{{3, 0}, {3, 1}, {3, 2}, {3, 3}, {2, 3}, {1, 3}, {0, 3}};
  const Route left_then_top{{3, 0}, {2, 0}, {1, 0}, {0, 0}, {0, 1}, {0, 2}, {0, 3}};
  EXPECT_TRUE(mentions(objection(published_hand(), Result{45, bottom_then_right}), {"45", "69"}));
  EXPECT_TRUE(mentions(objection(published_hand(), Result{36, left_then_top}), {"36", "69"}));
  EXPECT_TRUE(mentions(objection(published_hand(), Result{69, left_then_top}), {"36"}));
}

TEST(Verify, RejectsAWrongTotal) {
  for (const int total : {68, 70}) {
    for (const Route& route : {published_route(), Route{}}) {
      EXPECT_TRUE(mentions(objection(published_hand(), Result{total, route}),
                           {std::to_string(total), "69"}));
    }
  }
  EXPECT_TRUE(objection(marble_board({"9L"}), Result{18, {{0, 0}, {0, 1}, {0, 0}}}));
}

TEST(Verify, ComparesLargeIntegersAndFloat32Exactly) {
  EXPECT_TRUE(objection(integers({}, {{9007199254740992, 1}}), Result{9007199254740992}));
  const Problem narrow = floats({.precision = Precision::float32}, {{0.5, 0.25}});
  EXPECT_EQ(objection(narrow, Result{0.75}), std::nullopt);
  EXPECT_TRUE(objection(narrow, Result{0.75 + 0x1p-24}));
}

TEST(Verify, AllowsFloat64TheRoundingOfTheBestRouteAndNoMore) {
  EXPECT_EQ(objection(floats({}, {{0.1, 0.2}}), Result{0.3}), std::nullopt);
  // Two terms, whose magnitudes add up to 2.
  const Problem row = floats({}, {{1.5, -0.5}});
  EXPECT_EQ(objection(row, Result{1 + 4 * 0x1p-52}), std::nullopt);
  EXPECT_TRUE(objection(row, Result{1 + 5 * 0x1p-52}));
  // A worse route cannot buy itself a wider allowance with huge cells.
  const Problem cheap = floats({}, {{1, -1e20, 1e20}, {1, 1, 1}});
  EXPECT_TRUE(objection(cheap, Result{1.0, {{0, 0}, {0, 1}, {0, 2}, {1, 2}}}));
}

TEST(Verify, AllowsForRoundingAndNoMoreWhereFloatsAreCollected) {
  const Rules rules{.steps = parse_steps("right,left"), .start = Place::any, .end = Place::any};
  const Problem row = floats(rules, {{0.1, 0.2, 0.3}});
  EXPECT_EQ(objection(row, Result{0.1 + 0.2 + 0.3, {{0, 0}, {0, 1}, {0, 2}}}), std::nullopt);
  EXPECT_EQ(objection(row, Result{0.3 + 0.2 + 0.1, {{0, 2}, {0, 1}, {0, 0}}}), std::nullopt);
  EXPECT_TRUE(objection(row, Result{0.600001}));
  EXPECT_TRUE(objection(row, Result{worst_infinity(Goal::min)}));
}

TEST(Verify, NamesTheFirstIllegalStep) {
  const Route two_diagonals{{3, 0}, {3, 1}, {2, 2}, {1, 2}, {0, 3}};
  EXPECT_TRUE(mentions(objection(published_hand(), Result{69, two_diagonals}), {"3,1", "2,2"}));
  const Route left_without_a_tile{{0, 0}, {0, 1}, {0, 0}, {1, 0}};
  EXPECT_TRUE(
      mentions(objection(marble_board({"264", "3LL"}), Result{15, left_without_a_tile}), {"0,1"}));
}

TEST(Verify, RejectsAWrongStartOrEnd) {
  // The cells left out are worth nothing, so the total alone would pass.
  const Problem row = integers(Rules::lattice(), {{0, 5, 0}});
  EXPECT_TRUE(mentions(objection(row, Result{5, {{0, 1}, {0, 2}}}), {"start", "0,1"}));
  EXPECT_TRUE(mentions(objection(row, Result{5, {{0, 0}, {0, 1}}}), {"end", "0,1"}));
}

TEST(Verify, RejectsAWallACellOutsideTheBandAndACellOffTheGrid) {
  const Result by_the_corner{0, {{0, 0}, {0, 1}, {1, 1}}};
  Problem square = filled(Rules::dtw(), 2, 2, std::int64_t{0});
  square.rules.band = 0;
  EXPECT_TRUE(mentions(objection(square, by_the_corner), {"band", "0,1"}));
  square.rules.band.reset();
  put_wall(square, {0, 1});
  EXPECT_TRUE(mentions(objection(square, by_the_corner), {"wall", "0,1"}));
  for (const Cell cell : {Cell{2, 0}, Cell{-1, 0}, Cell{INT32_MIN, INT32_MAX}}) {
    EXPECT_TRUE(
        mentions(objection(square, Result{0, {{0, 0}, {1, 0}, cell, {1, 1}}}), {describe(cell)}));
  }
}

TEST(Verify, AcceptsNoneJustWhereThereIsNoRoute) {
  EXPECT_TRUE(mentions(objection(published_hand(), std::nullopt), {"69"}));
  const Problem closed = marble_board({"#9", "99"});
  EXPECT_EQ(objection(closed, std::nullopt), std::nullopt);
  EXPECT_TRUE(objection(closed, Result{0}));
}

/// Mostly from a start and by legal moves, so that a fair share of the walks are best routes.
Route random_walk(Random& random, const Problem& problem) {
  std::vector<Cell> cells = all_cells(problem);
  random.shuffle(cells);
  Route route{cells.front()};
  for (const Cell cell : cells) {
    if (is_start(problem, cell) && random.chance(95)) {
      route = {cell};
    }
  }
  while (route.size() < 20 && (!is_end(problem, route.back()) || random.chance(60))) {
    std::vector<Move> moves = moves_from(problem, route.back());
    random.shuffle(moves);
    if (random.chance(4)) {
      route.push_back(cells[random.between<std::size_t>(0, cells.size() - 1)]);
    } else if (moves.empty()) {
      break;
    } else {
      route.push_back(moves.front().to);
    }
  }
  return route;
}

std::optional<Score> best_score(const Problem& problem) {
  if (is_one_way(problem)) {
    const std::optional<Result> best = fill_table(problem).best;
    return best ? std::optional(best->score) : std::nullopt;
  }
  return problem.rules.goal == Goal::max ? collect_by_reachability(problem) : bellman_ford(problem);
}

TEST(Verify, AcceptsARandomWalkJustWhereItIsLegalAndBest) {
  for_seeds(50'000'000, 2000, [](Random& random) {
    Problem problem{.rows = random.between(1, 3), .cols = random.between(1, 4)};
    if (random.chance(40)) {
      random.pick({choose_preset_steps, choose_unusual_steps, choose_chains})(random, problem);
    } else {
      choose_looping_moves(random, problem, random.pick({Goal::max, Goal::min}));
    }
    choose_cells(random, problem, Values::exact);
    SCOPED_TRACE(describe(problem));
    const std::optional<Score> best = best_score(problem);
    bool any_best = false;
    for (int walk = 0; walk < 10; ++walk) {
      const Result claim{best.value_or(Arithmetic(problem).zero()), random_walk(random, problem)};
      const bool is_best = best && replay(problem, claim.route) == best;
      const std::optional<std::string> reason = objection(problem, claim);
      // Another order of adding may pass too.
      const double total = to_double(replay(problem, claim.route).value_or(NAN));
      if (!is_best && best && !Arithmetic(problem).is_exact() &&
          std::abs(total / to_double(*best) - 1) < 1e-14)
        continue;
      EXPECT_EQ(!reason, is_best) << describe(claim) << '\n' << reason.value_or("accepted");
      any_best = any_best || is_best;
    }
    return any_best;
  });
}

}  // namespace
}  // namespace gridwalk::test
