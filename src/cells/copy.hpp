#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/progress.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

/// A problem with a copy of its own of the cells, the walls and the board.
class CopiedProblem {
 public:
  CopiedProblem(const Problem& problem, Progress& progress);
  CopiedProblem(const CopiedProblem&) = delete;
  CopiedProblem& operator=(const CopiedProblem&) = delete;

  [[nodiscard]] const Problem& get() const { return problem_; }

 private:
  Problem problem_;
  Buffer<std::byte> values_;
  Buffer<std::uint8_t> walls_;
  Board board_;
};

}  // namespace gridwalk::detail
