#include "solvers/warp/loops.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/warp/loops.cpp"
#include <hwy/foreach_target.h>

#include "cells/vector_distances.hpp"
#include "model/vector_semiring.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

template <class T>
using Column = std::array<Vector<T>, warp_rows>;

template <class Visit>
HWY_INLINE void for_each_row(const Visit& visit) {
  for_each_index<warp_rows>(visit);
}

template <class T, Metric Kind, bool Single>
HWY_INLINE void find_distances(const WarpStrip<T>& strip, const Column<T>& firsts, std::int64_t col,
                               Column<T>& values) {
  constexpr int n = lanes_of<T>;
  const Tag<T> d;
  const std::int64_t features = Single ? 1 : strip.features;
  const T* const y = strip.y + col * features * n;
  const auto first = hn::Load(d, y);
  for_each_row([&](auto r) GRIDWALK_VECTOR_LAMBDA { values[r] = term<Kind>(firsts[r], first); });
  if constexpr (!Single) {
    for (std::int64_t f = 1; f < features; ++f) {
      for_each_row([&](auto r) GRIDWALK_VECTOR_LAMBDA {
        values[r] = hn::Add(values[r], term<Kind>(hn::Load(d, strip.x + (r * features + f) * n),
                                                  hn::Load(d, y + f * n)));
      });
    }
    for_each_row(
        [&](auto r) GRIDWALK_VECTOR_LAMBDA { values[r] = finished<Kind>(values[r], hn::Zero(d)); });
  }
}

// Floats of 0 or more compare as their bits do, which takes load off the floating-point units.
template <class T>
HWY_INLINE Vector<T> earlier_min(Vector<T> a, Vector<T> b) {
  if constexpr (sizeof(T) == 4) {
    const Tag<std::int32_t> bits;
    return hn::BitCast(Tag<T>(), hn::Min(hn::BitCast(bits, a), hn::BitCast(bits, b)));
  }
  return hn::Min(a, b);
}

template <class T, Metric Kind, bool Single, class R>
Interval warp_strip(const WarpStrip<T>& request, Interval& computed) {
  constexpr int n = lanes_of<T>;
  const WarpStrip<T> strip = request;
  const std::array prices = strip.prices;
  const Tag<T> d;
  const auto none = hn::Set(d, std::numeric_limits<T>::infinity());
  const auto is_dead = [&](Vector<T> total, std::int64_t col) GRIDWALK_VECTOR_LAMBDA {
    const auto rest = hn::Max(hn::Load(d, strip.row_rest), hn::Load(d, strip.col_rest + col * n));
    return hn::AllTrue(d, hn::Gt(hn::Add(total, rest), hn::Load(d, strip.cutoffs)));
  };

  const std::int64_t first = std::max(strip.live.begin, strip.any_kept.begin);
  auto corner = strip.live.contains(first - 1) ? hn::Load(d, strip.above + (first - 1) * n) : none;
  Column<T> firsts{};
  Column<T> left{};
  for_each_row([&](auto r) GRIDWALK_VECTOR_LAMBDA {
    firsts[r] = hn::Load(d, strip.x + r * strip.features * n);
    left[r] = none;
  });
  const auto advance = [&](std::int64_t col, auto at_edge) GRIDWALK_VECTOR_LAMBDA {
    Column<T> values{};
    find_distances<T, Kind, Single>(strip, firsts, col, values);
    const auto top = !at_edge || col < strip.live.end ? hn::Load(d, strip.above + col * n) : none;
    auto up = top;
    for_each_row([&](auto r) GRIDWALK_VECTOR_LAMBDA {
      auto total = R::pricing == Pricing::by_cell
                       ? R::entered(R::plus(earlier_min<T>(corner, left[r]), up), values[r])
                       : R::by_three_steps(corner, left[r], up, prices, values[r]);
      if constexpr (decltype(at_edge)::value) {
        if (r == 0 && strip.is_first && col == 0) total = values[r];
        const auto at = hn::Set(d, static_cast<T>(col));
        const auto kept = hn::And(hn::Le(hn::Load(d, strip.begins + r * n), at),
                                  hn::Lt(at, hn::Load(d, strip.ends + r * n)));
        total = hn::IfThenElse(kept, total, none);
      }
      corner = left[r];
      up = left[r] = total;
      hn::Store(total, d, strip.totals + r * strip.stride + col * n);
    });
    corner = top;
  };

  const Interval inner = strip.all_kept.within({strip.is_first ? 1 : first, strip.live.end});
  std::int64_t col = first;
  for (; col < strip.any_kept.end; ++col) {
    if (col == inner.begin) {
      for (; col < inner.end; ++col) advance(col, std::false_type{});
      if (col == strip.any_kept.end) break;
    }
    advance(col, std::true_type{});
    static_assert(warp_rows == 4);
    if (col >= strip.live.end &&
        is_dead(hn::Min(hn::Min(left[0], left[1]), hn::Min(left[2], left[3])), col)) {
      ++col;
      break;
    }
  }

  Interval live = computed = {first, col};
  const T* const last = strip.totals + (warp_rows - 1) * strip.stride;
  while (!live.empty() && is_dead(hn::Load(d, last + live.begin * n), live.begin)) ++live.begin;
  while (!live.empty() && is_dead(hn::Load(d, last + (live.end - 1) * n), live.end - 1)) --live.end;
  return live;
}

template <class T>
typename WarpLoops<T>::Kernel choose(Metric metric, std::int64_t features, const WarpSteps& steps) {
  return Policies::visit_relaxation<T, Goal::min>(
      steps.semiring, steps.pricing, [&]<class R>(R) HWY_ATTR {
        return visit_metric(metric, features, [&](auto kind, auto single) {
          return &warp_strip<T, kind(), single(), R>;
        });
      });
}

template <class T>
void interleave(const T* const* rows, const std::int64_t* sizes, std::int64_t count, T* out,
                std::ptrdiff_t stride) {
  constexpr int n = lanes_of<T>;
  const Tag<T> d;
  for (std::int64_t at = 0; at < count; at += n) {
    LaneMatrix<T> square{};
    for_each_index<n>([&](auto lane) GRIDWALK_VECTOR_LAMBDA {
      square[lane] = at < sizes[lane] ? hn::LoadU(d, rows[lane] + at) : hn::Zero(d);
    });
    store_transposed<T>(square, out + at * stride, stride);
  }
}

template <class T>
void sum_later(T* vectors, std::int64_t count) {
  const Tag<T> d;
  auto sum = hn::Zero(d);
  for (std::ptrdiff_t at = (count - 1) * lanes_of<T>; at >= 0; at -= lanes_of<T>) {
    const auto own = hn::Load(d, vectors + at);
    hn::Store(sum, d, vectors + at);
    sum = hn::Add(sum, own);
  }
}

template <class T>
constexpr WarpLoops<T> loops{lanes_of<T>, choose<T>, interleave<T>, sum_later<T>};

constexpr std::tuple warp_loop_set{loops<float>, loops<double>};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

template <class T>
const WarpLoops<T>* warp_loops(Target target) {
  const std::tuple<WarpLoops<float>, WarpLoops<double>>* const compiled =
      GRIDWALK_FOR_TARGET(target, warp_loop_set);
  return compiled ? &std::get<WarpLoops<T>>(*compiled) : nullptr;
}

template const WarpLoops<float>* warp_loops(Target);
template const WarpLoops<double>* warp_loops(Target);

}  // namespace gridwalk::detail
#endif
