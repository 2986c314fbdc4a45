#include "cells/squares.hpp"

#include <algorithm>
#include <limits>

#include "cells/stored.hpp"

namespace gridwalk::detail {
namespace {

// `Whole` makes the count and the strides constants, which lets the compiler use vectors.
template <class Stored, bool Whole, class T>
void stage_run(const GridView& grid, std::int64_t row, Interval cols, T* __restrict out) {
  constexpr T wall = std::numeric_limits<T>::infinity();
  const std::ptrdiff_t count = Whole ? square_side : cols.size();
  const std::byte* const values = address_of(grid, row, cols.begin);
  const std::ptrdiff_t stride = Whole ? sizeof(Stored) : grid.col_stride;
  for (std::ptrdiff_t k = 0; k < count; ++k)
    out[k] = static_cast<T>(read<Stored>(values + k * stride));
  if (!grid.walls.data) return;
  const std::ptrdiff_t wall_stride = Whole ? 1 : grid.walls.col_stride;
  const std::uint8_t* const walls =
      grid.walls.data + (row * grid.walls.row_stride + cols.begin * wall_stride);
  constexpr T added[] = {0, wall};  // A branch would be mispredicted.
  for (std::ptrdiff_t k = 0; k < count; ++k) out[k] += added[walls[k * wall_stride] != 0];
}

template <class T>
void stage_values(const GridView& grid, std::span<const Interval> kept, Cell corner, T* values) {
  const std::int64_t top = corner.row;
  const std::int64_t left = corner.col;
  visit_type(grid.type, [&]<class Stored>(Stored) {
    const bool packed = grid.col_stride == sizeof(Stored) && grid.walls.col_stride == 1;
    for (std::int64_t row = top; row < top + square_side; ++row, values += square_side) {
      Interval cols;
      if (row >= 0 && row < grid.rows) cols = kept.empty() ? Interval{0, grid.cols} : kept[row];
      cols = cols.within({left, left + square_side});
      if (packed && cols.size() == square_side) {
        stage_run<Stored, true>(grid, row, cols, values);
        continue;
      }
      std::fill_n(values, square_side, std::numeric_limits<T>::infinity());
      if (!cols.empty()) stage_run<Stored, false>(grid, row, cols, values + (cols.begin - left));
    }
  });
}

template <class T>
void stage_wrapped(const GridView& grid, std::span<const Interval> kept, Cell corner, int margin,
                   T* values) {
  const Interval shown =
      Interval{-margin, grid.cols + margin}.within({corner.col, corner.col + square_side});
  for_each_side(shown, {0, grid.cols}, [&](Interval side) {
    Region{Interval{0, square_side}.shifted(corner.row).within({0, grid.rows}), side}.for_each(
        [&](Cell past) {
          const Cell cell = wrapped(past, grid.cols);
          if ((kept.empty() || kept[cell.row].contains(cell.col)) &&
              !is_masked(grid.walls, cell.row, cell.col))
            values[(past.row - corner.row) * square_side + past.col - corner.col] =
                stored_value<T>(grid, cell);
        });
  });
}

GridView view_of(const HeightTable& heights) {
  return {heights.values.data(), heights.rows, heights.cols};
}

void prefetch_square(const GridView& grid, Cell corner) {
  // The lines of memory lie along the rows or along the columns.
  const bool by_rows = std::abs(grid.col_stride) <= std::abs(grid.row_stride);
  const auto [along, across] = by_rows ? std::pair(grid.col_stride, grid.row_stride)
                                       : std::pair(grid.row_stride, grid.col_stride);
  std::ptrdiff_t offset = corner.row * grid.row_stride + corner.col * grid.col_stride;
  for (int line = 0; line < square_side; ++line, offset += across) {
    for (const int k : {0, square_side / 2, square_side - 1})
      prefetch<2>(grid.data, offset + k * along);
  }
}

}  // namespace

template <class T>
SquareStager<T>::SquareStager(const Problem& problem, std::span<const Interval> kept, Target target)
    : problem_(problem),
      kept_(kept),
      loops_(cost_loops<T>(target)),
      room_((problem.moves.size() + 1) * square_cells) {
  const MoveTable& moves = problem.moves;
  T* const closed = &room_[moves.size() * square_cells];
  std::fill_n(closed, square_cells, std::numeric_limits<T>::infinity());
  for (int pass = 0; pass < 4; ++pass) {
    const int side = pass / 2;
    const int way = pass % 2 == 0 ? 1 : -1;
    const Orientation turn{.transposed = side == 1};
    const std::ptrdiff_t first = way > 0 ? square_side : 0;  // No step enters the pass's first row.
    for (std::size_t kind = 0; kind < pass_steps.size(); ++kind) {
      const Offset step = turn.apply({way * pass_steps[kind].drow, pass_steps[kind].dcol});
      const bool diagonal = step.is_short() && !step.is_straight();
      const auto k =
          static_cast<int>(std::ranges::find(moves, step, &Move::offset) - moves.begin());
      const T*& costs = costs_.passes[pass].costs[kind] = closed;
      if (k == moves.size() || (diagonal && side == 1)) continue;
      costs_.passes[pass].moves[kind] = k;
      costs_.has_diagonals |= diagonal;
      costs_.has_knights |= step.is_knights();
      costs =
          moves.pricing() == Pricing::by_cell ? values_[side].cells() : &room_[k * square_cells];
      if (moves.pricing() == Pricing::by_cell) continue;
      const auto back = [&](Offset offset) {
        return turn.apply(offset).drow * square_side + turn.apply(offset).dcol;
      };
      priced_.emplace_back(
          MoveCosts<T>(moves, k, Goal::min, back),
          CostRows<T>{.values = values_[side].cells() + first,
                      .costs = &room_[k * square_cells + first],
                      .cols = square_cells - square_side,
                      .heights = heights_[side].cells() + first,
                      .runs = !moves[k].runs ? nullptr : &runs_[k][side == 0 && way > 0 ? 1 : 0],
                      .transposed = side == 1});
    }
  }
}

template <class T>
void SquareStager<T>::stage(Cell corner, int wrapped_cols) {
  const MoveTable& moves = problem_.moves;
  const auto turn = [&](std::array<Padded, 2>& both) {
    loops_.transpose(both[0].cells(), square_side, square_side, square_side, both[1].cells(),
                     square_side);
  };
  constexpr T wall = std::numeric_limits<T>::infinity();
  T* const values = values_[0].cells();
  const auto read = [&](const GridView& grid, std::span<const Interval> kept, T* out) {
    stage_values(grid, kept, corner, out);
    if (wrapped_cols > 0) stage_wrapped(grid, kept, corner, wrapped_cols, out);
  };
  read(problem_.grid, kept_, values);
  // The survey has passed every cell, but another thread may have changed one since, and a cell
  // under a mask may hold anything. Adding 0 keeps every total from being -0.
  const T least = moves.semiring.accumulates() ? 0 : std::numeric_limits<T>::lowest();
  const T sign = problem_.goal() == Goal::min ? 1 : -1;
  for (int at = 0; at < square_cells; ++at) {
    const T value = sign * values[at] + 0;
    values[at] = value >= least ? value : wall;
  }
  if (moves.has(Feature::zero_walls)) close_zeros(values, square_cells, wall);
  turn(values_);
  if (moves.slopes) {
    read(view_of(moves.slopes->ground()), {}, heights_[0].cells());
    turn(heights_);
  }
  for (int k = 0; moves.row_sizes && k < moves.size(); ++k) {
    for (int row = 0; row < square_side; ++row)
      runs_[k][row] = static_cast<T>(moves[k].run_into(corner.row + row));
  }
  for (const auto& [move, rows] : priced_) loops_.stage(move, rows);
}

template <class T>
void SquareStager<T>::prefetch(Cell corner) const {
  prefetch_square(problem_.grid, corner);
  if (problem_.moves.slopes) prefetch_square(view_of(problem_.moves.slopes->ground()), corner);
}

template class SquareStager<float>;
template class SquareStager<double>;

}  // namespace gridwalk::detail
