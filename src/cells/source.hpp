// What a grid whose cells are computed must provide. GridView::source points at one.
#pragma once

#include <gridwalk/grid.hpp>
#include <string>

#include "cells/staging.hpp"

namespace gridwalk::detail {

/// The cells in one precision.
template <class T>
class ComputedCells {
 public:
  virtual ~ComputedCells() = default;

  [[nodiscard]] virtual T value(Cell cell) const = 0;

  /// A bound on the magnitude of every cell but the walls. Infinite if one may overflow. Stagers
  /// check nothing, so this decides whether the cells fit some lanes.
  [[nodiscard]] virtual T magnitude() const = 0;

  [[nodiscard]] virtual Stagers<RowStager<T>> row_stagers(const Staging<T>& staging) const = 0;

  /// The skew is 1 or more, so that the cells of a front lie in different columns.
  [[nodiscard]] virtual Stagers<FrontStager<T>> front_stagers(const Staging<T>& staging) const = 0;
};

class Source {
 public:
  virtual ~Source() = default;

  /// How many times as long as a stored cell one of these takes.
  [[nodiscard]] virtual std::int64_t effort() const { return 1; }

  /// The argument only picks the precision. Throws if the input does not fit it.
  [[nodiscard]] virtual const ComputedCells<float>& in(float) const = 0;
  [[nodiscard]] virtual const ComputedCells<double>& in(double) const = 0;
};

}  // namespace gridwalk::detail
