// Cuts a grid into fronts, so that every move goes from one front to a later one.
//
// In some mirror image of the grid, front t holds the cells with `skew * row + col == t`. Under the
// steps of time warping, those are the antidiagonals.
#pragma once

#include <vector>

#include "model/problem.hpp"

namespace gridwalk::detail {

/// An offset, in the mirror image.
struct FrontShift {
  std::int64_t rows = 0;
  std::int64_t fronts = 0;
};

class Fronts {
 public:
  /// The moves are one-way.
  explicit Fronts(const Problem& problem);

  [[nodiscard]] std::int64_t count() const { return std::ssize(rows_); }
  /// The rows of the front's kept cells. There are none past either end.
  [[nodiscard]] Interval rows(std::int64_t front) const {
    return front >= 0 && front < count() ? rows_[front] : Interval{};
  }
  [[nodiscard]] std::int64_t slot_of(std::int64_t front) const { return front & (slots - 1); }
  [[nodiscard]] Cell cell(std::int64_t front, std::int64_t row) const {
    return mirror.original(row, front - skew * row);
  }
  [[nodiscard]] std::int64_t front_of(Cell mirrored) const {
    return skew * mirrored.row + mirrored.col;
  }
  [[nodiscard]] FrontShift shift_of(Offset offset) const {
    const Offset turned = mirror.orientation.apply(offset);
    return {turned.drow, skew * turned.drow + turned.dcol};
  }
  /// The rows in which the front crosses a rectangle of the mirror image.
  [[nodiscard]] Interval crossing(std::int64_t front, Interval rows, Interval cols) const;

  Mirror mirror;
  std::int64_t skew = 1;
  std::int64_t depth = 1;  ///< The most fronts that a move advances.
  std::int64_t slots = 2;  ///< In a ring that holds a front and all that a move can come from.
  std::int64_t widest = 1;
  bool has_holes = false;  ///< Some cell among a front's rows may not be kept.

 private:
  std::vector<Interval> rows_;
};

/// The starts or the ends, by front.
class FrontRegion {
 public:
  FrontRegion(const Fronts& fronts, const Region& region);

  /// Calls `visit(row)` for its cells among the front's rows, in order.
  template <class Visit>
  void for_each_in(std::int64_t front, const Visit& visit) const {
    if (!span_.contains(front)) return;
    const Interval rows = fronts_.crossing(front, rows_, cols_).within(fronts_.rows(front));
    if (listed_.empty()) {
      for (std::int64_t row = rows.begin; row < rows.end; ++row) visit(row);
    }
    for (const Listed& cell : entries_with(listed_, &Listed::front, front)) {
      if (rows.contains(cell.row)) visit(cell.row);
    }
  }

 private:
  struct Listed {
    std::int64_t front;
    std::int64_t row;
    friend auto operator<=>(const Listed&, const Listed&) = default;
  };

  const Fronts& fronts_;
  Interval rows_;
  Interval cols_;
  Interval span_;
  std::vector<Listed> listed_;
};

}  // namespace gridwalk::detail
