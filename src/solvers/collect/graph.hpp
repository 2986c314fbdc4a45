// The grid as a graph, without stored edges: a bit for each step that a cell can take.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/builtins.hpp"
#include "base/progress.hpp"
#include "base/sorted.hpp"
#include "cells/open_moves.hpp"
#include "cells/stored.hpp"
#include "model/limits.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

/// A cell's position in row-major order.
using Index = std::uint32_t;

struct Jump {
  Index from;
  Index to;
};

/// Converts between cells and indices, and reads values by index.
class Indexer {
 public:
  explicit Indexer(const GridView& grid)
      : grid_(grid),
        size_(static_cast<Index>(grid.rows * grid.cols)),
        packed_(grid.rows == 1 || grid.row_stride == grid.cols * grid.col_stride) {}

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Index index(Cell cell) const { return static_cast<Index>(index_of(grid_, cell)); }
  [[nodiscard]] Cell cell(Index index) const {
    const auto cols = static_cast<Index>(grid_.cols);
    return {static_cast<std::int32_t>(index / cols), static_cast<std::int32_t>(index % cols)};
  }

  void prefetch_value(Index index) const {
    if (packed_) prefetch(address_of(grid_, 0, index));
  }

  template <class T>
  [[nodiscard]] T value(Index index) const {
    return packed_ ? read_as<T>(grid_.type, address_of(grid_, 0, index))
                   : stored_value<T>(grid_, cell(index));
  }

 private:
  GridView grid_;
  Index size_;
  bool packed_;
};

class Graph {
 public:
  Graph() = default;
  /// Surveys the cells, and so throws on a bad one.
  Graph(const Problem& problem, Progress& progress);

  [[nodiscard]] const OpenMoves& moves() const { return moves_; }

  /// A bound on the magnitude of any sum of distinct cells.
  [[nodiscard]] double largest_sum() const { return largest_sum_; }
  [[nodiscard]] bool has_negative_cells() const { return has_negative_cells_; }

  /// To be added to an index, modulo 2^32.
  [[nodiscard]] Index offset(int step) const { return offsets_[step]; }

  /// The portals between open cells, and the steps that wrap, sorted by `from`.
  [[nodiscard]] const std::vector<Jump>& jumps() const { return jumps_; }

  [[nodiscard]] std::span<const Jump> jumps_from(Index cell) const {
    return entries_with(jumps_, &Jump::from, cell);
  }

  template <class Visit>
  void for_each_successor(Index cell, const Visit& visit) const {
    for (std::uint32_t rest = moves_[cell]; rest != 0; rest &= rest - 1) {
      visit(cell + offset(std::countr_zero(rest)));
    }
    if (jumps_.empty()) return;
    for (const Jump jump : jumps_from(cell)) visit(jump.to);
  }

 private:
  OpenMoves moves_;
  std::array<Index, max_steps> offsets_{};
  std::vector<Jump> jumps_;
  double largest_sum_ = 0;
  bool has_negative_cells_ = false;
};

}  // namespace gridwalk::detail
