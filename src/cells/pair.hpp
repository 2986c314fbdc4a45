// The grid of distances between two sequences.
#pragma once

#include <span>
#include <tuple>

#include "base/buffer.hpp"
#include "cells/distances.hpp"
#include "cells/sequence.hpp"
#include "cells/source.hpp"

namespace gridwalk::detail {

/// Some consecutive frames of a sequence.
struct Stretch {
  const Sequence* sequence;
  Interval frames;
};

template <class T>
class PairCells final : public ComputedCells<T> {
 public:
  PairCells(Stretch x, Stretch y) : x_(x), y_(y) {}

  [[nodiscard]] T value(Cell cell) const override {
    return distance<T>(*x_.sequence, x_.frames.begin + cell.row, *y_.sequence,
                       y_.frames.begin + cell.col);
  }
  [[nodiscard]] T magnitude() const override {
    const Sequence& x = *x_.sequence;
    return distance_bound(x.metric(), x.magnitude<T>(), y_.sequence->template magnitude<T>(),
                          x.features());
  }
  [[nodiscard]] Stagers<RowStager<T>> row_stagers(const Staging<T>& staging) const override;
  [[nodiscard]] Stagers<FrontStager<T>> front_stagers(const Staging<T>& staging) const override;

 private:
  Stretch x_;
  Stretch y_;
};

/// The rows are the frames of `x`, and the columns those of `y`. Both must outlive it.
class PairSource final : public Source {
 public:
  PairSource(const Sequence& x, const Sequence& y) : PairSource(x, y, {0, y.size()}) {}
  /// With only these frames of `y`.
  PairSource(const Sequence& x, const Sequence& y, Interval cols);

  [[nodiscard]] const Sequence& x() const { return x_; }
  [[nodiscard]] const Sequence& y() const { return y_; }
  [[nodiscard]] bool is_whole() const { return cols_ == y_.size(); }
  [[nodiscard]] GridView view() const;
  [[nodiscard]] std::int64_t effort() const override { return x_.effort(); }

  [[nodiscard]] const ComputedCells<float>& in(float) const override { return checked<float>(); }
  [[nodiscard]] const ComputedCells<double>& in(double) const override { return checked<double>(); }

 private:
  template <class T>
  [[nodiscard]] const PairCells<T>& checked() const {
    x_.check_fit<T>();
    y_.check_fit<T>();
    return std::get<PairCells<T>>(cells_);
  }

  const Sequence& x_;
  const Sequence& y_;
  std::int64_t cols_;
  std::tuple<PairCells<float>, PairCells<double>> cells_;
};

/// Null unless the grid's cells are the distances of a pair.
inline const PairSource* pair_of(const GridView& grid) {
  return dynamic_cast<const PairSource*>(source_of(grid));
}

/// Stages one sequence, as the rows, against another in each lane.
template <class T>
class PairLanes final : public LaneStager<T> {
 public:
  /// `lanes` fit T, and have the metric and features of whatever rows they will meet.
  PairLanes(std::span<const Sequence* const> lanes, bool negate, Target target);

  /// Returns a bound on the distances.
  T set_rows(const Sequence& rows);

  bool stage(std::int64_t row, Interval cols, T* out) override;
  [[nodiscard]] std::optional<Differences<T>> differences(std::int64_t row) const override;

 private:
  Metric metric_;
  std::int64_t features_;
  bool negate_;
  Distances<T> distances_;
  Buffer<T> interleaved_;  // by frame, then feature, then lane
  T magnitude_ = 0;
  std::vector<T> rows_;  // by frame, then feature
};

}  // namespace gridwalk::detail
