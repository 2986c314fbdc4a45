// A checked copy of a sequence, and the distance between two frames.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridwalk/sequences.hpp>
#include <string>
#include <tuple>
#include <vector>

namespace gridwalk::detail {

/// A sequence in one precision, frame by frame. Under `cosine`, each is divided by its length.
template <class T>
struct Frames {
  [[nodiscard]] const T* at(std::int64_t frame) const { return values + frame * features; }

  const T* values = nullptr;
  std::int64_t count = 0;
  std::int64_t features = 0;
  T magnitude = 0;  ///< No value's is larger.
};

class Sequence {
 public:
  enum Padding : std::uint8_t { none, trailing_nan };

  /// Throws at the first frame that the metric cannot take. Messages call the sequence `name`.
  Sequence(const GridView& view, Metric metric, std::string name, Padding padding = none);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::int64_t features() const { return features_; }

  /// Throws if a frame does not fit T.
  template <class T>
  void check_fit() const {
    if (const std::int64_t frame = std::get<Copy<T>>(copies_).misfit; frame >= 0)
      refuse(frame, sizeof(T));
  }

  template <class T>
  [[nodiscard]] Frames<T> frames() const {
    const auto& copy = std::get<Copy<T>>(copies_);
    return {copy.values.data(), size_, features_, copy.magnitude};
  }

 private:
  template <class T>
  struct Copy {
    std::vector<T> values;
    T magnitude = 0;
    std::int64_t misfit = -1;  // the first frame that T cannot hold
  };

  template <class T>
  void finish(Copy<T>& copy);
  [[noreturn]] void refuse(std::int64_t frame, std::size_t bytes) const;

  std::string name_;
  Metric metric_;
  std::int64_t size_;
  std::int64_t features_;
  std::tuple<Copy<float>, Copy<double>> copies_;
};

/// Throws unless the two have as many features.
void check_features(const Sequence& x, const Sequence& y);

/// The definition of a cell: features are added in their order, and nothing is fused.
template <class T>
T distance(Metric metric, const T* a, const T* b, std::int64_t features) {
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

/// A bound on the distance between frames whose values are at most these. It may be infinite.
template <class T>
T distance_bound(Metric metric, T x_magnitude, T y_magnitude, std::int64_t features) {
  const T gap = x_magnitude + y_magnitude;
  const T terms = 2 * static_cast<T>(features);  // twice, to cover the rounding
  if (metric == Metric::cityblock) return terms * gap;
  return metric == Metric::euclidean ? std::sqrt(terms * gap * gap) : terms * gap * gap + 2;
}

}  // namespace gridwalk::detail
