#include "solvers/many/stretches.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace gridwalk::detail {
namespace {

// One feature of some frames, times a power of two under which squares neither overflow nor vanish.
struct Deviations {
  // `pivot` counts from the first of the frames.
  Deviations(const Sequence& series, std::int64_t feature, Interval frames, std::int64_t pivot,
             std::vector<double>& room) {
    const std::int64_t size = frames.size();
    const std::int64_t side = std::max(pivot, size - 1 - pivot);
    room.resize(3 * (2 * side + 1));
    values = room.data() + (side - pivot);
    sums = values + 2 * side + 1;
    squares = sums + 2 * side + 1;
    series.visit_values([&](const auto* all) {
      const auto* const own = all + frames.begin * series.features() + feature;
      for (std::int64_t k = 0; k < size; ++k) values[k] = own[k * series.features()];
    });
    // As integers, the bits of magnitudes compare as those do, and a 0 less 1 is the largest.
    std::uint64_t largest = 0;
    std::uint64_t least = UINT64_MAX;
    for (std::int64_t k = 0; k < size; ++k) {
      const auto bits = std::bit_cast<std::uint64_t>(std::abs(values[k]));
      largest = std::max(largest, bits);
      least = std::min(least, bits - 1);
    }
    const double zoom =
        std::ldexp(1, 400 - std::ilogb(std::max(std::bit_cast<double>(largest), 0x1p-600)));
    has_tiny_values = largest > 0 && std::bit_cast<double>(least + 1) * zoom < 0x1p-300;
    const double centre = values[pivot] * zoom;
    for (std::int64_t k = 0; k < size; ++k) values[k] = values[k] * zoom - centre;
    std::fill(values + pivot - side, values, 0);
    std::fill(values + size, values + pivot + side + 1, 0);
    std::array<double, 2> sum{};
    std::array<double, 2> square{};
    for (std::int64_t k = 0; k <= side; ++k) {
      for (const int way : {0, 1}) {
        const std::int64_t at = way == 0 ? pivot - k : pivot + k;
        const double value = values[at];
        sums[at] = sum[way] += value;
        squares[at] = square[way] += value * value;
      }
    }
  }

  double* values;  // less the pivot's
  double* sums;    // of those from each frame to the pivot
  double* squares;
  bool has_tiny_values;  // beside the largest, so that the square of a difference may vanish
};

}  // namespace

Sequence normalised_stretch(const Sequence& series, std::int64_t length, std::int64_t block,
                            std::int64_t first, std::string name) {
  const std::int64_t features = series.features();
  const auto count = static_cast<double>(length);
  std::vector<double> frames(length * features);
  std::vector<double> room;
  for (std::int64_t f = 0; f < features; ++f) {
    const Deviations own(series, f, {first, first + length}, block + length - 1 - first, room);
    const double mean = (own.sums[0] + own.sums[length - 1]) / count;
    const double variance = (own.squares[0] + own.squares[length - 1]) / count - mean * mean;
    const double scale = variance > 0 ? 1 / std::sqrt(variance) : 0;
    for (std::int64_t i = 0; i < length; ++i)
      frames[i * features + f] = (own.values[i] - mean) * scale;
  }
  return {{frames.data(), length, features}, series.metric(), std::move(name)};
}

bool round_stretches(const Sequence& series, std::int64_t length, std::int64_t first,
                     const Stretches& to, std::vector<double>& scratch) {
  const std::int64_t pivot = length - 1;
  const std::int64_t count = to.count;
  for (std::int64_t f = 0; f < series.features(); ++f) {
    const auto [deviations, sums, squares, has_tiny_values] =
        Deviations(series, f, {first, first + pivot + count}, pivot, scratch);
    if (has_tiny_values) return false;
    // The largest deviation becomes about 2^40.
    const double most = squares[0] + squares[2 * pivot];
    const double shrink = most > 0 ? std::ldexp(1, 40 - std::ilogb(most) / 2) : 0;
    const double share = shrink / static_cast<double>(length);
    float* const values = to.frames.values + f * to.frames.stride;
    float* const means = to.means + f * to.frames.stride;
    float* const variances = to.scales + f * to.frames.stride;
    for (std::int64_t k = 0; k < pivot + count; ++k)
      values[k] = static_cast<float>(deviations[k] * shrink);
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
