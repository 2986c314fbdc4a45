// A checked copy of a sequence, and the distance between two frames.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <gridwalk/sequences.hpp>
#include <string>
#include <tuple>
#include <vector>

#include "base/interval.hpp"
#include "base/progress.hpp"

namespace gridwalk::detail {

/// One frame's features in the precision T. Under `cosine`, they are divided by its length.
template <class T, class Stored>
class Frame {
 public:
  /// `length` is null unless the metric is `cosine`.
  Frame(const Stored* values, const T* length)
      : values_(values), normalised_(length != nullptr), length_(length ? *length : 1) {}

  T operator[](std::int64_t feature) const {
    const auto value = static_cast<T>(values_[feature]);
    return normalised_ ? value / length_ : value;
  }

 private:
  const Stored* values_;
  bool normalised_;
  T length_;
};

/// Holds the values once: as floats where the input's type fits those, and else as doubles.
class Sequence {
 public:
  /// What frames with a NaN or a masked value are, unless they are errors.
  enum Missing : std::uint8_t { refused, padding, gaps };

  /// Such as "x" or "xs[3]". A set may be large, so it is put together only for a message.
  struct Name {
    Name(const char* text) : whole(text) {}
    Name(std::string text) : whole(std::move(text)) {}
    Name(std::string_view set, std::int64_t position) : whole(set), index(position) {}

    std::string whole;
    std::int64_t index = -1;
  };

  /// Throws at the first frame that the metric cannot take.
  Sequence(const GridView& view, Metric metric, Name called, Missing missing = refused,
           Progress* progress = nullptr);

  [[nodiscard]] std::string name() const;
  /// The distance between two frames. `msm` and `twe` are built on the Euclidean one.
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] Metric given_metric() const { return given_metric_; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::int64_t features() const { return features_; }
  /// Whether it was given as float32 or float16.
  [[nodiscard]] bool has_narrow_floats() const { return wide_.empty() && !has_integers_; }
  /// How many times as long as reading a stored cell it takes to compute a distance.
  [[nodiscard]] std::int64_t effort() const { return divide_up(features_, 4); }
  /// Runs of missing frames, in order. Their values are made up.
  [[nodiscard]] const std::vector<Interval>& gap_list() const { return gaps_; }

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
    const T* const length =
        metric_ == Metric::cosine ? &std::get<std::vector<T>>(lengths_)[frame] : nullptr;
    return wide_.empty() ? visitor(Frame<T, float>(&narrow_[first], length))
                         : visitor(Frame<T, double>(&wide_[first], length));
  }

  /// Writes the Frame's features, `stride` apart.
  template <class T>
  void copy_frame(std::int64_t frame, T* out, std::ptrdiff_t stride = 1) const {
    visit_frame<T>(frame, [&](const auto values) {
      for (std::int64_t f = 0; f < features_; ++f) out[f * stride] = values[f];
    });
  }

  /// The same for several frames.
  template <class T>
  void copy_frames(Interval frames, T* out, std::ptrdiff_t frame_stride,
                   std::ptrdiff_t feature_stride) const {
    if (features_ > 1 || metric_ == Metric::cosine) {
      for (std::int64_t k = 0; k < frames.size(); ++k)
        copy_frame(frames.begin + k, out + k * frame_stride, feature_stride);
      return;
    }
    visit_values([&](const auto* values) {
      if (frame_stride == 1) {
        std::copy_n(values + frames.begin, frames.size(), out);
        return;
      }
      for (std::int64_t k = 0; k < frames.size(); ++k)
        out[k * frame_stride] = static_cast<T>(values[frames.begin + k]);
    });
  }

  /// Calls `visitor` with a pointer to its own values, frame after frame.
  template <class Visitor>
  void visit_values(const Visitor& visitor) const {
    wide_.empty() ? visitor(narrow_.data()) : visitor(wide_.data());
  }

 private:
  template <class Stored, class Kept>
  void copy(const GridView& view, Missing missing, std::vector<Kept>& kept, Progress* progress);
  template <class Stored, class Kept>
  void check_frame(const GridView& view, Missing missing, std::int64_t frame, Kept* values);
  template <class Kept>
  void add_lengths(std::int64_t frame, const Kept* values);
  [[noreturn]] void refuse(std::int64_t frame, std::size_t bytes) const;
  [[nodiscard]] std::string place_of(std::int64_t frame, std::int64_t feature) const;

  Name name_;
  Metric given_metric_;
  Metric metric_;
  std::int64_t size_;
  std::int64_t features_;
  std::vector<float> narrow_;  // one of these two is empty
  std::vector<double> wide_;
  std::tuple<std::vector<float>, std::vector<double>> lengths_;  // under cosine, of each frame
  std::vector<Interval> gaps_;
  double magnitude_ = 0;
  bool has_integers_ = false;
  // The first frame that float, or double, cannot hold.
  std::array<std::int64_t, 2> misfits_{-1, -1};
};

/// Throws unless the two have as many features.
void check_features(const Sequence& x, const Sequence& y);

/// Throws unless every sequence fits T, and has the features of the first of `xs`.
template <class T>
void check_sets(std::span<const Sequence> xs, std::span<const Sequence> ys) {
  for (const auto set : {xs, ys}) {
    for (const Sequence& sequence : set) {
      check_features(xs.front(), sequence);
      sequence.check_fit<T>();
    }
  }
}

/// The definition of a cell: features are added in their order, and nothing is fused.
template <class T, class A, class B>
T distance(Metric metric, const A& a, const B& b, std::int64_t features) {
  // The root of a square would give the same bits, but could overflow on the way.
  if (features == 1 && metric == Metric::euclidean) metric = Metric::cityblock;
  T sum = 0;
  for (std::int64_t f = 0; f < features; ++f) {
    const T apart = a[f] - b[f];
    sum += metric == Metric::cosine      ? a[f] * b[f]
           : metric == Metric::cityblock ? std::abs(apart)
                                         : apart * apart;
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
