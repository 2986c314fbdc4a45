// Collect and Dijkstra against the references in score, with each route replayed.
#include "reference/looping.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "reference/arithmetic.hpp"
#include "reference/replay.hpp"
#include "support/checks.hpp"
#include "support/random_cells.hpp"
#include "support/random_rules.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

Problem random_problem(Random& random, int max_rows, int max_cols, Goal goal, Values values) {
  Problem problem{.rows = random.between(1, max_rows), .cols = random.between(1, max_cols)};
  if (random.chance(50)) {
    std::swap(problem.rows, problem.cols);
  }
  choose_looping_moves(random, problem, goal);
  choose_cells(random, problem, problem.rules.bottleneck ? Values::any : values);
  return problem;
}

void expect_answer(const Problem& problem, const GridView& view,
                   const std::optional<Score>& expected, const detail::Tuning& tuning) {
  SCOPED_TRACE(describe({}, tuning));
  const std::optional<Result> answer = detail::solve(view, problem.rules, {}, tuning);
  SCOPED_TRACE("answer " + describe(answer));
  EXPECT_EQ(answer.has_value(), expected.has_value());
  if (answer) {
    EXPECT_EQ(answer->score, expected);
    EXPECT_EQ(replay(problem, answer->route), expected);
  }
  EXPECT_EQ(solved(problem, {}, tuning), answer) << "a second solve, in C order, differs";
  const Verdict verdict = verify(view, problem.rules, answer);
  EXPECT_TRUE(verdict.accepted) << verdict.reason;
}

/// Says whether there is a route.
bool expect_best(Random& random, const Problem& problem, const std::optional<Score>& expected) {
  const Storage storage(problem, random);
  const std::vector<std::uint8_t> before = storage.snapshot();
  SCOPED_TRACE(describe(problem) + describe(storage.view()));
  if (expected && std::isinf(to_double(*expected))) {
    EXPECT_TRUE(mentions(refusal(problem), {"overflow"}));
    return true;
  }
  EXPECT_NO_THROW({
    EXPECT_EQ(describe(solve(storage.view(), problem.rules, {.route = false})),
              expected ? describe(Result{*expected}) : "none");
    expect_answer(problem, storage.view(), expected, {});
    if (problem.rules.goal == Goal::max) {
      expect_answer(problem, storage.view(), expected, {.tour_credit = 0});
      expect_answer(problem, storage.view(), expected, {.tour_credit = 1});
    }
  });
  EXPECT_TRUE(storage.snapshot() == before) << "the input was modified";
  return expected.has_value();
}

std::vector<std::string> random_marbles(Random& random, int rows, int cols) {
  const int walls = random.pick({0, 5, 10, 25});
  const int turns = random.pick({2, 30, 50, 80});
  std::vector<std::string> board(rows, std::string(cols, '0'));
  for (std::string& row : board) {
    for (char& symbol : row) {
      symbol = random.chance(turns) ? random.pick({'U', 'L'})
                                    : static_cast<char>('0' + random.between(0, 9));
      symbol = random.chance(walls) ? '#' : symbol;
    }
  }
  return board;
}

TEST(Collect, SmallMarbleBoardsAgreeWithTheSearchOverSets) {
  for_seeds(20'000'000, 1500, [](Random& random) {
    const int rows = random.between(1, 4);
    const Problem problem = marble_board(random_marbles(random, rows, random.between(1, 4)));
    return expect_best(random, problem, search_collected_sets(problem));
  });
}

TEST(Collect, ContestSizedMarbleBoardsAgreeWithReachability) {
  for_seeds(21'000'000, 150, [](Random& random) {
    const Problem problem = marble_board(random_marbles(random, 20, 20));
    return expect_best(random, problem, collect_by_reachability(problem));
  });
}

TEST(Collect, TheScoreAloneOfABoardOfBytesAgreesWithReachability) {
  for_seeds(28'000'000, 400, [](Random& random) {
    const int rows = random.between(1, 18);
    Problem problem = marble_board(random_marbles(random, rows, random.between(1, 18)));
    problem.type = Type::int8;
    problem.rules.start = random.pick<Place>({Place::top_left, Place::top, Cell{rows / 2, 0}});
    for (std::size_t k = 0; k < problem.mask.size(); ++k) {
      if (problem.mask[k] != 0) problem.values[k] = std::int64_t{-7};
    }
    const std::optional<Score> expected = collect_by_reachability(problem);
    EXPECT_EQ(score_of(problem), expected ? describe(Result{*expected}) : "none")
        << describe(problem);
    return expected.has_value();
  });
}

TEST(Collect, ANegativeLoopThatNoStartReachesIsNotRefused) {
  Problem problem = marble_board({"11#1L", "11###"});
  problem.type = Type::int8;
  problem.values[3] = std::int64_t{-1};
  EXPECT_EQ(score_of(problem), "3");
}

TEST(Collect, SmallBoardsUnderAnyRulesAgreeWithTheSearchOverSets) {
  for_seeds(22'000'000, 1500, [](Random& random) {
    const Problem problem = random_problem(random, 3, 4, Goal::max, Values::exact);
    return expect_best(random, problem, search_collected_sets(problem));
  });
}

TEST(Collect, MediumBoardsUnderAnyRulesAgreeWithReachability) {
  for_seeds(23'000'000, 500, [](Random& random) {
    const Problem problem = random_problem(random, 18, 34, Goal::max, Values::exact);
    return expect_best(random, problem, collect_by_reachability(problem));
  });
}

TEST(Collect, ANegativeCellIsRefusedJustWhereItLiesOnALoopThatAStartReaches) {
  int refused = 0;
  for_seeds(24'000'000, 2000, [&](Random& random) {
    const Problem problem = random_problem(random, 5, 8, Goal::max, Values::few_negative);
    const std::vector<Cell> at_fault = negative_cells_on_loops(problem);
    if (at_fault.empty()) {
      return expect_best(random, problem, collect_by_reachability(problem));
    }
    ++refused;
    const std::optional<std::string> message = refusal(problem, {.route = random.chance(50)});
    const auto is_named = [&](Cell cell) -> bool {
      return mentions(message, {"negative", describe(cell)});
    };
    EXPECT_TRUE(std::ranges::any_of(at_fault, is_named))
        << message.value_or("there was no error") << '\n'
        << describe(problem);
    return false;
  });
  EXPECT_GT(refused, 100);
}

TEST(Collect, FloatsAreBestUpToRounding) {
  for_seeds(25'000'000, 300, [](Random& random) {
    Problem problem = marble_board(random_marbles(random, 12, 12));
    problem.type = Type::float64;
    std::ranges::generate(problem.values, [&] { return random.between(0, 30) * 0.1; });
    const bool narrow = random.chance(50);
    problem.rules.precision = narrow ? Precision::float32 : Precision::float64;
    SCOPED_TRACE(describe(problem));
    const std::optional<Score> expected = collect_by_reachability(problem);
    const std::optional<Result> answer = solved(problem);
    EXPECT_EQ(answer.has_value(), expected.has_value());
    if (!answer || !expected) {
      return false;
    }
    const double best = to_double(*expected);
    const double slack = best * static_cast<double>(problem.size()) * (narrow ? 0x1p-23 : 0x1p-52);
    EXPECT_NEAR(std::get<double>(answer->score), best, slack);
    EXPECT_NEAR(to_double(replay(problem, answer->route).value_or(-1.0)), best, slack);
    const Verdict verdict = verify(Storage(problem).view(), problem.rules, answer);
    EXPECT_TRUE(verdict.accepted) << verdict.reason;
    return true;
  });
}

TEST(Collect, Float32DoesNotLoseTheSmallCellsOfAComponent) {
  Problem problem =
      filled({.steps = parse_steps("four"), .precision = Precision::float32}, 1, 201, 1.0);
  problem.values[0] = problem.values[200] = 0x1p25;
  problem.values[100] = 2.0;
  EXPECT_EQ(score_of(problem), describe(Result{0x1p26 + 200}));
}

TEST(Collect, APortalFromACellToItselfMakesNoLoop) {
  Problem problem = integers(Rules::lattice(), {{1, -5, 9}});
  problem.board = Board{.legend = {}, .tiles = {}, .portals = {{{0, 1}, {0, 1}}}};
  EXPECT_EQ(describe(solved(problem)), "5 by 0,0 0,1 0,2");
}

TEST(Dijkstra, TinyGridsAgreeWithBellmanFord) {
  for_seeds(26'000'000, 3000, [](Random& random) {
    const Problem problem = random_problem(random, 4, 6, Goal::min, Values::non_negative);
    return expect_best(random, problem, bellman_ford(problem));
  });
}

TEST(Dijkstra, MediumGridsAgreeWithBellmanFord) {
  for_seeds(27'000'000, 600, [](Random& random) {
    const Problem problem = random_problem(random, 30, 70, Goal::min, Values::non_negative);
    return expect_best(random, problem, bellman_ford(problem));
  });
}

TEST(Dijkstra, ArrivingCanCostLessThanStartingWhereTimesIsBelowOne) {
  const Rules rules{.goal = Goal::min, .steps = parse_steps("right*0.5,left"), .start = Place::any};
  EXPECT_EQ(describe(solved(integers(rules, {{0, 2, 8}}))), "5f by 0,0 0,1 0,2");
}

TEST(Looping, TheMostStepsAndTheLongestOffsetsWork) {
  constexpr int far = detail::max_offset;
  Rules rules{.steps = {{0, far}, {0, -far}, {1, -far}, {-1, far}}};
  for (int dcol = 1; rules.steps.size() < detail::max_steps; ++dcol) {
    rules.steps.push_back({dcol % 2, dcol % 3 == 0 ? -dcol : dcol});
  }
  Random random(1);
  Problem problem = filled(rules, 4, 2 * far, std::int64_t{0});
  std::ranges::generate(problem.values, [&] { return random.between<std::int64_t>(0, 99); });
  EXPECT_TRUE(expect_best(random, problem, collect_by_reachability(problem)));
  problem.rules.goal = Goal::min;
  EXPECT_TRUE(expect_best(random, problem, bellman_ford(problem)));
}

}  // namespace
}  // namespace gridwalk::test
