// The coordinates in which the sweep works.
//
// The grid is mirrored and transposed until every step goes down or to the right, and then
// sheared: cell (row, col) lies at i = row, j = col + skew * row. In the plane no move lowers i or
// j, so a rectangle of it depends only on the rows above and the columns to its left.
#pragma once

#include <cstdint>
#include <vector>

#include "problem.hpp"
#include "region.hpp"

namespace gridwalk::detail {

/// Which kernel fits the steps.
enum class Pattern : std::uint8_t {
  wavefront,  ///< Right, with down or down-right. A column of the plane is an anti-diagonal.
  rows,       ///< Every step goes to one of the three nearest cells of the next row.
  general,
};

struct Move {
  int di = 0;
  int dj = 0;
  Step step;  ///< As the rules have it.
};

struct Site {
  std::int64_t i = 0;
  std::int64_t j = 0;
};

struct Plane {
  Orientation orientation;
  GridView grid;  ///< Oriented, but not sheared; so are `starts` and `ends`.
  Region starts;
  Region ends;
  Band band;  ///< As the problem has it.
  Pattern pattern = Pattern::general;
  int skew = 0;
  std::vector<Move> moves;  ///< In tie order.
  int depth = 1;            ///< The largest di.
  int reach = 1;            ///< The largest dj.

  /// The columns of `grid` that count in a row of it; none if the row is off the grid.
  [[nodiscard]] Interval cols_of(std::int64_t row) const;

  /// The rows of `grid` that count in a column of it; none if the column is off the grid.
  [[nodiscard]] Interval rows_of(std::int64_t col) const;

  /// An interval of j that holds every cell that counts in these rows.
  [[nodiscard]] Interval extent(Interval rows) const;

  /// The problem's own coordinates of a site, and back.
  [[nodiscard]] Cell cell(Site site) const;
  [[nodiscard]] Site site(Cell cell) const;
};

/// Picks the orientation that suits the memory layout and, if `vectors`, a vector kernel.
Plane make_plane(const Problem& problem, bool vectors);

}  // namespace gridwalk::detail
