// What all vector code shares. Highway includes it once for each instruction set.
#if defined(GRIDWALK_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDWALK_VECTORS
#undef GRIDWALK_VECTORS
#else
#define GRIDWALK_VECTORS
#endif

#include <hwy/highway.h>

#include <array>
#include <type_traits>

#include "base/builtins.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
inline constexpr int lanes_of = hn::MaxLanes(Tag<T>());

/// A recurrence waits for its last result, so it works on this many vectors to fill that wait.
template <class T>
inline constexpr int vectors_in_flight = lanes_of<T> >= 16 ? 2 : 4;

/// The lanes of those vectors: the height of a front, and the grids that are solved at once.
template <class T>
inline constexpr int lanes_in_flight = vectors_in_flight<T> * lanes_of<T>;

/// Initialise such arrays with {}: on AArch64, GCC cannot inline their default constructor.
template <class T>
using LaneMatrix = std::array<Vector<T>, lanes_of<T>>;

/// Calls `visit` with each index below `Count`, as a constant. An array of vectors stays in
/// registers only if its indices are constants from the start: an unrolled loop comes too late for
/// that.
template <int Count, int Index = 0, class Visit>
HWY_INLINE void for_each_index(const Visit& visit) {
  visit(std::integral_constant<int, Index>{});
  if constexpr (Index + 1 < Count) for_each_index<Count, Index + 1>(visit);
}

/// Assigning the arrays whole would copy them through memory in halves, which stalls the next load.
template <class V, std::size_t Count>
HWY_INLINE void assign(std::array<V, Count>& to, const std::array<V, Count>& from) {
  for_each_index<Count>([&](auto k) GRIDWALK_VECTOR_LAMBDA { to[k] = from[k]; });
}

/// Swaps the squares of `Size` lanes that lie off the diagonal of each square twice that size.
template <class T, int Size>
HWY_INLINE void swap_corners(LaneMatrix<T>& square) {
  const Tag<T> d;
  HWY_UNROLL(16)
  for (int r = 0; r < lanes_of<T>; ++r) {
    if ((r & Size) != 0) continue;
    const auto upper = square[r];
    const auto lower = square[r + Size];
    if constexpr (2 * Size == lanes_of<T>) {
      square[r] = hn::ConcatLowerLower(d, lower, upper);
      square[r + Size] = hn::ConcatUpperUpper(d, lower, upper);
    } else {
      square[r] = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(lower), upper);
      square[r + Size] = hn::OddEvenBlocks(lower, hn::SwapAdjacentBlocks(upper));
    }
  }
}

/// Transposes within each 128 bits, where shuffles are cheapest, and then moves those as wholes.
template <class T>
HWY_INLINE void store_transposed(LaneMatrix<T>& square, T* out, std::ptrdiff_t stride) {
  constexpr int n = lanes_of<T>;
  constexpr int small = 16 / sizeof(T);
  const Tag<T> d;
  HWY_UNROLL(2)
  for (int round = 1; round < small; round *= 2) {
    const LaneMatrix<T> before = square;
    HWY_UNROLL(8)
    for (int pair = 0; pair < n / 2; ++pair) {
      const int r = pair / (small / 2) * small + pair % (small / 2);
      square[2 * pair] = hn::InterleaveLower(d, before[r], before[r + small / 2]);
      square[2 * pair + 1] = hn::InterleaveUpper(d, before[r], before[r + small / 2]);
    }
  }
  if constexpr (n >= 2 * small) swap_corners<T, small>(square);
  if constexpr (n >= 4 * small) swap_corners<T, 2 * small>(square);
  HWY_UNROLL(16)
  for (int c = 0; c < n; ++c) {
    if (c > 0) move_on(out, stride);
    hn::Store(square[c], d, out);
  }
}

/// For a rectangle whose sides are whole numbers of vectors. `to` is aligned.
template <class T>
HWY_INLINE void transpose(const T* from, std::ptrdiff_t from_stride, int rows, int cols, T* to,
                          std::ptrdiff_t to_stride) {
  for (std::ptrdiff_t r = 0; r < rows; r += lanes_of<T>) {
    for (std::ptrdiff_t c = 0; c < cols; c += lanes_of<T>) {
      const T* row = from + r * from_stride + c;
      LaneMatrix<T> square{};
      for_each_index<lanes_of<T>>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
        if (k > 0) move_on(row, from_stride);
        square[k] = hn::LoadU(Tag<T>(), row);
      });
      store_transposed<T>(square, to + c * to_stride + r, to_stride);
    }
  }
}

}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
