#include "cells/open_moves.hpp"

#include <bit>

#include "cells/cells.hpp"
#include "model/steps.hpp"

namespace gridwalk::detail {
namespace {

// A row and a step at a time, in loops that the compiler vectorises.
template <class Mask>
Buffer<Mask> find_moves(const Problem& problem, const std::uint8_t* open, Progress& progress) {
  const std::int64_t rows = problem.grid.rows;
  const std::int64_t cols = problem.grid.cols;
  const AllowedSteps allowed(problem);
  Buffer<Mask> moves(rows * cols);
  for (std::int64_t row = 0; row < rows; ++row) {
    Mask* out = moves.data() + row * cols;
    std::fill_n(out, cols, 0);
    for (std::size_t k = 0; k < problem.steps.size(); ++k) {
      const Step step = problem.steps[k];
      if (row + step.drow < 0 || row + step.drow >= rows) continue;
      const Interval part = Interval{0, cols}.shifted(-step.dcol).within({0, cols});
      const std::uint8_t* leaving = open + row * cols;
      const std::uint8_t* landing = leaving + step.drow * cols;
      const auto bit = static_cast<Mask>(1U << k);
      for (std::int64_t col = part.begin; col < part.end; ++col) {
        out[col] |= landing[col + step.dcol] ? bit : 0;
      }
      if (!has_corners(problem, step)) continue;
      for (std::int64_t col = part.begin; col < part.end; ++col) {
        out[col] &= ~(passes_corners(problem, landing[col], leaving[col + step.dcol]) ? 0 : bit);
      }
    }
    if (!allowed.everywhere()) {
      for (std::int64_t col = 0; col < cols; ++col) out[col] &= allowed.from(row * cols + col);
    }
    for (std::int64_t col = 0; problem.has_water && col < cols; ++col) {
      for (std::uint32_t rest = out[col]; rest != 0; rest &= rest - 1) {
        const int k = std::countr_zero(rest);
        const Step step = problem.steps[k];
        if (!may_enter(problem, k, cell_at(row + step.drow, col + step.dcol))) out[col] ^= 1U << k;
      }
    }
    progress.busy(cols);
  }
  return moves;
}

}  // namespace

OpenMoves::OpenMoves(const OpenMoves& other) : size_(other.size_), wide_(other.wide_) {
  if (wide_) {
    std::copy_n(other.words_.data(), size_, (words_ = Buffer<std::uint32_t>(size_)).data());
  } else {
    std::copy_n(other.bytes_.data(), size_, (bytes_ = Buffer<std::uint8_t>(size_)).data());
  }
}

OpenMoves::OpenMoves(const Problem& problem, const std::uint8_t* open, Progress& progress)
    : size_(problem.grid.rows * problem.grid.cols), wide_(problem.steps.size() > 8) {
  if (wide_) {
    words_ = find_moves<std::uint32_t>(problem, open, progress);
  } else {
    bytes_ = find_moves<std::uint8_t>(problem, open, progress);
  }
}

}  // namespace gridwalk::detail
