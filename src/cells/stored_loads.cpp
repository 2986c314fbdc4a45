// Copies stored cells into lanes with vectors.
#include "cells/stored_loads.hpp"

#include "base/vector_targets.hpp"
#include "cells/stored.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cells/stored_loads.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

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

/// Turns stored cells into lanes, and keeps track of whether they all fit.
///
/// Reading and computing take about equally long, and overlap only if prefetches are spread evenly.
/// These are far ahead, and so for level 2 of the cache: in level 1, rows 4 KiB apart evict each
/// other.
template <class T, class Stored, bool Masked>
class Loader {
 public:
  HWY_INLINE explicit Loader(const RowCopy<T>& copy)
      : none_(hn::Set(d, copy.lanes.none)),
        limit_(hn::Set(d, copy.lanes.limit)),
        sign_(hn::Set(d, std::is_integral_v<T> ? (copy.negate ? T{-1} : T{1})
                                               : (copy.negate ? -T{0} : T{0}))),
        lowest_(hn::Zero(d)),
        highest_(hn::Zero(d)),
        fits_(hn::Eq(sign_, sign_)),
        values_ahead_(copy.values_ahead),
        walls_ahead_(copy.walls_ahead),
        backwards_(copy.grid->col_stride < 0),
        walls_backwards_(copy.grid->walls.col_stride < 0) {}

  [[nodiscard]] bool forwards() const { return !backwards_ && !(Masked && walls_backwards_); }

  /// The vector that begins `x` cells along from the given cell. The first two arguments are
  /// constants: whether `forwards()` is known to hold, and whether a new cache line is due.
  HWY_INLINE Vector<T> load(bool known_forwards, bool prefetching, const std::byte* value_at,
                            const std::byte* wall_at, std::ptrdiff_t x) {
    const bool backwards = !known_forwards && backwards_;
    const bool walls_backwards = !known_forwards && walls_backwards_;
    constexpr std::ptrdiff_t size = sizeof(Stored);
    if (prefetching) {
      const std::ptrdiff_t ahead = values_ahead_ + (backwards ? -x : x) * size;
      prefetch<2>(value_at, ahead);
      if constexpr (size * lanes_of<T> > 64) prefetch<2>(value_at, ahead + 64);
      if constexpr (Masked) prefetch<2>(wall_at, walls_ahead_ + (walls_backwards ? -x : x));
    }
    auto value = load_along<T, Stored>(value_at, x, backwards);
    value = std::is_integral_v<T> ? hn::Mul(value, sign_) : hn::Xor(value, sign_);
    auto checked = value;
    if constexpr (Masked) {
      using Bits = hwy::MakeSigned<T>;
      const auto wall = load_along<Bits, std::uint8_t>(wall_at, x, walls_backwards);
      const auto open = hn::RebindMask(d, hn::Eq(wall, hn::Zero(Tag<Bits>())));
      checked = value = hn::IfThenElse(open, value, none_);
      if constexpr (std::is_integral_v<Stored>) checked = hn::IfThenElseZero(open, value);
    }
    if constexpr (size == 1) return value;  // see choose_loads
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

// For a row that keeps less than a vector.
template <class T>
HWY_NOINLINE bool copy_short_row(RowCopy<T> copy, int r) {
  copy.row += r;
  copy.col -= std::int64_t{copy.skew} * r;
  copy.rows = 1;
  copy.kept += r;
  copy.out += r * copy.stride;
  return copy_by_cells(copy);
}

template <class T, class Stored, bool Masked>
HWY_NOINLINE bool copy_rows(const RowCopy<T>& request) {
  constexpr int n = lanes_of<T>;
  const RowCopy<T> copy = request;
  const GridView grid = *copy.grid;
  const Tag<T> d;
  Loader<T, Stored, Masked> loader(copy);
  for (int r = 0; r < copy.rows; ++r) {
    const std::int64_t row = copy.row + r;
    const std::int64_t first = copy.col - std::int64_t{copy.skew} * r;
    const Interval kept = copy.kept[r];
    Interval cols = kept.within({first, first + copy.cols});
    T* out = copy.out + r * copy.stride;
    if (cols.size() < copy.cols) {
      for (int x = 0; x < copy.cols; x += n) hn::Store(hn::Set(d, copy.lanes.none), d, out + x);
      if (cols.empty()) continue;
      if (kept.size() < n) {
        if (!copy_short_row(request, r)) return false;
        continue;
      }
      cols.begin = std::min(cols.begin, kept.end - n);
      cols.end = std::max(cols.end, cols.begin + n);
    }
    out += cols.begin - first;
    const std::byte* values = address_of(grid, row, cols.begin);
    const std::byte* walls = wall_address<Masked>(grid.walls, row, cols.begin);
    // The last vector overlaps the one before, so that nothing is read past the row.
    const std::ptrdiff_t last = cols.size() - n;
    const auto copy_vectors = [&](bool known_forwards) GRIDWALK_VECTOR_LAMBDA {
      for (std::ptrdiff_t x = 0; x < last; x += n) {
        hn::StoreU(loader.load(known_forwards, true, values, walls, x), d, out + x);
      }
    };
    loader.forwards() ? copy_vectors(true) : copy_vectors(false);
    hn::StoreU(loader.load(false, true, values, walls, last), d, out + last);
  }
  return loader.all_fit();
}

// Where some cells are not kept, or vectors cannot load them, rows are copied first.
template <class T>
HWY_NOINLINE bool copy_columns_by_rows(const ColumnCopy<T>& columns, Interval positions, T* out,
                                       bool (*copy_part)(const RowCopy<T>&)) {
  constexpr int n = lanes_of<T>;
  RowCopy<T> part = columns.rows;
  part.col += positions.begin;
  part.cols = static_cast<int>(positions.size());
  if (!copy_part(part)) return false;
  for (int k = 0; k < part.rows / n; ++k) {
    const T* rows = part.out + (columns.interleave > 1 ? k : k * n) * part.stride;
    transpose(rows, columns.interleave * part.stride, n, part.cols, out + k * n, columns.stride);
  }
  return true;
}

template <class T>
bool copy_columns_by_cells(const ColumnCopy<T>& columns, Interval positions, T* out) {
  return copy_columns_by_rows(columns, positions, out, copy_by_cells<T>);
}

template <class T, class Stored, bool Masked>
bool copy_columns(const ColumnCopy<T>& columns, Interval positions, T* out) {
  constexpr int n = lanes_of<T>;
  const RowCopy<T> copy = columns.rows;  // locals, because a store to `out` might alias the request
  const int interleave = columns.interleave;
  const GridView grid = *copy.grid;
  const std::ptrdiff_t stride = columns.stride;
  Interval inner = positions.within(columns.inner);
  inner = {round_up(inner.begin, n), inner.end / n * n};
  if (inner.empty()) inner = {positions.end, positions.end};
  for (const Interval edge : {Interval{positions.begin, inner.begin}, {inner.end, positions.end}}) {
    if (!edge.empty() &&
        !copy_columns_by_rows(columns, edge, out + (edge.begin - positions.begin) * stride,
                              copy_rows<T, Stored, Masked>)) {
      return false;
    }
  }
  Loader<T, Stored, Masked> loader(copy);
  const std::ptrdiff_t pitch = interleave * (grid.row_stride - copy.skew * grid.col_stride);
  const std::ptrdiff_t wall_pitch =
      Masked ? interleave * (grid.walls.row_stride - copy.skew * grid.walls.col_stride) : 0;
  const auto copy_square = [&](bool known_forwards, bool prefetching, const std::byte* values,
                               const std::byte* walls, T* to) GRIDWALK_VECTOR_LAMBDA {
    LaneMatrix<T> square{};
    HWY_UNROLL(16)
    for (int r = 0; r < n; ++r) {
      if (r > 0) move_on(values, pitch);
      if (r > 0 && Masked) move_on(walls, wall_pitch);
      square[r] = loader.load(known_forwards, prefetching, values, walls, 0);
    }
    store_transposed<T>(square, to, stride);
  };
  for (int k = 0; k < copy.rows / n && !inner.empty(); ++k) {
    const int first = interleave > 1 ? k : k * n;
    const std::int64_t col = copy.col - copy.skew * first + inner.begin;
    const std::byte* values = address_of(grid, copy.row + first, col);
    const std::byte* walls = wall_address<Masked>(grid.walls, copy.row + first, col);
    T* to = out + (inner.begin - positions.begin) * stride + k * n;
    std::int64_t left = inner.size();
    const auto next_square = [&] {
      left -= n;
      values += n * grid.col_stride;
      if (Masked) walls += n * grid.walls.col_stride;
      to += n * stride;
    };
    // The usual case: forwards, with two vectors in a cache line, which is prefetched only once.
    if constexpr (std::is_same_v<T, Stored> && n * sizeof(T) == 32) {
      for (; loader.forwards() && left >= 2 * n; next_square()) {
        copy_square(true, true, values, walls, to);
        next_square();
        copy_square(true, false, values, walls, to);
      }
    }
    while (left > 0) {
      copy_square(false, true, values, walls, to);
      next_square();
    }
  }
  return loader.all_fit();
}

/// Uses vector loads if the grid holds one of the `Stored` types, packed along its rows.
template <class T, class... Stored>
Loads<T> choose_loads(const GridView& grid, T limit) {
  Loads<T> chosen{copy_by_cells<T>, copy_columns_by_cells<T>, false};
  const auto offer = [&]<class S>(S) {
    if (grid.type != type_of<S>() || std::abs(grid.col_stride) != sizeof(S)) return;
    if (sizeof(S) == 1 && limit < 255) return;  // so that bytes need no check
    if (!grid.walls.data) {
      chosen = {copy_rows<T, S, false>, copy_columns<T, S, false>, true};
    } else if (std::abs(grid.walls.col_stride) == 1) {
      chosen = {copy_rows<T, S, true>, copy_columns<T, S, true>, true};
    }
  };
  (offer(Stored{}), ...);
  return chosen;
}

constexpr std::tuple choosers{&choose_loads<std::int32_t, std::int8_t, std::uint8_t, std::int16_t,
                                            std::uint16_t, std::int32_t, std::int64_t>,
                              &choose_loads<float, float, double>,
                              &choose_loads<double, std::int32_t, std::int64_t, float, double>};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

template <class T>
using Chooser = Loads<T> (*)(const GridView&, T);

template <class T>
Loads<T> loads_for(const GridView& grid, T limit, Target target) {
  if constexpr (!std::is_same_v<T, std::int64_t>) {
    const std::tuple<Chooser<std::int32_t>, Chooser<float>, Chooser<double>>* const compiled =
        GRIDWALK_FOR_TARGET(target, choosers);
    if (compiled) return std::get<Chooser<T>>(*compiled)(grid, limit);
  }
  return {copy_by_cells<T>, nullptr, false};
}

template Loads<std::int32_t> loads_for(const GridView&, std::int32_t, Target);
template Loads<std::int64_t> loads_for(const GridView&, std::int64_t, Target);
template Loads<float> loads_for(const GridView&, float, Target);
template Loads<double> loads_for(const GridView&, double, Target);

}  // namespace gridwalk::detail
#endif
