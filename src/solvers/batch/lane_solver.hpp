// Finds the scores of many small one-way problems at once, one in each lane. The lanes never meet,
// so it goes row by row with no shuffles at all.
#pragma once

#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/progress.hpp"
#include "cells/move_costs.hpp"
#include "cells/staging.hpp"
#include "solvers/batch/lane_kernels.hpp"

namespace gridwalk::detail {

/// Works in fast lanes, and keeps its memory from one set of problems to the next.
template <class T>
class LaneSolver {
 public:
  /// The target has vectors.
  explicit LaneSolver(Target target);

  /// One for each lane in use. They have the same rules, which are one-way in this orientation and
  /// have only supported features, but may differ in shape. Lanes that share a Problem should be
  /// neighbours.
  void set_problems(std::span<const Problem* const> problems, Orientation orientation);

  /// Gives each lane its best total, which is `none` without a route. Returns false if a value is
  /// past the stager's limit.
  bool solve(LaneStager<T>& stager, std::span<T> best, Progress& progress);

 private:
  // Neighbouring lanes that share a problem, and that problem oriented.
  struct Group {
    Interval lanes;
    KeptCells kept;
    Region starts;
    Region ends;
  };

  struct RowFacts {
    Interval cols;    // those that some lane keeps
    Interval common;  // those that all keep
    bool has_starts;
    bool has_ends;
  };

  void set_moves(const Problem& problem, Orientation orientation, std::int64_t cols);
  bool stage_values(LaneStager<T>& stager, std::int64_t row, Interval cols, T* out) const;
  bool run_staged(LaneStager<T>& stager, std::int64_t row, Interval part);
  [[nodiscard]] T* totals_of(std::int64_t row) const;
  void clear_stale(std::int64_t row);
  void mark_starts(std::int64_t row, Interval cols, bool marked);
  void compare_ends(std::int64_t row, std::span<T> best) const;

  const LaneKernels<T>& kernels_;
  const CostLoops<T>& cost_loops_;
  std::ptrdiff_t lanes_;
  std::ptrdiff_t plane_size_;
  std::vector<Group> groups_;
  std::vector<RowFacts> rows_;
  std::vector<LaneMove<T>> moves_;
  const Problem* first_ = nullptr;  // for the rules that all share
  T one_ = 0;
  typename LaneKernels<T>::Kernel kernel_ = nullptr;
  typename LaneKernels<T>::Kernel without_starts_ = nullptr;
  bool takes_differences_ = false;
  std::vector<MoveCosts<T>> costs_;  // if they are staged: by slot of the ring, and then by move
  std::int64_t cells_ = 0;           // of all lanes
  std::int64_t margin_ = 0;          // columns of `none` on each side of a row
  std::int64_t width_ = 0;           // with the margins
  std::vector<Interval> written_;    // for each row of the ring, the columns that may not be `none`
  std::int64_t capacity_ = 0;
  // A row of start marks, then the last rows' totals as a ring. For staged costs, a ring of their
  // values follows, `ring_size_` further on.
  Buffer<T> memory_;
  std::ptrdiff_t ring_size_ = 0;
  Buffer<T> values_;  // of one chunk, and then its planes of costs
};

}  // namespace gridwalk::detail
