// Which kernel, lanes and staging give the answer. A slow path would give the same answer.
#include "solvers/sweep/plan.hpp"

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "support/checks.hpp"
#include "support/random_rules.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

using detail::Target;

std::string words_of(const detail::Plan& plan) {
  const std::array kernels{"wavefront", "long-wavefront", "rows", "general", "narrow"};
  const std::array lanes{" int32", " int64", " float32", " float64"};
  const std::array stagings{" fronts", " rows", " fronts-by-columns", " rows-by-columns"};
  return std::string(kernels[static_cast<int>(plan.kernel)]) + lanes[static_cast<int>(plan.lanes)] +
         stagings[static_cast<int>(plan.staging)] + (plan.vector_loads ? " vectors" : " cells") +
         (plan.careful ? " careful" : "");
}

std::string plan_on(Target target, const Problem& problem, const Layout& layout = {}) {
  std::string words;
  detail::solve(Storage(problem, layout, layout).view(), problem.rules, {.threads = 1},
                {.target = target, .on_plan = [&](const auto& plan) { words += words_of(plan); }});
  return words;
}

/// The plan, which must be the same on every instruction set that has vectors.
std::string plan_of(const Problem& problem, const Layout& layout = {}) {
  std::string words = plan_on(detail::usable_targets().back(), problem, layout);
  for (const Target target : detail::usable_targets()) {
    if (target != Target::scalar) {
      EXPECT_EQ(plan_on(target, problem, layout), words);
    }
  }
  return words;
}

Problem ones(const Rules& rules, Type type = Type::float64, int rows = 70, int cols = 90) {
  Problem problem =
      filled(rules, rows, cols, is_floating(type) ? Score{1.0} : Score{std::int64_t{1}});
  problem.type = type;
  return problem;
}

Rules with_steps(const char* steps) { return {.goal = Goal::min, .steps = parse_steps(steps)}; }

class Plans : public testing::Test {
 protected:
  void SetUp() override {
    if (detail::usable_targets().back() == Target::scalar) GTEST_SKIP() << "no vectors here";
  }
};

TEST_F(Plans, EveryPresetTypeAndLayoutGetsVectors) {
  struct Expected {
    const char* preset;
    const char* by_rows;  // the kernel, for C order and for Fortran order
    const char* by_columns;
  };
  for (const auto& [preset, by_rows, by_columns] :
       {Expected{"cow-solitaire", "wavefront", "wavefront"},
        {"marbles", "wavefront", "wavefront"},
        {"lattice", "wavefront", "wavefront"},
        {"dtw", "wavefront", "wavefront"},
        {"triangle", "rows", "wavefront"},
        {"monotonic", "wavefront", "rows"},
        {"seam", "rows", "rows"}}) {
    const Rules rules = Rules::preset(preset);
    for (int code = 0; code <= static_cast<int>(Type::float64); ++code) {
      const auto type = static_cast<Type>(code);
      const char* lanes = !is_floating(type) ? " int32"
                          : rules.precision == Precision::input && type != Type::float64
                              ? " float32"
                              : " float64";
      const bool loadable = type != Type::uint32 && type != Type::uint64 && type != Type::float16;
      for (int bits = 0; bits < 16; ++bits) {
        const Layout layout{.by_columns = (bits & 1) != 0,
                            .rows_reversed = (bits & 2) != 0,
                            .cols_reversed = (bits & 4) != 0};
        Problem problem = ones(rules, type);
        if ((bits & 8) != 0) put_wall(problem, {30, 5});
        const std::string kernel = layout.by_columns ? by_columns : by_rows;
        const bool across = rules == Rules::seam() && layout.by_columns;
        const char* staging = kernel == "wavefront" ? " fronts"
                              : across              ? " rows-by-columns"
                                                    : " rows";
        ASSERT_EQ(plan_of(problem, layout),
                  kernel + lanes + staging + (loadable ? " vectors" : " cells"))
            << preset << ", type " << code << ", layout " << bits;
      }
    }
  }
}

TEST_F(Plans, StridedCellsAreLoadedOneByOne) {
  EXPECT_EQ(plan_of(ones(Rules::dtw()), {.cell_gap = 8}), "wavefront float64 fronts cells");
}

TEST_F(Plans, LanesWidenWithTheValues) {
  const auto holding = [](const Score& value) {
    return plan_of(filled(Rules::dtw(), 70, 90, value));
  };
  EXPECT_EQ(holding(std::int64_t{1} << 30), "wavefront float64 fronts vectors");
  EXPECT_EQ(holding(std::int64_t{1} << 50), "general int64 rows cells careful");
  EXPECT_EQ(holding(-1e306), "general float64 rows cells careful");
  EXPECT_EQ(plan_of(ones(with_steps("down-right*2,right,down"), Type::int32)),
            "wavefront float64 fronts vectors");
}

#if defined(__x86_64__) || defined(__aarch64__)
TEST(Targets, ThisProcessorGetsVectors) {
  EXPECT_NE(detail::usable_targets().back(), detail::Target::scalar);
}
#endif

TEST_F(Plans, EveryListOfShortStepsGetsVectors) {
  EXPECT_EQ(plan_of(ones(with_steps("1:1,1:2,2:1"))), "rows float64 rows vectors");
  EXPECT_EQ(plan_of(ones(with_steps("right,down-right,2:1"))),
            "long-wavefront float64 fronts vectors");
  for_seeds(30'000'000, 500, [](Random& random) {
    Problem problem = ones({});
    choose_short_steps(random, problem);
    // A free geometric step leaves no headroom: 0 times a sum that has overflowed would be a wall.
    if (problem.rules.geometric &&
        std::ranges::any_of(detail::compile(problem.rules),
                            [](const detail::Move& move) { return move.factor == 0; }))
      return true;

    const std::string plan = plan_of(problem, {.by_columns = random.chance(50)});
    // Staged costs are read along the rows, so some steps have to load a cell at a time.
    const bool staged = detail::compile(problem.rules).pricing() == detail::Pricing::staged;
    EXPECT_TRUE(plan.ends_with(" vectors") || (staged && plan.ends_with(" cells")))
        << plan << '\n'
        << describe(problem);
    return true;
  });
}

TEST_F(Plans, ChainsAndBottlenecksGetVectors) {
  for (const char* const steps : {"symmetricP05", "symmetricP1", "asymmetricP2"})
    EXPECT_EQ(plan_of(ones(with_steps(steps))), "rows float64 rows vectors");
  Rules rules = Rules::dtw();
  rules.bottleneck = true;
  EXPECT_EQ(plan_of(ones(rules)), "wavefront float64 fronts vectors");
}

TEST_F(Plans, CostsThatDependOnOtherCellsGetVectors) {
  Rules geometric = Rules::dtw();
  geometric.geometric = true;
  Rules corners = Rules::dtw();
  corners.diagonals = Diagonals::both_open;
  for (const Rules& rules : {geometric, corners, with_steps("right,down,down-right+right")})
    EXPECT_EQ(plan_of(ones(rules)), "long-wavefront float64 rows vectors");
}

TEST_F(Plans, ThinGridsAndLongStepsGoRowByRow) {
  for (const auto& [rows, cols] : {std::pair{900, 4}, {4, 900}, {900, 1}, {1, 900}, {3, 3}}) {
    EXPECT_EQ(plan_of(ones(Rules::dtw(), Type::float64, rows, cols)), "narrow float64 rows cells");
  }
  EXPECT_EQ(plan_of(ones(with_steps("right,down,1:-64,64:0"), Type::uint8)),
            "narrow float64 rows cells");
  EXPECT_EQ(plan_of(ones(with_steps("right,down,1:3"))), "general float64 rows cells careful");
}

TEST_F(Plans, SmallGridsOfABatchShareTheLanes) {
  const Storage storage(ones(Rules::dtw(), Type::int16, 16, 16));
  for (const Target target : detail::usable_targets()) {
    std::int64_t in_lanes = 0;
    detail::solve_batch(
        std::vector(100, storage.view()), Rules::dtw(), {.route = false, .threads = 1},
        {.target = target, .on_lanes = [&](std::int64_t count) { in_lanes += count; }});
    EXPECT_EQ(in_lanes, target == Target::scalar ? 0 : 100);
  }
}

TEST(ScalarPlan, IsTheGeneralKernel) {
  EXPECT_EQ(plan_on(Target::scalar, ones(Rules::dtw())), "general float64 rows cells careful");
}

}  // namespace
}  // namespace gridwalk::test
