#include "cells/copy.hpp"

#include <cstring>

#include "cells/cells.hpp"

namespace gridwalk::detail {

CopiedCells::CopiedCells(const GridView& from, Progress* progress) : view_(from) {
  const std::ptrdiff_t size = size_of(from.type);
  values_ = Buffer<std::byte>(from.rows * from.cols * size);
  if (from.walls.data) walls_ = Buffer<std::uint8_t>(from.rows * from.cols);
  for (std::int64_t row = 0; row < from.rows; ++row) {
    visit_type(from.type, [&]<class Stored>(Stored) {
      std::byte* out = &values_[row * from.cols * size];
      for (std::int64_t col = 0; col < from.cols; ++col, out += sizeof(Stored)) {
        std::memcpy(out, address_of(from, row, col), sizeof(Stored));
      }
    });
    for (std::int64_t col = 0; from.walls.data && col < from.cols; ++col) {
      walls_[row * from.cols + col] = is_masked(from.walls, row, col);
    }
    if (progress) progress->busy(from.cols);
  }
  view_.data = values_.data();
  view_.row_stride = from.cols * size;
  view_.col_stride = size;
  view_.walls = {walls_.data(), from.cols};
  view_.board = nullptr;
}

CopiedProblem::CopiedProblem(const Problem& problem, Progress& progress)
    : problem_(problem), cells_(StoredProblem(problem, progress).get().grid, &progress) {
  problem_.grid = cells_.view();
  if (problem.grid.board) problem_.grid.board = &(board_ = *problem.grid.board);
}

}  // namespace gridwalk::detail
