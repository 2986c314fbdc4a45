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

// A policy for warp_strip gives a cell's total from the three before it. It is made for a strip,
// and told each column and its distances in turn.
template <class T, class R>
struct PricedSteps {
  HWY_INLINE PricedSteps(const WarpStrip<T>& strip, const Column<T>& /*firsts*/,
                         std::int64_t /*col*/)
      : prices(strip.prices) {}
  HWY_INLINE void move_to(std::int64_t /*col*/, const Column<T>& /*firsts*/) {}

  HWY_INLINE Vector<T> total(int /*row*/, Vector<T> corner, Vector<T> left, Vector<T> up,
                             Vector<T> value) const {
    return R::pricing == Pricing::by_cell
               ? R::entered(R::plus(earlier_min<T>(corner, left), up), value)
               : R::by_three_steps(corner, left, up, prices, value);
  }

  std::array<Price<T>, 3> prices;
};

template <class V>
HWY_INLINE V least_of(V corner, V diagonal, V left, V right, V up, V down) {
  return hn::Min(hn::Min(hn::Add(corner, diagonal), hn::Add(left, right)), hn::Add(up, down));
}

template <class T>
struct MsmSteps {
  static constexpr int n = lanes_of<T>;

  HWY_INLINE MsmSteps(const WarpStrip<T>& strip, const Column<T>& firsts, std::int64_t /*col*/)
      : y(strip.y), penalty(hn::Set(Tag<T>(), strip.prices[1].penalty)) {
    for_each_row([&](auto r) GRIDWALK_VECTOR_LAMBDA {
      row_changes[r] = hn::Sub(firsts[r], hn::Load(Tag<T>(), strip.x + (r - 1) * n));
    });
  }

  HWY_INLINE void move_to(std::int64_t col, const Column<T>& firsts) {
    const auto frame = hn::Load(Tag<T>(), y + col * n);
    col_change = hn::Sub(hn::Load(Tag<T>(), y + (col - 1) * n), frame);
    for_each_row([&](auto r) GRIDWALK_VECTOR_LAMBDA { aparts[r] = hn::Sub(firsts[r], frame); });
  }

  HWY_INLINE Vector<T> total(int row, Vector<T> corner, Vector<T> left, Vector<T> up,
                             Vector<T> value) const {
    const auto straight = [&](Vector<T> change) GRIDWALK_VECTOR_LAMBDA {
      return hn::Add(EditCost::msm_straight(change, aparts[row], hn::Zero(Tag<T>())), penalty);
    };
    return least_of(corner, value, left, straight(col_change), up, straight(row_changes[row]));
  }

  const T* y;
  Vector<T> penalty;
  Vector<T> col_change = penalty;
  Column<T> row_changes{};
  Column<T> aparts{};
};

template <class T, Metric Kind, bool Single>
struct TweSteps {
  HWY_INLINE TweSteps(const WarpStrip<T>& request, const Column<T>& firsts, std::int64_t col)
      : strip(request) {
    for_each_row([&](auto r) GRIDWALK_VECTOR_LAMBDA { downs[r] = straight(frame(strip.x, r)); });
    find_distances<T, Kind, Single>(strip, firsts, col - 1, lefts);
  }

  HWY_INLINE void move_to(std::int64_t col, const Column<T>& /*firsts*/) {
    right = straight(frame(strip.y, col));
    corner_value = between(frame(strip.x, -1), frame(strip.y, col - 1));
    drifts = strip.drifts + col;
  }

  HWY_INLINE Vector<T> total(int row, Vector<T> corner, Vector<T> left, Vector<T> up,
                             Vector<T> value) {
    const auto diagonal =
        EditCost::twe_diagonal(value, corner_value, hn::Set(Tag<T>(), drifts[-row]));
    corner_value = lefts[row];
    lefts[row] = value;
    return least_of(corner, diagonal, left, right, up, downs[row]);
  }

  [[nodiscard]] HWY_INLINE const T* frame(const T* frames, std::int64_t k) const {
    return frames + k * (Single ? 1 : strip.features) * lanes_of<T>;
  }

  HWY_INLINE Vector<T> between(const T* one, const T* other) const {
    const Tag<T> d;
    auto sum = term<Kind>(hn::Load(d, one), hn::Load(d, other));
    for (std::int64_t at = lanes_of<T>; !Single && at < strip.features * lanes_of<T>;
         at += lanes_of<T>)
      sum = hn::Add(sum, term<Kind>(hn::Load(d, one + at), hn::Load(d, other + at)));
    return Single ? sum : hn::Sqrt(sum);
  }

  HWY_INLINE Vector<T> straight(const T* entered) const {
    const Tag<T> d;
    return hn::Add(
        EditCost::twe_straight(between(entered, frame(entered, -1)), hn::Set(d, strip.stiffness)),
        hn::Set(d, strip.prices[1].penalty));
  }

  const WarpStrip<T>& strip;
  const T* drifts = nullptr;
  Vector<T> right = hn::Zero(Tag<T>());
  Vector<T> corner_value = right;
  Column<T> downs{};
  Column<T> lefts{};  // the distances of the column before
};

template <class T, Metric Kind, bool Single, class Steps>
Interval warp_strip(const WarpStrip<T>& request, Interval& computed) {
  constexpr int n = lanes_of<T>;
  const WarpStrip<T> strip = request;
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
  Steps steps(strip, firsts, first);
  const auto advance = [&](std::int64_t col, auto at_edge) GRIDWALK_VECTOR_LAMBDA {
    steps.move_to(col, firsts);
    Column<T> values{};
    find_distances<T, Kind, Single>(strip, firsts, col, values);
    const auto top = !at_edge || col < strip.live.end ? hn::Load(d, strip.above + col * n) : none;
    auto up = top;
    for_each_row([&](auto r) GRIDWALK_VECTOR_LAMBDA {
      auto total = steps.total(r, corner, left[r], up, values[r]);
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
  if (steps.edits) {
    using enum Metric;
    if (steps.edits->edit_metric == msm) return &warp_strip<T, cityblock, true, MsmSteps<T>>;
    return features == 1 ? &warp_strip<T, cityblock, true, TweSteps<T, cityblock, true>>
                         : &warp_strip<T, euclidean, false, TweSteps<T, euclidean, false>>;
  }
  return Policies::visit_relaxation<T, Goal::min>(
      steps.semiring, steps.pricing, [&]<class R>(R) HWY_ATTR {
        return visit_metric(metric, features, [&](auto kind, auto single) {
          return &warp_strip<T, kind(), single(), PricedSteps<T, R>>;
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
