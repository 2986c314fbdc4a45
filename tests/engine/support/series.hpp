// Random sequences, and the plain loop that builds their matrix of distances.
#pragma once

#include <cmath>
#include <vector>

#include "cells/sequence.hpp"
#include "support/checks.hpp"

namespace gridwalk::test {

struct Series {
  int frames = 0;
  int features = 0;
  std::vector<double> values;

  [[nodiscard]] GridView view() const { return {values.data(), frames, features}; }
};

/// What the sequences of one case share.
struct Kind {
  explicit Kind(Random& random)
      : metric(random.pick(
            {Metric::euclidean, Metric::sqeuclidean, Metric::cityblock, Metric::cosine})),
        features(random.pick({1, 1, 1, 2, 3, 13, 33})),
        ties(random.chance(40)) {}

  Series make(Random& random, int frames) const {
    Series series{frames, features,
                  std::vector<double>(static_cast<std::size_t>(frames) * features)};
    for (double& value : series.values)
      value = ties ? random.pick({-1, 1, 2}) : random.fraction() - 0.4;
    return series;
  }

  Metric metric;
  int features;
  bool ties;
};

template <class T>
std::vector<T> frame_of(const Series& series, int frame, Metric metric) {
  const auto first = series.values.begin() + frame * series.features;
  std::vector<T> values(first, first + series.features);
  T square = 0;
  for (const T value : values) square += value * value;
  for (T& value : values) value /= metric == Metric::cosine ? std::sqrt(square) : 1;
  return values;
}

template <class T>
double plain_distance(const Series& x, const Series& y, Cell cell, Metric metric) {
  const std::vector<T> a = frame_of<T>(x, cell.row, metric);
  const std::vector<T> b = frame_of<T>(y, cell.col, metric);
  T dot = 0;
  T blocks = 0;
  T square = 0;
  for (std::size_t f = 0; f < a.size(); ++f) {
    dot += a[f] * b[f];
    blocks += std::abs(a[f] - b[f]);
    square += (a[f] - b[f]) * (a[f] - b[f]);
  }
  if (metric == Metric::cosine) return std::max(T{0}, 1 - dot);
  if (metric == Metric::cityblock) return blocks;
  return metric == Metric::euclidean ? std::sqrt(square) : square;
}

inline Problem matrix_of(const Series& x, const Series& y, Metric metric, const Rules& rules) {
  Problem problem = filled(rules, x.frames, y.frames, 0.0);
  const auto distance =
      rules.precision == Precision::float32 ? plain_distance<float> : plain_distance<double>;
  for (const Cell cell : all_cells(problem))
    problem.values[problem.index(cell)] = distance(x, y, cell, metric);
  return problem;
}

inline std::vector<detail::Sequence> checked(const std::vector<Series>& set, Metric metric) {
  std::vector<detail::Sequence> sequences;
  sequences.reserve(set.size());
  for (const Series& series : set) sequences.emplace_back(series.view(), metric, "");
  return sequences;
}

}  // namespace gridwalk::test
