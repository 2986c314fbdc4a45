// The references against each other and against answers worked out by hand.
#include <gtest/gtest.h>

#include "reference/arithmetic.hpp"
#include "reference/looping.hpp"
#include "reference/one_way.hpp"
#include "reference/replay.hpp"
#include "support/checks.hpp"
#include "support/random_cells.hpp"
#include "support/random_rules.hpp"

namespace gridwalk::test {
namespace {

TEST(References, TableAgreesWithEveryRouteEnumerated) {
  for_seeds(1'000'000, 4000, [](Random& random) {
    Problem problem{.rows = random.between(1, 4), .cols = random.between(1, 4)};
    random.pick({choose_preset_steps, choose_unusual_steps, choose_chains})(random, problem);
    choose_cells(random, problem, Values::any);
    SCOPED_TRACE(describe(problem));
    const Solution table = fill_table(problem);
    const Solution all = enumerate_routes(problem);
    EXPECT_EQ(table.totals, all.totals);
    if ((Arithmetic(problem).is_exact() && !problem.rules.bottleneck) || !table.best || !all.best) {
      EXPECT_EQ(table.best, all.best);
    } else {
      EXPECT_EQ(table.best->score, all.best->score);
      EXPECT_EQ(replay(problem, table.best->route), all.best->score);
    }
    return table.best.has_value();
  });
}

TEST(References, LoopingReferencesAgreeWithTheSearchOverSets) {
  for_seeds(2'000'000, 2000, [](Random& random) {
    Problem problem{.rows = random.between(1, 3), .cols = random.between(1, 3)};
    choose_looping_moves(random, problem, Goal::max);
    choose_cells(random, problem, random.pick({Values::exact, Values::few_negative}));
    SCOPED_TRACE(describe(problem));
    const std::optional<Score> most = search_collected_sets(problem);
    if (negative_cells_on_loops(problem).empty()) {
      EXPECT_EQ(collect_by_reachability(problem), most);
    }
    // The moves were chosen under max, so they have no *K.
    problem.rules.goal = Goal::min;
    problem.mask.clear();
    choose_cells(random, problem, Values::exact);
    EXPECT_EQ(bellman_ford(problem), search_collected_sets(problem)) << describe(problem);
    return most.has_value();
  });
}

TEST(References, SearchGivesThePublishedAnswers) {
  EXPECT_EQ(search_collected_sets(marble_board({"264", "3LL"})), Score{15});
  EXPECT_EQ(search_collected_sets(marble_board({"8U4L9", "0183U", "U8#38", "2158#", "L65U7"})),
            Score{44});
}

TEST(References, SearchStopsBeforeANegativeCellOnALoop) {
  const Problem row = integers({.steps = {{0, 1}, {0, -1}}, .end = Place::any}, {{5, -9}});
  EXPECT_EQ(search_collected_sets(row), Score{5});
  EXPECT_EQ(negative_cells_on_loops(row), (std::vector<Cell>{{0, 1}}));
}

TEST(References, TableFollowsWeightsAndBands) {
  Problem problem = integers(Rules::dtw(), {{1, 2}, {5, 4}});
  problem.rules.steps.front().times = 2;
  EXPECT_EQ(describe(fill_table(problem).best), "7 by 0,0 0,1 1,1");

  problem = integers(Rules::dtw(), {{1, 1}, {1, 9}});
  problem.rules.geometric = true;
  EXPECT_EQ(describe(fill_table(problem).best), "6f by 0,0 1,0 1,1");

  problem = integers(Rules::lattice(), {{1, 1, 1, 9, 9}, {9, 9, 1, 1, 1}});
  problem.rules.band = 0;
  EXPECT_EQ(describe(fill_table(problem).best), "6 by 0,0 0,1 0,2 1,2 1,3 1,4");
}

TEST(References, ReplayCountsACellOnceAndRejectsIllegalRoutes) {
  Problem board = marble_board({"26#", "3L4"});
  EXPECT_EQ(replay(board, {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {1, 1}, {1, 0}}), Score{11});
  EXPECT_FALSE(replay(board, {}));
  EXPECT_FALSE(replay(board, {{0, 1}}));
  EXPECT_FALSE(replay(board, {{0, 0}, {1, 1}}));
  EXPECT_FALSE(replay(board, {{0, 0}, {0, 1}, {0, 0}}));
  EXPECT_FALSE(replay(board, {{0, 0}, {0, 1}, {0, 2}, {1, 2}}));
  board.rules.end = Place::bottom_right;
  EXPECT_FALSE(replay(board, {{0, 0}, {0, 1}}));
}

}  // namespace
}  // namespace gridwalk::test
