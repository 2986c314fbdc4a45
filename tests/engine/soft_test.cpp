// Soft scores and their derivatives, against sums over every route.
#include "reference/soft.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "reference/arithmetic.hpp"
#include "solvers/many/gradients.hpp"
#include "solvers/many/sequences.hpp"
#include "support/random_cells.hpp"
#include "support/random_rules.hpp"
#include "support/rule_samples.hpp"
#include "support/series.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

void expect_soft(const Problem& problem, double got, double expected) {
  if (std::isinf(expected)) {
    EXPECT_EQ(got, expected);
    return;
  }
  EXPECT_NEAR(got, expected,
              1e-11 * (std::abs(expected) + problem.rules.gamma * (problem.rows + problem.cols)));
}

double score_or_worst(const Rules& rules, const std::optional<Result>& best) {
  EXPECT_TRUE(!best || best->route.empty());
  return best ? std::get<double>(best->score) : worst_infinity(rules.goal);
}

std::vector<double> random_numbers(Random& random, std::size_t count) {
  std::vector<double> numbers(count);
  for (double& number : numbers) number = random.fraction();
  return numbers;
}

double dot_of(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Problem one_way_problem(Random& random, int side) {
  Problem problem{.rows = random.between(1, side), .cols = random.between(1, side)};
  do {
    problem.rules = {};
    random.pick({choose_preset_steps, choose_unusual_steps, choose_short_steps, choose_chains})(
        random, problem);
  } while (std::exchange(problem.rules.bottleneck, false));
  return problem;
}

bool check_stored(Random& random, int side) {
  Problem problem = one_way_problem(random, side);
  choose_cells(random, problem, Values::few_negative);
  double largest = 1;
  for (const Cell cell : all_cells(problem)) {
    if (is_open(problem, cell))
      largest = std::max(largest, std::abs(to_double(problem.values[problem.index(cell)])));
  }
  problem.rules.gamma = largest * random.pick({1e-4, 0.1, 1.0, 1e6});
  const Storage storage(problem, random);
  const Rules& rules = problem.rules;
  SCOPED_TRACE(describe(problem) + " gamma " + std::to_string(rules.gamma));
  const std::vector<double> direction = random_numbers(random, problem.size());
  const Soft expected = soft_score(problem, direction, side <= 4);
  Problem shorter = problem;
  const Cell last{random.between(0, problem.rows - 1), random.between(0, problem.cols - 1)};
  shorter.rules.end = last;
  const double total = soft_score(shorter, direction, false).score;

  for_tunings(random, [&](detail::Tuning tuning) {
    if (tuning.block_cols > 0) tuning.soft_shares = random.pick({1, 200});
    const double score = score_or_worst(rules, detail::solve(storage.view(), rules, {}, tuning));
    expect_soft(problem, score, expected.score);
    expect_soft(problem, detail::totals(storage.view(), rules, {}, tuning)[problem.index(last)],
                total);
    const std::vector<GridView> batch(random.pick({2, 19}), storage.view());
    for (const auto& each : detail::solve_batch(batch, rules, {}, tuning))
      EXPECT_EQ(score_or_worst(rules, each), score);
    const std::vector<double> slopes = detail::marginals(storage.view(), rules, {}, tuning);
    EXPECT_NEAR(dot_of(slopes, direction), expected.slope, 1e-7 * (1 + expected.slope));
    for (const Cell cell : all_cells(problem))
      EXPECT_TRUE(is_open(problem, cell) || slopes[problem.index(cell)] == 0);
  });
  return std::isfinite(expected.score);
}

TEST(Soft, AgreesWithASumOverEveryRoute) {
  for_seeds(97'000'000, 600, [](Random& random) { return check_stored(random, 4); });
}

TEST(Soft, AgreesWithThePlainRecurrence) {
  for_seeds(97'100'000, 150, [](Random& random) { return check_stored(random, 45); });
}

// Without ties, a small gamma leaves the best route alone.
TEST(Soft, WithoutGammaTheMarginalsFollowTheBestRoute) {
  for_seeds(97'200'000, 400, [](Random& random) {
    Problem problem = one_way_problem(random, 7);
    problem.type = Type::float64;
    problem.rules.precision = Precision::float64;
    for (const double value : random_numbers(random, problem.size()))
      problem.values.emplace_back(value);
    if (std::ranges::count(problem.rules.steps, 0.0, &Step::times) >
        std::ranges::count(problem.rules.steps, chain_link))
      return false;
    const Storage storage(problem, random);
    const std::vector<double> slopes = marginals(storage.view(), problem.rules);
    SCOPED_TRACE(describe(problem));
    problem.rules.gamma = 1e-11;
    const std::vector<double> direction = random_numbers(random, problem.size());
    const Soft expected = soft_score(problem, direction, false);
    EXPECT_NEAR(dot_of(slopes, direction), expected.slope, 1e-7 * (1 + expected.slope));
    return std::isfinite(expected.score);
  });
}

bool check_pairs(Random& random, int threads) {
  Kind kind(random);
  kind.ties = false;
  const Problem shape = one_way_problem(random, 12);
  Rules rules = shape.rules;
  rules.precision = Precision::float64;
  rules.zero_is_wall = false;
  rules.gamma = random.pick({0.1, 1.0, 30.0});
  SCOPED_TRACE(describe(rules));
  std::array<std::vector<Series>, 2> sets;
  for (int k = random.pick({1, 3, 20}); k > 0; --k) {
    sets[0].push_back(kind.make(random, shape.rows));
    sets[1].push_back(kind.make(random, shape.cols));
  }
  const std::size_t item = random.next() % sets[0].size();
  const int side = random.between(0, 1);
  const std::vector<double> direction = random_numbers(random, sets[side][item].values.size());
  const auto plain_after = [&](double step) {
    std::array moved{sets[0][item], sets[1][item]};
    for (std::size_t k = 0; k < direction.size(); ++k) moved[side].values[k] += step * direction[k];
    const Problem matrix = matrix_of(moved[0], moved[1], kind.metric, rules);
    return soft_score(matrix, std::vector<double>(matrix.size()), false).score;
  };
  const double score = plain_after(0);
  const double slope = std::isinf(score) ? 0 : (plain_after(1e-7) - plain_after(-1e-7)) / 2e-7;
  const auto xs = checked(sets[0], kind.metric);
  const auto ys = checked(sets[1], kind.metric);
  for_tunings(random, [&](detail::Tuning tuning) {
    if (tuning.block_cols > 0) tuning.soft_shares = 1;
    const auto gradients_on = [&](int count) {
      std::array<std::vector<Series>, 2> out = sets;
      const std::vector<double> scores = detail::score_pairs(
          xs, ys,
          [&](std::size_t k) {
            for (auto& set : out) std::ranges::fill(set[k].values, 0);
            return std::array{out[0][k].values.data(), out[1][k].values.data()};
          },
          rules, {.threads = count}, tuning);
      return std::pair(scores[item], out[side][item].values);
    };
    const auto [found, gradient] = gradients_on(1);
    EXPECT_EQ(gradients_on(threads), std::pair(found, gradient));
    Problem sized = shape;
    sized.rules = rules;
    expect_soft(sized, found, score);
    EXPECT_NEAR(dot_of(gradient, direction), slope,
                1e-4 * (1 + std::abs(slope)) +
                    1e-8 * std::min(std::abs(score), 1e9) * std::isfinite(score));
    EXPECT_EQ(all_pairs(xs, ys, rules, {.threads = threads}, tuning)[item * (ys.size() + 1)],
              found);
  });
  return std::isfinite(score);
}

TEST(Soft, GradientsOfPairsAgreeWithFiniteDifferences) {
  for_seeds(97'300'000, 300, [](Random& random) { return check_pairs(random, 1); });
}

TEST(ThreadsSoft, ThreadsChangeNoBit) {
  for_seeds(97'400'000, 30, [](Random& random) { return check_pairs(random, 3); });
}

TEST(Soft, CostsOfAnySizeGiveNoNaN) {
  for (const double gamma : {1e-6, 1.0, 1e6}) {
    for (const double huge : {1e18, 1e150, 1e307, -1e307}) {
      Rules rules = Rules::dtw();
      rules.gamma = gamma;
      for (const Problem& problem : {floats(rules, {{0, huge, 1}, {1, 2, 3}, {huge, 1, 0}}),
                                     floats(rules, {{1, 2, 1}, {huge, huge, huge}, {2, 1, 0}})}) {
        const Storage storage(problem);
        expect_soft(problem, score_or_worst(rules, solved(problem)),
                    soft_score(problem, std::vector<double>(9), true).score);
        const std::vector<double> slopes = marginals(storage.view(), rules);
        EXPECT_NEAR(slopes[0], 1, 1e-12);
        for (const double slope : slopes) EXPECT_TRUE(slope >= 0 && slope < 1.001);
      }
      EXPECT_TRUE(mentions(refusal(floats(rules, {{1e308, 1e308}})), {"overflows"}));
    }
  }
}

TEST(Soft, TakesEveryRuleOrRefusesIt) {
  Random random(97'500'000);
  Kind kind(random);
  kind.metric = Metric::sqeuclidean;
  kind.ties = false;
  const std::vector<Series> set{kind.make(random, 6), kind.make(random, 6), kind.make(random, 6)};
  const auto xs = checked(set, kind.metric);
  for (const Sample& sample : rule_samples()) {
    SCOPED_TRACE(sample.rule + '=' + sample.words);
    const auto hike_for = [&](int i, int j) {
      Hike hike = under({&sample, 1}, matrix_of(set[i], set[j], kind.metric, {}));
      hike.problem.rules.gamma = 0.5;
      return hike;
    };
    const Hike hike = hike_for(0, 1);
    const Rules& rules = hike.problem.rules;
    const std::optional<std::string> error = error_from([&] {
      const std::vector<double> matrix = all_pairs(xs, std::nullopt, rules, {});
      for (int k = 0; k < 9; ++k)
        expect_soft(
            hike.problem, matrix[k],
            soft_score(hike_for(k / 3, k % 3).problem, std::vector<double>(36), false).score);
      if (rules.goal == Goal::max || std::isinf(matrix[1])) return;
      EXPECT_EQ(nearest(xs, std::nullopt, 1, rules, {})[0].score, std::min(matrix[1], matrix[2]));

      const detail::PairSource pair(xs[0], xs[1]);
      const std::vector<double> shares = marginals(pair.view(), rules);
      const std::vector<double> moved = average({&xs[1], 1}, xs.data(), 1, rules, {});
      for (int at = 0; at < 6 * kind.features; ++at) {
        const int row = at / kind.features;
        double sum = 0;
        for (int col = 0; col < 6; ++col)
          sum += shares[6 * row + col] *
                 (moved[at] - set[1].values[col * kind.features + at % kind.features]);
        EXPECT_NEAR(sum, 0, 1e-12);
      }
    });
    EXPECT_EQ(error.has_value(), rules.bottleneck || counts_as_looping(hike.problem))
        << error.value_or("");
  }
}

TEST(Soft, FewPairsOfShortAndLongSeriesNeedNoCountOfThreads) {
  const std::vector<double> values(5000, 0.5);
  const std::vector<GridView> xs{{values.data(), 3, 1}};
  const std::vector<GridView> ys{
      {values.data(), 2, 1}, {values.data(), 3, 1}, {values.data(), 5000, 1}};
  Rules rules = Rules::dtw();
  rules.gamma = 1;
  const auto rows = detail::padded_set(xs, Metric::euclidean, "", {});
  const auto cols = detail::padded_set(ys, Metric::euclidean, "", {});
  const std::vector<double> scores = all_pairs(rows, cols, rules, {}, {.cells_per_thread = 1});
  // Every route scores 0, and the Delannoy numbers count them.
  EXPECT_NEAR(scores[0], -std::log(5), 1e-12);
  EXPECT_NEAR(scores[1], -std::log(13), 1e-12);
  EXPECT_NEAR(scores[2], -std::log(2.0 * 4999 * 5000 + 1), 1e-9);
}

TEST(Soft, IsRefusedWhereItHasNoMeaning) {
  Rules rules = Rules::dtw();
  rules.gamma = 1;
  const Storage storage(filled(rules, 3, 1, 1.0));
  const GridView& grid = storage.view();
  EXPECT_TRUE(
      mentions(error_from([&] { verify(grid, rules, std::nullopt); }), {"gamma", "verify"}));
  EXPECT_TRUE(mentions(error_from([&] { count_routes(grid, rules); }), {"gamma", "counting"}));
  EXPECT_TRUE(
      mentions(error_from([&] { dtw_search(grid, grid, 1, {}, {}, rules); }), {"gamma", "search"}));
  EXPECT_TRUE(mentions(error_from([&] { dtw(grid, grid, Metric::msm, rules); }), {"gamma", "msm"}));
  for (const double gamma : {-1.0, double{INFINITY}, double{NAN}}) {
    rules.gamma = gamma;
    EXPECT_TRUE(mentions(error_from([&] { solve(grid, rules); }), {"gamma"}));
  }
}

}  // namespace
}  // namespace gridwalk::test
