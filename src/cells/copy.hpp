#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/pool.hpp"
#include "base/progress.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

/// Whether a cell of this type holds the finite number: exactly, or if it is floating, once
/// rounded.
bool is_storable(double value, Type type);

/// A copy of a grid's stored values and its walls, row by row. It has no board.
class CopiedCells {
 public:
  explicit CopiedCells(const GridView& from, Progress* progress = nullptr);

  [[nodiscard]] const GridView& view() const { return view_; }

  /// The value must be one that `is_storable` passes, and clears the cell's wall.
  void set_value(Cell cell, double value);
  void set_wall(Cell cell);

 private:
  Buffer<std::byte> values_;
  std::optional<Zeros<std::uint8_t>> walls_;
  GridView view_;
};

/// A problem with a copy of its own of the cells, the walls and the board.
class CopiedProblem {
 public:
  CopiedProblem(const Problem& problem, Progress& progress);
  CopiedProblem(const CopiedProblem&) = delete;
  CopiedProblem& operator=(const CopiedProblem&) = delete;

  [[nodiscard]] const Problem& get() const { return problem_; }

  /// The worst infinity makes a wall. A cell whose height is missing stays one.
  void set(Cell cell, double value);

 private:
  Problem problem_;
  CopiedCells cells_;
  Board board_;
};

}  // namespace gridwalk::detail
