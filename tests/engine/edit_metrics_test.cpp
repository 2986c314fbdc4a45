// MSM and TWE through every call that takes them, against their plain recurrences.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "cells/pair.hpp"
#include "solvers/many/sequences.hpp"
#include "support/series.hpp"

namespace gridwalk::test {
namespace {

struct EditCase {
  const Series& x;
  const Series& y;
  Metric metric;
  const Rules& rules;

  [[nodiscard]] double cost(Cell from, Cell to) const {
    const auto apart = [](const Series& a, int i, const Series& b, int j) {
      return plain_distance<double>(a, b, {i, j}, Metric::euclidean);
    };
    const double stiffness = rules.stiffness.value_or(0.001);
    if (from == to) return apart(x, 0, y, 0);
    if (from.row != to.row && from.col != to.col) {
      return apart(x, to.row, y, to.col) +
             (metric == Metric::msm
                  ? 0
                  : apart(x, from.row, y, from.col) + 2 * stiffness * std::abs(to.row - to.col));
    }
    const double penalty = rules.penalty.empty() ? 1 : rules.penalty[0];
    const bool down = from.col == to.col;
    const Series& own = down ? x : y;
    const int frame = down ? to.row : to.col;
    if (metric == Metric::twe) return apart(own, frame, own, frame - 1) + stiffness + penalty;
    const double value = own.values[frame];
    const auto [low, high] =
        std::minmax(own.values[frame - 1], down ? y.values[to.col] : x.values[to.row]);
    return penalty + std::abs(value - std::clamp(value, low, high));
  }

  [[nodiscard]] std::vector<double> totals() const {
    const Problem grid = filled(rules, x.frames, y.frames, 0.0);
    std::vector<double> table(grid.size(), INFINITY);
    table[0] = cost({}, {});
    for (const Cell cell : all_cells(grid)) {
      for (const Move& move : steps_from(grid, cell)) {
        double& total = table[grid.index(move.to)];
        total = std::min(total, table[grid.index(cell)] + cost(cell, move.to));
      }
    }
    return table;
  }
};

bool check_edit_metric(Random& random) {
  Kind kind(random);
  kind.metric = random.pick({Metric::msm, Metric::twe});
  if (kind.metric == Metric::msm) kind.features = 1;
  Rules rules = Rules::dtw();
  if (random.chance(60)) rules.penalty = {random.pick({0.0, 0.1, 2.0})};
  if (kind.metric == Metric::twe && random.chance(60)) rules.stiffness = random.pick({0.0, 0.3});
  if (random.chance(40)) rules.window = random.pick({0, 2, 9});
  rules.precision = random.pick({Precision::float32, Precision::float64});
  const double slack = rules.precision == Precision::float32 ? 1e-5 : 1e-13;
  const auto expect_near = [&](double got, double expected) {
    EXPECT_TRUE(got == expected || std::abs(got - expected) <= slack * (1 + expected))
        << got << " is not " << expected;
  };
  const int shortest = random.pick({1, 5, 36});
  const int longest = shortest + random.pick({0, 9});
  std::vector<Series> set(shortest > 5 ? 5 : 19);
  for (Series& series : set) series = kind.make(random, random.between(shortest, longest));
  const std::vector<detail::Sequence> xs = checked(set, kind.metric);
  std::vector<double> scores;
  scores.reserve(set.size());
  for (const Series& other : set)
    scores.push_back(EditCase{set[0], other, kind.metric, rules}.totals().back());
  const EditCase first{set[0], set[1], kind.metric, rules};
  const std::vector<double> table = first.totals();
  const detail::PairSource pair(xs[0], xs[1]);
  SCOPED_TRACE(describe(rules));

  for_tunings(random, [&](const detail::Tuning& tuning) {
    const Result best = detail::solve(pair.view(), rules, {}, tuning).value();
    expect_near(std::get<double>(best.score), scores[1]);
    double replayed = 0;
    for (std::size_t k = 0; k < best.route.size(); ++k)
      replayed += first.cost(best.route[k > 0 ? k - 1 : 0], best.route[k]);
    expect_near(replayed, scores[1]);
    EXPECT_EQ(verify(pair.view(), rules, best).reason, "");
    EXPECT_FALSE(verify(pair.view(), rules, Result{scores[1] * 1.01 + 0.01}).accepted);
    const std::vector<double> totals = detail::totals(pair.view(), rules, {}, tuning);
    for (std::size_t k = 0; k < table.size(); ++k) expect_near(totals[k], table[k]);

    std::vector<double> matrix = all_pairs(xs, std::nullopt, rules, {}, tuning);
    for (std::size_t k = 0; k < set.size(); ++k) expect_near(matrix[k], scores[k]);
    EXPECT_EQ(matrix[1], std::get<double>(best.score));
    const auto least = std::min_element(matrix.begin() + 1, matrix.begin() + std::ssize(set));
    EXPECT_EQ(nearest(xs, std::nullopt, 1, rules, {}, tuning)[0],
              (Neighbour{*least, least - matrix.begin()}));
  });
  return true;
}

TEST(EditMetrics, AgreeWithThePlainRecurrences) { for_seeds(96'000'000, 120, check_edit_metric); }

TEST(EditMetrics, RefuseWhatHasNoMeaning) {
  const std::vector<double> values{1, 2, 4, 3};
  const GridView one(values.data(), 4, 1);
  const GridView two(values.data(), 2, 2);
  const auto refusal_of = [&](const GridView& series, Metric metric, const auto& change) {
    Rules rules = Rules::dtw();
    change(rules);
    return error_from([&] { dtw(series, series, metric, rules); });
  };
  EXPECT_TRUE(mentions(refusal_of(two, Metric::msm, [](Rules&) {}), {"msm", "feature"}));
  EXPECT_TRUE(
      mentions(refusal_of(one, Metric::msm, [](Rules& rules) { rules.stiffness = 1; }), {"twe"}));
  EXPECT_TRUE(mentions(refusal_of(one, Metric::twe, [](Rules& rules) { rules.stiffness = -1; }),
                       {"stiffness"}));
  EXPECT_TRUE(mentions(refusal_of(one, Metric::twe, [](Rules& rules) { rules.bottleneck = true; }),
                       {"bottleneck"}));
  EXPECT_TRUE(
      mentions(refusal_of(one, Metric::msm, [](Rules& rules) { rules.end = Place::bottom; }),
               {"whole sequences"}));
}

}  // namespace
}  // namespace gridwalk::test
