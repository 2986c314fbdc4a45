#include "cells/copy.hpp"

#include <cstring>

#include "cells/cells.hpp"

namespace gridwalk::detail {

CopiedProblem::CopiedProblem(const Problem& problem, Progress& progress) : problem_(problem) {
  const StoredProblem stored(problem, progress);
  const GridView& from = stored.get().grid;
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
    progress.busy(from.cols);
  }
  GridView& own = problem_.grid = from;
  own.data = values_.data();
  own.row_stride = from.cols * size;
  own.col_stride = size;
  own.walls = {walls_.data(), from.cols};
  if (from.board) own.board = &(board_ = *from.board);
}

}  // namespace gridwalk::detail
