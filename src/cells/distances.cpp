#include "cells/distances.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cells/distances.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"
#include "cells/vector_distances.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

// Where there is a `Single` feature, the loop over the others vanishes.
template <class T, Metric Kind, bool Single>
void to_many(const FrameToMany<T>& request) {
  constexpr int n = lanes_of<T>;
  constexpr int vectors = vectors_in_flight<T>;
  const FrameToMany<T> job = request;
  const Tag<T> d;
  const auto sign = hn::Set(d, job.negate ? -T{0} : T{0});
  const auto first = hn::Set(d, job.frame[0]);
  for (std::int64_t group = 0; group < job.groups; ++group) {
    const T* many = job.many + group * job.group_stride;
    std::array<Vector<T>, vectors> sums{};
    for_each_index<vectors>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
      sums[k] = term<Kind>(first, hn::LoadU(d, many + k * n));
    });
    for (std::int64_t f = 1; !Single && f < job.features; ++f) {
      many += job.feature_stride;
      for_each_index<vectors>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
        sums[k] =
            hn::Add(sums[k], term<Kind>(hn::Set(d, job.frame[f]), hn::LoadU(d, many + k * n)));
      });
    }
    for_each_index<vectors>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
      hn::Store(finished<Kind>(sums[k], sign), d, job.out + group * lanes_in_flight<T> + k * n);
    });
  }
}

// A vector of columns meets each vector of the strip, in fronts that are `skew` apart. So it is
// loaded once for all of them, and two such are taken at a time to share the strip's loads too.
template <class T, Metric Kind, bool Single>
void along_fronts(const FrontDistances<T>& request) {
  constexpr int n = lanes_of<T>;
  constexpr int vectors = vectors_in_flight<T>;
  // Roots are slow, but have a unit of their own. They are taken later, one between two features.
  constexpr bool roots_wait = Kind == Metric::euclidean;
  const FrontDistances<T> job = request;
  const Tag<T> d;
  const auto sign = hn::Set(d, job.negate ? -T{0} : T{0});
  T* waiting = job.out;
  const auto take_root = [&]() GRIDWALK_VECTOR_LAMBDA {
    hn::Store(finished<Kind>(hn::Load(d, waiting), sign), d, waiting);
    waiting += n;
  };
  for (std::int64_t x = -job.skew * (vectors - 1); x < job.fronts; x += 2) {
    const T* const complete = job.out + std::max<std::int64_t>(x, 0) * lanes_in_flight<T>;
    std::array<Vector<T>, 2 * vectors> sums{};
    const auto add_feature = [&](auto is_first, std::int64_t f) GRIDWALK_VECTOR_LAMBDA {
      const T* const cols = job.cols + f * job.feature_stride;
      const std::array both{hn::LoadU(d, cols + job.offsets[x]),
                            hn::LoadU(d, cols + job.offsets[x + 1])};
      for_each_index<2 * vectors>([&](auto at) GRIDWALK_VECTOR_LAMBDA {
        const auto next =
            term<Kind>(hn::Load(d, job.strip + f * lanes_in_flight<T> + at / 2 * n), both[at % 2]);
        sums[at] = is_first ? next : hn::Add(sums[at], next);
      });
    };
    add_feature(std::true_type{}, 0);
    for (std::int64_t f = 1; !Single && f < job.features; ++f) {
      if (roots_wait && waiting < complete) take_root();
      add_feature(std::false_type{}, f);
    }
    while (roots_wait && waiting < complete) take_root();
    for_each_index<2 * vectors>([&](auto at) GRIDWALK_VECTOR_LAMBDA {
      const std::int64_t front = x + at % 2 + at / 2 * job.skew;
      if (front < 0 || front >= job.fronts) return;
      hn::Store(roots_wait ? sums[at] : finished<Kind>(sums[at], sign), d,
                job.out + front * lanes_in_flight<T> + at / 2 * n);
    });
  }
  while (roots_wait && waiting < job.out + job.fronts * lanes_in_flight<T>) take_root();
}

// The inner kernel of a matrix product: two vectors of rows by six columns stay in registers.
template <class T, Metric Kind>
void to_frames(const StripToFrames<T>& request) {
  constexpr int n = lanes_of<T>;
  constexpr int width = frames_at_a_time;
  const StripToFrames<T> job = request;
  const Tag<T> d;
  const auto sign = hn::Set(d, job.negate ? -T{0} : T{0});
  for (std::int64_t col = 0; col < job.count; col += width) {
    const T* const frames = job.frames + col * job.features;
    for (int lane = 0; lane < lanes_in_flight<T>; lane += 2 * n) {
      std::array<Vector<T>, 2 * width> sums{};
      for_each_index<2 * width>([&](auto at) GRIDWALK_VECTOR_LAMBDA { sums[at] = hn::Zero(d); });
      for (std::int64_t f = 0; f < job.features; ++f) {
        const T* const rows = job.strip + f * lanes_in_flight<T> + lane;
        const std::array both{hn::Load(d, rows), hn::Load(d, rows + n)};
        for_each_index<2 * width>([&](auto at) GRIDWALK_VECTOR_LAMBDA {
          const auto value = hn::Set(d, frames[at / 2 * job.features + f]);
          sums[at] = hn::Add(sums[at], term<Kind>(both[at % 2], value));
        });
      }
      for_each_index<2 * width>([&](auto at) GRIDWALK_VECTOR_LAMBDA {
        hn::Store(finished<Kind>(sums[at], sign), d,
                  job.out + (col + at / 2) * lanes_in_flight<T> + lane + at % 2 * n);
      });
    }
  }
}

template <class T>
void clip_fronts(const T* begins, const T* ends, Interval fronts, T none, T* out) {
  const Tag<T> d;
  for (std::int64_t x = fronts.begin; x < fronts.end; ++x, out += lanes_in_flight<T>) {
    const auto at = hn::Set(d, static_cast<T>(x));
    for (int lane = 0; lane < lanes_in_flight<T>; lane += lanes_of<T>) {
      const auto kept =
          hn::And(hn::Le(hn::LoadU(d, begins + lane), at), hn::Lt(at, hn::LoadU(d, ends + lane)));
      hn::Store(hn::IfThenElse(kept, hn::Load(d, out + lane), hn::Set(d, none)), d, out + lane);
    }
  }
}

template <class T, Metric Kind, bool Single>
constexpr Distances<T> loops{lanes_in_flight<T>, to_many<T, Kind, Single>,
                             along_fronts<T, Kind, Single>, to_frames<T, Kind>, clip_fronts<T>};

template <class T>
Distances<T> choose_distances(Metric metric, std::int64_t features) {
  if (metric == Metric::cosine) return loops<T, Metric::cosine, false>;
  if (metric == Metric::sqeuclidean) {
    return features == 1 ? loops<T, Metric::sqeuclidean, true>
                         : loops<T, Metric::sqeuclidean, false>;
  }
  if (features == 1) return loops<T, Metric::cityblock, true>;
  return metric == Metric::cityblock ? loops<T, Metric::cityblock, false>
                                     : loops<T, Metric::euclidean, false>;
}

constexpr std::tuple distance_choosers{&choose_distances<float>, &choose_distances<double>};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

template <class T>
using DistanceChooser = Distances<T> (*)(Metric, std::int64_t);

template <class T>
Distances<T> vector_distances(Target target, Metric metric, std::int64_t features) {
  const std::tuple<DistanceChooser<float>, DistanceChooser<double>>* const compiled =
      GRIDWALK_FOR_TARGET(target, distance_choosers);
  assert(compiled);
  return compiled ? std::get<DistanceChooser<T>>(*compiled)(metric, features) : Distances<T>{};
}

template Distances<float> vector_distances(Target, Metric, std::int64_t);
template Distances<double> vector_distances(Target, Metric, std::int64_t);

}  // namespace gridwalk::detail
#endif
