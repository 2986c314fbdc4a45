// The cells of some grids of one shape, a front at a time: their values on the way in, and the
// score's derivatives by them on the way out.
//
// The grids are interleaved, so a front has an entry for each of its rows and each grid.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <span>

#include "cells/pair.hpp"
#include "solvers/soft/fronts.hpp"
#include "solvers/soft/loops.hpp"

namespace gridwalk::detail {

/// A grid, and what is wanted of it besides its score. Each output is null, or holds zeros.
struct SoftItem {
  GridView grid;
  double* marginals = nullptr;  ///< In rows `stride` apart.
  std::ptrdiff_t stride = 0;
  /// For a pair: the derivatives by x and by y, frame after frame.
  std::array<double*, 2> gradients{};
  double* row_sums = nullptr;  ///< For a pair with gradients: of each row's marginals.

  [[nodiscard]] bool wants_derivatives() const { return marginals || gradients[0] || gradients[1]; }
};

/// Aligned numbers that begin as zeros, as the loops read past the end of a front.
struct Entries : Buffer<double> {
  Entries() = default;
  explicit Entries(std::integral auto count) : Buffer(static_cast<std::int64_t>(count)) {
    std::fill_n(data(), count, 0.0);
  }
};

class FrontCells {
 public:
  FrontCells(const Problem& problem, const Fronts& fronts, const SoftLoops& loops)
      : problem_(problem), fronts_(fronts), loops_(loops) {}

  /// They are all stored, or all pairs with one metric and number of features. All want the same.
  void begin(std::span<const SoftItem> items);

  /// Writes the values in some of a front's rows, times `scale`, and -infinity for a wall.
  void stage(std::int64_t front, Interval rows, double scale, double* out);

  /// Takes the derivatives by some entries of a front, counted from its first row. Zeros follow.
  void add_derivatives(std::int64_t front, Interval entries, const double* derivatives);

  /// Writes the pairs' gradients out.
  void finish() const;

 private:
  // The frames along the rows or the columns of the mirror image, in the order of a front.
  struct Side {
    Entries frames;
    Entries gradients;  // if they are wanted
    Entries sums;       // likewise
    std::ptrdiff_t stride = 0;
  };

  // Calls `visit(frame of the sequence, its place)`.
  void for_each_frame(int side, const auto& visit) const;
  [[nodiscard]] std::int64_t place_of_col(std::int64_t col) const;
  [[nodiscard]] int sequence_on(int side) const {
    return fronts_.mirror.orientation.transposed ? 1 - side : side;
  }
  [[nodiscard]] std::array<std::ptrdiff_t, 2> places(std::int64_t front, std::int64_t row) const;
  [[nodiscard]] FramePairs pairs_at(std::array<std::ptrdiff_t, 2> at, std::int64_t count) const;
  void read_stored(std::int64_t front, Interval rows, double scale, double* out) const;

  void read_ahead(std::int64_t front, Interval rows, double scale, double* out);

  const Problem& problem_;
  const Fronts& fronts_;
  const SoftLoops& loops_;
  std::span<const SoftItem> items_;
  std::int64_t lanes_ = 0;
  const Sequence* sample_ = nullptr;  // null if the cells are stored
  bool has_gradients_ = false;
  bool has_masks_ = false;
  std::array<Side, 2> sides_;
  Entries ahead_;  // With many features: the distances in these fronts and rows.
  Interval ahead_fronts_;
  Interval ahead_rows_;
};

}  // namespace gridwalk::detail
