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
  } else if constexpr (std::is_integral_v<T> || sizeof(Stored) == 4) {
    return hn::PromoteTo(d, hn::LoadU(hn::Rebind<Stored, Tag<T>>(), stored));
  } else {
    const auto whole = hn::PromoteTo(hn::Rebind<std::int32_t, Tag<T>>(),
                                     hn::LoadU(hn::Rebind<Stored, Tag<T>>(), stored));
    if constexpr (sizeof(T) == 4) {
      return hn::ConvertTo(d, whole);
    } else {
      return hn::PromoteTo(d, whole);
    }
  }
}

/// The vector that begins `index` cells after `first`, which under a mirror is at lower addresses.
template <class T, class Stored>
HWY_INLINE Vector<T> load_along(const std::byte* first, std::ptrdiff_t index, bool backwards) {
  constexpr std::ptrdiff_t size = sizeof(Stored);
  if (!backwards) return load_as<T, Stored>(first + index * size);
  return hn::Reverse(Tag<T>(), load_as<T, Stored>(first - (index + lanes_of<T> - 1) * size));
}

/// Fills the parts of a staged row that do not count, and returns the columns that do.
template <class T>
HWY_INLINE Interval blank_row(const Staging<T>& staging, int r) {
  const std::int64_t first = staging.col - std::int64_t{staging.skew} * r;
  const Interval cols = staging.live[r].within({first, first + staging.cols});
  if (cols.size() == staging.cols) return cols;
  T* out = staging.out + r * staging.stride;
  for (int x = 0; x < staging.cols; x += lanes_of<T>) {
    hn::Store(hn::Set(Tag<T>(), staging.lanes.none), Tag<T>(), out + x);
  }
  return cols;
}

template <class T, class Stored, bool Masked>
bool stage_rows(const Staging<T>& request) {
  const Staging<T> staging = request;
  const GridView grid = *staging.grid;
  const Tag<T> d;
  const auto none = hn::Set(d, staging.lanes.none);
  const auto limit = hn::Set(d, staging.lanes.limit);
  const auto sign = hn::Set(d, staging.negate ? T{-1} : T{1});
  auto fits = hn::Eq(sign, sign);
  auto lowest = hn::Zero(d);
  auto highest = hn::Zero(d);
  for (int r = 0; r < staging.rows; ++r) {
    const Interval cols = blank_row(staging, r);
    if (cols.empty()) continue;
    const std::int64_t row = staging.row + r;
    T* out = staging.out + r * staging.stride + (cols.begin - staging.col + staging.skew * r);
    if (cols.size() < lanes_of<T>) {
      if (!stage_cells(request, row, cols, out)) return false;
    } else {
      const std::byte* values = address_of(grid, row, cols.begin);
      const std::byte* walls = nullptr;
      if constexpr (Masked) {
        walls = reinterpret_cast<const std::byte*>(grid.walls.data) +
                (row * grid.walls.row_stride + cols.begin * grid.walls.col_stride);
      }
      const auto stage_vector = [&](std::ptrdiff_t x) HWY_ATTR {
        auto value = load_along<T, Stored>(values, x, grid.col_stride < 0);
        auto open = hn::Eq(sign, sign);
        if constexpr (Masked) {
          open =
              hn::Eq(load_along<T, std::uint8_t>(walls, x, grid.walls.col_stride < 0), hn::Zero(d));
          value = hn::IfThenElseZero(open, value);
        }
        value = hn::Mul(value, sign);
        if constexpr (std::is_integral_v<Stored>) {
          lowest = hn::Min(lowest, value);
          highest = hn::Max(highest, value);
        } else {
          fits = hn::And(fits, hn::Le(value, limit));  // false for NaN
        }
        hn::StoreU(Masked ? hn::IfThenElse(open, value, none) : value, d, out + x);
      };
      // The last vector overlaps the one before, so that nothing is read past the row.
      const std::ptrdiff_t last = cols.size() - lanes_of<T>;
      for (std::ptrdiff_t x = 0; x < last; x += lanes_of<T>) stage_vector(x);
      stage_vector(last);
    }
  }
  return hn::AllTrue(d, fits) && hn::AllFalse(d, hn::Gt(highest, limit)) &&
         hn::AllFalse(d, hn::Lt(lowest, hn::Neg(limit)));
}

/// Uses vector loads if the grid holds one of the `Stored` types, packed along its rows.
template <class T, class... Stored>
bool stage(const Staging<T>& staging) {
  const GridView& grid = *staging.grid;
  bool (*chosen)(const Staging<T>&) = stage_plainly<T>;
  const auto offer = [&](Type type, std::ptrdiff_t size, auto plain, auto masked) {
    if (grid.type != type || std::abs(grid.col_stride) != size) return;
    if (!grid.walls.data) chosen = plain;
    if (grid.walls.data && std::abs(grid.walls.col_stride) == 1) chosen = masked;
  };
  (offer(type_of<Stored>(), sizeof(Stored), stage_rows<T, Stored, false>,
         stage_rows<T, Stored, true>),
   ...);
  return chosen(staging);
}

}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
