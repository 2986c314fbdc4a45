// Lays more walls over what other stagers give: a mask over computed cells, or the cells of 0.
#pragma once

#include <memory>
#include <utility>

#include "cells/staging.hpp"
#include "cells/stored.hpp"

namespace gridwalk::detail {

template <class T>
bool is_masked_at(const Walls& walls, const Staging<T>& staging, std::int64_t i, std::int64_t j) {
  const Mirror& mirror = staging.kept.mirror();
  const std::int64_t col = j - staging.skew * i;
  if (i < 0 || i >= mirror.rows || col < 0 || col >= mirror.cols) return false;
  const Cell cell = mirror.original(i, col);
  return is_masked(walls, cell.row, cell.col);
}

template <class T>
class MaskedRows final : public RowStager<T> {
 public:
  MaskedRows(std::unique_ptr<RowStager<T>> cells, const Walls& walls, Staging<T> staging)
      : cells_(std::move(cells)), walls_(walls), staging_(std::move(staging)) {}

  std::optional<Rows<T>> stage(const BlockPosition& block, int rows, const BlockPosition& next,
                               Rows<T> room) override {
    const std::optional<Rows<T>> staged = cells_->stage(block, rows, next, room);
    for (int r = 0; staged && r < rows; ++r) {
      for (std::int64_t x = 0; x < block.cols.size(); ++x) {
        if (!is_masked_at(walls_, staging_, block.i + r, block.cols.begin + x)) continue;
        staged->data[r * staged->stride + x] = staging_.lanes.none;
      }
    }
    return staged;
  }

 private:
  std::unique_ptr<RowStager<T>> cells_;
  Walls walls_;
  Staging<T> staging_;
};

template <class T>
class MaskedFronts final : public FrontStager<T> {
 public:
  MaskedFronts(std::unique_ptr<FrontStager<T>> cells, const Walls& walls, Staging<T> staging)
      : cells_(std::move(cells)), walls_(walls), staging_(std::move(staging)) {}

  FrontPrefetch begin(const BlockPosition& block, const BlockPosition& next) override {
    block_ = block;
    return cells_->begin(block, next);
  }

  bool stage(Interval fronts, T* out) override {
    const bool fits = cells_->stage(fronts, out);
    for (int r = 0; r < staging_.strip_rows; ++r) {
      T* value = out + staging_.place_in_front(r);
      for (std::int64_t x = fronts.begin; x < fronts.end; ++x, value += staging_.strip_rows) {
        if (is_masked_at(walls_, staging_, block_.i + r, block_.cols.begin + x))
          *value = staging_.lanes.none;
      }
    }
    return fits;
  }

 private:
  std::unique_ptr<FrontStager<T>> cells_;
  Walls walls_;
  Staging<T> staging_;
  BlockPosition block_;
};

template <class T>
class RowsWithoutZeros final : public RowStager<T> {
 public:
  RowsWithoutZeros(std::unique_ptr<RowStager<T>> cells, T none)
      : cells_(std::move(cells)), none_(none) {}

  std::optional<Rows<T>> stage(const BlockPosition& block, int rows, const BlockPosition& next,
                               Rows<T> room) override {
    const std::optional<Rows<T>> staged = cells_->stage(block, rows, next, room);
    for (int r = 0; staged && r < rows; ++r) {
      T* const row = staged->data + r * staged->stride;
      std::replace(row, row + block.cols.size(), T{0}, none_);
    }
    return staged;
  }

 private:
  std::unique_ptr<RowStager<T>> cells_;
  T none_;
};

/// `Masked` is MaskedRows or MaskedFronts.
template <class Masked, class Stager, class T>
Stagers<Stager> with_walls(Stagers<Stager> stagers, const Walls& walls, const Staging<T>& staging) {
  if (!walls.data) return stagers;
  return [=] { return std::make_unique<Masked>(stagers(), walls, staging); };
}

}  // namespace gridwalk::detail
