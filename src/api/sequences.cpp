#include "api/sequences.hpp"

#include "base/message.hpp"
#include "cells/pair.hpp"

namespace gridwalk {
namespace {

using detail::Sequence;

struct PairStorage {
  PairStorage(const GridView& first, const GridView& second, Metric metric)
      : x(first, metric, "x"), y(second, metric, "y"), source(x, y) {}

  Sequence x;
  Sequence y;
  detail::PairSource source;
};

std::vector<Sequence> padded(std::span<const GridView> views, Metric metric,
                             std::string_view name) {
  std::vector<Sequence> sequences;
  sequences.reserve(views.size());
  for (const GridView& view : views) {
    sequences.emplace_back(view, metric, detail::concat(name, '[', sequences.size(), ']'),
                           Sequence::trailing_nan);
  }
  return sequences;
}

}  // namespace

Pair::Pair(const GridView& x, const GridView& y, Metric metric) {
  const auto storage = std::make_shared<const PairStorage>(x, y, metric);
  view_ = storage->source.view();
  storage_ = storage;
}

std::optional<Result> dtw(const GridView& x, const GridView& y, Metric metric, const Rules& rules,
                          const Options& options) {
  return solve(Pair(x, y, metric), rules, options);
}

std::vector<double> dtw_pairwise(std::span<const GridView> xs,
                                 std::optional<std::span<const GridView>> ys, Metric metric,
                                 const Rules& rules, const Options& options) {
  const std::vector<Sequence> first = padded(xs, metric, "xs");
  const std::vector<Sequence> second = padded(ys.value_or(xs.first(0)), metric, "ys");
  return detail::all_pairs(first, ys ? &second : nullptr, rules, options);
}

std::vector<Result> dtw_search(const GridView& query, const GridView& series, std::int64_t k,
                               std::optional<double> limit, Metric metric, const Rules& rules,
                               const Options& options) {
  const Sequence rows(query, metric, "the query");
  return detail::search(rows, Sequence(series, metric, "the series"), k, limit, rules, options);
}

}  // namespace gridwalk
