// Prices and the algebras over vectors, in fast lanes. Included once for each instruction set.
#if defined(GRIDWALK_VECTOR_COSTS) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDWALK_VECTOR_COSTS
#undef GRIDWALK_VECTOR_COSTS
#else
#define GRIDWALK_VECTOR_COSTS
#endif

#include <algorithm>
#include <array>
#include <optional>

#include "base/vectors.hpp"
#include "model/gates.hpp"
#include "model/limits.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {

/// A value times its weight, where a wall's stays `none`.
template <bool MayBeZero, class T>
HWY_INLINE Vector<T> weighed(T weight, Vector<T> value) {
  const Tag<T> d;
  if constexpr (MayBeZero) {
    const auto wall = hn::Set(d, -std::numeric_limits<T>::infinity());
    if (weight == 0) return hn::IfThenElseZero(hn::Eq(value, wall), wall);
  }
  return hn::Mul(hn::Set(d, weight), value);
}

/// Where moves have no prices, the cell is taken in once: by `entered`, after the comparison.
template <Form How, class T>
HWY_INLINE Vector<T> after_move(Vector<T> total, const Price<T>& price, Vector<T> value) {
  if constexpr (!has_prices(How)) return total;
  return hn::Add(total, hn::Add(weighed < How == Form::zero_weighted > (price.factor, value),
                                hn::Set(Tag<T>(), price.penalty)));
}

/// `mark` is the start_mark at a start, and `none` elsewhere.
template <Form How, class V>
HWY_INLINE V at_start(V mark, V value) {
  return has_prices(How) ? hn::Add(mark, value) : mark;
}

/// Algebra::extend, for a maximum.
template <Form How, class V>
HWY_INLINE V extended(V total, V cost) {
  return How == Form::bottleneck ? hn::Min(total, cost) : hn::Add(total, cost);
}

template <Form How, class V>
HWY_INLINE V entered(V best, V value) {
  return has_prices(How) ? best : extended<How>(best, value);
}

/// Calls `visitor` with the form as a constant. Forms that have prices always get floating lanes.
template <class T, class Visitor>
HWY_INLINE auto visit_form(Form form, const Visitor& visitor) {
  if constexpr (std::is_floating_point_v<T>) {
    if (form == Form::weighted) return visitor(std::integral_constant<Form, Form::weighted>{});
    if (form == Form::zero_weighted)
      return visitor(std::integral_constant<Form, Form::zero_weighted>{});
  }
  if (form == Form::bottleneck) return visitor(std::integral_constant<Form, Form::bottleneck>{});
  return visitor(std::integral_constant<Form, Form::plain>{});
}

/// A vector of Gaps. Adding 0 to a product rounds nothing, fused or not.
template <bool Squared, class V>
HWY_INLINE V gap_value(V fixed, V moving) {
  const hn::DFromV<V> d;
  const V gap = hn::Sub(fixed, moving);
  return Squared ? hn::NegMulAdd(gap, gap, hn::Zero(d)) : hn::Or(gap, hn::SignBit(d));
}

/// A move as a kernel sees it: how far back in memory the total that it leaves lies.
template <class T>
struct Read {
  std::ptrdiff_t back;
  Price<T> cost;
};

template <class T>
struct Reads {
  std::array<Read<T>, max_steps> list;
  int count;

  /// Removes the read that is so far back, if there is one.
  HWY_INLINE std::optional<Price<T>> take(std::ptrdiff_t back) {
    const auto end = list.begin() + count;
    const auto found = std::ranges::find(list.begin(), end, back, &Read<T>::back);
    if (found == end) return std::nullopt;
    const Price<T> cost = found->cost;
    std::move(found + 1, end, found);
    --count;
    return cost;
  }
};

/// The farthest come first, as they have been ready longest.
template <class T, class Moves, class Back>
HWY_INLINE Reads<T> reads_of(const Moves& moves, const Back& back) {
  Reads<T> reads;
  reads.count = 0;
  for (const auto& move : moves) {
    int k = reads.count++;
    for (; k > 0 && reads.list[k - 1].back < back(move); --k) reads.list[k] = reads.list[k - 1];
    reads.list[k] = {back(move), move.cost};
  }
  return reads;
}

/// The totals of `Count` vectors in a row, which will be stored at `totals`. `more(best, value)`
/// may offer arrivals that are not among the reads.
template <Form How, int Count, class T, class More>
HWY_INLINE std::array<Vector<T>, Count> best_totals(const T* totals, const Reads<T>& reads,
                                                    const T* values, const T* starts,
                                                    const More& more) {
  constexpr int n = lanes_of<T>;
  const Tag<T> d;
  std::array<Vector<T>, Count> value{};
  std::array<Vector<T>, Count> best{};
  HWY_UNROLL(4)
  for (int k = 0; k < Count; ++k) {
    value[k] = hn::LoadU(d, values + k * n);
    best[k] = at_start<How>(hn::Load(d, starts + k * n), value[k]);
  }
  for (int move = 0; move < reads.count; ++move) {
    const Read<T>& read = reads.list[move];
    const T* const from = totals - read.back;
    HWY_UNROLL(4)
    for (int k = 0; k < Count; ++k) {
      best[k] = hn::Max(best[k], after_move<How>(hn::LoadU(d, from + k * n), read.cost, value[k]));
    }
  }
  more(best, value);
  HWY_UNROLL(4)
  for (int k = 0; k < Count; ++k) best[k] = entered<How>(best[k], value[k]);
  return best;
}

template <Form How, int Count, class T>
HWY_INLINE std::array<Vector<T>, Count> best_totals(const T* totals, const Reads<T>& reads,
                                                    const T* values, const T* starts) {
  return best_totals<How, Count>(totals, reads, values, starts, [](auto&, const auto&) {});
}

}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
