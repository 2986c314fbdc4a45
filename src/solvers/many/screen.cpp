#include "solvers/many/screen.hpp"

#include <bit>
#include <cmath>

namespace gridwalk::detail {
namespace {

// Returns the largest magnitude.
template <class T>
float centre_and_scale(const Track<T>& from, std::span<const T> centre, double scale,
                       const Track<float>& to) {
  std::int32_t largest = 0;
  for (std::ptrdiff_t f = 0; f < std::ssize(centre); ++f) {
    const T* const values = from.values + f * from.stride;
    float* const out = to.values + f * to.stride;
    for (std::int64_t k = 0; k < from.size; ++k) {
      const auto value = static_cast<float>((double{values[k]} - centre[f]) * scale);
      out[k] = value;
      largest = std::max(largest, std::bit_cast<std::int32_t>(std::abs(value)));
    }
  }
  return std::bit_cast<float>(largest);
}

// The median of a few frames, so that no outlier takes the floats' digits from the other values.
template <class T>
std::vector<T> typical_frame(SequenceSet queries, SequenceSet series) {
  constexpr std::int64_t count = 9;
  const std::int64_t features = queries[0].features();
  std::vector<T> frames(count * features);
  for (std::int64_t k = 0; k < count; ++k) {
    const SequenceSet set = k % 2 == 0 ? queries : series;
    const Sequence& each = set[k * std::ssize(set) / count];
    each.copy_frame(k * each.size() / count, &frames[k], count);
  }
  for (std::int64_t f = 0; f < features; ++f) {
    std::ranges::sort(std::span(frames).subspan(f * count, count));
    frames[f] = frames[f * count + count / 2];
  }
  frames.resize(features);
  return frames;
}

}  // namespace

template <class T>
std::optional<Screen> Screen::make(SequenceSet queries, std::optional<SequenceSet> series,
                                   const Rules& rules, const MoveTable& moves, Call& call) {
  const std::array sets{queries, series.value_or(SequenceSet{})};
  const Metric metric = queries[0].metric();
  const std::int64_t features = queries[0].features();
  if (!costs_at_least_plain_warping(moves)) return std::nullopt;
  const std::optional<Extent> extent = extent_for_warper<T>(queries, sets[1], rules, moves);
  if (!extent || extent->magnitude > 0x1p200) return std::nullopt;

  // The largest value becomes about 2^20, which leaves room both for sums and for small values.
  const double scale = std::ldexp(1, 20 - std::ilogb(std::max(extent->magnitude, 0x1p-200)));
  const bool cosine = metric == Metric::cosine;
  const Metric rough = cosine ? Metric::sqeuclidean : metric;
  const double unit = rough == Metric::sqeuclidean ? scale * scale * (cosine ? 2 : 1) : scale;
  if (moves.largest_penalty * unit > 0x1p90) return std::nullopt;
  const double lost = cosine ? 32 * std::numeric_limits<T>::epsilon() : underflow_of<T>(metric);
  const auto cells = static_cast<double>(2 * extent->lengths.end);
  const double weight = !moves.semiring.accumulates() ? 1 : cells * moves.largest_weight;
  Screen screen(rough, unit,
                {rough, static_cast<double>(features), cells, weight,
                 lost * unit + underflow_of<float>(rough)});
  screen.is_faithful = warp_steps(moves).has_value();
  screen.steps = bounding_steps(moves);
  for (double& penalty : screen.steps.penalties) penalty *= unit;

  std::int64_t room = 0;
  for (const SequenceSet set : sets) {
    for (const Sequence& each : set) room += track_room(each.size(), features, true);
  }
  screen.room_ =
      allocating([] { return "the sequences' envelopes"; }, 0, [&] { return Buffer<float>(room); });
  screen.first_series_ = series ? std::ssize(queries) : 0;
  screen.tracks_.reserve(sets[0].size() + sets[1].size());
  const std::vector<T> centre = typical_frame<T>(queries, series.value_or(queries));
  screen.equal_lengths = extent->lengths.size() == 1;
  screen.reach = reach_of(rules, extent->lengths);
  std::vector<T> exact;
  std::vector<float> scratch;
  float* next = screen.room_.data();
  for (const SequenceSet set : sets) {
    for (const Sequence& each : set) {
      const Track<float> track = place_track(next, each.size(), features, true);
      next += track_room(each.size(), features, true);
      screen.magnitudes_.push_back(
          centre_and_scale<T>(track_of(each, exact), centre, scale, track));
      Reach reach{screen.reach, screen.reach};
      if (rules.window && rules.window->radius) {  // It widens on the longer sequence's side only.
        reach.behind -= each.size() - extent->lengths.begin;
        reach.ahead -= extent->lengths.end - 1 - each.size();
      }
      envelope_loops(call.job.target)->make(track, features, reach, screen.equal_lengths, scratch);
      screen.tracks_.push_back(track);
      call.progress.busy(16 * each.size());
    }
  }
  return screen;
}

template std::optional<Screen> Screen::make<float>(SequenceSet, std::optional<SequenceSet>,
                                                   const Rules&, const MoveTable&, Call&);
template std::optional<Screen> Screen::make<double>(SequenceSet, std::optional<SequenceSet>,
                                                    const Rules&, const MoveTable&, Call&);

}  // namespace gridwalk::detail
