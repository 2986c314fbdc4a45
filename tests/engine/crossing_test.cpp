// Every rule, alone and in pairs, through every call that takes rules, on every instruction set.
// Each outcome must be the plain reference's answer, or a refusal that the manual lists.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "api/map.hpp"
#include "cells/pair.hpp"
#include "model/settings.hpp"
#include "reference/arithmetic.hpp"
#include "solvers/many/sequences.hpp"
#include "support/rule_samples.hpp"
#include "support/series.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

using detail::Sequence;
using detail::Tuning;
using Samples = std::vector<Sample>;

constexpr int side = 6;
constexpr int distinct = 3;  // Batches repeat so many inputs,
constexpr int batch = 33;    // until they overfill the widest lanes.
constexpr Metric squared = Metric::sqeuclidean;

// Each has a frame of 1, so that two of them have a distance of 0. No other frames tie.
Series series_number(int number, int frames = side) {
  Random random(90'000'000 + number);
  Series series{frames, 1, std::vector<double>(frames)};
  for (double& value : series.values) value = 2 * random.fraction();
  series.values[2 + number % 2] = 1;
  return series;
}

std::vector<Series> set_of(int first, int count) {
  std::vector<Series> set;
  set.reserve(count);
  for (int k = 0; k < count; ++k) set.push_back(series_number(first + k % distinct));
  return set;
}

Hike pair_under(const Samples& samples, const Series& x, const Series& y) {
  const Rules rules = under(samples, filled({}, x.frames, y.frames, 0.0)).problem.rules;
  return under(samples, matrix_of(x, y, squared, rules));
}

Problem stored_grid(int number) {
  Rules in_float32;
  in_float32.precision = Precision::float32;
  Problem grid = matrix_of(series_number(number), series_number(number + 5), squared, in_float32);
  grid.type = Type::float32;
  return grid;
}

// The usual kernels for so small a grid, and then those for a large one.
std::vector<Tuning> tunings() {
  std::vector<Tuning> all;
  for (const detail::Target target : detail::usable_targets()) {
    all.push_back({.target = target});
    all.push_back(
        {.target = target, .narrow_cols = 0, .square_search_cells = 0, .square_credit = 1e6});
  }
  return all;
}

// Calls `check` with each tuning, which must then throw if, and only if, the call is `refused`.
void expect_call(const char* call, bool refused, const std::function<void(const Tuning&)>& check) {
  for (const Tuning& tuning : tunings()) {
    SCOPED_TRACE(call + (", " + describe({}, tuning)));
    const std::optional<std::string> error = error_from([&] { check(tuning); });
    EXPECT_EQ(error.has_value(), refused) << error.value_or("there was no refusal");
  }
}

// The references add in the engine's order, but for walks and for a looping maximum.
testing::AssertionResult is_same(const Hike& hike, double got, double expected, double slack = 0) {
  const Rules& rules = hike.problem.rules;
  if (rules.heights || rules.turn_penalty > 0 || !rules.row_sizes.empty() ||
      (rules.goal == Goal::max && counts_as_looping(hike.problem)))
    slack = 1e-12;
  if (slack > 0 && rules.precision != Precision::float64) slack = 1e-4;
  if (got == expected || std::abs(got - expected) <= slack * std::min(got, expected))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << got << " is not " << expected;
}

void expect_result(const Hike& hike, const std::optional<Result>& got, double expected,
                   double slack = 0) {
  const double worst = worst_infinity(hike.problem.rules.goal);
  EXPECT_TRUE(is_same(hike, got ? to_double(got->score) : worst, expected, slack));
  if (got && !got->route.empty()) {
    EXPECT_TRUE(is_same(hike, plain_score_along(hike, got->route), expected, slack));
  }
}

void expect_table(const Hike& hike, const std::vector<double>& got,
                  const std::vector<double>& expected) {
  ASSERT_EQ(got.size(), expected.size());
  for (std::size_t k = 0; k < got.size(); ++k) EXPECT_TRUE(is_same(hike, got[k], expected[k])) << k;
}

// The samples' one-way steps all lead to later cells.
std::int64_t plain_count(const Problem& problem) {
  std::vector<std::int64_t> routes(problem.size());
  std::int64_t count = 0;
  for (const Cell cell : all_cells(problem)) {
    const std::int64_t own = routes[problem.index(cell)] += is_start(problem, cell) ? 1 : 0;
    count += is_end(problem, cell) ? own : 0;
    for (const Move& move : steps_from(problem, cell)) routes[problem.index(move.to)] += own;
  }
  return count;
}

void cross_stored_grids(const Samples& samples) {
  std::vector<Hike> hikes;
  std::vector<Storage> storage;
  std::vector<double> scores;
  for (int k = 0; k < distinct; ++k) {
    storage.emplace_back(stored_grid(k));
    hikes.push_back(under(samples, stored_grid(k)));
  }
  const Hike& hike = hikes[0];
  const Rules& rules = hike.problem.rules;
  const GridView& grid = storage[0].view();
  const bool refused = is_refused(hike.problem);
  scores.reserve(hikes.size());
  for (const Hike& each : hikes) scores.push_back(refused ? 0 : plain_score(each));
  const std::vector<double> table = refused ? std::vector<double>{} : plain_totals(hike);

  expect_call("solve", refused, [&](const Tuning& tuning) {
    for (const bool route : {true, false})
      expect_result(hike, detail::solve(grid, rules, {.route = route}, tuning), scores[0]);
  });
  expect_call("solve_batch", refused, [&](const Tuning& tuning) {
    std::vector<GridView> grids(batch);
    for (int k = 0; k < batch; ++k) grids[k] = storage[k % distinct].view();
    const auto results = detail::solve_batch(grids, rules, {.route = false}, tuning);
    for (int k = 0; k < batch; ++k) expect_result(hike, results[k], scores[k % distinct]);
  });
  expect_call("totals", table.empty(), [&](const Tuning& tuning) {
    expect_table(hike, detail::totals(grid, rules, {}, tuning), table);
  });
  expect_call("verify", refused, [&](const Tuning& tuning) {
    const std::optional<Result> best =
        refused ? std::nullopt : detail::solve(grid, rules, {}, tuning);
    EXPECT_EQ(verify(grid, rules, best).reason, "");
    EXPECT_FALSE(verify(grid, rules, Result{best ? scores[0] + 0.01 : 0}).accepted);
  });
  expect_call("count_routes", refused || counts_as_looping(hike.problem), [&](const Tuning&) {
    const std::int64_t count = count_routes(grid, rules);
    EXPECT_EQ(count, plain_count(hike.problem));
  });

  // A Map's queries bring their own places, so no place can make it refuse.
  Hike on_map = hike;
  on_map.problem.rules.start = on_map.problem.rules.end = Place::top_left;
  const bool no_map = is_refused(on_map.problem) || has_chains(rules) ||
                      (rules.goal == Goal::max && !rules.bottleneck);
  const std::vector<double> from_corner = no_map ? table : plain_totals(on_map);
  expect_call("Map", no_map, [&](const Tuning& tuning) {
    const auto map = detail::make_map(grid, rules, {}, tuning);
    const std::vector<Cell> ends = all_cells(hike.problem);
    const auto results = map->solve_many(std::vector<Cell>(ends.size()), ends, {.route = false});
    for (std::size_t k = 0; k < ends.size(); ++k)
      expect_result(hike, results[k], from_corner[k], 1e-12);
    const std::vector<double> matrix = map->cost_matrix(std::array{Cell{}}, ends, {});
    expect_table(on_map, matrix, from_corner);
    if (refused) return;
    expect_result(hike, map->solve(rules.start, rules.end, {}), scores[0], 1e-12);
    expect_table(hike, map->field(rules.start, std::nullopt, {}).totals(), table);
  });
}

// One round, from routes that the check of `dtw` vouches for.
std::vector<double> moved_average(const Series& start, const std::vector<Series>& set,
                                  const Rules& rules) {
  std::vector<double> sums(side);
  std::vector<double> counts(side);
  for (const Series& series : set) {
    for (const Cell cell :
         dtw(start.view(), series.view(), squared, rules).value_or(Result{}).route) {
      sums[cell.row] += series.values[cell.col];
      ++counts[cell.row];
    }
  }
  for (int k = 0; k < side; ++k) sums[k] = counts[k] > 0 ? sums[k] / counts[k] : start.values[k];
  return sums;
}

void cross_sets_of_sequences(const Samples& samples) {
  const std::vector<Series> set = set_of(0, batch);
  const std::vector<Sequence> xs = checked(set, squared);
  const std::span few = std::span(xs).first(distinct);
  const Hike hike = pair_under(samples, set[0], set[1]);
  const Rules& rules = hike.problem.rules;
  const bool refused = is_refused(hike.problem);
  std::array<std::array<double, distinct>, distinct> scores{};
  for (int k = 0; k < distinct * distinct && !refused; ++k)
    scores[k / distinct][k % distinct] =
        plain_score(pair_under(samples, set[k / distinct], set[k % distinct]));
  const auto matrix = [&](int rows, int cols) {
    std::vector<double> all(static_cast<std::size_t>(rows) * cols);
    for (int k = 0; k < rows * cols; ++k) all[k] = scores[k / cols % distinct][k % cols % distinct];
    return all;
  };

  expect_call("dtw", refused, [&](const Tuning& tuning) {
    const detail::PairSource pair(xs[0], xs[1]);
    expect_result(hike, detail::solve(pair.view(), rules, {}, tuning), scores[0][1]);
  });
  expect_call("dtw_pairwise", refused, [&](const Tuning& tuning) {
    const std::span some = std::span(xs).first(9);
    expect_table(hike, all_pairs(some, std::nullopt, rules, {}, tuning), matrix(9, 9));
    expect_table(hike, all_pairs(few, xs, rules, {}, tuning), matrix(distinct, batch));
    expect_table(hike, all_pairs(some, few, rules, {}, tuning), matrix(9, distinct));
  });
  // Without itself among them, a query's neighbour is not known beforehand.
  std::vector<Sequence> others;
  others.reserve(batch);
  for (int k = 0; k < batch; ++k) others.push_back(xs[1 + k % 2]);
  expect_call("dtw_nearest", refused || rules.goal == Goal::max, [&](const Tuning& tuning) {
    const auto [score, index] = nearest(few.first(1), others, 1, rules, {}, tuning).at(0);
    EXPECT_TRUE(is_same(hike, score, std::min(scores[0][1], scores[0][2])));
    EXPECT_TRUE(index < 0 || is_same(hike, score, scores[0][1 + index % 2]));
  });

  const bool no_average = refused || rules.goal == Goal::max || rules.bottleneck;
  const auto sum_of_row = [](const auto& row) {
    return std::accumulate(row.begin(), row.end(), 0.0);
  };
  const auto* const medoid = &*std::ranges::min_element(scores, {}, sum_of_row);
  expect_call("the medoid of dtw_average", no_average, [&](const Tuning& tuning) {
    const std::vector<double> found =
        average(std::span(xs).first(9), nullptr, 0, rules, {}, tuning);
    const auto which = std::ranges::find(set, found, &Series::values) - set.begin();
    EXPECT_TRUE(is_same(hike, sum_of_row(scores.at(which)), sum_of_row(*medoid), 1e-12));
  });
  const Series start = series_number(7);
  const Sequence initial(start.view(), squared, "");
  const bool lacks_a_route =
      !no_average && std::ranges::any_of(std::span(set).first(distinct), [&](const Series& each) {
        return std::isinf(plain_score(pair_under(samples, start, each)));
      });
  const std::vector<double> moved = no_average ? start.values : moved_average(start, set, rules);
  expect_call("dtw_average", no_average || lacks_a_route, [&](const Tuning& tuning) {
    const std::vector<double> found = average(xs, &initial, 1, rules, {}, tuning);
    for (int k = 0; k < side; ++k) EXPECT_NEAR(found[k], moved[k], 1e-12);
  });
}

Series normalised(const Series& series, int first) {
  Series stretch{side, 1, {series.values.begin() + first, series.values.begin() + first + side}};
  const double mean = std::accumulate(stretch.values.begin(), stretch.values.end(), 0.0) / side;
  double variance = 0;
  for (const double value : stretch.values) variance += (value - mean) * (value - mean) / side;
  for (double& value : stretch.values) value = (value - mean) / std::sqrt(variance);
  return stretch;
}

void cross_searches(const Samples& samples) {
  const Series query = series_number(0);
  const Series series = series_number(1, 16);
  const Sequence rows(query.view(), squared, "");
  const Sequence cols(series.view(), squared, "");
  Hike whole = pair_under(samples, query, series);
  const Rules given = whole.problem.rules;
  const bool corners = given.start == Place::top_left && given.end == Place::bottom_right;
  const bool edges = given.start == Place::top && given.end == Place::bottom;
  whole.problem.rules.start = Place::top;
  whole.problem.rules.end = Place::bottom;
  const auto better = [&](double a, double b) {
    return (given.goal == Goal::min) == (a < b) ? a : b;
  };
  const auto best_within = [&](int begin, int end) {
    Hike part = whole;
    for (const Cell cell : all_cells(part.problem)) {
      if (cell.col < begin || cell.col >= end) put_wall(part.problem, cell);
    }
    return plain_score(part);
  };
  const bool no_search =
      is_refused(whole.problem) || !is_one_way(whole.problem) || !(corners || edges) || given.wrap;
  const double best = no_search ? 0 : plain_score(whole);
  std::map<std::pair<int, int>, double> beside;  // the best match that leaves these columns out
  expect_call("dtw_search", no_search, [&](const Tuning& tuning) {
    const std::vector<Result> found = search(rows, cols, {.most = 2}, given, {}, tuning);
    expect_result(whole, found.empty() ? std::nullopt : std::optional(found[0]), best);
    if (found.empty()) return;
    const std::pair span(found[0].route.front().col, found[0].route.back().col + 1);
    if (!beside.contains(span))
      beside[span] = better(best_within(0, span.first), best_within(span.second, series.frames));
    expect_result(whole, found.size() < 2 ? std::nullopt : std::optional(found[1]), beside[span]);
  });

  const Hike square = pair_under(samples, query, query);
  const bool no_shapes = is_refused(square.problem) || !corners;
  double closest = worst_infinity(given.goal);
  for (int first = 0; !no_shapes && first + side <= series.frames; ++first)
    closest = better(
        plain_score(pair_under(samples, normalised(query, 0), normalised(series, first))), closest);
  expect_call("a normalised dtw_search", no_shapes, [&](const Tuning& tuning) {
    const auto found = search(rows, cols, {.normalize = true}, square.problem.rules, {}, tuning);
    expect_result(square, found.empty() ? std::nullopt : std::optional(Result{found[0].score}),
                  closest, 1e-12);
  });
}

void cross(const Samples& samples) {
  std::string words;
  for (const Sample& sample : samples) words += sample.rule + '=' + sample.words + ' ';
  SCOPED_TRACE(words);
  cross_stored_grids(samples);
  cross_sets_of_sequences(samples);
  cross_searches(samples);
}

TEST(Crossing, EveryRuleHasASample) {
  for (const detail::Rule& rule : detail::rule_table()) {
    // edit_metrics_test.cpp and soft_test.cpp take these two through every call.
    if (rule.name == "stiffness" || rule.name == "gamma") continue;
    EXPECT_GT(std::ranges::count(rule_samples(), rule.name, &Sample::rule), 0) << rule.name;
  }
}

// Otherwise a call could drop the rule, and pass.
TEST(Crossing, EverySampleChangesAScore) {
  const auto scores_under = [](const Samples& samples) {
    std::vector<double> scores;
    for (int k = 0; k < distinct; ++k) {
      scores.push_back(plain_score(under(samples, stored_grid(k))));
      scores.push_back(plain_score(pair_under(samples, series_number(0), series_number(k))));
    }
    return scores;
  };
  for (const Sample& sample : rule_samples()) {
    Samples needs;
    for (const auto& [rule, words] : sample.needs) needs.push_back({rule, words});
    EXPECT_NE(scores_under({sample}), scores_under(needs)) << sample.rule << '=' << sample.words;
  }
}

class CrossingRules : public testing::TestWithParam<std::size_t> {};

TEST_P(CrossingRules, AloneAndWithEachOther) {
  const Sample& one = rule_samples()[GetParam()];
  cross({one});
  for (const Sample& other : std::span(rule_samples()).first(GetParam())) {
    if (other.rule != one.rule && !HasFailure()) cross({other, one});
  }
}

INSTANTIATE_TEST_SUITE_P(Sample, CrossingRules,
                         testing::Range<std::size_t>(0, rule_samples().size()));

}  // namespace
}  // namespace gridwalk::test
