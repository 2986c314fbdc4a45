#include "cells/copy.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#include "cells/cells.hpp"

namespace gridwalk::detail {
namespace {

template <class Stored>
Stored as_stored(double value) {
  if constexpr (std::is_same_v<Stored, Half>) {
    int exponent = 0;
    std::frexp(value, &exponent);
    exponent = value == 0 ? -13 : std::max(exponent, -13);
    const auto size = static_cast<int>(std::nearbyint(std::ldexp(std::abs(value), 11 - exponent))) +
                      (exponent + 13) * 1024;
    return {static_cast<std::uint16_t>(size + (value < 0 ? 0x8000 : 0))};
  } else {
    return static_cast<Stored>(value);
  }
}

}  // namespace

bool is_storable(double value, Type type) {
  return visit_type(type, [&]<class Stored>(Stored) {
    using Limits = std::numeric_limits<Stored>;
    if constexpr (std::is_same_v<Stored, Half>) {
      return std::abs(value) < 65520;
    } else if constexpr (std::is_integral_v<Stored>) {
      return value == std::floor(value) && value >= static_cast<double>(Limits::min()) &&
             value < std::ldexp(1, Limits::digits);
    } else {
      return std::abs(value) <= Limits::max();
    }
  });
}

CopiedCells::CopiedCells(const GridView& from, Progress* progress) : view_(from) {
  const std::ptrdiff_t size = size_of(from.type);
  values_ = Buffer<std::byte>(from.rows * from.cols * size);
  if (from.walls.data) walls_.emplace(from.rows * from.cols);
  for (std::int64_t row = 0; row < from.rows; ++row) {
    visit_type(from.type, [&]<class Stored>(Stored) {
      std::byte* out = &values_[row * from.cols * size];
      for (std::int64_t col = 0; col < from.cols; ++col, out += sizeof(Stored)) {
        std::memcpy(out, address_of(from, row, col), sizeof(Stored));
      }
    });
    for (std::int64_t col = 0; walls_ && col < from.cols; ++col) {
      (*walls_)[row * from.cols + col] = is_masked(from.walls, row, col);
    }
    if (progress) progress->busy(from.cols);
  }
  view_.data = values_.data();
  view_.row_stride = from.cols * size;
  view_.col_stride = size;
  view_.walls = {walls_ ? walls_->data() : nullptr, static_cast<std::ptrdiff_t>(from.cols)};
  view_.board = nullptr;
}

void CopiedCells::set_value(Cell cell, double value) {
  const std::int64_t index = index_of(view_, cell);
  visit_type(view_.type, [&]<class Stored>(Stored) {
    const auto stored = as_stored<Stored>(value);
    std::memcpy(&values_[index * view_.col_stride], &stored, sizeof stored);
  });
  if (walls_) (*walls_)[index] = 0;
}

void CopiedCells::set_wall(Cell cell) {
  if (!walls_) view_.walls.data = walls_.emplace(view_.rows * view_.cols).data();
  (*walls_)[index_of(view_, cell)] = 1;
}

void CopiedProblem::set(Cell cell, double value) {
  const Slopes* const slopes = problem_.moves.slopes.get();
  const bool wall = std::isinf(value) || (slopes && slopes->ground().is_missing(cell));
  wall ? cells_.set_wall(cell) : cells_.set_value(cell, value);
  problem_.grid.walls = cells_.view().walls;
}

CopiedProblem::CopiedProblem(const Problem& problem, Progress& progress)
    : problem_(problem), cells_(StoredProblem(problem, progress).get().grid, &progress) {
  problem_.grid = cells_.view();
  problem_.own_walls = nullptr;
  if (problem.grid.board) problem_.grid.board = &(board_ = *problem.grid.board);
}

}  // namespace gridwalk::detail
