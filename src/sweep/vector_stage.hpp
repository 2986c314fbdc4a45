// Staging with vectors. Compiled once for each instruction set, from vector_kernels.cpp.
#if defined(GRIDWALK_VECTOR_STAGE) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDWALK_VECTOR_STAGE
#undef GRIDWALK_VECTOR_STAGE
#else
#define GRIDWALK_VECTOR_STAGE
#endif

#include <hwy/highway.h>

#include "cells.hpp"
#include "sweep/kernels.hpp"

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
inline constexpr int lanes_of = hn::MaxLanes(Tag<T>());

/// Moves an address, and hides that from the compiler. It would otherwise work out every row's
/// address ahead of the loop, and keep them in the vector registers that the transposition needs.
template <class T>
HWY_INLINE void move_on(T& pointer, std::ptrdiff_t by) {
  pointer += by;
  asm("" : "+r"(pointer));
}

/// Initialise such arrays with {}: on AArch64, GCC cannot inline their default constructor.
template <class T>
using Square = std::array<Vector<T>, lanes_of<T>>;

/// Swaps the squares of `Size` lanes that lie off the diagonal of each square twice that size.
template <class T, int Size>
HWY_INLINE void swap_corners(Square<T>& square) {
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
HWY_INLINE void store_transposed(Square<T>& square, T* out, std::ptrdiff_t stride) {
  constexpr int n = lanes_of<T>;
  constexpr int small = 16 / sizeof(T);
  const Tag<T> d;
  HWY_UNROLL(2)
  for (int round = 1; round < small; round *= 2) {
    const Square<T> before = square;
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

/// One vector of stored values as lanes. A value that does not survive ends up past any limit.
template <class T, class Stored>
HWY_INLINE Vector<T> load_as(const std::byte* address) {
  const Tag<T> d;
  const auto* stored = reinterpret_cast<const Stored*>(address);
  if constexpr (std::is_same_v<T, Stored>) {
    return hn::LoadU(d, stored);
  } else if constexpr (std::is_same_v<Stored, std::int64_t> && std::is_same_v<T, std::int32_t>) {
    const auto first = hn::LoadU(d, reinterpret_cast<const T*>(address));
    const auto second = hn::LoadU(d, reinterpret_cast<const T*>(address) + lanes_of<T>);
    const auto low = hn::ConcatEven(d, second, first);
    const auto fits = hn::Eq(hn::ConcatOdd(d, second, first), hn::BroadcastSignBit(low));
    return hn::IfThenElse(fits, low, hn::Set(d, INT32_MAX));
  } else if constexpr (std::is_same_v<Stored, std::int64_t>) {
    return hn::ConvertTo(d, hn::LoadU(Tag<Stored>(), stored));
  } else if constexpr (std::is_same_v<Stored, double>) {
    const Tag<double> wide;
    const hn::Half<Tag<T>> half;
    const auto narrow = [&](const double* from) HWY_ATTR {
      // Rounding a finite value to infinity would make a wall of it.
      const auto value = hn::LoadU(wide, from);
      const auto huge = hn::Gt(hn::Abs(value), hn::Set(wide, std::numeric_limits<float>::max()));
      return hn::DemoteTo(half,
                          hn::IfThenElse(hn::And(huge, hn::IsFinite(value)), hn::NaN(wide), value));
    };
    return hn::Combine(d, narrow(stored + lanes_of<double>), narrow(stored));
  } else if constexpr (sizeof(T) == 4 || sizeof(Stored) == 4) {
    return hn::PromoteTo(d, hn::LoadU(hn::Rebind<Stored, Tag<T>>(), stored));
  } else {
    const hn::Rebind<std::int32_t, Tag<T>> half;
    return hn::PromoteTo(d, hn::PromoteTo(half, hn::LoadU(hn::Rebind<Stored, Tag<T>>(), stored)));
  }
}

/// The vector that begins `index` cells after `first`, which under a mirror is at lower addresses.
template <class T, class Stored>
HWY_INLINE Vector<T> load_along(const std::byte* first, std::ptrdiff_t index, bool backwards) {
  constexpr std::ptrdiff_t size = sizeof(Stored);
  if (!backwards) return load_as<T, Stored>(first + index * size);
  return hn::Reverse(Tag<T>(), load_as<T, Stored>(first - (index + lanes_of<T> - 1) * size));
}

// Reading and computing take about equally long, and overlap only if requests are spread evenly.
// Those far ahead are for level 2 of the cache: in level 1, rows 4 KiB apart evict each other.
template <int Level>
HWY_INLINE void fetch(const std::byte* address, std::ptrdiff_t ahead) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie outside the grid
  __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(address) + ahead), 0,
                     4 - Level);
}

/// Turns stored cells into lanes, and keeps track of whether they all fit.
template <class T, class Stored, bool Masked>
class Loader {
 public:
  HWY_INLINE explicit Loader(const Staging<T>& staging)
      : none_(hn::Set(d, staging.lanes.none)),
        limit_(hn::Set(d, staging.lanes.limit)),
        sign_(hn::Set(d, std::is_integral_v<T> ? (staging.negate ? T{-1} : T{1})
                                               : (staging.negate ? -T{0} : T{0}))),
        lowest_(hn::Zero(d)),
        highest_(hn::Zero(d)),
        fits_(hn::Eq(sign_, sign_)),
        values_ahead_(staging.values_ahead),
        walls_ahead_(staging.walls_ahead),
        backwards_(staging.grid->col_stride < 0),
        walls_backwards_(staging.grid->walls.col_stride < 0) {}

  /// The vector that begins `x` cells along from the given cell.
  HWY_INLINE Vector<T> load(const std::byte* value_at, const std::byte* wall_at, std::ptrdiff_t x) {
    constexpr std::ptrdiff_t size = sizeof(Stored);
    const std::ptrdiff_t ahead = values_ahead_ + (backwards_ ? -x : x) * size;
    fetch<2>(value_at, ahead);
    if constexpr (size * lanes_of<T> > 64) fetch<2>(value_at, ahead + 64);
    auto value = load_along<T, Stored>(value_at, x, backwards_);
    value = std::is_integral_v<T> ? hn::Mul(value, sign_) : hn::Xor(value, sign_);
    auto checked = value;
    if constexpr (Masked) {
      fetch<2>(wall_at, walls_ahead_ + (walls_backwards_ ? -x : x));
      using Bits = hwy::MakeSigned<T>;
      const auto wall = load_along<Bits, std::uint8_t>(wall_at, x, walls_backwards_);
      const auto open = hn::RebindMask(d, hn::Eq(wall, hn::Zero(Tag<Bits>())));
      checked = value = hn::IfThenElse(open, value, none_);
      if constexpr (std::is_integral_v<Stored>) checked = hn::IfThenElseZero(open, value);
    }
    if constexpr (size == 1) return value;  // see choose_stager
    if constexpr (std::is_integral_v<Stored>) {
      lowest_ = hn::Min(lowest_, checked);
      highest_ = hn::Max(highest_, checked);
    } else {
      fits_ = hn::And(fits_, hn::Le(checked, limit_));  // false for NaN
    }
    return value;
  }

  [[nodiscard]] HWY_INLINE bool all_fit() const {
    if constexpr (!std::is_integral_v<Stored>) return hn::AllTrue(d, fits_);
    return hn::AllFalse(d, hn::Or(hn::Gt(highest_, limit_), hn::Lt(lowest_, hn::Neg(limit_))));
  }

 private:
  static constexpr Tag<T> d{};
  Vector<T> none_;
  Vector<T> limit_;
  Vector<T> sign_;
  Vector<T> lowest_;
  Vector<T> highest_;
  hn::Mask<Tag<T>> fits_;
  std::ptrdiff_t values_ahead_;
  std::ptrdiff_t walls_ahead_;
  bool backwards_;
  bool walls_backwards_;
};

template <bool Masked>
HWY_INLINE const std::byte* wall_address(const Walls& walls, std::int64_t row, std::int64_t col) {
  if (!Masked) return nullptr;
  return reinterpret_cast<const std::byte*>(walls.data) +
         (row * walls.row_stride + col * walls.col_stride);
}

template <class T, class Stored, bool Masked>
HWY_NOINLINE bool stage_rows(const Staging<T>& request) {
  constexpr int n = lanes_of<T>;
  const Staging<T> staging = request;
  const GridView grid = *staging.grid;
  const Tag<T> d;
  Loader<T, Stored, Masked> loader(staging);
  for (int r = 0; r < staging.rows; ++r) {
    const std::int64_t row = staging.row + r;
    const std::int64_t first = staging.col - std::int64_t{staging.skew} * r;
    const Interval live = staging.live[r];
    Interval cols = live.within({first, first + staging.cols});
    T* out = staging.out + r * staging.stride;
    if (cols.size() < staging.cols) {
      for (int x = 0; x < staging.cols; x += n)
        hn::Store(hn::Set(d, staging.lanes.none), d, out + x);
      if (cols.empty()) continue;
      if (live.size() < n) {
        if (!stage_cells(request, row, cols, out + (cols.begin - first))) return false;
        continue;
      }
      cols.begin = std::min(cols.begin, live.end - n);
      cols.end = std::max(cols.end, cols.begin + n);
    }
    out += cols.begin - first;
    const std::byte* values = address_of(grid, row, cols.begin);
    const std::byte* walls = wall_address<Masked>(grid.walls, row, cols.begin);
    // The last vector overlaps the one before, so that nothing is read past the row.
    const std::ptrdiff_t last = cols.size() - n;
    for (std::ptrdiff_t x = 0; x < last; x += n)
      hn::StoreU(loader.load(values, walls, x), d, out + x);
    hn::StoreU(loader.load(values, walls, last), d, out + last);
  }
  return loader.all_fit();
}

// Where some cells do not count, or vectors cannot load them, rows are staged first.
template <class T>
HWY_NOINLINE bool stage_columns_by_rows(const Turning<T>& turning, Interval positions, T* out,
                                        bool (*stage)(const Staging<T>&)) {
  constexpr int n = lanes_of<T>;
  Staging<T> part = turning.staging;
  part.col += positions.begin;
  part.cols = static_cast<int>(positions.size());
  if (!stage(part)) return false;
  for (int k = 0; k < part.rows / n; ++k) {
    const T* rows = part.out + (turning.deal > 1 ? k : k * n) * part.stride;
    for (int x = 0; x < part.cols; x += n) {
      const T* row = rows + x;
      Square<T> square{};
      HWY_UNROLL(16)
      for (int r = 0; r < n; ++r) {
        if (r > 0) move_on(row, turning.deal * part.stride);
        square[r] = hn::Load(Tag<T>(), row);
      }
      store_transposed<T>(square, out + x * turning.stride + k * n, turning.stride);
    }
  }
  return true;
}

template <class T>
bool stage_columns_plainly(const Turning<T>& turning, Interval positions, T* out) {
  return stage_columns_by_rows(turning, positions, out, stage_plainly<T>);
}

template <class T, class Stored, bool Masked>
bool stage_columns(const Turning<T>& turning, Interval positions, T* out) {
  constexpr int n = lanes_of<T>;
  const Staging<T>& staging = turning.staging;
  const GridView& grid = *staging.grid;
  const std::ptrdiff_t stride = turning.stride;
  Interval inner = positions.within(turning.inner);
  inner = {round_up(inner.begin, n), inner.end / n * n};
  if (inner.empty()) inner = {positions.end, positions.end};
  for (const Interval edge : {Interval{positions.begin, inner.begin}, {inner.end, positions.end}}) {
    if (!edge.empty() &&
        !stage_columns_by_rows(turning, edge, out + (edge.begin - positions.begin) * stride,
                               stage_rows<T, Stored, Masked>)) {
      return false;
    }
  }
  Loader<T, Stored, Masked> loader(staging);
  const std::ptrdiff_t pitch = turning.deal * (grid.row_stride - staging.skew * grid.col_stride);
  const std::ptrdiff_t wall_pitch =
      Masked ? turning.deal * (grid.walls.row_stride - staging.skew * grid.walls.col_stride) : 0;
  const int groups = staging.rows / n;
  for (int k = 0; k < groups; ++k) {
    const int first = turning.deal > 1 ? k : k * n;
    const std::int64_t row = staging.row + first;
    const std::int64_t col = staging.col - staging.skew * first;
    for (std::int64_t x = inner.begin; x < inner.end; x += n) {
      const std::byte* values = address_of(grid, row, col + x);
      const std::byte* walls = wall_address<Masked>(grid.walls, row, col + x);
      Square<T> square{};
      HWY_UNROLL(16)
      for (int r = 0; r < n; ++r) {
        if (r > 0) move_on(values, pitch);
        if (r > 0 && Masked) move_on(walls, wall_pitch);
        square[r] = loader.load(values, walls, 0);
      }
      store_transposed<T>(square, out + (x - positions.begin) * stride + k * n, stride);
    }
  }
  return loader.all_fit();
}

/// Uses vector loads if the grid holds one of the `Stored` types, packed along its rows.
template <class T, class... Stored>
Stager<T> choose_stager(const GridView& grid, T limit) {
  Stager<T> chosen{stage_plainly<T>, stage_columns_plainly<T>};
  const auto offer = [&]<class S>(S) {
    if (grid.type != type_of<S>() || std::abs(grid.col_stride) != sizeof(S)) return;
    if (sizeof(S) == 1 && limit < 255) return;  // so that bytes need no check
    if (!grid.walls.data) {
      chosen = {stage_rows<T, S, false>, stage_columns<T, S, false>};
    } else if (std::abs(grid.walls.col_stride) == 1) {
      chosen = {stage_rows<T, S, true>, stage_columns<T, S, true>};
    }
  };
  (offer(Stored{}), ...);
  return chosen;
}

}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
