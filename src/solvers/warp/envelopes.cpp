#include "solvers/warp/envelopes.hpp"

#include <algorithm>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/warp/envelopes.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"
#include "cells/vector_distances.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

using Floats = Vector<float>;
constexpr std::ptrdiff_t n = lanes_of<float>;

// Each pass doubles the run of values that an entry stands for.
void make(const Track<float>& track, std::int64_t features, Reach reach, bool equal_lengths,
          std::vector<float>& scratch) {
  const Tag<float> d;
  const std::int64_t last = track.size - 1;
  const std::int64_t behind = std::min(reach.behind, last);
  const std::int64_t run = behind + 1 + std::min(reach.ahead, last);
  const std::int64_t padded = last + run;
  scratch.resize(2 * (padded + 2 * n));
  float* const least = scratch.data();
  float* const most = least + padded + 2 * n;
  for (std::ptrdiff_t row = 0; row < features * track.stride; row += track.stride) {
    const float* const values = track.values + row;
    for (float* const runs : {least, most}) {
      std::fill_n(runs, behind, values[0]);
      std::fill(std::copy_n(values, track.size, runs + behind), runs + padded, values[last]);
    }
    const auto join = [&](std::int64_t count, std::int64_t apart, float* lower,
                          float* upper) GRIDWALK_VECTOR_LAMBDA {
      for (std::int64_t k = 0; k < count; k += n) {
        hn::StoreU(hn::Min(hn::LoadU(d, least + k), hn::LoadU(d, least + k + apart)), d, lower + k);
        hn::StoreU(hn::Max(hn::LoadU(d, most + k), hn::LoadU(d, most + k + apart)), d, upper + k);
      }
    };
    std::int64_t length = 1;
    for (; 2 * length < run; length *= 2) join(padded + 1 - 2 * length, length, least, most);
    join(track.size, run - length, track.lower + row, track.upper + row);
    for (const std::int64_t corner : {std::int64_t{0}, equal_lengths ? last : 0})
      track.lower[row + corner] = track.upper[row + corner] = values[corner];
  }
}

// The distance of frames from an envelope. `feature(f)` gives their values, and its two sides.
template <Metric Kind, bool Single, class Feature>
HWY_INLINE Floats distance_outside(std::int64_t features, const Feature& feature) {
  const auto outside = [&](std::int64_t f) GRIDWALK_VECTOR_LAMBDA {
    const auto [value, lower, upper] = feature(f);
    return term<Kind>(value, hn::Min(hn::Max(value, lower), upper));
  };
  auto sum = outside(0);
  for (std::int64_t f = 1; !Single && f < features; ++f) sum = hn::Add(sum, outside(f));
  return Kind == Metric::euclidean ? hn::Sqrt(sum) : sum;
}

template <Metric Kind, bool Single>
HWY_INLINE Floats terms_at(std::int64_t features, const Track<float>& track,
                           const Track<float>& envelope, std::int64_t at) {
  const Tag<float> d;
  return distance_outside<Kind, Single>(features, [&](std::int64_t f) GRIDWALK_VECTOR_LAMBDA {
    return std::array{hn::LoadU(d, track.values + f * track.stride + at),
                      hn::LoadU(d, envelope.lower + f * envelope.stride + at),
                      hn::LoadU(d, envelope.upper + f * envelope.stride + at)};
  });
}

// The last frames always meet, but an envelope knows that only of tracks of its own length.
template <Metric Kind, bool Single>
HWY_INLINE float last_term(std::int64_t features, const Track<float>& track,
                           const Track<float>& other) {
  const Tag<float> d;
  return hn::GetLane(
      distance_outside<Kind, Single>(features, [&](std::int64_t f) GRIDWALK_VECTOR_LAMBDA {
        const auto met = hn::Set(d, other.values[f * other.stride + other.size - 1]);
        return std::array{hn::Set(d, track.values[f * track.stride + track.size - 1]), met, met};
      }));
}

void bounds(const Measure& measure, std::span<const Track<float>> tracks,
            const Track<float>& shared, float* out) {
  const Tag<float> d;
  const Track<float> envelope = shared;
  visit_metric(
      measure.metric, measure.features, [&](auto kind, auto single) GRIDWALK_VECTOR_LAMBDA {
        for (const Track<float> track : tracks) {
          const auto part = [&](std::int64_t at) GRIDWALK_VECTOR_LAMBDA {
            return terms_at<kind(), single()>(measure.features, track, envelope, at);
          };
          const std::int64_t count =
              std::min(track.size - (measure.equal_lengths ? 0 : 1), envelope.size);
          const std::int64_t last = std::max<std::int64_t>(count - 1, 0) & -n;
          const float corner = measure.equal_lengths
                                   ? 0
                                   : last_term<kind(), single()>(measure.features, track, envelope);
          auto sum = hn::IfThenElseZero(hn::FirstN(d, count - last), part(last));
          if (!measure.accumulates) {
            for (std::int64_t at = 0; at < last; at += n) sum = hn::Max(sum, part(at));
            *out++ = std::max(hn::GetLane(hn::MaxOfLanes(d, sum)), corner);
            continue;
          }
          std::int64_t at = 0;
          for (; at + n < last; at += 2 * n) sum = hn::Add(sum, hn::Add(part(at), part(at + n)));
          if (at < last) sum = hn::Add(sum, part(at));
          *out++ = hn::GetLane(hn::SumOfLanes(d, sum)) + corner;
        }
      });
}

void terms(const Measure& measure, const Track<float>& own, const Track<float>& other, float* out) {
  const Tag<float> d;
  const Track<float> track = own;
  const Track<float> envelope = other;
  const std::int64_t count = std::min(track.size, envelope.size);
  visit_metric(
      measure.metric, measure.features, [&](auto kind, auto single) GRIDWALK_VECTOR_LAMBDA {
        for (std::int64_t at = 0; at < count; at += n)
          hn::StoreU(terms_at<kind(), single()>(measure.features, track, envelope, at), d,
                     out + at);
        std::fill(out + count, out + round_up(track.size, n), 0);
        out[track.size - 1] = last_term<kind(), single()>(measure.features, track, envelope);
      });
}

// A stretch is in each lane. Neighbours are much alike, so the lanes tend to pass the cut-off
// together.
template <Metric Kind, bool Single, bool OfQuery>
HWY_INLINE bool raise_each(const Measure measure, const Stretches all, const Track<float> query,
                           const std::int32_t* order, float cutoff, float* bounds) {
  constexpr int frames_per_check = 8;
  const Tag<float> d;
  const auto limit = hn::Set(d, cutoff);
  bool any = false;
  for (std::int64_t first = 0; first < all.count; first += n) {
    const auto before = hn::LoadU(d, bounds + first);
    if (hn::AllTrue(d, hn::Gt(before, limit))) continue;
    const auto cost_of = [&](std::int64_t frame, bool at_corner) GRIDWALK_VECTOR_LAMBDA {
      return distance_outside<Kind, Single>(
          measure.features, [&](std::int64_t f) GRIDWALK_VECTOR_LAMBDA {
            const std::ptrdiff_t at = f * all.frames.stride + first;
            const auto normalised = [&](const float* values) GRIDWALK_VECTOR_LAMBDA {
              return hn::Mul(
                  hn::Sub(hn::LoadU(d, values + at + frame), hn::LoadU(d, all.means + at)),
                  hn::LoadU(d, all.scales + at));
            };
            const auto own = [&](const float* values) GRIDWALK_VECTOR_LAMBDA {
              return hn::Set(d, values[f * query.stride + frame]);
            };
            if (OfQuery && !at_corner)
              return std::array{own(query.values), normalised(all.frames.lower),
                                normalised(all.frames.upper)};
            return std::array{normalised(all.frames.values), own(query.lower), own(query.upper)};
          });
    };
    const auto join = [&](Floats a, Floats b) GRIDWALK_VECTOR_LAMBDA {
      return measure.accumulates ? hn::Add(a, b) : hn::Max(a, b);
    };
    auto sum = cost_of(order[0], true);
    if (query.size > 1) sum = join(sum, cost_of(order[1], true));
    const auto is_past = [&]() GRIDWALK_VECTOR_LAMBDA {
      return hn::AllTrue(d, hn::Gt(hn::Max(sum, before), limit));
    };
    for (std::int64_t k = 2; k + frames_per_check <= query.size && !is_past();
         k += frames_per_check) {
      HWY_UNROLL(1)
      for (std::int64_t at = k; at < k + frames_per_check; at += 2)
        sum = join(sum, join(cost_of(order[at], false), cost_of(order[at + 1], false)));
    }
    any |= !is_past();
    hn::StoreU(hn::Max(sum, before), d, bounds + first);
  }
  return any;
}

bool raise_bounds(const Measure& measure, const Stretches& all, const Track<float>& query,
                  bool of_query, const std::int32_t* order, float cutoff, float* bounds) {
  return visit_metric(
      measure.metric, measure.features, [&](auto kind, auto single) GRIDWALK_VECTOR_LAMBDA {
        return of_query
                   ? raise_each<kind(), single(), true>(measure, all, query, order, cutoff, bounds)
                   : raise_each<kind(), single(), false>(measure, all, query, order, cutoff,
                                                         bounds);
      });
}

void invert_roots(float* values, std::int64_t count) {
  const Tag<float> d;
  for (std::int64_t at = 0; at < count; at += n) {
    const auto value = hn::LoadU(d, values + at);
    hn::StoreU(
        hn::IfThenElseZero(hn::Gt(value, hn::Zero(d)), hn::Div(hn::Set(d, 1), hn::Sqrt(value))), d,
        values + at);
  }
}

constexpr EnvelopeLoops envelope_loop_set{make, bounds, terms, raise_bounds, invert_roots};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

const EnvelopeLoops* envelope_loops(Target target) {
  return GRIDWALK_FOR_TARGET(target, envelope_loop_set);
}

}  // namespace gridwalk::detail
#endif
