// Stages what a move costs at each cell, for the kernels that read one cost for each move and cell.
// Whatever makes a cost depend on more than the cell entered is worked out here: the other cells
// that the move pays for, the corners that it cuts, its slope and its length in each row. There are
// no vector types here.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "base/target.hpp"
#include "model/moves.hpp"

namespace gridwalk::detail {

/// Rows of staged values, around which lie all the cells that a move reads.
template <class T>
struct CostRows {
  const T* values;
  T* costs;  ///< Aligned for any vector. A move that is not allowed costs a wall's value.
  std::ptrdiff_t cols;  ///< A whole number of vectors.
  int rows = 1;
  std::ptrdiff_t value_stride = 0;
  std::ptrdiff_t cost_stride = 0;
  const T* heights = nullptr;  ///< Laid out as the values, if the table of moves has slopes.
  /// Where a move's length varies by row, the values are those of a square. This then has the
  /// length for each of its rows, or for each of its columns if it is `transposed`.
  const T* runs = nullptr;
  bool transposed = false;
};

/// What `msm` and `twe` need besides the values, from the first cell of some CostRows on.
template <class T>
struct EditRows {
  Offset step;  ///< As the kernel sees it.
  int skew;
  const T* x;        ///< By row,
  const T* y;        ///< and by column.
  const T* changes;  ///< By row for a step down, and by column for one to the right.
  const T* drifts;   ///< By col - row. Null under `msm`.
};

template <class T>
struct MoveCosts;

template <class T>
struct CostLoops {
  void (*stage)(const MoveCosts<T>&, const CostRows<T>&);
  /// For negated values.
  void (*stage_edits)(const MoveCosts<T>&, const CostRows<T>&, const EditRows<T>&);
  /// For a rectangle whose sides are whole numbers of vectors. `to` is aligned.
  void (*transpose)(const T* from, std::ptrdiff_t from_stride, int rows, int cols, T* to,
                    std::ptrdiff_t to_stride);
};

/// The target has vectors, and T is float or double.
template <class T>
const CostLoops<T>& cost_loops(Target target);

/// One move, for values that lie in memory in a certain way.
template <class T>
struct MoveCosts {
  /// The kernel has the given goal, so it gets negated values if the table has the other.
  /// `back_in_memory(offset)` is how far before a cell's value lies that of the cell so far back.
  MoveCosts(const MoveTable& table, int k, Goal goal,
            const std::function<std::ptrdiff_t(Offset)>& back_in_memory)
      : moves(&table),
        semiring{table.semiring.kind, goal},
        price(goal == table.semiring.goal ? price_of<T>(table, k)
                                          : price_of<T>(table, k).negated()),
        back(back_in_memory(table[k].offset)) {
    for (const PaidCell& cell : table[k].earlier)
      terms.push_back({back_in_memory(cell.back), static_cast<T>(cell.weight)});
    terms.push_back({0, static_cast<T>(table[k].weight)});
    for (const Cut& cut : table[k].cuts)
      cuts.push_back({cut, back_in_memory(cut.one), back_in_memory(cut.other)});
    has_zero_weight = price.factor == 0 || std::ranges::count(terms, T{0}, &Term::weight) > 0;
    table[k].for_each_corner([&](Offset one, Offset other) {
      corners.push_back({back_in_memory(one), back_in_memory(other)});
    });
  }

  struct Term {
    std::ptrdiff_t back;
    T weight;
  };

  struct PlacedCut {
    Cut cut;
    std::ptrdiff_t one;
    std::ptrdiff_t other;
  };

  const MoveTable* moves;
  Semiring semiring;
  Price<T> price;
  std::ptrdiff_t back;  ///< To the cell that the move leaves.
  std::vector<Term> terms;
  std::vector<PlacedCut> cuts;
  bool has_zero_weight;
  std::vector<std::array<std::ptrdiff_t, 2>> corners;
};

}  // namespace gridwalk::detail
