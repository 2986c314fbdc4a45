#include "cells/sequence.hpp"

#include <limits>
#include <span>
#include <utility>

#include "base/message.hpp"
#include "cells/stored.hpp"
#include "model/limits.hpp"

namespace gridwalk::detail {
namespace {

// A masked value counts as NaN.
std::vector<double> values_of(const GridView& view) {
  std::vector<double> values(view.rows * view.cols);
  visit_type(view.type, [&]<class Stored>(Stored) {
    double* out = values.data();
    for (std::int64_t row = 0; row < view.rows; ++row) {
      for (std::int64_t col = 0; col < view.cols; ++col) {
        *out++ = is_masked(view.walls, row, col)
                     ? std::numeric_limits<double>::quiet_NaN()
                     : static_cast<double>(read<Stored>(address_of(view, row, col)));
      }
    }
  });
  return values;
}

std::string shape_of(const Sequence& sequence) {
  return concat(sequence.name(), " has ", counted(sequence.size(), "frame"), " of ",
                counted(sequence.features(), "feature"), " (", sequence.size(), " x ",
                sequence.features(), ")");
}

}  // namespace

Sequence::Sequence(const GridView& view, Metric metric, std::string name, Padding padding)
    : name_(std::move(name)), metric_(metric), size_(view.rows), features_(view.cols) {
  if (size_ <= 0 || features_ <= 0) fail(name_, " is empty (", size_, " x ", features_, ")");
  if (std::max(size_, features_) > max_side)
    fail(name_, " is too long (the limit is ", max_side, ")");
  if (!view.data) fail(name_, " has no stored values");
  auto& [narrow, wide] = copies_;
  wide.values = values_of(view);
  const auto frame_at = [&, values = wide.values.data()](std::int64_t frame) {
    return std::span(values + frame * features_, features_);
  };
  const auto is_nan = [](double value) { return std::isnan(value); };
  while (padding == trailing_nan && size_ > 0 && std::ranges::all_of(frame_at(size_ - 1), is_nan))
    --size_;
  if (size_ == 0) fail(name_, " is empty: every frame is NaN, which is padding");
  wide.values.resize(size_ * features_);

  const auto bad =
      std::ranges::find_if_not(wide.values, [](double value) { return std::isfinite(value); });
  if (bad != wide.values.end()) {
    const std::int64_t frame = (bad - wide.values.begin()) / features_;
    const std::int64_t feature = (bad - wide.values.begin()) % features_;
    fail("frame ", frame, " of ", name_, features_ > 1 ? concat(", in feature ", feature, ',') : "",
         " is ",
         is_masked(view.walls, frame, feature) ? "masked"
         : is_nan(*bad)                        ? "NaN"
                                               : concat(*bad),
         padding == trailing_nan && is_nan(*bad) ? "; only whole frames at the end are padding"
                                                 : "");
  }
  for (std::int64_t frame = 0; metric == Metric::cosine && frame < size_; ++frame) {
    if (std::ranges::count(frame_at(frame), 0.0) == features_) {
      fail("frame ", frame, " of ", name_, " is zero, so it has no cosine distance");
    }
  }
  narrow.values.assign(wide.values.begin(), wide.values.end());
  finish(narrow);
  finish(wide);
}

template <class T>
void Sequence::finish(Copy<T>& copy) {
  for (std::int64_t frame = size_; metric_ == Metric::cosine && frame-- > 0;) {
    const std::span values(copy.values.data() + frame * features_, features_);
    T square = 0;
    for (const T value : values) square += value * value;
    if (!std::isnormal(square)) {
      copy.misfit = frame;
      continue;
    }
    const T length = std::sqrt(square);
    for (T& value : values) value /= length;
  }
  T magnitude = 0;
  for (const T value : copy.values) magnitude = std::max(magnitude, std::abs(value));
  copy.magnitude = magnitude;
  if (copy.misfit < 0 && std::isinf(magnitude)) {
    const auto first = std::ranges::find_if(copy.values, [](T value) { return std::isinf(value); });
    copy.misfit = (first - copy.values.begin()) / features_;
  }
}

void Sequence::refuse(std::int64_t frame, std::size_t bytes) const {
  fail(metric_ == Metric::cosine ? "the squared length of frame " : "frame ", frame, " of ", name_,
       " is out of the range of float", 8 * bytes);
}

void check_features(const Sequence& x, const Sequence& y) {
  if (x.features() == y.features()) return;
  const bool both_turned = x.size() == y.size() && x.size() < std::max(x.features(), y.features());
  const std::string turn = both_turned                ? "both"
                           : x.size() == y.features() ? x.name()
                           : y.size() == x.features() ? y.name()
                                                      : "";
  fail(
      "the features differ in number: ", shape_of(x), ", but ", shape_of(y),
      turn.empty() ? "" : concat("; time is the first axis, and transposing ", turn, " would fit"));
}

}  // namespace gridwalk::detail
