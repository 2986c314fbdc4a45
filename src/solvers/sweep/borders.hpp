// The totals that are kept along the edges of checkpoints and panels.
#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

#include "base/buffer.hpp"
#include "base/builtins.hpp"
#include "solvers/sweep/setup.hpp"

namespace gridwalk::detail {

/// The last `depth` rows of a strip. No route arrives outside `cols`.
template <class T>
struct Border {
  T* data = nullptr;
  Interval cols;

  void read(Interval wanted, int depth, T none, T* out, std::ptrdiff_t stride) const {
    const Interval held = wanted.within(cols);
    for (int r = 0; r < depth; ++r, out += stride) {
      if (held.size() < wanted.size()) std::fill_n(out, wanted.size(), none);
      if (held.empty()) continue;
      std::copy_n(data + r * cols.size() + (held.begin - cols.begin), held.size(),
                  out + (held.begin - wanted.begin));
    }
  }

  /// The grid's own cells stream through the cache, and push borders out of it.
  void prefetch_part(Interval part, int depth) const {
    part = part.within(cols).shifted(-cols.begin);
    for (int r = 0; r < depth; ++r) {
      for (std::int64_t x = part.begin; x < part.end; x += 64 / sizeof(T)) {
        prefetch<2>(data + r * cols.size() + x);
      }
    }
  }

  void write(Interval part, int depth, const T* in, std::ptrdiff_t stride) const {
    if (!data) return;
    assert(part.within(cols) == part);
    for (int r = 0; r < depth; ++r) {
      std::copy_n(in + r * stride, part.size(), data + r * cols.size() + (part.begin - cols.begin));
    }
  }
};

/// What the forward pass keeps: the tops of the tiers in hand and, for a route, the top and left
/// border of every panel.
template <class T>
class Borders {
 public:
  explicit Borders(const Setup<T>& setup) : setup_(setup), partition_(setup.partition) {
    const std::int64_t depth = setup.plane.depth;
    std::int64_t size = 0;
    for (std::int64_t tier = 0; tier < setup.tiers(); ++tier) {
      const std::int64_t top_size = top_cols(tier).size() * depth;
      if (!is_saved(tier)) {
        slot_size_ = std::max(slot_size_, top_size);
        continue;
      }
      const std::int64_t i = tier * partition_.checkpoint.rows;
      const Interval rows{i, std::min(i + partition_.panel.rows, setup.plane.rows)};
      const Interval cols = computed_cols(setup.plane, rows);
      const Interval entered{cols.begin / partition_.panel.cols + 1,
                             divide_up(cols.end, partition_.panel.cols)};
      saved_.push_back({size, size + top_size, entered});
      size += top_size + entered.size() * divide_up(rows.size(), partition_.strip_rows) *
                             partition_.carry_size;
    }
    slots_ = size;
    values_ = Buffer<T>(size + slot_size_ * (partition_.threads + 1));
  }

  /// Empty for the first tier, and for the one past the last.
  [[nodiscard]] Border<T> top(std::int64_t tier) const {
    if (tier == 0 || tier == setup_.tiers()) return {};
    // Tiers finish in order, so a slot's last reader is done before its next writer begins.
    const std::int64_t start =
        is_saved(tier) ? saved_[tier * partition_.checkpoint.rows / partition_.panel.rows].top
                       : slots_ + tier % (partition_.threads + 1) * slot_size_;
    return {values_.data() + start, top_cols(tier)};
  }

  /// What the strip at row i carries into the panel that begins at column j, having begun before
  /// it.
  [[nodiscard]] T* carry(std::int64_t i, std::int64_t j) const {
    const PanelRow& row = saved_[i / partition_.panel.rows];
    assert(j % partition_.panel.cols == 0 && row.entered.contains(j / partition_.panel.cols));
    const std::int64_t strip = i % partition_.panel.rows / partition_.strip_rows;
    const std::int64_t panel = j / partition_.panel.cols - row.entered.begin;
    return values_.data() + row.carries +
           (strip * row.entered.size() + panel) * partition_.carry_size;
  }

 private:
  struct PanelRow {
    std::int64_t top;  // this and the next are positions in `values_`
    std::int64_t carries;
    Interval entered;  // the panels that some strip enters from the left
  };

  [[nodiscard]] bool is_saved(std::int64_t tier) const {
    return setup_.route && tier * partition_.checkpoint.rows % partition_.panel.rows == 0;
  }

  [[nodiscard]] Interval top_cols(std::int64_t tier) const {
    if (tier == 0) return {};
    return setup_.strip_cols(tier * partition_.checkpoint.rows - partition_.strip_rows);
  }

  const Setup<T>& setup_;
  const Partition& partition_;
  std::vector<PanelRow> saved_;
  std::int64_t slots_ = 0;  // where the tops that are not saved begin
  std::int64_t slot_size_ = 0;
  Buffer<T> values_;
};

/// The borders of the checkpoints inside the one panel that the traceback is in.
template <class T>
class InnerBorders {
 public:
  explicit InnerBorders(const Setup<T>& setup)
      : partition_(setup.partition), top_size_(partition_.panel.cols * setup.plane.depth) {
    if (partition_.panel == partition_.checkpoint) return;
    tops_.resize(partition_.panel.rows / partition_.checkpoint.rows);
    top_values_ = Buffer<T>(std::ssize(tops_) * top_size_);
    carries_ = Buffer<T>(partition_.panel.rows / partition_.strip_rows * checkpoints_across() *
                         partition_.carry_size);
  }

  /// Makes room for the top of the checkpoints that begin at row i.
  Border<T> new_top(std::int64_t i, Interval cols) {
    assert(cols.size() <= partition_.panel.cols);
    return tops_[tier_of(i)] = {top_values_.data() + tier_of(i) * top_size_, cols};
  }

  [[nodiscard]] Border<T> top(std::int64_t i) const { return tops_[tier_of(i)]; }

  /// What the strip at row i carries into the checkpoint that begins at column j.
  [[nodiscard]] T* carry(std::int64_t i, std::int64_t j) const {
    const std::int64_t strip = i % partition_.panel.rows / partition_.strip_rows;
    const std::int64_t checkpoint = j % partition_.panel.cols / partition_.checkpoint.cols;
    return carries_.data() + (strip * checkpoints_across() + checkpoint) * partition_.carry_size;
  }

 private:
  [[nodiscard]] std::int64_t tier_of(std::int64_t i) const {
    return i % partition_.panel.rows / partition_.checkpoint.rows;
  }
  [[nodiscard]] std::int64_t checkpoints_across() const {
    return partition_.panel.cols / partition_.checkpoint.cols;
  }

  const Partition& partition_;
  std::int64_t top_size_;
  std::vector<Border<T>> tops_;
  Buffer<T> top_values_;
  Buffer<T> carries_;
};

}  // namespace gridwalk::detail
