#pragma once

#include <memory>

#include "cells/pair.hpp"

namespace gridwalk::detail {

/// The pair as a sweep sees it: turned, and mirrored.
template <class T>
struct OrientedPair {
  OrientedPair(Stretch x, Stretch y, const Staging<T>& fixed)
      : staging(fixed),
        mirror(fixed.kept.mirror()),
        rows(mirror.orientation.transposed ? y : x),
        cols(mirror.orientation.transposed ? x : y),
        metric(x.sequence->metric()),
        features(x.sequence->features()),
        margin(std::int64_t{fixed.skew} * fixed.strip_rows + 8 * block_unit) {}

  void copy_row(std::int64_t row, T* out, std::ptrdiff_t stride) const {
    rows.sequence->copy_frame(rows.frames.begin + mirror.flip_row(row), out, stride);
  }
  [[nodiscard]] std::int64_t col_frame(std::int64_t col) const {
    return cols.frames.begin + mirror.flip_col(col);
  }

  // Copies the columns' frames a feature at a time. `place(col + margin)` is below `size`.
  template <class Place>
  void lay_out(std::int64_t size, const Place& place) {
    // An odd number of cache lines apart, features do not evict each other.
    feature_stride = (divide_up(size, block_unit) | 1) * block_unit;
    col_values = Buffer<T>(features * feature_stride);
    for (std::int64_t f = 0; f < features; ++f) {
      std::fill_n(&col_values[f * feature_stride], feature_stride, 0);
      staging.progress->busy(feature_stride / features);
    }
    for (std::int64_t col = 0; col < mirror.cols; ++col) {
      cols.sequence->copy_frame(col_frame(col), &col_values[place(col + margin)], feature_stride);
      staging.progress->busy(16);
    }
    distances = vector_distances<T>(staging.target, metric, features);
  }

  Staging<T> staging;
  Mirror mirror;
  Stretch rows;
  Stretch cols;
  Metric metric;
  std::int64_t features;
  std::int64_t margin;  // no block reaches further past the grid's sides
  Buffer<T> col_values;
  std::ptrdiff_t feature_stride = 0;
  Distances<T> distances{};
};

/// From so many features on, distances are computed as a matrix product would be.
inline constexpr std::int64_t many_features = 32;

/// The stagers for such a pair, on a target that has vectors.
template <class T>
Stagers<RowStager<T>> wide_row_stagers(std::shared_ptr<OrientedPair<T>> pair);
template <class T>
Stagers<FrontStager<T>> wide_front_stagers(std::shared_ptr<OrientedPair<T>> pair);

}  // namespace gridwalk::detail
