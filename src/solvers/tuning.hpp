// Size thresholds, injectable so that small tests reach every path. None changes a sweep's result.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "base/target.hpp"
#include "model/limits.hpp"

namespace gridwalk::detail {

struct Plan;

/// Setting a solver up takes about as long as sweeping this many cells.
inline constexpr std::int64_t cells_per_call = 2048;

struct Tuning {
  std::optional<Target> target = std::nullopt;  ///< default_target() if absent.

  // The sweep's partition; 0 leaves the choice to the sweep.
  int block_cols = 0;         ///< Columns in a block, rounded up to whole vectors.
  int checkpoint_strips = 0;  ///< Strips in the height of a checkpoint. A strip is 8 to 64 rows.
  int checkpoint_blocks = 0;  ///< Blocks in the width of a checkpoint.
  int span_checkpoints =
      0;  ///< Checkpoints that a thread finishes before the thread below may follow.
  int panel_checkpoints = 0;  ///< Checkpoints along each side of a panel.

  std::int64_t cells_per_thread = std::int64_t{1} << 20;  ///< Less work is not worth a thread.
  std::int64_t cells_per_report = std::int64_t{1} << 20;  ///< Between progress callbacks.
  std::int64_t route_cells = max_route_cells;
  /// Cells that a tour may search for each cell of the component, besides one for each step.
  int tour_credit = 32;
  /// Rows up to this long are too short for a wavefront; other kernels have limits in proportion.
  std::int64_t narrow_cols = 32;
  /// Grids of a batch up to this size are solved one in each lane, where no route is wanted.
  std::int64_t lane_cells = 4096;
  /// A pair is pruned if it keeps this many cells across, which is 8 or more.
  std::int64_t pruned_frames = 1024;
  double live_share = 0.7;  ///< Pruning it may take about this share of the time of a whole sweep.
  std::int64_t saved_borders = 64;  ///< Its route is traced from so many, at each level. 2 or more.
  /// The search for nearest series prunes where there are this many for each that is wanted.
  std::int64_t series_per_neighbour = 6;
  std::int64_t series_per_task = 2048;  ///< Its bounds are held for this many at a time.
  /// A shape search's stretches are shared out about this many at a time.
  std::int64_t stretches_per_task = 8192;
  std::int64_t table_cells = 1 << 17;  ///< An average's pairs up to this size are traced in lanes.

  /// The soft sweep keeps at least so many shares for its backward pass, and at most 12 times that.
  std::int64_t soft_shares = 1 << 20;

  /// A CTC alignment of up to so many tokens is not worth pruning.
  std::int64_t unpruned_tokens = 256;
  std::int64_t dense_frames = 32;      ///< Its traceback saves every row of a run this short,
  double checkpoint_bytes = 12 << 20;  ///< and about this much of a longer one.

  /// A least-cost search of fewer cells than this is not worth squares.
  std::int64_t square_search_cells = 2048;
  /// Sweeps that a square may take for each of its cells that is reached. Dijkstra takes over from
  /// a search that runs out of them. 0 leaves the choice to the search.
  double square_credit = 0;

  /// A search of this many cells, with no end, goes by districts, which threads can share.
  std::int64_t district_search_cells = 1 << 21;
  int district_squares = 16;    ///< Along each side of a district.
  int visits_per_thread = 100;  ///< To squares, in one round of such a search.

  int diagonal_stride = 24;  ///< A search by jump points follows a diagonal this far at a time.

  /// Told how many of a Map's queries each search has answered together, on the thread that ran it.
  std::function<void(std::int64_t)> on_shared_search = nullptr;
  /// Told of each long pair whether it was pruned.
  std::function<void(bool)> on_pruning = nullptr;
  /// Told of each search by jump points whether it has landmarks.
  std::function<void(bool)> on_jumps = nullptr;
  /// Told whether each search by squares was finished, or left to Dijkstra.
  std::function<void(bool)> on_squares = nullptr;
  /// Told the plan that gave each sweep's answer, on the thread that ran it.
  std::function<void(const Plan&)> on_plan = nullptr;
  /// Told how many grids were solved in the lanes together, likewise.
  std::function<void(std::int64_t)> on_lanes = nullptr;
  /// Told how many pairs no bound could rule out, likewise.
  std::function<void(std::int64_t)> on_warps = nullptr;
  /// Told how many slots a CTC alignment has computed, over all its frames and passes.
  std::function<void(std::int64_t)> on_slots = nullptr;
};

}  // namespace gridwalk::detail
