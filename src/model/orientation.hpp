// A grid's eight mirror images.
#pragma once

#include <cstdint>
#include <gridwalk/rules.hpp>
#include <utility>
#include <vector>

#include "base/interval.hpp"
#include "model/offset.hpp"
#include "model/region.hpp"

namespace gridwalk::detail {

/// Transposed first, then flipped.
struct Orientation {
  bool transposed = false;
  bool flip_rows = false;
  bool flip_cols = false;

  [[nodiscard]] Offset apply(Offset offset) const {
    if (transposed) std::swap(offset.drow, offset.dcol);
    return {flip_rows ? -offset.drow : offset.drow, flip_cols ? -offset.dcol : offset.dcol};
  }

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

/// Some of the eight. It starts with all of them.
class Orientations {
 public:
  /// Those in which the offset goes to a later row, or further along its row.
  static Orientations one_way(Offset offset);
  static Orientations one_way(const std::vector<Step>& steps);

  void operator&=(Orientations other) { bits_ &= other.bits_; }
  [[nodiscard]] bool empty() const { return bits_ == 0; }
  [[nodiscard]] bool contains(Orientation turn) const {
    return (bits_ >> (4 * turn.transposed + 2 * turn.flip_rows + turn.flip_cols) & 1) != 0;
  }
  /// The untransposed first, and among those the unflipped.
  [[nodiscard]] std::vector<Orientation> list() const;

  friend bool operator==(const Orientations&, const Orientations&) = default;

 private:
  std::uint8_t bits_ = 0xFF;
};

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
