// The length of a step, where each row's cells have a size of their own.
#pragma once

#include <gridwalk/rules.hpp>
#include <span>
#include <vector>

#include "model/offset.hpp"

namespace gridwalk::detail {

/// Throws unless every side is a finite number above 0.
void check_cell_sizes(const Rules& rules);

/// The lengths of the steps that have one offset, whatever its signs.
class RowRuns {
 public:
  RowRuns(std::span<const CellSize> sizes, Offset step);

  /// Of a step between this row and one below it, or along it. It is 1 where that leaves the grid.
  [[nodiscard]] double from_upper_row(std::int64_t row) const {
    return row >= 0 && row < std::ssize(runs_) ? runs_[row] : 1;
  }

  double least = 1;
  double largest = 1;

 private:
  std::vector<double> runs_;
};

}  // namespace gridwalk::detail
