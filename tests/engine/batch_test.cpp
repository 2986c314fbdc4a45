// Many grids at once: in a batch, and from many threads of the caller's.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <thread>

#include "reference/arithmetic.hpp"
#include "reference/one_way.hpp"
#include "support/checks.hpp"
#include "support/random_cells.hpp"
#include "support/random_rules.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

struct Batch {
  std::vector<Storage> storage;
  std::vector<GridView> views;

  void add(Storage item) { views.push_back(storage.emplace_back(std::move(item)).view()); }
};

Rules random_rules(Random& random) {
  return random.pick<Rules>({Rules::dtw(), Rules::monotonic(), Rules::seam(), Rules::terrain(),
                             Rules::cow_solitaire(), Rules{.steps = parse_steps("four")}});
}

/// Its items differ in size, type, layout and walls.
Batch random_batch(Random& random, const Rules& rules, int count) {
  Batch batch;
  for (int item = 0; item < count; ++item) {
    Problem problem{.rows = random.between(1, 40), .cols = random.between(1, 70), .rules = rules};
    choose_cells(random, problem, Values::exact);
    batch.add(Storage(problem, random));
  }
  return batch;
}

std::vector<std::optional<Result>> one_by_one(const Batch& batch, const Rules& rules, bool route) {
  std::vector<std::optional<Result>> results;
  results.reserve(batch.views.size());
  for (const GridView& view : batch.views) {
    results.push_back(solve(view, rules, {.route = route, .threads = 1}));
  }
  return results;
}

bool check_batch(Random& random, int threads) {
  const Rules rules = random_rules(random);
  const Batch batch = random_batch(random, rules, random.pick({1, 2, 3, 7, 20}));
  const Options options{.route = random.chance(70), .threads = threads};
  const auto expected = one_by_one(batch, rules, options.route);
  EXPECT_EQ(solve_batch(batch.views, rules, options), expected);
  EXPECT_EQ(detail::solve_batch(batch.views, rules, options, tiny_partition(random)), expected);
  return expected.front().has_value();
}

/// Grids of one shape and type, which share the lanes, against the plain table.
bool check_lanes(Random& random) {
  Problem shape{.rows = random.between(1, 9), .cols = random.pick({1, 3, 8, 40})};
  random.pick({choose_preset_steps, choose_short_steps, choose_unusual_steps, choose_chains})(
      random, shape);
  Batch batch;
  std::vector<std::optional<Result>> expected;
  const Type type = random.pick({Type::int32, Type::int64, Type::float32, Type::float64});
  for (const auto count = random.pick<std::size_t>({9, 20, 40}); expected.size() < count;) {
    Problem problem = shape;
    choose_cells(random, problem, random.chance(97) ? Values::few_negative : Values::any);
    if (problem.type != type) continue;
    const std::optional<Result> best = fill_table(problem).best;
    if (best && std::isinf(to_double(best->score))) continue;
    batch.add(Storage(problem, random));
    expected.push_back(best ? std::optional(Result{best->score}) : std::nullopt);
  }
  for (const detail::Target target : detail::usable_targets()) {
    EXPECT_EQ(detail::solve_batch(batch.views, shape.rules, {.route = false}, {.target = target}),
              expected)
        << describe(shape.rules);
  }
  return expected.front().has_value();
}

TEST(Batch, GridsInLanesAgreeWithThePlainTable) {
  for_seeds(43'000'000, 300, [](Random& random) { return check_lanes(random); });
}

void expect_first_fault(int threads) {
  // The first fault is the slowest to find, so that threads meet the later ones sooner.
  Batch batch;
  for (int item = 0; item < 20; ++item) {
    const int side = item == 11 ? 300 : 3;
    Problem problem = filled(Rules::dtw(), side, side, 1.0);
    if (item >= 11) {
      problem.values.back() = std::numeric_limits<double>::quiet_NaN();
    }
    batch.add(Storage(problem));
  }
  const auto message = error_from([&] {
    detail::solve_batch(batch.views, Rules::dtw(), {.threads = threads}, {.cells_per_thread = 1});
  });
  EXPECT_TRUE(mentions(message, {"item 11", "nan", "299,299"}));
}

TEST(Batch, EqualsSingleSolves) {
  for_seeds(40'000'000, 100, [](Random& random) { return check_batch(random, 1); });
}

TEST(Batch, MayBeEmpty) { EXPECT_TRUE(solve_batch({}, Rules::dtw()).empty()); }

TEST(Batch, AnErrorNamesTheFirstItemAtFault) { expect_first_fault(1); }

TEST(Batch, ABadCellComesBeforeALaterEmptyGrid) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const double one = 1;
  std::vector<GridView> views{{&one, 1, 1}, {&nan, 1, 1}, {&one, 0, 1}};
  const auto message = [&] { return error_from([&] { solve_batch(views, {}); }); };
  EXPECT_TRUE(mentions(message(), {"item 1", "nan"}));
  views[1] = views[0];
  EXPECT_TRUE(mentions(message(), {"item 2", "empty"}));
}

TEST(ThreadsBatch, EqualsSingleSolves) {
  for_seeds(41'000'000, 100,
            [](Random& random) { return check_batch(random, random.pick({0, 2, 3, 5})); });
}

TEST(ThreadsBatch, AnErrorNamesTheFirstItemAtFault) {
  for (const int threads : {2, 3, 5}) {
    expect_first_fault(threads);
  }
}

TEST(ThreadsCallers, ShareGridsAndRules) {
  for_seeds(42'000'000, 20, [](Random& random) {
    const Rules rules = random_rules(random);
    const Batch batch = random_batch(random, rules, 8);
    const detail::Tuning tuning = tiny_partition(random);
    std::vector<std::vector<std::optional<Result>>> answers(4);
    std::vector<std::thread> callers;
    callers.reserve(answers.size());
    for (auto& answer : answers) {
      callers.emplace_back([&] {
        for (const GridView& view : batch.views) {
          answer.push_back(detail::solve(view, rules, {.threads = 2}, tuning));
        }
      });
    }
    for (std::thread& caller : callers) {
      caller.join();
    }
    // This comes last so that the callers also race for whatever the first solve sets up.
    const auto expected = one_by_one(batch, rules, true);
    for (const auto& answer : answers) {
      EXPECT_EQ(answer, expected);
    }
    return expected.front().has_value();
  });
}

}  // namespace
}  // namespace gridwalk::test
