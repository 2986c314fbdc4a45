// What the sweep asks of a kernel. There are no vector types here.
//
// A kernel computes totals and nothing else. The best of several totals does not depend on the
// order of comparison, so ties are left to the traceback and every kernel gives the same bits.
#pragma once

#include <cstddef>
#include <span>

#include "base/target.hpp"
#include "cells/staging.hpp"
#include "solvers/sweep/recurrence.hpp"

namespace gridwalk::detail {

/// Fills a block's planes of costs, for the kernel that goes row by row.
class RowCosts {
 public:
  virtual ~RowCosts() = default;
  virtual void stage_row(int row) = 0;
};

/// One strip's rows by `cols` columns of the plane. BufferLayout says where each total lies.
template <class T>
struct Block {
  int rows;
  int cols;
  std::int64_t first_col;
  std::span<const PricedMove<T>> moves;
  SemiringKind semiring;
  Pricing pricing;
  int reach;
  /// The wavefronts stage their own. Under Pricing::staged this is the first of the planes of costs
  /// for the row or the fronts in hand, and move k has plane k + 1.
  Rows<T> values;
  std::ptrdiff_t plane_size;
  RowCosts* row_costs;
  /// The totals of the row above, readable from index -reach. Earlier rows are `stride` before it.
  const T* above;
  /// Gets the totals, and to their left those of the `reach` columns before.
  T* totals;
  std::ptrdiff_t stride;
  bool keep;  ///< If false, a kernel may leave `totals` in any state.
  /// Gets the strip's last rows, as `above` has them. Only the wavefronts need to write it: for the
  /// others it is part of `totals`.
  T* below;
  /// The strip's last `reach` columns, in the kernel's own order: read, then written.
  T* left;
  /// starts[k & start_mask] is the start_mark where totals[k] is a start, else `none`. Either
  /// `starts` or `values` may alias `totals`: each is read before its total is written.
  const T* starts;
  std::ptrdiff_t start_mask;
  bool has_starts;
};

template <class T>
struct Kernels {
  int vector_lanes;
  int front_vectors;
  /// These two stage a few fronts at a time, and return false if a value is past the limit.
  bool (*wavefront)(const Block<T>&, FrontStager<T>&, const FrontPrefetch&);
  bool (*long_wavefront)(const Block<T>&, FrontStager<T>&, const FrontPrefetch&);
  void (*rows)(const Block<T>&, const RowPrefetch&);
  /// The highest of `runs` runs of `length` totals.
  T (*peak)(const T* totals, std::ptrdiff_t stride, int runs, int length);
};

/// Null if there are none for this type or target.
template <class T>
const Kernels<T>* vector_kernels(Target target);

}  // namespace gridwalk::detail
