// Walks back from the end, recomputing only the checkpoints that the route passes.
#pragma once

#include <algorithm>

#include "base/progress.hpp"
#include "model/limits.hpp"
#include "solvers/sweep/block_runner.hpp"
#include "solvers/sweep/block_trace.hpp"
#include "solvers/sweep/borders.hpp"

namespace gridwalk::detail {

template <class T>
class Traceback {
 public:
  Traceback(const Setup<T>& setup, const Borders<T>& borders)
      : setup_(setup),
        plane_(setup.plane),
        partition_(setup.partition),
        borders_(borders),
        runner_(setup),
        inner_borders_(setup),
        checkpoint_blocks_(partition_.checkpoint.cols / partition_.block_cols),
        buffers_(divide_up(setup.tier_rows(0).size(), partition_.strip_rows) * checkpoint_blocks_ *
                 partition_.buffer.size),
        between_(2 * partition_.panel.cols * plane_.depth),
        carry_(partition_.carry_size) {
    for (const Shift move : plane_.moves) {
      if (move.di > 0) drift_ = std::min(drift_, move.dj / move.di);
    }
  }

  Route from(Cell end, std::int64_t limit, Progress& progress) {
    Route route;
    const Coordinate last = plane_.coordinate(end);
    route.reserve(std::min({setup_.problem.longest_route, limit, std::int64_t{1} << 14}));
    Coordinate panel{last.i + 1, 0};  // the corners of the panel and the checkpoint in hand
    Coordinate checkpoint = panel;
    for (std::optional<Coordinate> at = last; at;) {
      if (partition_.panel != partition_.checkpoint && (at->i < panel.i || at->j < panel.j)) {
        panel = recompute(*at, partition_.panel, progress);
      }
      if (at->i < checkpoint.i || at->j < checkpoint.j)
        checkpoint = recompute(*at, partition_.checkpoint, progress);
      const std::int64_t top = at->i - at->i % partition_.strip_rows;
      const std::int64_t left =
          std::max(at->j - at->j % partition_.block_cols, setup_.strip_cols(top).begin);
      at = trace_block(setup_, runner_, {top, left}, buffer_at(at->i, at->j), *at, route, limit);
    }
    std::ranges::reverse(route);
    if (route.capacity() > 2 * route.size()) route.shrink_to_fit();  // A caller may keep many.
    return route;
  }

 private:
  [[nodiscard]] T* buffer_at(std::int64_t i, std::int64_t j) const {
    const std::int64_t strip = i % partition_.checkpoint.rows / partition_.strip_rows;
    const std::int64_t block = j % partition_.checkpoint.cols / partition_.block_cols;
    return buffers_.data() + (strip * checkpoint_blocks_ + block) * partition_.buffer.size;
  }

  // Recomputes the checkpoint or panel that holds `at`, as far as a route to `at` can pass, and
  // returns its corner. A checkpoint leaves its totals in the buffers, and a panel the borders of
  // its checkpoints.
  Coordinate recompute(Coordinate at, Sides sides, Progress& progress) {
    const bool is_checkpoint = sides == partition_.checkpoint;
    const Coordinate corner{at.i - at.i % sides.rows, at.j - at.j % sides.cols};
    const auto cols_at = [&](std::int64_t i) {
      const std::int64_t descent =
          std::max<std::int64_t>(at.i - (i + partition_.strip_rows - 1), 0);
      const std::int64_t end = std::max<std::int64_t>(at.j - drift_ * descent + 1, 0);
      return i > at.i ? Interval{}
                      : setup_.strip_cols(i).within({corner.j, round_up(end, block_unit)});
    };
    Border<T> above = corner.i % partition_.panel.rows == 0
                          ? borders_.top(corner.i / partition_.checkpoint.rows)
                          : inner_borders_.top(corner.i);
    for (std::int64_t i = corner.i, turn = 0; i <= at.i; i += partition_.strip_rows, turn ^= 1) {
      const Interval cols = cols_at(i);
      const std::int64_t next_i = i + partition_.strip_rows;
      const Border<T> below =
          !is_checkpoint && next_i % partition_.checkpoint.rows == 0 && next_i <= at.i
              ? inner_borders_.new_top(next_i, cols)
              : Border<T>{between_.data() + turn * partition_.panel.cols * plane_.depth, cols};
      if (!cols.empty()) restore_carry(i, corner.j);
      for (BlockPosition block = setup_.block_at(i, cols); !block.cols.empty();) {
        const BlockPosition next = setup_.block_at(i, {block.cols.end, cols.end});
        const std::int64_t j = block.cols.begin;
        if (!is_checkpoint && j % partition_.checkpoint.cols == 0) {
          std::copy_n(carry_.data(), partition_.carry_size, inner_borders_.carry(i, j));
        }
        const bool fits = runner_.run(
            block, above, below, carry_.data(), is_checkpoint ? buffer_at(i, j) : buffers_.data(),
            is_checkpoint, next.cols.empty() ? setup_.block_at(next_i, cols_at(next_i)) : next);
        if (!fits) refuse_changed_cells();
        progress.busy(block.cols.size() * partition_.strip_rows);
        block = next;
      }
      above = below;
    }
    return corner;
  }

  void restore_carry(std::int64_t i, std::int64_t j) {
    if (setup_.strip_cols(i).begin >= j) {
      std::fill_n(carry_.data(), partition_.carry_size, setup_.lanes.none);
      return;
    }
    const T* saved =
        j % partition_.panel.cols == 0 ? borders_.carry(i, j) : inner_borders_.carry(i, j);
    std::copy_n(saved, partition_.carry_size, carry_.data());
  }

  const Setup<T>& setup_;
  const Plane& plane_;
  const Partition& partition_;
  const Borders<T>& borders_;
  BlockRunner<T> runner_;
  InnerBorders<T> inner_borders_;
  std::int64_t checkpoint_blocks_;
  Buffer<T> buffers_;
  Buffer<T> between_;  // the borders between strips, used in turn
  Buffer<T> carry_;
  int drift_ =
      max_offset;  // each row that a route descends takes it at least this far to the right
};

}  // namespace gridwalk::detail
