// The distance between frames, over vectors. Included once for each instruction set.
#if defined(GRIDWALK_VECTOR_DISTANCES) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDWALK_VECTOR_DISTANCES
#undef GRIDWALK_VECTOR_DISTANCES
#else
#define GRIDWALK_VECTOR_DISTANCES
#endif

#include <gridwalk/sequences.hpp>

#include "base/vectors.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {

/// What one feature adds.
template <Metric Kind, class V>
HWY_INLINE V term(V a, V b) {
  if constexpr (Kind == Metric::cosine) return hn::Mul(a, b);
  const V apart = hn::Sub(a, b);
  return Kind == Metric::cityblock ? hn::Abs(apart) : hn::Mul(apart, apart);
}

/// A staged value from the sum of its terms.
template <Metric Kind, class V>
HWY_INLINE V finished(V sum, V sign) {
  const hn::DFromV<V> d;
  if constexpr (Kind == Metric::euclidean) sum = hn::Sqrt(sum);
  if constexpr (Kind == Metric::cosine) sum = hn::Max(hn::Sub(hn::Set(d, 1), sum), hn::Zero(d));
  return hn::Xor(sum, sign);
}

/// Calls `visitor` with the metric as a constant, and with whether there is a single feature.
template <class Visitor>
HWY_INLINE auto visit_metric(Metric metric, std::int64_t features, const Visitor& visitor) {
  const auto with = [&](auto kind) GRIDWALK_VECTOR_LAMBDA {
    return features == 1 ? visitor(kind, std::true_type{}) : visitor(kind, std::false_type{});
  };
  if (metric == Metric::sqeuclidean)
    return with(std::integral_constant<Metric, Metric::sqeuclidean>{});
  if (metric == Metric::cosine)
    return visitor(std::integral_constant<Metric, Metric::cosine>{}, std::false_type{});
  if (metric == Metric::cityblock || features == 1)
    return with(std::integral_constant<Metric, Metric::cityblock>{});
  return visitor(std::integral_constant<Metric, Metric::euclidean>{}, std::false_type{});
}

}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
