// Nearest neighbours, shape searches and averages, each against its unpruned form.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "reference/arithmetic.hpp"
#include "reference/one_way.hpp"
#include "solvers/many/sequences.hpp"
#include "support/series.hpp"

namespace gridwalk::test {
namespace {

Series walk(Random& random, int frames, int features) {
  Series series{frames, features, std::vector<double>(static_cast<std::size_t>(frames) * features)};
  for (int at = 0; at < frames * features; ++at)
    series.values[at] =
        (at < features ? 0.1 : series.values[at - features]) + random.fraction() - 0.5;
  return series;
}

// Mostly such as allow pruning. With `rows`, the window may be listed.
Rules warping_rules(Random& random, int rows = 0) {
  Rules rules = Rules::dtw();
  if (random.chance(40)) {
    rules.steps = parse_steps(random.pick({"symmetric2", "symmetricP1", "asymmetric", "1:1,1:0",
                                           "1:1*0.5,0:1,1:0", "1:1*3,0:1*1.5,1:0"}));
  } else {
    random.shuffle(rules.steps);
    rules.bottleneck = random.chance(15);
    if (!rules.bottleneck && random.chance(25)) rules.penalty = {random.pick({0.3, 1.0, -0.2})};
  }
  if (random.chance(50)) {
    rules.window = random.pick({0, 1, 3, 8});
  } else if (random.chance(25)) {
    rules.band = random.pick({0, 2, 5});
  } else if (rows > 0 && random.chance(40)) {
    std::vector<std::int64_t> first(rows, random.pick({-4, -4, 0}));
    std::vector<std::int64_t> last(rows, 2);
    for (int row = 1; row < rows; ++row) {
      first[row] = first[row - 1] + random.pick({0, 0, 1, 1, 2});
      last[row] = std::max(first[row], last[row - 1] + random.pick({0, 1, 2, 3}));
    }
    rules.window = Window(first, last);
  }
  rules.precision = random.pick({Precision::float32, Precision::float64, Precision::float64});
  return rules;
}

std::vector<Neighbour> by_sorting(const std::vector<double>& scores, std::int64_t cols, bool itself,
                                  std::int64_t k) {
  std::vector<Neighbour> all;
  for (std::int64_t row = 0; row * cols < std::ssize(scores); ++row) {
    std::vector<Neighbour> list;
    for (std::int64_t col = 0; col < cols; ++col) {
      if (std::isfinite(scores[row * cols + col]) && (!itself || col != row))
        list.push_back({scores[row * cols + col], col});
    }
    std::ranges::sort(list, {}, [](Neighbour near) { return std::pair(near.score, near.index); });
    list.resize(k);
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

bool check_nearest(Random& random, int threads) {
  const Kind kind(random);
  const int shortest = random.pick({1, 4, 15, 37});
  const int longest = shortest + random.pick({0, 0, 2, 12});
  Rules rules = warping_rules(random, shortest == longest ? shortest : 0);
  if (random.chance(5)) rules.end = Place::any;
  const bool narrow = rules.precision == Precision::float32;
  const double scale = random.pick({1.0, 1.0, 1.0, 1e9,
                                    kind.metric == Metric::cosine ? 1e-9
                                    : narrow                      ? 1e-22
                                                                  : 1e-161});
  const double offset = random.pick({0.0, 0.0, 0.0, 1e6});
  const bool walks = random.chance(50);
  // Twins differ by less than a float can tell, and an outlier coarsens the rough copies.
  const auto make_set = [&](std::size_t count) {
    std::vector<Series> set;
    while (set.size() < count) {
      const int frames = random.between(shortest, longest);
      Series series = walks ? walk(random, frames, kind.features) : kind.make(random, frames);
      for (double& value : series.values) value = (value + offset) * scale;
      if (random.chance(2)) series.values[0] += 1e7 * scale;
      if (!set.empty() && random.chance(30)) {
        series = set[random.next() % set.size()];
        series.values[random.next() % series.values.size()] *=
            1 + random.pick({0.0, 1e-15, -1e-9, 1e-7});
      }
      set.push_back(series);
    }
    return checked(set, kind.metric);
  };
  const bool itself = random.chance(30);
  const auto count = random.pick<std::size_t>({1, 7, 30, shortest < 9 ? 90U : 40U});
  const auto series = make_set(count);
  const auto queries =
      itself ? series : make_set(random.pick<std::size_t>({1, 3, shortest < 9 ? 70U : 9U}));
  const std::int64_t k = random.pick({1, 1, 2, 5, 50});
  SCOPED_TRACE(describe(rules));
  const auto expected = by_sorting(detail::all_pairs(queries, series, rules, {.threads = 1}),
                                   std::ssize(series), itself, k);
  for_tunings(random, [&](detail::Tuning tuning) {
    if (tuning.block_cols > 0) {
      tuning.series_per_neighbour = 0;
      tuning.series_per_task = 13;
    }
    EXPECT_EQ(
        detail::nearest(queries, itself ? std::nullopt : std::optional<detail::SequenceSet>(series),
                        k, rules, {.threads = threads}, tuning),
        expected);
  });
  return expected[0].index >= 0;
}

TEST(Nearest, AgreesWithSortingAllPairs) {
  for_seeds(70'000'000, 400, [](Random& random) { return check_nearest(random, 1); });
}

TEST(ThreadsNearest, AgreesWithSortingAllPairs) {
  for_seeds(71'000'000, 30, [](Random& random) { return check_nearest(random, 3); });
}

Series normalised(const Series& series, int first, int frames) {
  const auto begin = series.values.begin() + first * series.features;
  Series part{frames, series.features, {begin, begin + frames * series.features}};
  for (int f = 0; f < part.features; ++f) {
    const auto at = [&](int frame) -> double& { return part.values[frame * part.features + f]; };
    const double pivot = at(0);
    double mean = 0;
    double variance = 0;
    for (int i = 0; i < frames; ++i) mean += (at(i) -= pivot) / frames;
    for (int i = 0; i < frames; ++i) variance += (at(i) - mean) * (at(i) - mean) / frames;
    for (int i = 0; i < frames; ++i)
      at(i) = variance > 0 ? (at(i) - mean) / std::sqrt(variance) : 0;
  }
  return part;
}

// Every stretch by the plain table, up to rounding; and then every tuning with the first one's
// bits.
bool check_shape_search(Random& random, int threads) {
  Kind kind(random);
  kind.features = random.pick({1, 1, 3});
  if (kind.metric == Metric::cosine) kind.metric = Metric::sqeuclidean;
  const int frames = random.pick({1, 3, 8, 21});
  const Series query = walk(random, frames, kind.features);
  const int length = random.between(1, 300);
  Series series = kind.ties ? kind.make(random, length) : walk(random, length, kind.features);
  const double offset = random.pick({0.0, 1e6, -1e12});
  for (double& value : series.values) value += offset;
  if (random.chance(30))
    series.values[random.next() % series.values.size()] = random.pick({1e30, std::nan("")});
  if (random.chance(30)) std::fill_n(series.values.begin(), series.values.size() / 3, offset + 0.1);
  Rules rules = warping_rules(random, frames);
  if (random.chance(8)) rules.goal = Goal::max;
  SCOPED_TRACE(describe(rules));
  const double sign = rules.goal == Goal::min ? 1 : -1;
  const double tolerance = (rules.precision == Precision::float32 ? 1e-3 : 1e-9) * frames;
  const detail::SearchRequest request{
      random.pick({1, 2, 6, 1000}),
      random.chance(30) ? std::optional(random.fraction() * frames) : std::nullopt, true};

  std::vector<double> costs;
  for (int first = 0; first + frames <= length; ++first) {
    const Series stretch = normalised(series, first, frames);
    const auto values =
        std::span(series.values).subspan(first * kind.features, stretch.values.size());
    const auto best =
        std::ranges::any_of(values, [](double value) { return std::isnan(value); })
            ? std::nullopt
            : fill_table(matrix_of(normalised(query, 0, frames), stretch, kind.metric, rules)).best;
    costs.push_back(best ? sign * to_double(best->score) : worst_infinity(Goal::min));
  }
  const auto search = [&](const detail::Tuning& tuning) {
    return detail::search({query.view(), kind.metric, ""},
                          {series.view(), kind.metric, "", detail::Sequence::gaps}, request, rules,
                          {.threads = threads}, tuning);
  };
  const std::vector<Result> unpruned = search({.target = detail::Target::scalar});
  for (const auto& [score, route] : unpruned) {
    const int first = route.front().col;
    EXPECT_EQ(route.back(), (Cell{frames - 1, first + frames - 1}));
    EXPECT_NEAR(sign * to_double(score), costs.at(first), tolerance);
    EXPECT_NEAR(sign * to_double(score), std::ranges::min(costs), tolerance);
    EXPECT_LE(sign * to_double(score), request.limit ? sign * *request.limit : 1e99);
    for (int other = 0; other < std::ssize(costs); ++other) {
      if (std::abs(other - first) < frames) costs[other] = worst_infinity(Goal::min);
    }
  }
  if (std::ssize(unpruned) < request.most && !costs.empty()) {
    EXPECT_GE(std::ranges::min(costs), request.limit ? sign * *request.limit - tolerance : 1e99);
  }
  for_tunings(random, [&](detail::Tuning tuning) {
    if (tuning.block_cols > 0) tuning.stretches_per_task = 10;
    EXPECT_EQ(search(tuning), unpruned);
  });
  return !unpruned.empty();
}

TEST(ShapeSearch, AgreesWithScoringEveryStretch) {
  for_seeds(72'000'000, 150, [](Random& random) { return check_shape_search(random, 1); });
}

TEST(ThreadsShapeSearch, AgreesWithScoringEveryStretch) {
  for_seeds(73'000'000, 20, [](Random& random) { return check_shape_search(random, 3); });
}

TEST(Pruning, MostPairsOfRandomWalksAreNeverWarped) {
  if (detail::default_target() == detail::Target::scalar) GTEST_SKIP() << "no vectors here";
  Random random(1);
  std::vector<Series> walks(200);
  for (Series& each : walks) each = walk(random, 64, 1);
  Rules rules = Rules::dtw();
  rules.window = 6;
  std::int64_t warps = 0;
  const detail::Tuning tuning{.on_warps = [&](std::int64_t count) { warps += count; }};
  detail::nearest(checked(walks, Metric::sqeuclidean), std::nullopt, 1, rules, {.threads = 1},
                  tuning);
  EXPECT_GE(warps, 200);
  EXPECT_LT(std::exchange(warps, 0), 200 * 200 / 10);
  detail::search({walks[0].view(), Metric::sqeuclidean, ""},
                 {walk(random, 50'000, 1).view(), Metric::sqeuclidean, ""}, {.normalize = true},
                 rules, {.threads = 1}, tuning);
  EXPECT_GT(warps, 0);
  EXPECT_LT(warps, 50'000 / 10);
}

// Nothing if some series has no route.
std::optional<Series> plain_round(Series mean, const std::vector<Series>& xs, const Rules& rules) {
  std::vector<double> sums(mean.values.size());
  std::vector<int> counts(mean.values.size());
  for (const Series& x : xs) {
    const std::optional<Result> best =
        fill_table(matrix_of(mean, x, Metric::sqeuclidean, rules)).best;
    if (!best) return std::nullopt;
    for (const Cell cell : best->route) {
      for (int f = 0; f < x.features; ++f) {
        sums[cell.row * x.features + f] += x.values[cell.col * x.features + f];
        ++counts[cell.row * x.features + f];
      }
    }
  }
  for (std::size_t at = 0; at < sums.size(); ++at) {
    if (counts[at] > 0) mean.values[at] = sums[at] / counts[at];
  }
  return mean;
}

// Sixty-fourths sum exactly in any order, so that even the ties of later rounds must agree.
bool check_average(Random& random, int threads) {
  const Kind kind(random);
  const int shortest = random.pick({1, 4, 19});
  const int longest = shortest + random.pick({0, 2, 7});
  std::vector<Series> xs(random.pick<std::size_t>({1, 2, 9, shortest < 9 ? 40U : 20U}));
  for (Series& x : xs) {
    x = kind.make(random, random.between(shortest, longest));
    for (double& value : x.values) value = std::round(value * 64) / 64;
  }
  Rules rules = warping_rules(random, shortest == longest ? shortest : 0);
  rules.bottleneck = false;
  if (!rules.penalty.empty()) rules.penalty = {0.25};
  SCOPED_TRACE(describe(rules));
  const auto set = checked(xs, Metric::sqeuclidean);
  const std::vector<double> scores = detail::all_pairs(set, set, rules, {});
  std::vector<double> sums(xs.size());
  for (std::size_t at = 0; at < scores.size(); ++at) sums[at / xs.size()] += scores[at];
  const bool given = random.chance(50);
  const int rounds = random.between(0, 3);
  std::optional<Series> expected =
      given ? xs.back() : xs[std::ranges::min_element(sums) - sums.begin()];
  for (int round = 0; expected && round < rounds; ++round)
    expected = plain_round(*expected, xs, rules);
  for_tunings(random, [&](detail::Tuning tuning) {
    if (tuning.block_cols > 0) {
      tuning.table_cells = 300;
      tuning.series_per_task = 14;
    }
    const auto average = [&] {
      return detail::average(set, given ? &set.back() : nullptr, rounds, rules,
                             {.threads = threads}, tuning);
    };
    if (expected) {
      EXPECT_EQ(average(), expected->values);
    } else {
      EXPECT_TRUE(mentions(error_from(average), {"no route"}));
    }
  });
  return expected.has_value();
}

TEST(Average, AgreesWithPlainRounds) {
  for_seeds(74'000'000, 200, [](Random& random) { return check_average(random, 1); });
}

TEST(ThreadsAverage, AgreesWithPlainRounds) {
  for_seeds(75'000'000, 20, [](Random& random) { return check_average(random, 3); });
}

}  // namespace
}  // namespace gridwalk::test
