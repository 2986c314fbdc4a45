// Walks back from the end, recomputing only the tiles that the route passes. All ties between
// steps are decided here.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "monitor.hpp"
#include "sweep/block_runner.hpp"
#include "sweep/borders.hpp"

namespace gridwalk::detail {

template <class T>
class Traceback {
 public:
  Traceback(const Course<T>& course, const Borders<T>& borders, Meter& meter)
      : course_(course),
        plane_(course.plane),
        geometry_(course.geometry),
        borders_(borders),
        meter_(meter),
        runner_(course),
        tile_blocks_(geometry_.tile_cols / geometry_.block_cols),
        frames_(divide_up(course.tier_rows(0).size(), geometry_.strip_rows) * tile_blocks_ *
                geometry_.frame.size),
        between_(2 * geometry_.tile_cols * plane_.depth),
        carry_(geometry_.carry_size),
        drift_(std::ranges::all_of(plane_.moves, [](Move move) { return move.dj >= move.di; })
                   ? 1
                   : 0) {}

  Route from(Cell end, std::int64_t limit) {
    Route route;
    const Site far_corner = plane_.site(end);
    route.reserve(std::min(far_corner.j - (plane_.skew - 1) * far_corner.i + 1, limit));
    Site tile{far_corner.i + 1, 0};  // the corner of the tile that is in the frames
    for (std::optional<Site> site = far_corner; site;) {
      if (site->i < tile.i || site->j < tile.j) tile = recompute(*site);
      site = course_.problem.weighted ? cross_block<true>(*site, route, limit)
                                      : cross_block<false>(*site, route, limit);
    }
    std::ranges::reverse(route);
    return route;
  }

 private:
  [[nodiscard]] T* frame_at(std::int64_t i, std::int64_t j) const {
    const std::int64_t strip = i % geometry_.tile_rows / geometry_.strip_rows;
    const std::int64_t block = j % geometry_.tile_cols / geometry_.block_cols;
    return frames_.data() + (strip * tile_blocks_ + block) * geometry_.frame.size;
  }

  // Recomputes the site's tile as far as the site, and returns the tile's corner.
  Site recompute(Site site) {
    const std::int64_t tier = site.i / geometry_.tile_rows;
    const Site corner{tier * geometry_.tile_rows, site.j - site.j % geometry_.tile_cols};
    const Interval wanted{corner.j, round_up(site.j + 1, block_unit)};
    const FrameLayout& layout = geometry_.frame;
    const std::int64_t width = geometry_.block_cols;
    Border<T> above = borders_.top(tier);
    for (std::int64_t i = corner.i, turn = 0; i <= site.i; i += geometry_.strip_rows, turn ^= 1) {
      const Interval strip = course_.strip_cols(i);
      // Each row that a route descends takes it at least this far to the right.
      const std::int64_t descent =
          std::max<std::int64_t>(site.i - (i + geometry_.strip_rows - 1), 0);
      const std::int64_t last = std::max<std::int64_t>(site.j - drift_ * descent, -1);
      const Interval cols = strip.within(wanted).within({0, round_up(last + 1, block_unit)});
      const Border<T> below{between_.data() + turn * geometry_.tile_cols * plane_.depth, cols};
      if (!cols.empty() && strip.begin < corner.j) {
        std::copy_n(borders_.carry(i, corner.j), geometry_.carry_size, carry_.data());
      } else {
        std::fill_n(carry_.data(), geometry_.carry_size, course_.lanes.none);
      }
      for (std::int64_t j = cols.begin; j < cols.end;) {
        const Spot spot{i, {j, std::min(cols.end, (j / width + 1) * width)}};
        const Spot next =
            spot.cols.end < cols.end
                ? Spot{i, cols.within(Interval{0, width}.shifted(spot.cols.end))}
                : Spot{i + geometry_.strip_rows, wanted.within({0, corner.j + width})};
        T* frame = frame_at(i, j);
        runner_.run(spot, above, carry_.data(), frame, true, next.i <= site.i ? next : Spot{});
        below.write(spot.cols, plane_.depth,
                    frame + layout.below - (plane_.depth - 1) * layout.stride, layout.stride);
        meter_.busy(spot.cols.size() * geometry_.strip_rows);
        j = spot.cols.end;
      }
      above = below;
    }
    return corner;
  }

  // Follows the route through the site's block. Returns where it leaves, or nothing at its start.
  template <bool Weighted>
  std::optional<Site> cross_block(Site site, Route& route, std::int64_t limit) const {
    const std::int64_t top = site.i - site.i % geometry_.strip_rows;
    const std::int64_t left =
        std::max(site.j - site.j % geometry_.block_cols, course_.strip_cols(top).begin);
    const T* frame = frame_at(site.i, site.j);
    const Problem& problem = course_.problem;
    const bool has_starts = runner_.touches(plane_.starts, {top, {left, site.j + 1}});
    // Locals, because a store to the route might alias any member.
    const std::span<const Move> moves = plane_.moves;
    const Lanes<T> lanes = course_.lanes;
    std::ptrdiff_t r = site.i - top;
    std::ptrdiff_t x = site.j - left;
    for (Cell cell = plane_.cell(site); r >= 0 && x >= 0;) {
      extend_route(route, cell, limit);
      const T value = Weighted ? value_of(cell) : T{0};
      bool found = has_starts && problem.starts.contains(cell);
      T best = Weighted ? problem.start_cost(value) : T{0};
      const Move* chosen = nullptr;
      for (const Move& move : moves) {
        T total = frame[geometry_.frame.at(r - move.di, x - move.dj)];
        if (!lanes.reached(total)) continue;
        if (Weighted) {
          const Cell before{cell.row - move.step.drow, cell.col - move.step.dcol};
          total = arrive(problem, total, course_.factors[&move - moves.data()],
                         problem.geometric ? value_of(before) : T{0}, value);
        }
        if (found && total <= best) continue;
        asm volatile("");  // keeps this a branch: guessing the way beats waiting for each total
        best = total;
        chosen = &move;
        found = true;
      }
      if (!chosen) return std::nullopt;
      r -= chosen->di;
      x -= chosen->dj;
      cell = {cell.row - chosen->step.drow, cell.col - chosen->step.dcol};
    }
    return Site{top + r, left + x};
  }

  [[nodiscard]] T value_of(Cell cell) const {
    const T value = value_at<T>(course_.problem.grid, cell);
    return course_.negated() ? -value : value;
  }

  const Course<T>& course_;
  const Plane& plane_;
  const Geometry& geometry_;
  const Borders<T>& borders_;
  Meter& meter_;
  BlockRunner<T> runner_;
  std::int64_t tile_blocks_;
  Buffer<T> frames_;
  Buffer<T> between_;
  Buffer<T> carry_;
  int drift_;
};

}  // namespace gridwalk::detail
