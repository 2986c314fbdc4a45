// The loops that copy stored cells into lanes. There are no vector types here.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwalk/grid.hpp>
#include <limits>
#include <utility>

#include "cells/staging.hpp"
#include "cells/stored.hpp"

namespace gridwalk::detail {

/// A request to stage some rows of an oriented grid.
template <class T>
struct RowCopy {
  const GridView* grid;
  Lanes<T> lanes;
  bool negate;
  std::int64_t row;  ///< The first row.
  std::int64_t col;  ///< The first column of the first row.
  int skew;          ///< Each row begins this much further left than the one before.
  int rows;
  int cols;
  const Interval* kept;  ///< The kept columns of each row.
  T* out;
  std::ptrdiff_t stride;
  /// The bytes from a cell to the one that will be wanted next, for its value and for its wall.
  std::ptrdiff_t values_ahead;
  std::ptrdiff_t walls_ahead;
};

/// The same, where the result is wanted transposed. `rows.out` is scratch space.
template <class T>
struct ColumnCopy {
  RowCopy<T> rows;
  Interval inner;         ///< The positions along a row at which every row's cell is kept.
  int interleave;         ///< As in Staging.
  std::ptrdiff_t stride;  ///< Between the columns of the result.
};

/// Both loops return false if a value is past the limit.
template <class T>
struct Loads {
  bool (*rows)(const RowCopy<T>&);
  bool (*columns)(const ColumnCopy<T>&, Interval positions, T* out);  ///< Null without vectors.
  bool vectors;  ///< Whether the cells are loaded with vectors too, and not only transposed.
};

template <class T>
Loads<T> loads_for(const GridView& grid, T limit, Target target);

/// A stored value that is under no mask, as a lane. Clears `fits` if it is past the limit.
template <class T, class Value>
T to_lane(Value stored, T sign, const Lanes<T>& lanes, bool& fits) {
  if constexpr (std::is_integral_v<Value> && std::is_integral_v<T>) {
    const bool within =
        !std::cmp_greater(stored, lanes.limit) && !std::cmp_less(stored, -lanes.limit);
    fits &= within;
    return within ? sign * static_cast<T>(stored) : T{0};
  } else if constexpr (std::is_floating_point_v<T>) {
    const T value = sign * static_cast<T>(stored);
    const T least = std::is_integral_v<Value> ? -lanes.limit : std::numeric_limits<T>::lowest();
    if (value >= least && value <= lanes.limit) [[likely]]
      return value;
    if constexpr (std::is_floating_point_v<Value>) {
      if (std::isinf(stored) && value < 0) return lanes.none;
    }
    fits = false;
    return value;
  } else {
    return lanes.none;  // Floating cells never get integer lanes.
  }
}

/// Goes a cell at a time, so it takes any type and strides, and writes nothing beside its rows.
template <class T>
bool copy_by_cells(const RowCopy<T>& copy);

}  // namespace gridwalk::detail
