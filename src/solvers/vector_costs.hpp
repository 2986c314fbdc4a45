// StepCost and the recurrence over vectors, in fast lanes. Included once for each instruction set.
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
#include "model/limits.hpp"
#include "model/steps.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {

// Where steps are not weighted, each adds just the cell, so that is added once: to the best of
// them.

template <bool Weighted, class T>
HWY_INLINE Vector<T> after_step(Vector<T> total, const StepCost<T>& cost, Vector<T> value) {
  if constexpr (!Weighted) return total;
  const Tag<T> d;
  return hn::Add(total, hn::Add(hn::Mul(hn::Set(d, cost.factor), value), hn::Set(d, cost.penalty)));
}

/// `mark` is the start_mark at a start, and `none` elsewhere.
template <bool Weighted, class V>
HWY_INLINE V at_start(V mark, V value) {
  return Weighted ? hn::Add(mark, value) : mark;
}

template <bool Weighted, class V>
HWY_INLINE V entered(V best, V value) {
  return Weighted ? best : hn::Add(best, value);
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
  StepCost<T> cost;
};

template <class T>
struct Reads {
  std::array<Read<T>, max_steps> list;
  int count;

  /// Removes the read that is so far back, if there is one.
  HWY_INLINE std::optional<StepCost<T>> take(std::ptrdiff_t back) {
    const auto end = list.begin() + count;
    const auto found = std::ranges::find(list.begin(), end, back, &Read<T>::back);
    if (found == end) return std::nullopt;
    const StepCost<T> cost = found->cost;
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
template <bool Weighted, int Count, class T, class More>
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
    best[k] = at_start<Weighted>(hn::Load(d, starts + k * n), value[k]);
  }
  for (int move = 0; move < reads.count; ++move) {
    const Read<T>& read = reads.list[move];
    const T* const from = totals - read.back;
    HWY_UNROLL(4)
    for (int k = 0; k < Count; ++k) {
      best[k] =
          hn::Max(best[k], after_step<Weighted>(hn::LoadU(d, from + k * n), read.cost, value[k]));
    }
  }
  more(best, value);
  HWY_UNROLL(4)
  for (int k = 0; k < Count; ++k) best[k] = entered<Weighted>(best[k], value[k]);
  return best;
}

template <bool Weighted, int Count, class T>
HWY_INLINE std::array<Vector<T>, Count> best_totals(const T* totals, const Reads<T>& reads,
                                                    const T* values, const T* starts) {
  return best_totals<Weighted, Count>(totals, reads, values, starts, [](auto&, const auto&) {});
}

}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
