// Lays more walls over what other stagers give: a mask over computed cells, or the cells of 0.
#pragma once

#include <memory>
#include <utility>

#include "cells/staging.hpp"
#include "cells/stored.hpp"

namespace gridwalk::detail {

/// Closes the masked cells among some sheared columns of row i, whose values are `stride` apart.
template <class T>
void close_masked(const Walls& walls, const Staging<T>& staging, std::int64_t i, Interval sheared,
                  T* values, std::ptrdiff_t stride) {
  const Mirror& mirror = staging.kept.mirror();
  const Interval wanted = sheared.shifted(-staging.skew * i);
  const Interval cols = wanted.within({0, mirror.cols});
  if (i < 0 || i >= mirror.rows || cols.empty()) return;
  const Cell first = mirror.original(i, cols.begin);
  const Orientation turn = mirror.orientation;
  const std::ptrdiff_t step =
      (turn.transposed ? walls.row_stride : walls.col_stride) * (turn.flip_cols ? -1 : 1);
  const std::uint8_t* const mask =
      walls.data + (first.row * walls.row_stride + first.col * walls.col_stride);
  values += (cols.begin - wanted.begin) * stride;
  const T none = staging.lanes.none;
  // Most runs of a mask are all open, and a whole word of it shows that.
  for (std::int64_t x = 0, count = cols.size(); x < count; x += 8) {
    const std::int64_t end = std::min(x + 8, count);
    if (step == 1 && end == x + 8 &&
        read<std::uint64_t>(reinterpret_cast<const std::byte*>(mask + x)) == 0)
      continue;
    for (std::int64_t k = x; k < end; ++k) {
      T unused;
      *(mask[k * step] != 0 ? values + k * stride : &unused) =
          none;  // A branch would be mispredicted.
    }
  }
}

template <class T>
class MaskedRows final : public RowStager<T> {
 public:
  MaskedRows(std::unique_ptr<RowStager<T>> cells, const Walls& walls, Staging<T> staging)
      : cells_(std::move(cells)), walls_(walls), staging_(std::move(staging)) {}

  std::optional<Rows<T>> stage(const BlockPosition& block, int rows, const BlockPosition& next,
                               Rows<T> room) override {
    const std::optional<Rows<T>> staged = cells_->stage(block, rows, next, room);
    for (int r = 0; staged && r < rows; ++r)
      close_masked(walls_, staging_, block.i + r, block.cols, staged->data + r * staged->stride, 1);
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
      close_masked(walls_, staging_, block_.i + r, fronts.shifted(block_.cols.begin),
                   out + staging_.place_in_front(r), staging_.strip_rows);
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
      close_zeros(staged->data + r * staged->stride, block.cols.size(), none_);
    }
    return staged;
  }

 private:
  std::unique_ptr<RowStager<T>> cells_;
  T none_;
};

template <class T>
class FrontsWithoutZeros final : public FrontStager<T> {
 public:
  FrontsWithoutZeros(std::unique_ptr<FrontStager<T>> cells, const Staging<T>& staging)
      : cells_(std::move(cells)), none_(staging.lanes.none), height_(staging.strip_rows) {}

  FrontPrefetch begin(const BlockPosition& block, const BlockPosition& next) override {
    return cells_->begin(block, next);
  }

  bool stage(Interval fronts, T* out) override {
    const bool fits = cells_->stage(fronts, out);
    if (fits) close_zeros(out, fronts.size() * height_, none_);
    return fits;
  }

 private:
  std::unique_ptr<FrontStager<T>> cells_;
  T none_;
  int height_;
};

/// `Masked` is MaskedRows or MaskedFronts.
template <class Masked, class Stager, class T>
Stagers<Stager> with_walls(Stagers<Stager> stagers, const Walls& walls, const Staging<T>& staging) {
  if (!walls.data) return stagers;
  return [=] { return std::make_unique<Masked>(stagers(), walls, staging); };
}

}  // namespace gridwalk::detail
