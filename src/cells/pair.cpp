#include "cells/pair.hpp"

#include <array>
#include <cassert>
#include <memory>

#include "cells/oriented_pair.hpp"

namespace gridwalk::detail {
namespace {

bool has_differences(Metric metric, std::int64_t features, bool negate) {
  return features == 1 && metric != Metric::cosine && negate;
}

template <class T>
class PairRows final : public RowStager<T> {
 public:
  explicit PairRows(std::shared_ptr<const OrientedPair<T>> pair)
      : pair_(std::move(pair)), frame_(pair_->features) {}

  std::optional<Rows<T>> stage(const BlockPosition& block, int rows, const BlockPosition& /*next*/,
                               Rows<T> room) override {
    const Staging<T>& staging = pair_->staging;
    for (std::int64_t row = block.i; row < block.i + rows; ++row) {
      const Interval cols = block.cols.shifted(-staging.skew * row);
      const Interval kept = cols.within(staging.kept.cols_of(row));
      T* const out = room.data + (row - block.i) * room.stride;
      if (kept.empty()) {
        std::fill_n(out, cols.size(), staging.lanes.none);
        continue;
      }
      compute(row, cols, kept, out);
      std::fill(out, out + (kept.begin - cols.begin), staging.lanes.none);
      std::fill(out + (kept.end - cols.begin), out + cols.size(), staging.lanes.none);
    }
    return room;
  }

 private:
  void compute(std::int64_t row, Interval cols, Interval kept, T* out) const {
    const OrientedPair<T>& pair = *pair_;
    T* const frame = frame_.data();
    pair.copy_row(row, frame, 1);
    if (pair.staging.target == Target::scalar) {
      for (std::int64_t col = kept.begin; col < kept.end; ++col) {
        const T value =
            pair.cols.sequence->template visit_frame<T>(pair.col_frame(col), [&](const auto other) {
              return distance<T>(pair.metric, frame, other, pair.features);
            });
        out[col - cols.begin] = pair.staging.negate ? -value : value;
      }
      return;
    }
    const int group = pair.distances.group;
    assert(cols.begin >= -pair.margin && cols.end + group <= pair.mirror.cols + pair.margin);
    pair.distances.to_many({frame, &pair.col_values[pair.margin + cols.begin], group,
                            pair.feature_stride, pair.features, divide_up(cols.size(), group),
                            pair.staging.negate, out});
  }

  std::shared_ptr<const OrientedPair<T>> pair_;
  Buffer<T> frame_;  // of the row in hand
};

// From one lane of a front's vector to the next, the column falls by a fixed period. So the columns
// are sorted by their remainder, and reversed: each vector of them is then one plain load.
struct FrontOrder {
  template <class T>
  explicit FrontOrder(const OrientedPair<T>& pair)
      : period(pair.staging.skew * pair.staging.interleave),
        length(divide_up(pair.mirror.cols + 2 * pair.margin, period)) {}

  // Columns fit 32 bits, where dividing is several times as fast.
  [[nodiscard]] std::int64_t turns(std::int64_t col) const {
    return static_cast<std::uint32_t>(col) / static_cast<std::uint32_t>(period);
  }

  std::int64_t operator()(std::int64_t col) const {
    return (col - turns(col) * period + 1) * length - 1 - turns(col);
  }

  std::int64_t period;
  std::int64_t length;
};

template <class T>
class PairFronts final : public FrontStager<T> {
 public:
  explicit PairFronts(std::shared_ptr<const OrientedPair<T>> pair)
      : pair_(std::move(pair)),
        order_(*pair_),
        height_(pair_->staging.strip_rows),
        strip_(pair_->features * height_) {
    assert(height_ == pair_->distances.group && height_ <= most_rows);
    for (std::int64_t k = 0; k < std::ssize(offsets_); ++k) {
      offsets_[k] = k < order_.period ? k * order_.length : offsets_[k - order_.period] - 1;
    }
  }

  FrontPrefetch begin(const BlockPosition& block, const BlockPosition& /*next*/) override {
    if (block.i != row_) move_to_strip(block.i);
    cols_ = block.cols;
    if (inner_.within(cols_) != cols_) {
      for (int lane = 0; lane < height_; ++lane) {
        // Counted from the block, the edges are small enough for any float.
        const Interval kept = kept_[lane].within(cols_).shifted(-cols_.begin);
        begins_[lane] = static_cast<T>(kept.begin);
        ends_[lane] = static_cast<T>(kept.end);
      }
    }
    return {.origin = this};
  }

  bool stage(Interval fronts, T* out) override {
    const OrientedPair<T>& pair = *pair_;
    const Staging<T>& staging = pair.staging;
    const auto [cols, offsets] = columns_of(fronts);
    pair.distances.along_fronts({strip_.data(), cols, pair.feature_stride, pair.features, offsets,
                                 staging.skew, fronts.size(), staging.negate, out});
    for_each_side(fronts, inner_.shifted(-cols_.begin), [&](Interval edge) {
      pair.distances.clip_fronts(begins_.data(), ends_.data(), edge, staging.lanes.none,
                                 out + (edge.begin - fronts.begin) * height_);
    });
    return true;
  }

  [[nodiscard]] std::optional<Differences<T>> differences(Interval fronts) const override {
    const OrientedPair<T>& pair = *pair_;
    if (!has_differences(pair.metric, pair.features, pair.staging.negate) ||
        pair.staging.skew != 1 || fronts.within(inner_.shifted(-cols_.begin)) != fronts) {
      return std::nullopt;
    }
    const auto [cols, offsets] = columns_of(fronts);
    return Differences<T>{pair.metric == Metric::sqeuclidean, strip_.data(), cols, offsets};
  }

 private:
  static constexpr int most_rows = 2 * block_unit;

  // FrontDistances::cols and offsets. The offsets repeat with the period, one lower each time.
  [[nodiscard]] std::pair<const T*, const std::ptrdiff_t*> columns_of(Interval fronts) const {
    const Staging<T>& staging = pair_->staging;
    const int lead = staging.skew * (staging.interleave - 1);
    const std::int64_t first =
        pair_->margin + cols_.begin + fronts.begin - staging.skew * row_ - lead;
    assert(first + lead >= staging.skew * height_ &&
           first + lead + fronts.size() <= order_.period * order_.length);
    assert(order_.period + lead + fronts.size() < std::ssize(offsets_));
    const std::int64_t turns = order_.turns(first);
    return {pair_->col_values.data() + (order_.length - 1 - turns),
            offsets_.data() + (first - turns * order_.period + lead)};
  }

  void move_to_strip(std::int64_t first) {
    const OrientedPair<T>& pair = *pair_;
    row_ = first;
    for (int r = 0; r < height_; ++r) {
      const int lane = pair.staging.place_in_front(r);
      const std::int64_t row = first + r;
      kept_[lane] = pair.staging.kept.cols_of(row).shifted(pair.staging.skew * row);
      inner_ = r == 0 ? kept_[lane] : inner_.within(kept_[lane]);
      pair.copy_row(std::min(row, pair.mirror.rows - 1), &strip_[lane], height_);
    }
  }

  std::shared_ptr<const OrientedPair<T>> pair_;
  FrontOrder order_;
  int height_;
  Buffer<T> strip_;
  std::int64_t row_ = -1;                 // the strip in hand
  Interval cols_;                         // and the block
  Interval inner_;                        // the sheared columns that every row of the strip keeps
  std::array<Interval, most_rows> kept_;  // those that each lane keeps
  std::array<T, most_rows> begins_{};
  std::array<T, most_rows> ends_{};
  std::array<std::ptrdiff_t, chunk_bytes / 64 + 2 * block_unit> offsets_{};
};

}  // namespace

template <class T>
Stagers<RowStager<T>> PairCells<T>::row_stagers(const Staging<T>& staging) const {
  const auto pair = std::make_shared<OrientedPair<T>>(x_, y_, staging);
  if (staging.target != Target::scalar && pair->features >= many_features)
    return wide_row_stagers(pair);
  if (staging.target != Target::scalar)
    pair->lay_out(pair->mirror.cols + 2 * pair->margin, std::identity{});
  return [pair] { return std::make_unique<PairRows<T>>(pair); };
}

template <class T>
Stagers<FrontStager<T>> PairCells<T>::front_stagers(const Staging<T>& staging) const {
  const auto pair = std::make_shared<OrientedPair<T>>(x_, y_, staging);
  if (pair->features >= many_features) return wide_front_stagers(pair);
  const FrontOrder order(*pair);
  pair->lay_out(order.period * order.length, order);
  return [pair] { return std::make_unique<PairFronts<T>>(pair); };
}

PairSource::PairSource(const Sequence& x, const Sequence& y, Interval cols)
    : x_(x),
      y_(y),
      cols_(cols.size()),
      cells_({{&x, {0, x.size()}}, {&y, cols}}, {{&x, {0, x.size()}}, {&y, cols}}) {
  check_features(x, y);
}

GridView PairSource::view() const {
  GridView view = computed_view(this, x_.size(), cols_, x_.given_metric());
  if (x_.has_narrow_floats() && y_.has_narrow_floats()) view.type = Type::float32;
  return view;
}

template <class T>
PairLanes<T>::PairLanes(std::span<const Sequence* const> lanes, bool negate, Target target)
    : metric_(lanes[0]->metric()),
      features_(lanes[0]->features()),
      negate_(negate),
      distances_(vector_distances<T>(target, metric_, features_)) {
  assert(std::ssize(lanes) <= distances_.group);
  const std::int64_t size =
      std::ranges::max(lanes, {}, &Sequence::size)->size() * features_ * distances_.group;
  interleaved_ = Buffer<T>(size);
  std::fill_n(interleaved_.data(), size, 0);
  for (std::int64_t lane = 0; lane < std::ssize(lanes); ++lane) {
    const Sequence& sequence = *lanes[lane];
    magnitude_ = std::max(magnitude_, sequence.magnitude<T>());
    sequence.copy_frames({0, sequence.size()}, &interleaved_[lane], features_ * distances_.group,
                         distances_.group);
  }
}

template <class T>
T PairLanes<T>::set_rows(const Sequence& rows) {
  rows_.resize(rows.size() * features_);
  rows.copy_frames({0, rows.size()}, rows_.data(), features_, 1);
  return distance_bound(metric_, rows.magnitude<T>(), magnitude_, features_);
}

template <class T>
bool PairLanes<T>::stage(std::int64_t row, Interval cols, T* out) {
  const std::ptrdiff_t frame_size = features_ * distances_.group;
  distances_.to_many({&rows_[row * features_], &interleaved_[cols.begin * frame_size], frame_size,
                      distances_.group, features_, cols.size(), negate_, out});
  return true;
}

template <class T>
std::optional<Differences<T>> PairLanes<T>::differences(std::int64_t row) const {
  if (!has_differences(metric_, features_, negate_)) return std::nullopt;
  return Differences<T>{metric_ == Metric::sqeuclidean, &rows_[row * features_],
                        interleaved_.data()};
}

template class PairCells<float>;
template class PairCells<double>;
template class PairLanes<float>;
template class PairLanes<double>;

}  // namespace gridwalk::detail
