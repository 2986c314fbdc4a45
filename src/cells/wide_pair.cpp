// Stages a pair whose frames have many features. Its time goes into the distances alone, so those
// are computed in rectangles, which reuse each load most, and then moved to their places one by
// one.
#include <algorithm>
#include <vector>

#include "cells/oriented_pair.hpp"

namespace gridwalk::detail {
namespace {

template <class T>
void lay_out_by_frames(OrientedPair<T>& pair) {
  const std::int64_t size = pair.mirror.cols * pair.features;
  pair.col_values = Buffer<T>(size + frames_at_a_time * pair.features);
  for (std::int64_t col = 0; col < pair.mirror.cols; ++col) {
    pair.cols.sequence->copy_frame(pair.col_frame(col), &pair.col_values[col * pair.features]);
    pair.staging.progress->busy(16);
  }
  std::fill_n(&pair.col_values[size], frames_at_a_time * pair.features, 0);
  pair.distances = vector_distances<T>(pair.staging.target, pair.metric, pair.features);
}

// The distances of a group of rows to a run of columns that moves to the right.
template <class T>
class Rectangle {
 public:
  explicit Rectangle(std::shared_ptr<const OrientedPair<T>> pair)
      : pair_(std::move(pair)), kept_(height()), strip_(pair_->features * height()) {}

  [[nodiscard]] int height() const { return pair_->distances.group; }
  [[nodiscard]] const Staging<T>& staging() const { return pair_->staging; }

  void move_to_rows(std::int64_t first) {
    if (first == first_row_) return;
    first_row_ = first;
    held_ = any_kept_ = {};
    for (int r = 0; r < height(); ++r) {
      kept_[r] = staging().kept.cols_of(first + r);
      any_kept_ = any_kept_.joined(kept_[r]);
      pair_->copy_row(std::clamp<std::int64_t>(first + r, 0, pair_->mirror.rows - 1), &strip_[r],
                      height());
    }
  }

  // Makes sure that it holds these sheared columns of every row.
  void cover(Interval sheared) {
    const std::int64_t skew = staging().skew;
    const Interval cols = any_kept_.within(
        {sheared.begin - skew * (first_row_ + height() - 1), sheared.end - skew * first_row_});
    if (cols.empty() || cols.within(held_) == cols) return;
    const Interval reused = held_.contains(cols.begin) ? Interval{cols.begin, held_.end}
                                                       : Interval{cols.begin, cols.begin};
    const std::int64_t fresh = round_up(cols.end - reused.end, frames_at_a_time);
    if (const std::int64_t size = (reused.size() + fresh) * height(); size > capacity_) {
      Buffer<T> larger(capacity_ = 2 * size);
      if (!reused.empty()) std::copy_n(values_.data(), held_.size() * height(), larger.data());
      values_ = std::move(larger);
    }
    if (!reused.empty() && reused.begin > held_.begin)
      std::copy_n(column(reused.begin), reused.size() * height(), values_.data());
    held_ = {cols.begin, reused.end + fresh};
    pair_->distances.to_frames({strip_.data(), &pair_->col_values[reused.end * pair_->features],
                                pair_->features, fresh, staging().negate, column(reused.end)});
  }

  // Writes the staged values of its row r, `stride` apart.
  void copy_row(int r, Interval sheared, T* out, std::ptrdiff_t stride) const {
    const Interval cols = sheared.shifted(-staging().skew * (first_row_ + r));
    for (std::int64_t col = cols.begin; col < cols.end; ++col)
      out[(col - cols.begin) * stride] =
          kept_[r].contains(col) ? column(col)[r] : staging().lanes.none;
  }

 private:
  [[nodiscard]] T* column(std::int64_t col) const {
    return values_.data() + (col - held_.begin) * height();
  }

  std::shared_ptr<const OrientedPair<T>> pair_;
  std::vector<Interval> kept_;
  Buffer<T> strip_;
  std::int64_t first_row_ = INT64_MIN;
  Interval any_kept_;
  Interval held_;
  Buffer<T> values_;
  std::int64_t capacity_ = 0;
};

template <class T>
class WideRows final : public RowStager<T> {
 public:
  explicit WideRows(std::shared_ptr<const OrientedPair<T>> pair) : rectangle_(std::move(pair)) {}

  std::optional<Rows<T>> stage(const BlockPosition& block, int rows, const BlockPosition& /*next*/,
                               Rows<T> room) override {
    for (int row = 0; row < rows; ++row) {
      if (row % rectangle_.height() == 0) {
        rectangle_.move_to_rows(block.i + row);
        rectangle_.cover(block.cols);
      }
      rectangle_.copy_row(row % rectangle_.height(), block.cols, room.data + row * room.stride, 1);
    }
    return room;
  }

 private:
  Rectangle<T> rectangle_;
};

template <class T>
class WideFronts final : public FrontStager<T> {
 public:
  explicit WideFronts(std::shared_ptr<const OrientedPair<T>> pair) : rectangle_(std::move(pair)) {}

  FrontPrefetch begin(const BlockPosition& block, const BlockPosition& /*next*/) override {
    rectangle_.move_to_rows(block.i);
    first_col_ = block.cols.begin;
    return {.origin = this};
  }

  bool stage(Interval fronts, T* out) override {
    fronts = fronts.shifted(first_col_);
    rectangle_.cover(fronts);
    for (int r = 0; r < rectangle_.height(); ++r)
      rectangle_.copy_row(r, fronts, out + rectangle_.staging().place_in_front(r),
                          rectangle_.height());
    return true;
  }

 private:
  Rectangle<T> rectangle_;
  std::int64_t first_col_ = 0;
};

}  // namespace

template <class T>
Stagers<RowStager<T>> wide_row_stagers(std::shared_ptr<OrientedPair<T>> pair) {
  lay_out_by_frames(*pair);
  return [pair = std::move(pair)] { return std::make_unique<WideRows<T>>(pair); };
}

template <class T>
Stagers<FrontStager<T>> wide_front_stagers(std::shared_ptr<OrientedPair<T>> pair) {
  lay_out_by_frames(*pair);
  return [pair = std::move(pair)] { return std::make_unique<WideFronts<T>>(pair); };
}

template Stagers<RowStager<float>> wide_row_stagers(std::shared_ptr<OrientedPair<float>>);
template Stagers<RowStager<double>> wide_row_stagers(std::shared_ptr<OrientedPair<double>>);
template Stagers<FrontStager<float>> wide_front_stagers(std::shared_ptr<OrientedPair<float>>);
template Stagers<FrontStager<double>> wide_front_stagers(std::shared_ptr<OrientedPair<double>>);

}  // namespace gridwalk::detail
