// A pruned pair against the same pair swept whole: the same score and the same route.
#include <gtest/gtest.h>

#include "cells/pair.hpp"
#include "support/series.hpp"

namespace gridwalk::test {
namespace {

// A walk on whole numbers ties often. The copy drops and repeats frames, and may be noisy.
std::pair<Series, Series> walk_and_copy(Random& random, int features) {
  const int frames = random.pick({40, 150, 400});
  const bool ties = random.chance(60);
  const int stays = random.pick({0, 50, 90});
  const int noisy = random.pick({0, 5, 100});
  const int warps = random.pick({0, 10, 25});
  const auto change = [&] { return ties ? random.pick({-1, 1}) : random.fraction() - 0.5; };
  Series x{frames, features, {}};
  Series y{0, features, {}};
  std::vector<double> frame(features, 0.5);
  for (int k = 0; k < frames; ++k) {
    for (double& value : frame) value += random.chance(stays) ? 0 : change();
    x.values.insert(x.values.end(), frame.begin(), frame.end());
    for (int copies = k > 0 && random.chance(warps) ? random.pick({0, 2}) : 1; copies > 0;
         --copies) {
      for (const double value : frame)
        y.values.push_back(value + (random.chance(noisy) ? change() : 0));
      ++y.frames;
    }
  }
  return {x, y};
}

Rules rules_that_only_add(Random& random, Metric metric) {
  Rules rules = Rules::dtw();
  if (metric != Metric::msm && metric != Metric::twe && random.chance(50)) {
    rules.steps = parse_steps(random.pick({"symmetric2", "symmetricP1", "asymmetric", "1:1,1:2,2:1",
                                           "1:1*0,0:1,1:0", "0:1,1:0", "1:1,0:1,1:0,1:3"}));
    rules.count_start = random.chance(80);
  } else {
    random.shuffle(rules.steps);
    if (random.chance(30)) rules.penalty = {random.pick({0.25, 1.0})};
    rules.bottleneck = metric < Metric::msm && rules.penalty.empty() && random.chance(20);
  }
  if (random.chance(25)) rules.window = random.pick({20, 60});
  rules.precision = random.pick({Precision::float32, Precision::float64});
  return rules;
}

TEST(LongPair, PruningKeepsTheScoreAndTheRoute) {
  int pruned = 0;
  int tried = 0;
  for_seeds(95'000'000, 250, [&](Random& random) {
    const Metric metric = random.pick({Metric::euclidean, Metric::sqeuclidean, Metric::cityblock,
                                       Metric::cosine, Metric::msm, Metric::twe});
    const auto [x, y] = walk_and_copy(random, metric == Metric::msm ? 1 : random.pick({1, 1, 3}));
    const Rules rules = rules_that_only_add(random, metric);
    SCOPED_TRACE(describe(rules));
    const detail::Sequence rows(x.view(), metric, "");
    const detail::Sequence cols(y.view(), metric, "");
    const detail::PairSource pair(rows, cols);
    const std::optional<Result> whole = detail::solve(pair.view(), rules, {}, {});
    for_tunings(random, [&](detail::Tuning tuning) {
      tuning.pruned_frames = random.pick({8, 32});
      tuning.live_share = random.pick({0.7, 100.0, 100.0});
      tuning.saved_borders = random.pick({2, 3, 64});
      tuning.on_pruning = [&](bool was) {
        pruned += was ? 1 : 0;
        ++tried;
      };
      const bool route = random.chance(80);
      const auto best = detail::solve(pair.view(), rules, {.route = route, .threads = 1}, tuning);
      ASSERT_EQ(best.has_value(), whole.has_value());
      if (!best) return;
      EXPECT_EQ(best->score, whole->score);
      EXPECT_EQ(best->route, route ? whole->route : Route{});
    });
    return whole.has_value();
  });
  EXPECT_GE(4 * pruned, tried);
  EXPECT_TRUE(tried > 0 || detail::usable_targets().size() == 1);
}

TEST(LongPair, OnlyTheBestTotalMustFitItsType) {
  // The means of the frames show the ramp and not the zigzag, so the coarse route is a poor one.
  Random random(95'500'000);
  Series x{2048, 1, std::vector<double>(2048)};
  for (int k = 8; k < 1608; k += 2) x.values[k + 1] = -(x.values[k] = 8e18 * random.fraction());
  Series y = x;
  std::ranges::rotate(y.values, y.values.end() - 400);
  for (Series* const each : {&x, &y}) {
    for (int k = 0; k < each->frames; ++k) each->values[k] += k * 1e8;
  }
  Rules rules = Rules::dtw();
  rules.precision = Precision::float32;
  const Pair pair(x.view(), y.view(), Metric::sqeuclidean);
  const auto whole = detail::solve(pair, rules, {}, {.pruned_frames = 4096});
  EXPECT_EQ(solve(pair, rules, {.threads = 1}), whole);
}

}  // namespace
}  // namespace gridwalk::test
