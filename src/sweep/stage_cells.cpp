#include <cmath>
#include <utility>

#include "cells.hpp"
#include "sweep/kernels.hpp"

namespace gridwalk::detail {
namespace {

template <class T, class Stored>
bool stage_typed(const Staging<T>& staging, std::int64_t row, Interval cols, T* out) {
  using Value = decltype(read<Stored>(nullptr));
  const GridView grid = *staging.grid;
  const Lanes<T> lanes = staging.lanes;
  const T sign = staging.negate ? -1 : 1;
  bool fits = true;
  for (std::int64_t col = cols.begin; col < cols.end; ++col, ++out) {
    const Value stored = read<Stored>(address_of(grid, row, col));
    *out = lanes.none;
    if (is_masked(grid.walls, row, col)) continue;
    if constexpr (std::is_integral_v<Value> && std::is_integral_v<T>) {
      if (std::cmp_greater(stored, lanes.limit) || std::cmp_less(stored, -lanes.limit))
        return false;
      *out = sign * static_cast<T>(stored);
    } else if constexpr (std::is_integral_v<Value>) {
      *out = sign * static_cast<T>(stored);
      fits &= std::abs(*out) <= lanes.limit;
    } else if constexpr (std::is_floating_point_v<T>) {
      const T value = sign * static_cast<T>(stored);
      if (std::isinf(stored) && value < 0) continue;
      *out = value;
      fits &= std::isfinite(value) && value <= lanes.limit;
    }
  }
  return fits;
}

}  // namespace

template <class T>
bool stage_cells(const Staging<T>& staging, std::int64_t row, Interval cols, T* out) {
  return visit_type(staging.grid->type, [&](auto zero) {
    return stage_typed<T, decltype(zero)>(staging, row, cols, out);
  });
}

template bool stage_cells(const Staging<std::int32_t>&, std::int64_t, Interval, std::int32_t*);
template bool stage_cells(const Staging<std::int64_t>&, std::int64_t, Interval, std::int64_t*);
template bool stage_cells(const Staging<float>&, std::int64_t, Interval, float*);
template bool stage_cells(const Staging<double>&, std::int64_t, Interval, double*);

}  // namespace gridwalk::detail
