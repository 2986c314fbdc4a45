// Finds the scores of many small one-way problems at once, one in each lane. The lanes never meet,
// so it goes row by row with no shuffles at all.
#pragma once

#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/progress.hpp"
#include "cells/staging.hpp"
#include "solvers/batch/lane_kernels.hpp"

namespace gridwalk::detail {

/// Works in fast lanes, and keeps its memory from one set of problems to the next.
template <class T>
class LaneSolver {
 public:
  explicit LaneSolver(const LaneKernels<T>& kernels);

  /// One for each lane in use. They have the same rules, which are one-way in this orientation and
  /// suit the lanes, but may differ in shape. Lanes that share a Problem should be neighbours.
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

  bool run_staged(LaneStager<T>& stager, std::int64_t row, Interval part);
  [[nodiscard]] T* totals_of(std::int64_t row) const;
  void clear_stale(std::int64_t row);
  void close_unkept(std::int64_t row, Interval cols);
  void mark_starts(std::int64_t row, T mark);
  void compare_ends(std::int64_t row, std::span<T> best) const;

  const LaneKernels<T>& kernels_;
  std::ptrdiff_t lanes_;
  std::vector<Group> groups_;
  std::vector<RowFacts> rows_;
  std::vector<LaneMove<T>> moves_;
  Form form_ = Form::plain;
  T start_mark_ = 0;
  bool takes_gaps_ = false;
  std::int64_t cells_ = 0;         // of all lanes
  std::int64_t margin_ = 0;        // columns of `none` on each side of a row
  std::int64_t width_ = 0;         // with the margins
  std::vector<Interval> written_;  // for each row of the ring, the columns that may not be `none`
  std::int64_t capacity_ = 0;
  Buffer<T> memory_;  // a row of start marks, then the last rows' totals as a ring
  Buffer<T> values_;
};

}  // namespace gridwalk::detail
