#include "solvers/many/sequences.hpp"

#include "base/message.hpp"
#include "cells/pair.hpp"
#include "solvers/call.hpp"
#include "solvers/many/gradients.hpp"

namespace gridwalk {
namespace {

using detail::Sequence;
using detail::SequenceSet;

struct PairStorage {
  PairStorage(const GridView& first, const GridView& second, Metric metric,
              detail::Progress& progress)
      : x(first, metric, "x", Sequence::refused, &progress),
        y(second, metric, "y", Sequence::refused, &progress),
        source(x, y) {}

  Sequence x;
  Sequence y;
  detail::PairSource source;
};

}  // namespace

std::vector<Sequence> detail::padded_set(std::span<const GridView> views, Metric metric,
                                         std::string_view name, const Options& options) {
  Call copying(options, {}, 1);
  std::vector<Sequence> sequences;
  sequences.reserve(views.size());
  for (const GridView& view : views)
    sequences.emplace_back(view, metric, Sequence::Name(name, std::ssize(sequences)),
                           Sequence::padding, &copying.progress);
  return sequences;
}

Pair::Pair(const GridView& x, const GridView& y, Metric metric, const Options& options) {
  detail::Call copying(options, {}, 1);
  const auto storage = std::make_shared<const PairStorage>(x, y, metric, copying.progress);
  view_ = storage->source.view();
  storage_ = storage;
}

std::optional<Result> dtw(const GridView& x, const GridView& y, Metric metric, const Rules& rules,
                          const Options& options) {
  return solve(Pair(x, y, metric, options), rules, options);
}

std::vector<double> dtw_pairwise(std::span<const GridView> xs,
                                 std::optional<std::span<const GridView>> ys, Metric metric,
                                 const Rules& rules, const Options& options) {
  const std::vector<Sequence> first = detail::padded_set(xs, metric, "xs", options);
  const std::vector<Sequence> second =
      detail::padded_set(ys.value_or(xs.first(0)), metric, "ys", options);
  return detail::all_pairs(first, ys ? std::optional<SequenceSet>(second) : std::nullopt, rules,
                           options);
}

std::vector<Gradient> dtw_gradient(std::span<const GridView> xs, std::span<const GridView> ys,
                                   Metric metric, const Rules& rules, const Options& options) {
  std::vector<Gradient> found(xs.size());
  const std::vector<double> scores = detail::score_pairs(
      detail::padded_set(xs, metric, "xs", options), detail::padded_set(ys, metric, "ys", options),
      [&](std::size_t k) {
        found[k].dx.resize(xs[k].rows * xs[k].cols);
        found[k].dy.resize(ys[k].rows * ys[k].cols);
        return std::array{found[k].dx.data(), found[k].dy.data()};
      },
      rules, options);
  for (std::size_t k = 0; k < scores.size(); ++k) found[k].score = scores[k];
  return found;
}

std::vector<Neighbour> dtw_nearest(std::span<const GridView> queries,
                                   std::optional<std::span<const GridView>> series, std::int64_t k,
                                   Metric metric, const Rules& rules, const Options& options) {
  const std::vector<Sequence> first = detail::padded_set(queries, metric, "queries", options);
  const std::vector<Sequence> second =
      detail::padded_set(series.value_or(queries.first(0)), metric, "series", options);
  return detail::nearest(first, series ? std::optional<SequenceSet>(second) : std::nullopt, k,
                         rules, options);
}

std::vector<double> detail::weighted_average(std::span<const GridView> xs,
                                             std::span<const double> weights,
                                             const std::optional<GridView>& initial,
                                             std::int64_t iterations, const Rules& rules,
                                             const Options& options) {
  Call copying(options, {}, 1);
  const std::vector<Sequence> set = padded_set(xs, Metric::sqeuclidean, "xs", options);
  std::optional<Sequence> start;
  if (initial)
    start.emplace(*initial, Metric::sqeuclidean, "initial", Sequence::padding, &copying.progress);
  return average(set, start ? &*start : nullptr, iterations, rules, options, {}, weights);
}

std::vector<double> dtw_average(std::span<const GridView> xs,
                                const std::optional<GridView>& initial, std::int64_t iterations,
                                const Rules& rules, const Options& options) {
  return detail::weighted_average(xs, {}, initial, iterations, rules, options);
}

std::vector<Result> dtw_search(const GridView& query, const GridView& series,
                               std::optional<std::int64_t> k, std::optional<double> limit,
                               Metric metric, const Rules& rules, const Options& options,
                               bool normalize) {
  detail::Call copying(options, {}, 1);
  const Sequence rows(query, metric, "the query", Sequence::refused, &copying.progress);
  const Sequence cols(series, metric, "the series", Sequence::gaps, &copying.progress);
  return detail::search(rows, cols, {k, limit, normalize}, rules, options);
}

}  // namespace gridwalk
