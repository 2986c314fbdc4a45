// A checked copy of a sequence, and the distance between two frames.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <gridwalk/sequences.hpp>
#include <string>
#include <vector>

#include "base/interval.hpp"
#include "base/progress.hpp"

namespace gridwalk::detail {

/// One frame's features in the precision T. Under `cosine`, they are divided by its length.
template <class T, class Stored>
class Frame {
 public:
  Frame(const Stored* values, std::int64_t features, Metric metric)
      : values_(values), normalised_(metric == Metric::cosine) {
    if (normalised_) length_ = std::sqrt(squared_length(values, features));
  }

  T operator[](std::int64_t feature) const {
    const auto value = static_cast<T>(values_[feature]);
    return normalised_ ? value / length_ : value;
  }

  static T squared_length(const Stored* values, std::int64_t features) {
    T square = 0;
    for (std::int64_t f = 0; f < features; ++f)
      square += static_cast<T>(values[f]) * static_cast<T>(values[f]);
    return square;
  }

 private:
  const Stored* values_;
  bool normalised_;
  T length_ = 1;
};

/// Holds the values once: as floats where the input's type fits those, and else as doubles.
class Sequence {
 public:
  enum Padding : std::uint8_t { none, trailing_nan };

  /// Throws at the first frame that the metric cannot take. Messages call the sequence `name`.
  Sequence(const GridView& view, Metric metric, std::string name, Padding padding = none,
           Progress* progress = nullptr);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::int64_t features() const { return features_; }
  /// How many times as long as reading a stored cell it takes to compute a distance.
  [[nodiscard]] std::int64_t effort() const { return divide_up(features_, 4); }
  /// Its own values, a frame in each row.
  [[nodiscard]] GridView view() const {
    return wide_.empty() ? GridView(narrow_.data(), size_, features_)
                         : GridView(wide_.data(), size_, features_);
  }

  /// Throws if a frame does not fit T.
  template <class T>
  void check_fit() const {
    if (const std::int64_t frame = misfits_[sizeof(T) / 8]; frame >= 0) refuse(frame, sizeof(T));
  }

  /// No feature of a Frame is larger.
  template <class T>
  [[nodiscard]] T magnitude() const {
    return metric_ == Metric::cosine ? 1 : static_cast<T>(magnitude_);
  }

  /// Calls `visitor` with the Frame.
  template <class T, class Visitor>
  decltype(auto) visit_frame(std::int64_t frame, const Visitor& visitor) const {
    const std::int64_t first = frame * features_;
    return wide_.empty() ? visitor(Frame<T, float>(&narrow_[first], features_, metric_))
                         : visitor(Frame<T, double>(&wide_[first], features_, metric_));
  }

  /// Writes the Frame's features, `stride` apart.
  template <class T>
  void copy_frame(std::int64_t frame, T* out, std::ptrdiff_t stride = 1) const {
    visit_frame<T>(frame, [&](const auto values) {
      for (std::int64_t f = 0; f < features_; ++f) out[f * stride] = values[f];
    });
  }

 private:
  template <class Stored, class Kept>
  void copy(const GridView& view, Padding padding, std::vector<Kept>& kept, Progress* progress);
  template <class Kept>
  void check_lengths(std::int64_t frame, const Kept* values);
  [[noreturn]] void refuse(std::int64_t frame, std::size_t bytes) const;
  [[nodiscard]] std::string place_of(std::int64_t frame, std::int64_t feature) const;

  std::string name_;
  Metric metric_;
  std::int64_t size_;
  std::int64_t features_;
  std::vector<float> narrow_;  // one of these two is empty
  std::vector<double> wide_;
  double magnitude_ = 0;
  bool has_integers_ = false;
  std::array<std::int64_t, 2> misfits_{-1,
                                       -1};  // the first frame that float, or double, cannot hold
};

/// Throws unless the two have as many features.
void check_features(const Sequence& x, const Sequence& y);

/// The definition of a cell: features are added in their order, and nothing is fused.
template <class T, class A, class B>
T distance(Metric metric, const A& a, const B& b, std::int64_t features) {
  // The root of a square would give the same bits, but could overflow on the way.
  if (features == 1 && metric == Metric::euclidean) metric = Metric::cityblock;
  T sum = 0;
  for (std::int64_t f = 0; f < features; ++f) {
    const T gap = a[f] - b[f];
    sum += metric == Metric::cosine      ? a[f] * b[f]
           : metric == Metric::cityblock ? std::abs(gap)
                                         : gap * gap;
  }
  if (metric == Metric::cosine) return std::max(T{0}, 1 - sum);
  return metric == Metric::euclidean ? std::sqrt(sum) : sum;
}

/// The same between two sequences' frames.
template <class T>
T distance(const Sequence& x, std::int64_t i, const Sequence& y, std::int64_t j) {
  return x.visit_frame<T>(i, [&](const auto a) {
    return y.visit_frame<T>(
        j, [&](const auto b) { return distance<T>(x.metric(), a, b, x.features()); });
  });
}

/// A bound on the distance between frames whose values are at most these. It may be infinite.
template <class T>
T distance_bound(Metric metric, T x_magnitude, T y_magnitude, std::int64_t features) {
  const T gap = x_magnitude + y_magnitude;
  const T terms = 2 * static_cast<T>(features);  // twice, to cover the rounding
  if (metric == Metric::cityblock) return terms * gap;
  return metric == Metric::euclidean ? std::sqrt(terms * gap * gap) : terms * gap * gap + 2;
}

}  // namespace gridwalk::detail
