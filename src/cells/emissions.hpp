// A speech model's output as a grid: a row for each frame, and a column for each CTC state. The
// states are blank, token, blank, ..., blank, and a cell is its state's class in its frame.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/progress.hpp"
#include "cells/source.hpp"

namespace gridwalk::detail {

/// The log-probabilities stay where they are, so they must outlive this.
class Emissions final : public Source {
 public:
  /// Throws on a target that is the blank or no class, and on NaN or +infinity in a class in use.
  Emissions(const GridView& log_probs, std::span<const std::int64_t> targets, std::int64_t blank,
            Progress& progress);

  [[nodiscard]] GridView view() const;

  [[nodiscard]] const ComputedCells<float>& in(float) const override { return narrow_; }
  [[nodiscard]] const ComputedCells<double>& in(double) const override { return wide_; }

  /// What the cells of both precisions share.
  struct Table {
    /// From a frame's first class to that of the state.
    [[nodiscard]] std::ptrdiff_t offset(std::int64_t state) const {
      return state % 2 == 0 ? blank_offset : token_offsets[state / 2];
    }

    GridView log_probs;
    std::ptrdiff_t blank_offset = 0;
    std::vector<std::ptrdiff_t> token_offsets = {};
    double lowest = 0;  ///< Of the finite values in use, and 0; so is `highest`.
    double highest = 0;
  };

 private:
  template <class T>
  class Cells final : public ComputedCells<T> {
   public:
    explicit Cells(const Table& table) : table_(table) {}

    [[nodiscard]] T value(Cell cell) const override;
    [[nodiscard]] T magnitude() const override {
      return static_cast<T>(std::max(-table_.lowest, table_.highest));
    }
    [[nodiscard]] T largest_gain() const override { return static_cast<T>(table_.highest); }
    [[nodiscard]] Stagers<RowStager<T>> row_stagers(const Staging<T>& staging) const override;

   private:
    const Table& table_;
  };

  Table table_;
  Cells<float> narrow_{table_};
  Cells<double> wide_{table_};
};

}  // namespace gridwalk::detail
