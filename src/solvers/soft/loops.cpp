#include "solvers/soft/loops.hpp"

#include <limits>
#include <utility>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/soft/loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using D = hn::ScalableTag<double>;
using Bits = hn::RebindToUnsigned<D>;
using V = hn::Vec<D>;
constexpr std::ptrdiff_t n = hn::MaxLanes(D());

HWY_INLINE V all(double value) { return hn::Set(D(), value); }
HWY_INLINE V load(const double* from) { return hn::LoadU(D(), from); }
HWY_INLINE void store(V values, double* to) { hn::StoreU(values, D(), to); }
HWY_INLINE void add_to(V values, double* to) { store(hn::Add(load(to), values), to); }

// The polynomial that meets 2^x at the Chebyshev points from -0.5 to 0.5. It is right to 1e-13.
constexpr std::array power_series{1.0,
                                  0.693147180559945,
                                  0.2402265069581303,
                                  0.055504108664804534,
                                  0.009618129159385608,
                                  0.0013333558169377775,
                                  0.00015403455868891644,
                                  1.5252693506702297e-05,
                                  1.32552204902174e-06,
                                  1.0201702625085915e-07};

// Calls `visit(entry, vectors)` for runs of `Most` vectors, and then of one. The steps of a long
// calculation wait for each other, unless those of several vectors take turns.
template <int Most, class Visit>
HWY_INLINE void for_each_run(std::int64_t count, const Visit& visit) {
  std::int64_t at = 0;
  for (; at + (Most - 1) * n < count; at += Most * n) visit(at, std::make_index_sequence<Most>());
  for (; at < count; at += n) visit(at, std::make_index_sequence<1>());
}

struct Weight {
  V mantissa;
  V exponent;
};

class LogSemiring {
 public:
  HWY_INLINE explicit LogSemiring(double unit)
      : unit_(all(unit)), per_unit_(all(1 / unit)), negligible_(all(-600 * unit)) {}

  template <std::size_t... K>
  HWY_INLINE void weigh(const double* staged, Weights out,
                        std::index_sequence<K...> /*vectors*/) const {
    // Past 2^52, every value is a whole number of units.
    std::array rests{
        hn::Min(hn::Max(hn::Mul(load(staged + K * n), per_unit_), all(-0x1p52)), all(0x1p52))...};
    ((rests[K] = hn::Sub(rests[K], hn::Round(rests[K]))), ...);
    (store(hn::NegMulAdd(rests[K], unit_, load(staged + K * n)), out.exponents + K * n), ...);
    std::array sums{hn::MulAdd(rests[K], all(power_series[9]), all(power_series[8]))...};
    HWY_UNROLL(8)
    for (int term = 7; term >= 0; --term)
      ((sums[K] = hn::MulAdd(sums[K], rests[K], all(power_series[term]))), ...);
    (store(sums[K], out.mantissas + K * n), ...);
  }

  HWY_INLINE static Weight times(const Weight& a, const Weight& b) {
    return {hn::Mul(a.mantissa, b.mantissa),
            hn::Max(hn::Add(a.exponent, b.exponent), all(no_exponent))};
  }

  /// The mantissa that it has under an exponent that is no smaller. These can be added.
  [[nodiscard]] HWY_INLINE V mantissa_at(const Weight& weight, V exponent) const {
    const V apart = hn::Max(hn::Sub(weight.exponent, exponent), negligible_);
    const V biased = hn::MulAdd(apart, per_unit_, all(0x1p52 + 1023));
    return hn::Mul(weight.mantissa,
                   hn::BitCast(D(), hn::ShiftLeft<52>(hn::BitCast(Bits(), biased))));
  }

  [[nodiscard]] HWY_INLINE Weight normalised(const Weight& weight) const {
    const auto bits = hn::BitCast(Bits(), weight.mantissa);
    const V biased = hn::Or(hn::BitCast(D(), hn::ShiftRight<52>(bits)), all(0x1p52));
    const auto fraction = hn::ShiftRight<12>(hn::ShiftLeft<12>(bits));
    return {hn::Or(hn::BitCast(D(), fraction), all(1)),
            hn::MulAdd(hn::Sub(biased, all(0x1p52 + 1023)), unit_, weight.exponent)};
  }

 private:
  V unit_;
  V per_unit_;
  V negligible_;
};

HWY_INLINE Weight load(Weights from, std::int64_t at) {
  return {load(from.mantissas + at), load(from.exponents + at)};
}

HWY_INLINE void store(const Weight& weight, Weights to, std::int64_t at) {
  store(weight.mantissa, to.mantissas + at);
  store(weight.exponent, to.exponents + at);
}

void weigh(const double* staged, std::int64_t count, double unit, Weights out) {
  const LogSemiring semiring(unit);
  for_each_run<6>(count, [&](std::int64_t at, auto vectors) GRIDWALK_VECTOR_LAMBDA {
    semiring.weigh(staged + at, out.from(at), vectors);
  });
}

void stage_cost(const SoftCost& given, std::int64_t count, double* out) {
  const SoftCost cost = given;
  const V wall = all(-std::numeric_limits<double>::infinity());
  for (std::int64_t at = 0; at < count; at += n) {
    V sum = all(cost.constant);
    V least = hn::Zero(D());
    for (const auto& [values, weight] : cost.terms) {
      sum = hn::MulAdd(load(values + at), all(weight), sum);
      least = hn::Min(least, load(values + at));
    }
    for (const auto& [one, other] : cost.gates)
      least = hn::Min(least, hn::Max(load(one + at), load(other + at)));
    store(hn::IfThenElse(hn::Gt(least, wall), sum, wall), out + at);
  }
}

template <bool Three, bool Shares>
void relax_plainly(const SoftFront& given) {
  const SoftFront front = given;
  const LogSemiring semiring(front.unit);
  const Weights cost = front.inflows[0].cost;
  const std::array from{front.inflows[0].before, front.inflows[1].before,
                        front.inflows.back().before};
  for (std::int64_t at = 0; at < front.count; at += n) {
    const Weight a = load(from[0], at);
    const Weight b = load(from[1], at);
    const Weight c = Three ? load(from[2], at) : b;
    const V exponent = hn::Max(hn::Max(a.exponent, b.exponent), c.exponent);
    const V first = semiring.mantissa_at(a, exponent);
    const V second = semiring.mantissa_at(b, exponent);
    const V third = semiring.mantissa_at(c, exponent);
    const V sum = Three ? hn::Add(hn::Add(first, second), third) : hn::Add(first, second);
    store(LogSemiring::times({sum, exponent}, load(cost, at)), front.totals, at);
    if constexpr (Shares) {
      const V each = hn::Div(all(1), sum);
      store(hn::Mul(first, each), front.shares + at);
      store(hn::Mul(second, each), front.shares + front.stride + at);
      if (Three) store(hn::Mul(third, each), front.shares + 2 * front.stride + at);
    }
  }
}

void relax_any(const SoftFront& given) {
  const SoftFront front = given;
  const LogSemiring semiring(front.unit);
  for (std::int64_t at = 0; at < front.count; at += n) {
    const auto offer = [&](const Inflow& inflow) GRIDWALK_VECTOR_LAMBDA {
      return LogSemiring::times(load(inflow.before, at), load(inflow.cost, at));
    };
    Weight total{hn::Zero(D()), all(no_exponent)};
    for (const Inflow& inflow : front.inflows)
      total.exponent = hn::Max(total.exponent, offer(inflow).exponent);
    std::ptrdiff_t place = at;
    for (const Inflow& inflow : front.inflows) {
      const V part = semiring.mantissa_at(offer(inflow), total.exponent);
      total.mantissa = hn::Add(total.mantissa, part);
      if (front.shares) store(part, front.shares + place);
      place += front.stride;
    }
    store(total, front.totals, at);
    if (!front.shares) continue;
    const V each = hn::Div(all(1), total.mantissa);
    while ((place -= front.stride) >= 0)
      store(hn::Mul(load(front.shares + place), each), front.shares + place);
  }
}

void relax(const SoftFront& front) {
  if (!front.is_plain) {
    relax_any(front);
  } else if (front.inflows.size() == 3) {
    (front.shares ? relax_plainly<true, true> : relax_plainly<true, false>)(front);
  } else {
    (front.shares ? relax_plainly<false, true> : relax_plainly<false, false>)(front);
  }
}

void normalise(Weights weights, std::int64_t count, double unit) {
  const LogSemiring semiring(unit);
  for (std::int64_t at = 0; at < count; at += n)
    store(semiring.normalised(load(weights, at)), weights, at);
}

void add_product(const double* a, const double* b, double factor, std::int64_t count, double* out) {
  for (std::int64_t at = 0; at < count; at += n)
    store(hn::MulAdd(hn::Mul(load(a + at), all(factor)), load(b + at), load(out + at)), out + at);
}

void flush(double* flows, std::int64_t count) {
  for (std::int64_t at = 0; at < count; at += n)
    store(hn::IfThenElseZero(hn::Gt(load(flows + at), all(0x1p-100)), load(flows + at)),
          flows + at);
}

template <Metric Kind>
HWY_INLINE V with_term(V sum, const double* a, const double* b) {
  if (Kind == Metric::cosine) return hn::MulAdd(load(a), load(b), sum);
  const V apart = hn::Sub(load(a), load(b));
  return Kind == Metric::cityblock ? hn::Add(sum, hn::Abs(apart)) : hn::MulAdd(apart, apart, sum);
}

template <Metric Kind>
HWY_INLINE V distance_from(V sum) {
  if (Kind == Metric::cosine) return hn::Max(hn::Sub(all(1), sum), hn::Zero(D()));
  return Kind == Metric::euclidean ? hn::Sqrt(sum) : sum;
}

template <Metric Kind>
HWY_INLINE V distance_at(const FramePairs& pairs, std::int64_t at) {
  V sum = with_term<Kind>(hn::Zero(D()), pairs.frames[0] + at, pairs.frames[1] + at);
  for (std::int64_t f = 1; f < pairs.features; ++f) {
    sum = with_term<Kind>(sum, pairs.frames[0] + f * pairs.strides[0] + at,
                          pairs.frames[1] + f * pairs.strides[1] + at);
  }
  return distance_from<Kind>(sum);
}

// The vectors follow each other in one front, or lie in as many `Fronts`.
template <Metric Kind, int Fronts, std::size_t... K>
HWY_INLINE void store_distances(const FramePairs& pairs, std::int64_t at, std::ptrdiff_t shift,
                                double scale, double* out, std::ptrdiff_t stride,
                                std::index_sequence<K...> /*vectors*/) {
  const std::ptrdiff_t first_step = Fronts == 1 ? n : 0;
  const std::ptrdiff_t second_step = Fronts == 1 ? n : -shift;
  const std::ptrdiff_t out_step = Fronts == 1 ? n : stride;
  const double* a = pairs.frames[0] + at;
  const double* b = pairs.frames[1] + at;
  std::array sums{with_term<Kind>(hn::Zero(D()), a + std::ptrdiff_t{K} * first_step,
                                  b + std::ptrdiff_t{K} * second_step)...};
  for (std::int64_t f = 1; f < pairs.features; ++f) {
    a += pairs.strides[0];
    b += pairs.strides[1];
    ((sums[K] = with_term<Kind>(sums[K], a + std::ptrdiff_t{K} * first_step,
                                b + std::ptrdiff_t{K} * second_step)),
     ...);
  }
  (store(hn::Mul(distance_from<Kind>(sums[K]), all(scale)),
         out + at + std::ptrdiff_t{K} * out_step),
   ...);
}

template <class Visitor>
HWY_INLINE void visit_kind(const FramePairs& pairs, const Visitor& visitor) {
  using enum Metric;
  if (pairs.metric == sqeuclidean) return visitor(std::integral_constant<Metric, sqeuclidean>{});
  if (pairs.metric == cosine) return visitor(std::integral_constant<Metric, cosine>{});
  if (pairs.metric == cityblock || pairs.features == 1)
    return visitor(std::integral_constant<Metric, cityblock>{});
  visitor(std::integral_constant<Metric, euclidean>{});
}

void distances(const FramePairs& given, double scale, double* out) {
  const FramePairs pairs = given;
  visit_kind(pairs, [&](auto kind) GRIDWALK_VECTOR_LAMBDA {
    for_each_run<4>(pairs.count, [&](std::int64_t at, auto vectors) GRIDWALK_VECTOR_LAMBDA {
      store_distances<kind(), 1>(pairs, at, 0, scale, out, 0, vectors);
    });
  });
}

void distances_ahead(const FramePairs& given, std::ptrdiff_t shift, double scale, double* out,
                     std::ptrdiff_t stride) {
  const FramePairs pairs = given;
  visit_kind(pairs, [&](auto kind) GRIDWALK_VECTOR_LAMBDA {
    for (std::int64_t at = 0; at < pairs.count; at += n)
      store_distances<kind(), fronts_ahead>(pairs, at, shift, scale, out, stride,
                                            std::make_index_sequence<fronts_ahead>());
  });
}

void differentiate(const FramePairs& given, const double* derivatives, std::array<double*, 2> out,
                   double* sums) {
  const FramePairs pairs = given;
  const V zero = hn::Zero(D());
  visit_kind(pairs, [&](auto kind) GRIDWALK_VECTOR_LAMBDA {
    for (std::int64_t at = 0; at < pairs.count; at += n) {
      const V derivative = load(derivatives + at);
      V factor = kind() == Metric::sqeuclidean ? hn::Add(derivative, derivative) : derivative;
      if constexpr (kind() == Metric::euclidean) {
        const V distance = distance_at<kind()>(pairs, at);
        factor = hn::IfThenElseZero(hn::Gt(distance, zero), hn::Div(derivative, distance));
      }
      if (sums) add_to(derivative, sums + at);
      std::ptrdiff_t first = at;
      std::ptrdiff_t second = at;
      for (std::int64_t f = 0; f < pairs.features; ++f) {
        const V a = load(pairs.frames[0] + first);
        const V b = load(pairs.frames[1] + second);
        // Between frames of length 1, the cosine distance is half the squared one.
        V change = hn::Mul(factor, hn::Sub(a, b));
        if (kind() == Metric::cityblock)
          change = hn::IfThenZeroElse(hn::Eq(a, b), hn::CopySign(factor, hn::Sub(a, b)));
        if (out[0]) add_to(change, out[0] + first);
        if (out[1]) add_to(hn::Neg(change), out[1] + second);
        first += pairs.strides[0];
        second += pairs.strides[1];
      }
    }
  });
}

[[maybe_unused]] constexpr SoftLoops soft_loop_set{stage_cost, weigh,           relax,
                                                   normalise,  add_product,     flush,
                                                   distances,  distances_ahead, differentiate};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridwalk::detail {

const SoftLoops& soft_loops(Target target) {
  const SoftLoops* const compiled = GRIDWALK_FOR_TARGET(target, soft_loop_set);
  return compiled ? *compiled : HWY_STATIC_DISPATCH(soft_loop_set);
}

}  // namespace gridwalk::detail
#endif
