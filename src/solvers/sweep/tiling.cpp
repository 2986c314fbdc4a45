#include "solvers/sweep/tiling.hpp"

#include <algorithm>

#include "base/threads.hpp"

namespace gridwalk::detail {
namespace {

// What the saved borders may take. Below `free_bytes`, small tiles are worth more than the memory,
// as less has to be recomputed. Panels cost the traceback a second recomputing, so only a huge grid
// gets them.
constexpr double free_bytes = 2 << 20;
constexpr double tile_bytes_per_cell = 0.065;
constexpr double panel_bytes_per_cell = 0.006;
constexpr std::int64_t huge_cells = std::int64_t{1} << 29;

void choose_block(Tiling& tiling, const Plan& plan, const Plane& plane, KernelSizes kernel,
                  const Job& job) {
  constexpr int block_bytes = 16 << 10;
  const bool by_columns = is_by_columns(plan.staging);
  tiling.strip_rows = plan.has_fronts() ? kernel.front_vectors * kernel.vector_lanes
                      : by_columns      ? 32
                                        : std::max(16, plane.depth);
  std::int64_t cols = job.tuning.block_cols;
  if (cols == 0) {
    // Staging by columns covers the shear too, so such a block should be wide.
    cols = std::max(block_bytes / kernel.lane_bytes / tiling.strip_rows, by_columns ? 256 : 128);
    cols = std::min(cols, computed_cols(plane, {0, plane.rows}).end);
  }
  tiling.block_cols =
      static_cast<int>(round_up(std::max<std::int64_t>(cols, plane.reach), block_unit));
}

FrameLayout lay_out_frame(const Tiling& tiling, const Plan& plan, const Plane& plane,
                          KernelSizes kernel) {
  const std::ptrdiff_t height = tiling.strip_rows;
  const std::ptrdiff_t margin = round_up(plane.reach, block_unit);
  FrameLayout frame;
  frame.stride = margin + tiling.block_cols;
  frame.above = (plane.depth - 1) * frame.stride + margin;
  frame.rows.resize(height);
  if (plan.has_fronts()) {
    // The long wavefront keeps two more vectors before each front: the rows above its first two.
    const std::ptrdiff_t lead = plan.kernel == Kernel::long_wavefront ? 2 * kernel.vector_lanes : 0;
    const int vectors = kernel.front_vectors;
    frame.below = frame.above + plane.depth * frame.stride;
    frame.col_step = lead + height;
    frame.totals = 2 * plane.depth * frame.stride + plane.reach * frame.col_step + lead;
    frame.size = round_up(frame.totals + tiling.block_cols * frame.col_step, block_unit);
    for (int r = 0; r < height; ++r) {
      frame.rows[r] = frame.totals + r % vectors * kernel.vector_lanes + r / vectors;
    }
  } else {
    frame.totals = frame.above + frame.stride;
    frame.size = (plane.depth + height) * frame.stride + margin;
    for (int r = 0; r < height; ++r) frame.rows[r] = frame.totals + r * frame.stride;
    frame.below = frame.rows.back();
  }
  return frame;
}

// Doubles a rectangle along the side whose borders cost more, until `enough(sides, bytes)`. The
// bytes are those of the borders of all such rectangles.
template <class Enough>
Sides grown(Sides sides, const Tiling& tiling, const Plane& plane, int lane_bytes,
            const Enough& enough) {
  const double bytes = static_cast<double>(plane.kept.count()) * lane_bytes;
  const std::int64_t width = computed_cols(plane, {0, plane.rows}).end;
  const double carried = static_cast<double>(tiling.carry_size) / tiling.strip_rows;
  while (true) {
    const double tops =
        sides.rows < plane.rows ? bytes * plane.depth / static_cast<double>(sides.rows) : 0;
    const double lefts = sides.cols < width ? bytes * carried / static_cast<double>(sides.cols) : 0;
    if (enough(sides, tops + lefts)) return sides;
    (tops > lefts ? sides.rows : sides.cols) *= 2;
  }
}

void choose_tile(Tiling& tiling, const Plane& plane, int lane_bytes, const Job& job) {
  const Tuning& tuning = job.tuning;
  const auto cells = static_cast<double>(plane.kept.count());
  // Threads wait for each other once a tier, so their tiers should not be thin.
  const std::int64_t rows =
      tiling.threads > 1 ? round_up(64, tiling.strip_rows) : tiling.strip_rows;
  // Without a route nothing is recomputed, and wide blocks mean fewer calls.
  const std::int64_t cols = std::int64_t{job.route ? 1 : 2} * tiling.block_cols;
  const double frame_bytes_per_cell =
      static_cast<double>(tiling.frame.size) * lane_bytes / tiling.strip_rows / tiling.block_cols;
  tiling.tile = grown({rows, cols}, tiling, plane, lane_bytes, [&](Sides tile, double borders) {
    const double frames = frame_bytes_per_cell * static_cast<double>(tile.rows * tile.cols);
    return borders <= std::max({free_bytes, tile_bytes_per_cell * cells, frames});
  });
  if (tuning.tile_strips > 0) tiling.tile.rows = tuning.tile_strips * tiling.strip_rows;
  if (tuning.tile_blocks > 0) tiling.tile.cols = tuning.tile_blocks * tiling.block_cols;

  tiling.panel = tiling.tile;
  if (tuning.panel_tiles > 0) {
    tiling.panel = {tuning.panel_tiles * tiling.tile.rows, tuning.panel_tiles * tiling.tile.cols};
  } else if (plane.kept.count() > huge_cells) {
    tiling.panel = grown(tiling.tile, tiling, plane, lane_bytes, [&](Sides, double borders) {
      return borders <= panel_bytes_per_cell * cells;
    });
  }
}

// A thread follows one span behind the thread above. Two spans each leave slack, while spans that
// are too short would chop up the reading of rows.
void choose_span(Tiling& tiling, const Plane& plane, const Job& job) {
  const std::int64_t tiers = divide_up(plane.rows, tiling.tile.rows);
  const std::int64_t width = plane.kept.cols_of(plane.rows / 2).size();
  std::int64_t threads = std::min<std::int64_t>(tiling.threads, tiers);
  std::int64_t cols = job.tuning.span_tiles * tiling.tile.cols;
  if (cols == 0) {
    cols =
        round_up(std::clamp<std::int64_t>(width / (2 * threads), 512, 1 << 16), tiling.tile.cols);
    threads = std::clamp<std::int64_t>(width / cols, 1, threads);
    if (threads == 1) cols = round_up(1 << 16, tiling.tile.cols);
  }
  tiling.threads = static_cast<int>(threads);
  tiling.span_cols = cols;
}

}  // namespace

Tiling make_tiling(const Plan& plan, const Plane& plane, KernelSizes kernel, const Job& job) {
  Tiling tiling;
  tiling.threads = thread_count(job.threads, plane.kept.count() / job.tuning.cells_per_thread);
  choose_block(tiling, plan, plane, kernel, job);
  tiling.carry_size = std::ptrdiff_t{tiling.strip_rows + plane.depth} * plane.reach;
  tiling.frame = lay_out_frame(tiling, plan, plane, kernel);
  choose_tile(tiling, plane, kernel.lane_bytes, job);
  // The wavefronts stage a few fronts at a time, so their blocks need not fit any cache.
  if (plan.has_fronts() && job.tuning.block_cols == 0 && tiling.tile.cols > tiling.block_cols) {
    while (tiling.block_cols < 512 && tiling.tile.cols % (2 * tiling.block_cols) == 0)
      tiling.block_cols *= 2;
    tiling.frame = lay_out_frame(tiling, plan, plane, kernel);
  }
  choose_span(tiling, plane, job);
  return tiling;
}

Interval computed_cols(const Plane& plane, Interval rows) {
  const Interval extent = plane.extent(rows.within({0, plane.rows}));
  return {std::max<std::int64_t>(extent.begin - plane.reach, 0) / block_unit * block_unit,
          round_up(extent.end, block_unit)};
}

}  // namespace gridwalk::detail
