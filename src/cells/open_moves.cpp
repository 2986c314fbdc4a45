#include "cells/open_moves.hpp"

#include <bit>

#include "cells/cells.hpp"
#include "model/gates.hpp"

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
    for (int k = 0; k < problem.moves.size(); ++k) {
      const Move& move = problem.moves[k];
      if (!Interval{0, rows}.contains(row + move.offset.drow)) continue;
      const Interval part = Interval{0, cols}.shifted(-move.offset.dcol).within({0, cols});
      // Indexed by the column that the move leaves. Each cell lies between the move's two ends.
      const auto open_at = [&](Offset back) {
        const Offset ahead = move.offset - back;
        return [start = (row + ahead.drow) * cols + ahead.dcol, open](std::int64_t col) {
          return open[start + col] != 0;
        };
      };
      const auto bit = static_cast<Mask>(1U << k);
      const auto landing = open_at({});
      for (std::int64_t col = part.begin; col < part.end; ++col) out[col] |= landing(col) ? bit : 0;
      const auto require = [&](const auto test) {
        for (std::int64_t col = part.begin; col < part.end; ++col)
          out[col] &= ~(test(col) ? 0 : bit);
      };
      for (const PaidCell& passed : move.earlier) require(open_at(passed.back));
      move.for_each_corner([&](Offset one, Offset other) {
        require([&problem, first = open_at(one), second = open_at(other)](std::int64_t col) {
          return passes_corners(problem.moves, first(col), second(col));
        });
      });
    }
    if (!allowed.everywhere()) {
      for (std::int64_t col = 0; col < cols; ++col) out[col] &= allowed.from(row * cols + col);
    }
    for (std::int64_t col = 0; problem.moves.has(Feature::water) && col < cols; ++col) {
      for (std::uint32_t rest = out[col]; rest != 0; rest &= rest - 1) {
        const int k = std::countr_zero(rest);
        if (!may_enter(problem, k, cell_at(row, col) + problem.moves[k].offset))
          out[col] ^= 1U << k;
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
    : size_(problem.grid.rows * problem.grid.cols), wide_(problem.moves.size() > 8) {
  if (wide_) {
    words_ = find_moves<std::uint32_t>(problem, open, progress);
  } else {
    bytes_ = find_moves<std::uint8_t>(problem, open, progress);
  }
}

// A move depends only on the cells in the rectangle between its two ends.
void OpenMoves::update_around(const Problem& problem, Cell cell) {
  const GridView& grid = problem.grid;
  const auto behind = [](std::int64_t at, int step, std::int64_t size) {
    return Interval{at - std::max(step, 0), at - std::min(step, 0) + 1}.within({0, size});
  };
  for (int k = 0; k < problem.moves.size(); ++k) {
    const Offset step = problem.moves[k].offset;
    Region{behind(cell.row, step.drow, grid.rows), behind(cell.col, step.dcol, grid.cols)}.for_each(
        [&](Cell from) {
          const std::int64_t index = index_of(grid, from);
          const Cell to = from + step;
          const bool is_free = is_on_grid(grid, to.row, to.col) && may_leave(problem, k, from);
          const std::uint32_t moves = ((*this)[index] & ~(1U << k)) | std::uint32_t{is_free} << k;
          wide_ ? words_[index] = moves : bytes_[index] = static_cast<std::uint8_t>(moves);
        });
  }
}

}  // namespace gridwalk::detail
