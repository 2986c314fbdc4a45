#include "solvers/many/stretches.hpp"

#include <cmath>

namespace gridwalk::detail {

StretchBlock::StretchBlock(const Sequence& series, std::int64_t length)
    : series_(series),
      length_(length),
      zoom_(std::ldexp(1, 400 - std::ilogb(std::max(series.magnitude<double>(), 0x1p-600)))),
      gaps_(2 * length * series.features()),
      sums_(gaps_.size()),
      squares_(gaps_.size()) {}

void StretchBlock::move_to(Interval firsts) {
  count_ = firsts.size();
  const std::int64_t features = series_.features();
  const std::int64_t pivot = length_ - 1;
  const std::int64_t size = pivot + count_;
  const double zoom = zoom_;
  for (std::int64_t f = 0; f < features; ++f) {
    double* const gaps = &gaps_[2 * length_ * f];
    double* const sums = &sums_[2 * length_ * f];
    double* const squares = &squares_[2 * length_ * f];
    series_.visit_values([&](const auto* all) {
      const auto* const own = all + firsts.begin * features + f;
      const double centre = own[pivot * features] * zoom;
      for (std::int64_t k = 0; k < size; ++k) gaps[k] = own[k * features] * zoom - centre;
    });
    std::fill(gaps + size, gaps + 2 * length_, 0);
    std::array<double, 2> sum{};
    std::array<double, 2> square{};
    for (std::int64_t k = 0; k <= pivot; ++k) {
      for (const int side : {0, 1}) {
        const std::int64_t at = side == 0 ? pivot - k : pivot + k;
        const double gap = gaps[at];
        sums[at] = sum[side] += gap;
        squares[at] = square[side] += gap * gap;
      }
    }
  }
}

Sequence StretchBlock::sequence(std::int64_t p, std::string name) const {
  const std::int64_t features = series_.features();
  const auto length = static_cast<double>(length_);
  std::vector<double> frames(length_ * features);
  for (std::int64_t f = 0; f < features; ++f) {
    const std::ptrdiff_t first = 2 * length_ * f + p;
    const std::ptrdiff_t last = first + length_ - 1;
    const double mean = (sums_[first] + sums_[last]) / length;
    const double variance = (squares_[first] + squares_[last]) / length - mean * mean;
    const double scale = variance > 0 ? 1 / std::sqrt(variance) : 0;
    for (std::int64_t i = 0; i < length_; ++i)
      frames[i * features + f] = (gaps_[first + i] - mean) * scale;
  }
  return {{frames.data(), length_, features}, series_.metric(), std::move(name)};
}

bool StretchBlock::round(const Stretches& to) const {
  const std::int64_t pivot = length_ - 1;
  const std::int64_t count = count_;
  for (std::int64_t f = 0; f < series_.features(); ++f) {
    const double* const gaps = &gaps_[2 * length_ * f];
    const double* const sums = &sums_[2 * length_ * f];
    const double* const squares = &squares_[2 * length_ * f];
    // The largest gap becomes about 2^40.
    const double most = squares[0] + squares[2 * pivot];
    if (most > 0 && most < 0x1p-800) return false;
    const double shrink = most > 0 ? std::ldexp(1, 40 - std::ilogb(most) / 2) : 0;
    const double share = shrink / static_cast<double>(length_);
    float* const values = to.frames.values + f * to.frames.stride;
    float* const means = to.means + f * to.frames.stride;
    float* const variances = to.scales + f * to.frames.stride;
    for (std::int64_t k = 0; k < pivot + count; ++k)
      values[k] = static_cast<float>(gaps[k] * shrink);
    for (std::int64_t p = 0; p < count; ++p) {
      const double mean = (sums[p] + sums[p + pivot]) * share;
      means[p] = static_cast<float>(mean);
      variances[p] =
          static_cast<float>((squares[p] + squares[p + pivot]) * share * shrink - mean * mean);
    }
    int faint = 0;
    for (std::int64_t p = 0; p < count; ++p) faint |= int{variances[p] < 0x1p-80F};
    for (std::int64_t p = 0; faint != 0 && p < count; ++p) {
      if (variances[p] < 0x1p-80F && squares[p] + squares[p + pivot] > 0) return false;
    }
  }
  return true;
}

}  // namespace gridwalk::detail
