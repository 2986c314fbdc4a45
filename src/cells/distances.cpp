#include "cells/distances.hpp"

#include <cassert>
#include <tuple>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cells/distances.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

template <class T>
constexpr int group_lanes = vectors_in_flight<T> * lanes_of<T>;

// Subtracting and adding would fill the adders, so some gaps are taken by the multipliers instead:
// as a - 1 * b, which has the same bits.
template <Metric Kind, class V>
HWY_INLINE V term(V a, V b, bool by_multiplier) {
  if constexpr (Kind == Metric::cosine) return hn::Mul(a, b);
  const V gap = by_multiplier && HWY_NATIVE_FMA ? hn::NegMulAdd(hn::Set(hn::DFromV<V>(), 1), b, a)
                                                : hn::Sub(a, b);
  return Kind == Metric::cityblock ? hn::Abs(gap) : hn::Mul(gap, gap);
}

/// Stores a group of distances. `x(f, k)` and `y(f, k)` give feature f for vector k.
template <Metric Kind, class T, class X, class Y>
HWY_INLINE void store_group(std::int64_t features, const X& x, const Y& y, Vector<T> sign, T* out) {
  const Tag<T> d;
  std::array<Vector<T>, vectors_in_flight<T>> sums{};
  HWY_UNROLL(4)
  for (int k = 0; k < vectors_in_flight<T>; ++k) sums[k] = term<Kind>(x(0, k), y(0, k), false);
  for (std::int64_t f = 1; f < features; ++f) {
    HWY_UNROLL(4)
    for (int k = 0; k < vectors_in_flight<T>; ++k)
      sums[k] = hn::Add(sums[k], term<Kind>(x(f, k), y(f, k), k % 2 == 1));
  }
  HWY_UNROLL(4)
  for (int k = 0; k < vectors_in_flight<T>; ++k) {
    if constexpr (Kind == Metric::euclidean) sums[k] = hn::Sqrt(sums[k]);
    if constexpr (Kind == Metric::cosine)
      sums[k] = hn::Max(hn::Sub(hn::Set(d, T{1}), sums[k]), hn::Zero(d));
    hn::Store(hn::Xor(sums[k], sign), d, out + k * lanes_of<T>);
  }
}

// With a `Single` feature, what does not change along the loop stays in registers.

template <class T, Metric Kind, bool Single>
void to_many(const FrameToMany<T>& request) {
  const FrameToMany<T> job = request;
  const Tag<T> d;
  const auto sign = hn::Set(d, job.negate ? -T{0} : T{0});
  const auto first = hn::Set(d, job.frame[0]);
  for (std::int64_t group = 0; group < job.groups; ++group) {
    const T* const many = job.many + group * job.group_stride;
    store_group<Kind>(
        Single ? 1 : job.features,
        [&](std::int64_t f, int) HWY_ATTR { return Single ? first : hn::Set(d, job.frame[f]); },
        [&](std::int64_t f, int k)
            HWY_ATTR { return hn::LoadU(d, many + f * job.feature_stride + k * lanes_of<T>); },
        sign, job.out + group * group_lanes<T>);
  }
}

template <class T, Metric Kind, bool Single>
void along_fronts(const FrontDistances<T>& request) {
  const FrontDistances<T> job = request;
  const Tag<T> d;
  const auto sign = hn::Set(d, job.negate ? -T{0} : T{0});
  std::array<Vector<T>, vectors_in_flight<T>> first{};
  for (int k = 0; k < vectors_in_flight<T>; ++k)
    first[k] = hn::Load(d, job.strip + k * lanes_of<T>);
  for (std::int64_t x = 0; x < job.fronts; ++x) {
    store_group<Kind>(
        Single ? 1 : job.features,
        [&](std::int64_t f, int k) HWY_ATTR {
          return Single ? first[k] : hn::Load(d, job.strip + f * group_lanes<T> + k * lanes_of<T>);
        },
        [&](std::int64_t f, int k) HWY_ATTR {
          return hn::LoadU(d, job.cols + f * job.feature_stride + job.offsets[x - k * job.skew]);
        },
        sign, job.out + x * group_lanes<T>);
  }
}

template <class T>
void clip_fronts(const T* begins, const T* ends, Interval fronts, T none, T* out) {
  const Tag<T> d;
  for (std::int64_t x = fronts.begin; x < fronts.end; ++x, out += group_lanes<T>) {
    const auto at = hn::Set(d, static_cast<T>(x));
    for (int lane = 0; lane < group_lanes<T>; lane += lanes_of<T>) {
      const auto kept =
          hn::And(hn::Le(hn::LoadU(d, begins + lane), at), hn::Lt(at, hn::LoadU(d, ends + lane)));
      hn::Store(hn::IfThenElse(kept, hn::Load(d, out + lane), hn::Set(d, none)), d, out + lane);
    }
  }
}

template <class T, Metric Kind, bool Single>
constexpr Distances<T> loops{group_lanes<T>, to_many<T, Kind, Single>,
                             along_fronts<T, Kind, Single>, clip_fronts<T>};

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
