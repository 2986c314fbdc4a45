// Walks back from the end, recomputing only the tiles that the route passes.
#pragma once

#include <algorithm>
#include <vector>

#include "base/progress.hpp"
#include "base/wrapping.hpp"
#include "model/limits.hpp"
#include "solvers/sweep/block_runner.hpp"
#include "solvers/sweep/borders.hpp"

namespace gridwalk::detail {

template <class T>
class Traceback {
 public:
  Traceback(const Setup<T>& setup, const Borders<T>& borders)
      : setup_(setup),
        plane_(setup.plane),
        tiling_(setup.tiling),
        borders_(borders),
        runner_(setup),
        inner_borders_(setup),
        tile_blocks_(tiling_.tile.cols / tiling_.block_cols),
        frames_(divide_up(setup.tier_rows(0).size(), tiling_.strip_rows) * tile_blocks_ *
                tiling_.frame.size),
        between_(2 * tiling_.panel.cols * plane_.depth),
        carry_(tiling_.carry_size) {
    for (const Move move : plane_.moves) {
      if (move.di > 0) drift_ = std::min(drift_, move.dj / move.di);
    }
  }

  Route from(Cell end, std::int64_t limit, Progress& progress) {
    Route route;
    const Coordinate last = plane_.coordinate(end);
    route.reserve(std::min({setup_.problem.longest_route, limit, std::int64_t{1} << 14}));
    Coordinate panel{last.i + 1, 0};  // the corners of the panel and the tile in hand
    Coordinate tile = panel;
    for (std::optional<Coordinate> at = last; at;) {
      if (tiling_.panel != tiling_.tile && (at->i < panel.i || at->j < panel.j)) {
        panel = recompute(*at, tiling_.panel, progress);
      }
      if (at->i < tile.i || at->j < tile.j) tile = recompute(*at, tiling_.tile, progress);
      at = setup_.problem.weighted ? cross_block<true>(*at, route, limit)
                                   : cross_block<false>(*at, route, limit);
    }
    std::ranges::reverse(route);
    return route;
  }

 private:
  [[nodiscard]] T* frame_at(std::int64_t i, std::int64_t j) const {
    const std::int64_t strip = i % tiling_.tile.rows / tiling_.strip_rows;
    const std::int64_t block = j % tiling_.tile.cols / tiling_.block_cols;
    return frames_.data() + (strip * tile_blocks_ + block) * tiling_.frame.size;
  }

  // Recomputes the tile or panel that holds `at`, as far as a route to `at` can pass, and returns
  // its corner. A tile leaves its totals in the frames, and a panel the borders of its tiles.
  Coordinate recompute(Coordinate at, Sides sides, Progress& progress) {
    const bool is_tile = sides == tiling_.tile;
    const Coordinate corner{at.i - at.i % sides.rows, at.j - at.j % sides.cols};
    const auto cols_at = [&](std::int64_t i) {
      const std::int64_t descent = std::max<std::int64_t>(at.i - (i + tiling_.strip_rows - 1), 0);
      const std::int64_t end = std::max<std::int64_t>(at.j - drift_ * descent + 1, 0);
      return i > at.i ? Interval{}
                      : setup_.strip_cols(i).within({corner.j, round_up(end, block_unit)});
    };
    Border<T> above = corner.i % tiling_.panel.rows == 0
                          ? borders_.top(corner.i / tiling_.tile.rows)
                          : inner_borders_.top(corner.i);
    for (std::int64_t i = corner.i, turn = 0; i <= at.i; i += tiling_.strip_rows, turn ^= 1) {
      const Interval cols = cols_at(i);
      const std::int64_t next_i = i + tiling_.strip_rows;
      const Border<T> below =
          !is_tile && next_i % tiling_.tile.rows == 0 && next_i <= at.i
              ? inner_borders_.new_top(next_i, cols)
              : Border<T>{between_.data() + turn * tiling_.panel.cols * plane_.depth, cols};
      if (!cols.empty()) restore_carry(i, corner.j);
      for (BlockPosition block = setup_.block_at(i, cols); !block.cols.empty();) {
        const BlockPosition next = setup_.block_at(i, {block.cols.end, cols.end});
        const std::int64_t j = block.cols.begin;
        if (!is_tile && j % tiling_.tile.cols == 0) {
          std::copy_n(carry_.data(), tiling_.carry_size, inner_borders_.carry(i, j));
        }
        const bool fits = runner_.run(
            block, above, below, carry_.data(), is_tile ? frame_at(i, j) : frames_.data(), is_tile,
            next.cols.empty() ? setup_.block_at(next_i, cols_at(next_i)) : next);
        if (!fits) refuse_changed_cells();
        progress.busy(block.cols.size() * tiling_.strip_rows);
        block = next;
      }
      above = below;
    }
    return corner;
  }

  void restore_carry(std::int64_t i, std::int64_t j) {
    if (setup_.strip_cols(i).begin >= j) {
      std::fill_n(carry_.data(), tiling_.carry_size, setup_.lanes.none);
      return;
    }
    const T* saved =
        j % tiling_.panel.cols == 0 ? borders_.carry(i, j) : inner_borders_.carry(i, j);
    std::copy_n(saved, tiling_.carry_size, carry_.data());
  }

  // Follows the route through the block that holds `at`. Returns where it leaves, or nothing at its
  // start.
  template <bool Weighted>
  std::optional<Coordinate> cross_block(Coordinate at, Route& route, std::int64_t limit) const {
    const std::int64_t top = at.i - at.i % tiling_.strip_rows;
    const std::int64_t left =
        std::max(at.j - at.j % tiling_.block_cols, setup_.strip_cols(top).begin);
    if (at.j < left) refuse_changed_cells();
    const T* frame = frame_at(at.i, at.j);
    const GridView& grid = setup_.problem.grid;
    const Region& starts = setup_.problem.starts;
    const bool has_starts = runner_.touches(plane_.starts, {top, {left, at.j + 1}});
    const Recurrence<T> recurrence = setup_.recurrence();
    std::ptrdiff_t r = at.i - top;
    std::ptrdiff_t x = at.j - left;
    for (Cell cell = plane_.cell(at); r >= 0 && x >= 0;) {
      extend_route(route, cell, limit);
      const auto before = [&](const PricedMove<T>& move) {
        return Cell{cell.row - move.step.drow, cell.col - move.step.dcol};
      };
      const Arrival<T> arrival = recurrence.template arrive<Weighted, true>(
          [&] { return cell; }, has_starts && starts.contains(cell),
          Weighted ? lane_value(cell) : T{0},
          [&](const Move& move) { return frame[tiling_.frame.at(r - move.di, x - move.dj)]; },
          [&](const PricedMove<T>& move) { return lane_value(before(move)); });
      if (!arrival.move && has_starts && starts.contains(cell)) return std::nullopt;
      // The tiles are computed anew, from cells that another thread may have changed since.
      if (!arrival.move || !is_on_grid(grid, before(*arrival.move).row, before(*arrival.move).col))
        refuse_changed_cells();
      r -= arrival.move->di;
      x -= arrival.move->dj;
      cell = before(*arrival.move);
    }
    return Coordinate{top + r, left + x};
  }

  [[nodiscard]] T lane_value(Cell cell) const {
    const T value = value_at<T>(setup_.problem, cell);
    return setup_.staging.negate ? wrapping_negate(value) : value;
  }

  const Setup<T>& setup_;
  const Plane& plane_;
  const Tiling& tiling_;
  const Borders<T>& borders_;
  BlockRunner<T> runner_;
  InnerBorders<T> inner_borders_;
  std::int64_t tile_blocks_;
  Buffer<T> frames_;
  Buffer<T> between_;  // the borders between strips, used in turn
  Buffer<T> carry_;
  int drift_ =
      max_offset;  // each row that a route descends takes it at least this far to the right
};

}  // namespace gridwalk::detail
