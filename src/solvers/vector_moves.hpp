// What the kernels for one-way moves share. Included once for each instruction set. R is a
// Relaxation.
#if defined(GRIDWALK_VECTOR_MOVES) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDWALK_VECTOR_MOVES
#undef GRIDWALK_VECTOR_MOVES
#else
#define GRIDWALK_VECTOR_MOVES
#endif

#include <algorithm>
#include <array>
#include <optional>

#include "model/gates.hpp"
#include "model/limits.hpp"
#include "model/vector_semiring.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {

/// A vector of Differences. Adding 0 to a product rounds nothing, fused or not.
template <bool Squared, class V>
HWY_INLINE V difference_value(V fixed, V moving) {
  const hn::DFromV<V> d;
  const V apart = hn::Sub(fixed, moving);
  return Squared ? hn::NegMulAdd(apart, apart, hn::Zero(d)) : hn::Or(apart, hn::SignBit(d));
}

/// A move as a kernel sees it: how far back in memory the total that it leaves lies.
template <class T>
struct Read {
  std::ptrdiff_t back;
  Price<T> cost;
  std::ptrdiff_t plane;  ///< From a cell's value to the move's staged cost, if it has one.

  template <class R>
  [[nodiscard]] HWY_INLINE Vector<T> extend(Vector<T> total, Vector<T> value,
                                            const T* values) const {
    return R::by_move(total, cost,
                      R::pricing == Pricing::staged ? hn::Load(Tag<T>(), values + plane) : value);
  }
};

template <class T>
struct Reads {
  std::array<Read<T>, max_steps> list;
  int count;

  /// Removes the read that is so far back, if there is one.
  HWY_INLINE std::optional<Read<T>> take(std::ptrdiff_t back) {
    const auto end = list.begin() + count;
    const auto found = std::ranges::find(list.begin(), end, back, &Read<T>::back);
    if (found == end) return std::nullopt;
    const Read<T> taken = *found;
    std::move(found + 1, end, found);
    --count;
    return taken;
  }
};

/// The farthest come first, as they have been ready longest.
template <class T, class Moves, class Back>
HWY_INLINE Reads<T> reads_of(const Moves& moves, std::ptrdiff_t plane_size, const Back& back) {
  Reads<T> reads;
  reads.count = 0;
  for (const auto& move : moves) {
    int k = reads.count++;
    for (; k > 0 && reads.list[k - 1].back < back(move); --k) reads.list[k] = reads.list[k - 1];
    reads.list[k] = {back(move), move.cost, reads.count * plane_size};
  }
  return reads;
}

/// The totals of `Count` vectors in a row, which will be stored at `totals`. `more(best, value)`
/// may offer arrivals that are not among the reads. In floats, `starts` may be null.
template <class R, int Count, class T, class More>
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
    best[k] = starts ? R::starting(hn::Load(d, starts + k * n), value[k])
                     : hn::Set(d, R::template zero<T>());
  }
  for (int move = 0; move < reads.count; ++move) {
    const Read<T>& read = reads.list[move];
    const T* const from = totals - read.back;
    HWY_UNROLL(4)
    for (int k = 0; k < Count; ++k) {
      best[k] = R::plus(
          best[k], read.template extend<R>(hn::LoadU(d, from + k * n), value[k], values + k * n));
    }
  }
  more(best, value);
  HWY_UNROLL(4)
  for (int k = 0; k < Count; ++k) best[k] = R::entered(best[k], value[k]);
  return best;
}

template <class R, int Count, class T>
HWY_INLINE std::array<Vector<T>, Count> best_totals(const T* totals, const Reads<T>& reads,
                                                    const T* values, const T* starts) {
  return best_totals<R, Count>(totals, reads, values, starts, [](auto&, const auto&) {});
}

}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
