// How far rounding can move a total. Pruning keeps this far from its cut-offs, and so loses
// nothing.
#pragma once

#include <cmath>
#include <gridwalk/sequences.hpp>
#include <limits>

namespace gridwalk::detail {

/// The most by which two ways of summing so many terms of 0 or more can differ, as a factor.
template <class T>
double rounding_factor(double terms) {
  return std::exp(4 * (terms + 8) * std::numeric_limits<T>::epsilon());
}

/// For a route's total from values that were rounded to float, and the same from the values as
/// given.
class Slack {
 public:
  /// A route has up to `cells` cells, whose weights sum to at most `weight`. `underflow` is the
  /// most that one feature of one cell can lose in any other way than by a factor.
  Slack(Metric metric, double features, double cells, double weight, double underflow)
      : squared_(metric == Metric::sqeuclidean),
        factor_(rounding_factor<float>(cells + features)),
        floor_(weight * features * underflow),
        drift_(0x1p-22 * (squared_ ? std::sqrt(weight * features) : weight * features)) {}

  /// If either total is at most `total`, the other is at most this. `magnitude` bounds the values
  /// of one of the two sequences; the other's are then within a distance of `total` from them. The
  /// root of a sum of squares obeys the triangle inequality, as the other sums do.
  [[nodiscard]] double widen(double total, double magnitude) const {
    total = total * factor_ + floor_;
    const double root = squared_ ? std::sqrt(total) : total;
    const double wider = root + drift_ * (2 * magnitude + root);
    return (squared_ ? wider * wider : wider) * factor_ + floor_;
  }

 private:
  bool squared_;
  double factor_;
  double floor_;
  double drift_;
};

/// The most that a distance in T loses to underflow, for each feature.
template <class T>
double underflow_of(Metric metric) {
  constexpr double least = std::numeric_limits<T>::min();
  return metric == Metric::euclidean ? std::sqrt(least) : least;
}

}  // namespace gridwalk::detail
