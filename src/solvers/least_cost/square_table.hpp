// The totals and last moves of a search by squares.
//
// A square owns 14 x 14 cells, and has a rim of its neighbours' cells around those. For knight's
// moves it owns 12 x 12, and the rim is two cells wide. A route that leaves the square shows as a
// total on the rim, which is then offered to the neighbour that owns the cell.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "base/builtins.hpp"
#include "base/pool.hpp"
#include "cells/staging.hpp"
#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

template <class T>
struct District;

template <class T>
struct Square {
  using Totals = std::array<T, square_cells>;

  std::array<std::uint8_t, square_cells> last_moves;
  Totals* totals;  ///< Null while it has none.
  District<T>* district;
  T key;       ///< Infinite unless it is waiting.
  T greatest;  ///< Of its finite totals.
  std::int32_t entry;
  std::int32_t woken_in;  ///< The round in which it began to wait.
  std::int16_t reached;
  std::uint16_t
      foreign;  ///< A `bit_towards` each neighbour that is in another district, or off the grid.
  bool was_settled;
};

constexpr unsigned bit_towards(int drow, int dcol) { return 1U << (3 * drow + dcol + 4); }

template <class Visit>
GRIDWALK_INLINE void for_each_neighbour(const Visit& visit) {
  visit(-1, -1), visit(-1, 0), visit(-1, 1), visit(0, -1);
  visit(0, 1), visit(1, -1), visit(1, 0), visit(1, 1);
}

/// Each thread takes its memory from its own.
template <class T>
struct SquarePools {
  Pool<Square<T>> squares;
  Pool<typename Square<T>::Totals> totals;
};

template <class T, int Rim>
class SquareTable {
 public:
  using Totals = typename Square<T>::Totals;
  static constexpr int own_side = square_side - 2 * Rim;
  static constexpr T infinity = std::numeric_limits<T>::infinity();

  /// The part of the rim that belongs to one neighbour.
  struct Side {
    int first;
    int rows;
    int cols;
    int shift;  ///< To the same cell in the neighbour's square.

    [[nodiscard]] constexpr int place(int k) const {
      return first + k / cols * square_side + k % cols;
    }
  };

  explicit SquareTable(const Problem& problem)
      : problem_(problem),
        down_(divide_up(problem.grid.rows, own_side)),
        across_(divide_up(problem.grid.cols, own_side)),
        directory_(down_ * across_) {
    unreached_.fill(infinity);
  }

  [[nodiscard]] std::int64_t entry_of(Cell cell) const {
    return cell.row / own_side * across_ + cell.col / own_side;
  }
  [[nodiscard]] std::int64_t entry_towards(const Square<T>& square, int drow, int dcol) const {
    return square.entry + drow * across_ + dcol;
  }
  /// Counted in squares.
  [[nodiscard]] Cell position_of(std::int64_t entry) const {
    const auto across = static_cast<std::int32_t>(across_);
    return cell_at(static_cast<std::int32_t>(entry) / across,
                   static_cast<std::int32_t>(entry) % across);
  }
  [[nodiscard]] bool has_position(Cell position) const {
    return Region{{0, down_}, {0, across_}}.contains(position);
  }

  static int place_of(Cell cell) {
    return (cell.row % own_side + Rim) * square_side + cell.col % own_side + Rim;
  }

  [[nodiscard]] Region cells_of(const Square<T>& square) const {
    const Cell position = position_of(square.entry);
    const Interval side{0, own_side};
    return {side.shifted(std::int64_t{position.row} * own_side).within({0, problem_.grid.rows}),
            side.shifted(std::int64_t{position.col} * own_side).within({0, problem_.grid.cols})};
  }

  static Cell corner_of(const Region& own) {
    return cell_at(own.rows.begin - Rim, own.cols.begin - Rim);
  }

  /// Null until the search comes there.
  Square<T>*& operator[](std::int64_t entry) const { return directory_[entry]; }

  [[nodiscard]] const Totals& totals_at(std::int64_t entry) const {
    const Square<T>* const square = directory_[entry];
    return square && square->totals ? *square->totals : unreached_;
  }

  void improve(Square<T>& square, int place, T total, std::uint8_t last_move,
               SquarePools<T>& pools) const {
    if (!square.totals) *(square.totals = pools.totals.take()) = unreached_;
    (*square.totals)[place] = total;
    square.last_moves[place] = last_move;
  }

  static constexpr Side side_towards(int drow, int dcol) {
    const auto first = [](int way) { return way < 0 ? 0 : way == 0 ? Rim : square_side - Rim; };
    return {first(drow) * square_side + first(dcol), drow == 0 ? own_side : Rim,
            dcol == 0 ? own_side : Rim, -own_side * (drow * square_side + dcol)};
  }

  GRIDWALK_INLINE void prefetch_neighbour(const Square<T>& square, int drow, int dcol) const {
    const Side side = side_towards(drow, dcol);
    const Totals& theirs = totals_at(entry_towards(square, drow, dcol));
    for (int row = 0; row < side.rows; ++row) {
      for (int col = 0; col < side.cols; col += 7)
        prefetch(&theirs[side.first + side.shift + row * square_side + col]);
    }
  }

  /// A bit for each cell of one side whose total beats the neighbour's. A branch for each would be
  /// mispredicted.
  [[nodiscard]] GRIDWALK_INLINE unsigned better_on_rim(const Square<T>& square, int drow,
                                                       int dcol) const {
    const Side side = side_towards(drow, dcol);
    const Totals& ours = *square.totals;
    const Totals& theirs = totals_at(entry_towards(square, drow, dcol));
    unsigned better = 0;
    for (int row = 0, k = 0; row < side.rows; ++row) {
      for (int col = 0, at = side.first + row * square_side; col < side.cols; ++col, ++at, ++k)
        better |= unsigned{ours[at] < theirs[at + side.shift]} << k;
    }
    return better;
  }

  /// Settles the cells whose total is at most `bound`, and frees the totals. Under max, these are
  /// negated, and `sign` is -1.
  GRIDWALK_NO_INLINE void settle(Square<T>& square, double bound, const Query& query, double sign,
                                 SquarePools<T>& pools) const {
    if (!square.totals) return;
    bound = std::min<double>(bound, std::numeric_limits<T>::max());
    const Region own = cells_of(square);
    const auto cols = static_cast<int>(own.cols.size());
    const Table table = query.table;
    const auto row_of_table = [&](std::int64_t row) {
      return table.totals + ((row - table.rows.begin) * problem_.grid.cols + own.cols.begin);
    };
    const Interval wanted = own.rows.within(table.rows);
    for (std::int64_t row = wanted.begin; row < wanted.end; ++row) {
      for (const int k : {0, own_side / 2, own_side - 1})
        prefetch(row_of_table(row), k * std::ptrdiff_t{sizeof(double)});
    }
    // The table may hold better totals of this square, or those of cells that are not kept.
    const bool overwrites = !square.was_settled && problem_.kept.keeps_all() && sign > 0 &&
                            square.key == infinity && square.greatest <= bound;
    for (std::int64_t row = own.rows.begin, at = Rim * (square_side + 1); row < own.rows.end;
         ++row, at += square_side) {
      const T* const totals = &(*square.totals)[at];
      std::uint8_t* const last_moves = &square.last_moves[at];
      if (wanted.contains(row) && overwrites) {
        std::copy_n(totals, cols, row_of_table(row));
      } else if (wanted.contains(row)) {
        double* const out = row_of_table(row);
        for (int k = 0; k < cols; ++k)
          out[k] =
              sign * std::min<double>(sign * out[k], totals[k] <= bound ? totals[k] : infinity) + 0;
      }
      // Cells past an edge that wraps are settled too, or two squares would trade them for ever.
      for (int k = 0; k < own_side; ++k) last_moves[k] |= totals[k] <= bound ? settled : 0;
    }
    square.was_settled = true;
    pools.totals.give_back(std::exchange(square.totals, nullptr));
  }

  void read_last_moves(Cell first, std::span<std::uint8_t> moves) const {
    const Square<T>* const square = directory_[entry_of(first)];
    if (!square) {
      std::ranges::fill(moves, not_reached);
      return;
    }
    std::transform(&square->last_moves[place_of(first)],
                   &square->last_moves[place_of(first) + moves.size()], moves.begin(),
                   [](int move) { return static_cast<std::uint8_t>(std::max(move - settled, 0)); });
  }

 private:
  Totals unreached_;
  const Problem& problem_;
  std::int64_t down_;
  std::int64_t across_;
  Zeros<Square<T>*> directory_;
};

}  // namespace gridwalk::detail
