// A grid's eight mirror images.
#pragma once

#include <cstdint>
#include <gridwalk/rules.hpp>
#include <utility>
#include <vector>

#include "base/interval.hpp"
#include "model/region.hpp"

namespace gridwalk::detail {

/// Transposed first, then flipped.
struct Orientation {
  bool transposed = false;
  bool flip_rows = false;
  bool flip_cols = false;

  [[nodiscard]] Step apply(Step step) const {
    if (transposed) std::swap(step.drow, step.dcol);
    return {flip_rows ? -step.drow : step.drow, flip_cols ? -step.dcol : step.dcol, step.times};
  }

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

/// The orientations in which every step goes to a later row, or further along its row.
std::vector<Orientation> one_way_orientations(const std::vector<Step>& steps);

/// A grid's outline in some orientation, which converts between the two grids' cells.
struct Mirror {
  Mirror() = default;
  Mirror(Orientation turn, std::int64_t original_rows, std::int64_t original_cols)
      : orientation(turn),
        rows(turn.transposed ? original_cols : original_rows),
        cols(turn.transposed ? original_rows : original_cols) {}

  // Flipping is its own inverse, so these four convert either way.
  [[nodiscard]] std::int64_t flip_row(std::int64_t row) const {
    return orientation.flip_rows ? rows - 1 - row : row;
  }
  [[nodiscard]] std::int64_t flip_col(std::int64_t col) const {
    return orientation.flip_cols ? cols - 1 - col : col;
  }
  [[nodiscard]] Interval flip_rows(Interval part) const {
    return orientation.flip_rows ? Interval{rows - part.end, rows - part.begin} : part;
  }
  [[nodiscard]] Interval flip_cols(Interval part) const {
    return orientation.flip_cols ? Interval{cols - part.end, cols - part.begin} : part;
  }

  [[nodiscard]] Cell original(std::int64_t row, std::int64_t col) const {
    const Cell cell = cell_at(flip_row(row), flip_col(col));
    return orientation.transposed ? Cell{cell.col, cell.row} : cell;
  }

  [[nodiscard]] Cell mirrored(Cell cell) const {
    if (orientation.transposed) std::swap(cell.row, cell.col);
    return cell_at(flip_row(cell.row), flip_col(cell.col));
  }

  [[nodiscard]] Region mirrored(const Region& region) const;

  Orientation orientation;
  std::int64_t rows = 0;  ///< Of the mirror image, as is `cols`.
  std::int64_t cols = 0;
};

}  // namespace gridwalk::detail
