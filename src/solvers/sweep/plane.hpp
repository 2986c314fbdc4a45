// The coordinates in which the sweep works.
//
// The grid is mirrored and transposed until every step goes down or to the right, and then
// sheared: cell (row, col) lies at i = row, j = col + skew * row. In the plane no move lowers i or
// j, so a rectangle of it depends only on the rows above and the columns to its left.
#pragma once

#include <cstdint>
#include <vector>

#include "model/problem.hpp"
#include "solvers/sweep/plan.hpp"

namespace gridwalk::detail {

/// A step in the plane.
struct Shift {
  int di = 0;
  int dj = 0;
  int index = 0;  ///< Into Problem::moves.
};

struct Coordinate {
  std::int64_t i = 0;
  std::int64_t j = 0;
};

struct Plane {
  Plane(const Problem& problem, const Plan& plan);

  /// An interval of j that holds every kept cell of these rows.
  [[nodiscard]] Interval extent(Interval part) const;

  [[nodiscard]] Shift shift_of(Offset offset) const {
    offset = kept.mirror().orientation.apply(offset);
    return {offset.drow, offset.dcol + skew * offset.drow};
  }

  /// The problem's own cell at a coordinate, and back.
  [[nodiscard]] Cell cell(Coordinate at) const {
    return kept.mirror().original(at.i, at.j - skew * at.i);
  }
  [[nodiscard]] Coordinate coordinate(Cell cell) const {
    cell = kept.mirror().mirrored(cell);
    return {cell.row, cell.col + std::int64_t{skew} * cell.row};
  }

  KeptCells kept;  ///< Oriented, but not sheared; so are the next four.
  std::int64_t rows;
  std::int64_t cols;
  Region starts;
  Region ends;
  int skew;
  std::vector<Shift> moves;  ///< In tie order, without those that are longer than the grid.
  int depth = 1;             ///< The rows above a block that its kernel reads: at least any di.
  int reach = 1;             ///< The same for the columns to its left, and dj.
  int paid_reach = 0;        ///< How many columns to either side a move reads a cell.
};

}  // namespace gridwalk::detail
