// The totals that are kept along the edges of tiles.
#pragma once

#include <algorithm>
#include <vector>

#include "buffer.hpp"
#include "sweep/course.hpp"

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

  void write(Interval part, int depth, const T* in, std::ptrdiff_t stride) const {
    if (!data) return;
    for (int r = 0; r < depth; ++r) {
      std::copy_n(in + r * stride, part.size(), data + r * cols.size() + (part.begin - cols.begin));
    }
  }
};

/// With a route, the top and left border of every tile. Without, the tops of the tiers in hand.
template <class T>
class Borders {
 public:
  Borders(const Course<T>& course, bool route) : course_(course), route_(route) {
    const Geometry& geometry = course.geometry;
    std::int64_t size = 0;
    for (std::int64_t tier = 0; tier < course.tiers(); ++tier) {
      const std::int64_t top_size = top_cols(tier).size() * course.plane.depth;
      widest_top_ = std::max(widest_top_, top_size);
      if (!route) continue;
      const Interval rows = course.tier_rows(tier);
      const Interval cols = computed_cols(course.plane, rows);
      const Interval tiles{cols.begin / geometry.tile_cols + 1,
                           divide_up(cols.end, geometry.tile_cols)};
      tiers_.push_back({size, size + top_size, tiles});
      size += top_size +
              tiles.size() * divide_up(rows.size(), geometry.strip_rows) * geometry.carry_size;
    }
    values_ = Buffer<T>(route ? size : widest_top_ * (geometry.threads + 1));
  }

  /// Empty for the first tier, and for the one past the last.
  [[nodiscard]] Border<T> top(std::int64_t tier) const {
    if (tier == 0 || tier == course_.tiers()) return {};
    // Tiers finish in order, so a slot's last reader is done before its next writer begins.
    const std::int64_t start =
        route_ ? tiers_[tier].top : tier % (course_.geometry.threads + 1) * widest_top_;
    return {values_.data() + start, top_cols(tier)};
  }

  /// What the strip at row i carries into the tile that begins at column j, having begun before it.
  [[nodiscard]] T* carry(std::int64_t i, std::int64_t j) const {
    const Geometry& geometry = course_.geometry;
    const Tier& tier = tiers_[i / geometry.tile_rows];
    const std::int64_t strip = i % geometry.tile_rows / geometry.strip_rows;
    const std::int64_t tile = j / geometry.tile_cols - tier.tiles.begin;
    return values_.data() + tier.carries + (strip * tier.tiles.size() + tile) * geometry.carry_size;
  }

 private:
  struct Tier {
    std::int64_t top;
    std::int64_t carries;
    Interval tiles;  // those that some strip enters from the left
  };

  [[nodiscard]] Interval top_cols(std::int64_t tier) const {
    if (tier == 0) return {};
    return course_.strip_cols(tier * course_.geometry.tile_rows - course_.geometry.strip_rows);
  }

  const Course<T>& course_;
  bool route_;
  std::vector<Tier> tiers_;
  std::int64_t widest_top_ = 0;
  Buffer<T> values_;
};

}  // namespace gridwalk::detail
