#include "solvers/sweep/partition.hpp"

#include <algorithm>

#include "base/threads.hpp"

namespace gridwalk::detail {
namespace {

// What the saved borders may take. Below `free_bytes`, small checkpoints are worth more than the
// memory, as less has to be recomputed. Panels cost the traceback a second recomputing, so only a
// huge grid gets them.
constexpr double free_bytes = 2 << 20;
constexpr double checkpoint_bytes_per_cell = 0.065;
constexpr double panel_bytes_per_cell = 0.006;
constexpr std::int64_t huge_cells = std::int64_t{1} << 29;

void choose_block(Partition& partition, const Plan& plan, const Plane& plane, KernelSizes kernel,
                  const Job& job) {
  constexpr int block_bytes = 16 << 10;
  const bool by_columns = is_by_columns(plan.staging);
  partition.strip_rows = plan.has_fronts() ? kernel.front_vectors * kernel.vector_lanes
                         : by_columns      ? 32
                                           : std::max(16, plane.depth);
  std::int64_t cols = job.tuning.block_cols;
  if (cols == 0) {
    // Staging by columns covers the shear too, so such a block should be wide.
    cols = std::max(block_bytes / kernel.lane_bytes / partition.strip_rows, by_columns ? 256 : 128);
    if (plane.paid_reach > 0) cols = 256;  // The margins are staged again for each block.
    cols = std::min(cols, computed_cols(plane, {0, plane.rows}).end);
  }
  partition.block_cols =
      static_cast<int>(round_up(std::max<std::int64_t>(cols, plane.reach), block_unit));
}

BufferLayout lay_out_buffer(const Partition& partition, const Plan& plan, const Plane& plane,
                            KernelSizes kernel) {
  const std::ptrdiff_t height = partition.strip_rows;
  const std::ptrdiff_t margin = round_up(plane.reach, block_unit);
  BufferLayout buffer;
  buffer.stride = margin + partition.block_cols;
  buffer.above = (plane.depth - 1) * buffer.stride + margin;
  buffer.rows.resize(height);
  if (plan.has_fronts()) {
    // The long wavefront keeps two more vectors before each front: the rows above its first two.
    const std::ptrdiff_t lead = plan.kernel == Kernel::long_wavefront ? 2 * kernel.vector_lanes : 0;
    const int vectors = kernel.front_vectors;
    buffer.below = buffer.above + plane.depth * buffer.stride;
    buffer.col_step = lead + height;
    buffer.totals = 2 * plane.depth * buffer.stride + plane.reach * buffer.col_step + lead;
    buffer.size = round_up(buffer.totals + partition.block_cols * buffer.col_step, block_unit);
    for (int r = 0; r < height; ++r) {
      buffer.rows[r] = buffer.totals + r % vectors * kernel.vector_lanes + r / vectors;
    }
  } else {
    buffer.totals = buffer.above + buffer.stride;
    buffer.size = (plane.depth + height) * buffer.stride + margin;
    for (int r = 0; r < height; ++r) buffer.rows[r] = buffer.totals + r * buffer.stride;
    buffer.below = buffer.rows.back();
  }
  return buffer;
}

// Doubles a rectangle along the side whose borders cost more, until `enough(sides, bytes)`. The
// bytes are those of the borders of all such rectangles.
template <class Enough>
Sides grown(Sides sides, const Partition& partition, const Plane& plane, int lane_bytes,
            const Enough& enough) {
  const double bytes = static_cast<double>(plane.kept.count()) * lane_bytes;
  const std::int64_t width = computed_cols(plane, {0, plane.rows}).end;
  const double carried = static_cast<double>(partition.carry_size) / partition.strip_rows;
  while (true) {
    const double tops =
        sides.rows < plane.rows ? bytes * plane.depth / static_cast<double>(sides.rows) : 0;
    const double lefts = sides.cols < width ? bytes * carried / static_cast<double>(sides.cols) : 0;
    if (enough(sides, tops + lefts)) return sides;
    (tops > lefts ? sides.rows : sides.cols) *= 2;
  }
}

void choose_checkpoint(Partition& partition, const Plane& plane, int lane_bytes, const Job& job) {
  const Tuning& tuning = job.tuning;
  const auto cells = static_cast<double>(plane.kept.count());
  // Threads wait for each other once a tier, so their tiers should not be thin.
  const std::int64_t rows =
      partition.threads > 1 ? round_up(64, partition.strip_rows) : partition.strip_rows;
  // Without a route nothing is recomputed, and wide blocks mean fewer calls.
  const std::int64_t cols = std::int64_t{job.route ? 1 : 2} * partition.block_cols;
  const double buffer_bytes_per_cell = static_cast<double>(partition.buffer.size) * lane_bytes /
                                       partition.strip_rows / partition.block_cols;
  partition.checkpoint =
      grown({rows, cols}, partition, plane, lane_bytes, [&](Sides checkpoint, double borders) {
        const double buffers =
            buffer_bytes_per_cell * static_cast<double>(checkpoint.rows * checkpoint.cols);
        return borders <= std::max({free_bytes, checkpoint_bytes_per_cell * cells, buffers});
      });
  if (tuning.checkpoint_strips > 0)
    partition.checkpoint.rows = tuning.checkpoint_strips * partition.strip_rows;
  if (tuning.checkpoint_blocks > 0)
    partition.checkpoint.cols = tuning.checkpoint_blocks * partition.block_cols;

  partition.panel = partition.checkpoint;
  if (tuning.panel_checkpoints > 0) {
    partition.panel = {tuning.panel_checkpoints * partition.checkpoint.rows,
                       tuning.panel_checkpoints * partition.checkpoint.cols};
  } else if (plane.kept.count() > huge_cells) {
    partition.panel =
        grown(partition.checkpoint, partition, plane, lane_bytes,
              [&](Sides, double borders) { return borders <= panel_bytes_per_cell * cells; });
  }
}

// A thread follows one span behind the thread above. Two spans each leave slack, while spans that
// are too short would chop up the reading of rows.
void choose_span(Partition& partition, const Plane& plane, const Job& job) {
  const std::int64_t tiers = divide_up(plane.rows, partition.checkpoint.rows);
  const std::int64_t width = plane.kept.cols_of(plane.rows / 2).size();
  std::int64_t threads = std::min<std::int64_t>(partition.threads, tiers);
  std::int64_t cols = job.tuning.span_checkpoints * partition.checkpoint.cols;
  if (cols == 0) {
    cols = round_up(std::clamp<std::int64_t>(width / (2 * threads), 512, 1 << 16),
                    partition.checkpoint.cols);
    threads = std::clamp<std::int64_t>(width / cols, 1, threads);
    if (threads == 1) cols = round_up(1 << 16, partition.checkpoint.cols);
  }
  partition.threads = static_cast<int>(threads);
  partition.span_cols = cols;
}

}  // namespace

Partition make_partition(const Plan& plan, const Plane& plane, KernelSizes kernel, const Job& job) {
  Partition partition;
  partition.threads = thread_count(job.threads, plane.kept.count() / job.tuning.cells_per_thread);
  choose_block(partition, plan, plane, kernel, job);
  partition.carry_size = std::ptrdiff_t{partition.strip_rows + plane.depth} * plane.reach;
  partition.buffer = lay_out_buffer(partition, plan, plane, kernel);
  choose_checkpoint(partition, plane, kernel.lane_bytes, job);
  // The wavefronts stage a few fronts at a time, so their blocks need not fit any cache.
  if (plan.has_fronts() && job.tuning.block_cols == 0 &&
      partition.checkpoint.cols > partition.block_cols) {
    while (partition.block_cols < 512 &&
           partition.checkpoint.cols % (2 * partition.block_cols) == 0)
      partition.block_cols *= 2;
    partition.buffer = lay_out_buffer(partition, plan, plane, kernel);
  }
  choose_span(partition, plane, job);
  return partition;
}

Interval computed_cols(const Plane& plane, Interval rows) {
  const Interval extent = plane.extent(rows.within({0, plane.rows}));
  return {std::max<std::int64_t>(extent.begin - plane.reach, 0) / block_unit * block_unit,
          round_up(extent.end, block_unit)};
}

}  // namespace gridwalk::detail
