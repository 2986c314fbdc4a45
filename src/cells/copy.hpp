#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/progress.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

/// A copy of a grid's stored values and its walls, row by row. It has no board.
class CopiedCells {
 public:
  explicit CopiedCells(const GridView& from, Progress* progress = nullptr);

  [[nodiscard]] const GridView& view() const { return view_; }

 private:
  Buffer<std::byte> values_;
  Buffer<std::uint8_t> walls_;
  GridView view_;
};

/// A problem with a copy of its own of the cells, the walls and the board.
class CopiedProblem {
 public:
  CopiedProblem(const Problem& problem, Progress& progress);
  CopiedProblem(const CopiedProblem&) = delete;
  CopiedProblem& operator=(const CopiedProblem&) = delete;

  [[nodiscard]] const Problem& get() const { return problem_; }

 private:
  Problem problem_;
  CopiedCells cells_;
  Board board_;
};

}  // namespace gridwalk::detail
