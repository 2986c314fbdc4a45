#pragma once

#include <cstdint>
#include <cstdlib>
#include <gridwalk/rules.hpp>

namespace gridwalk::detail {

/// From one cell to another.
struct Offset {
  std::int32_t drow = 0;
  std::int32_t dcol = 0;

  [[nodiscard]] bool is_straight() const { return drow == 0 || dcol == 0; }
  /// Whether it leads to one of the eight cells around.
  [[nodiscard]] bool is_short() const { return std::abs(drow) <= 1 && std::abs(dcol) <= 1; }
  [[nodiscard]] bool is_knights() const { return std::abs(drow * dcol) == 2; }
  /// The least k, from 0, for which it raises k * row + col by `rise` or more. If dcol is below
  /// that, drow must be positive.
  [[nodiscard]] std::int64_t least_skew(int rise) const {
    return dcol < rise ? (rise - dcol + drow - 1) / drow : 0;
  }

  friend Offset operator+(Offset a, Offset b) { return {a.drow + b.drow, a.dcol + b.dcol}; }
  friend Offset operator-(Offset a, Offset b) { return {a.drow - b.drow, a.dcol - b.dcol}; }
  friend Cell operator+(Cell cell, Offset by) { return {cell.row + by.drow, cell.col + by.dcol}; }
  friend Cell operator-(Cell cell, Offset by) { return {cell.row - by.drow, cell.col - by.dcol}; }
  friend auto operator<=>(const Offset&, const Offset&) = default;
};

inline Offset offset_of(Step step) { return {step.drow, step.dcol}; }
inline Offset offset_between(Cell from, Cell to) { return {to.row - from.row, to.col - from.col}; }

/// The same cell, where the left and right edges of a grid of so many columns are joined.
inline Cell wrapped(Cell cell, std::int64_t cols) {
  if (cell.col >= 0 && cell.col < cols) [[likely]]
    return cell;
  return {cell.row, static_cast<std::int32_t>((cell.col % cols + cols) % cols)};
}

}  // namespace gridwalk::detail
