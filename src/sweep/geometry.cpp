#include "sweep/geometry.hpp"

#include <algorithm>
#include <cstdlib>

#include "cells.hpp"
#include "sweep/kernels.hpp"
#include "workers.hpp"

namespace gridwalk::detail {
namespace {

// With the recomputed tile and the route itself, this stays under 0.1 on large grids.
constexpr double saved_bytes_per_cell = 0.065;
// Below this, smaller tiles are worth more than the memory: less has to be recomputed.
constexpr double free_bytes = 2 << 20;

void choose_block(Geometry& geometry, const Plane& plane, KernelSizes kernel, const Job& job) {
  constexpr int block_bytes = 16 << 10;
  geometry.turned = plane.pattern == Pattern::rows &&
                    std::abs(plane.grid.row_stride) == size_of(plane.grid.type) &&
                    std::abs(plane.grid.col_stride) > size_of(plane.grid.type);
  geometry.strip_rows = plane.pattern == Pattern::wavefront ? kernel.wavefront_height
                        : geometry.turned                   ? 32
                                                            : std::max(16, plane.depth);
  std::int64_t cols = job.tuning.block_cols;
  if (cols == 0) {
    // A turned block stages a strip's height of columns more than it needs, so it should be wide.
    cols = std::max(block_bytes / kernel.lane_bytes / geometry.strip_rows,
                    geometry.turned ? 256 : 128);
    cols = std::min(cols, computed_cols(plane, {0, plane.grid.rows}).end);
  }
  geometry.block_cols =
      static_cast<int>(round_up(std::max<std::int64_t>(cols, plane.reach), block_unit));
}

FrameLayout lay_out_frame(const Geometry& geometry, const Plane& plane, KernelSizes kernel) {
  const std::ptrdiff_t height = geometry.strip_rows;
  const std::ptrdiff_t margin = round_up(plane.reach, block_unit);
  FrameLayout frame;
  frame.stride = margin + geometry.block_cols;
  frame.above = (plane.depth - 1) * frame.stride + margin;
  frame.rows.resize(height);
  if (plane.pattern == Pattern::wavefront) {
    const int vectors = kernel.wavefront_vectors;
    frame.below = frame.above + frame.stride;
    frame.totals = 2 * frame.stride + plane.reach * height;
    frame.col_step = height;
    frame.size = frame.totals + geometry.block_cols * height;
    for (int r = 0; r < height; ++r) {
      frame.rows[r] = frame.totals + r % vectors * (height / vectors) + r / vectors;
    }
  } else {
    frame.totals = frame.above + frame.stride;
    frame.size = (plane.depth + height) * frame.stride + block_unit;
    for (int r = 0; r < height; ++r) frame.rows[r] = frame.totals + r * frame.stride;
    frame.below = frame.rows.back();
  }
  return frame;
}

// Doubles the tile along the side whose borders cost more, until they are cheap enough.
void choose_tile(Geometry& geometry, const Plane& plane, int lane_bytes, std::int64_t cells,
                 const Job& job) {
  const double bytes = static_cast<double>(cells) * lane_bytes;
  const double budget = std::max(free_bytes, saved_bytes_per_cell * static_cast<double>(cells));
  // Threads wait for each other once a tier, so their tiers should not be thin.
  std::int64_t strips = geometry.threads > 1 ? divide_up(64, geometry.strip_rows) : 1;
  // Without a route nothing is recomputed, and wide blocks mean fewer calls.
  std::int64_t blocks = job.route ? 1 : 2;
  while (true) {
    const double tops = bytes * plane.depth / static_cast<double>(strips * geometry.strip_rows);
    const double sides = bytes * static_cast<double>(geometry.carry_size) / geometry.strip_rows /
                         static_cast<double>(blocks * geometry.block_cols);
    const auto frames = static_cast<double>(strips * blocks * geometry.frame.size * lane_bytes);
    if (tops + sides <= std::max(budget, frames)) break;
    (tops > sides ? strips : blocks) *= 2;
  }
  if (job.tuning.tile_strips > 0) strips = job.tuning.tile_strips;
  if (job.tuning.tile_blocks > 0) blocks = job.tuning.tile_blocks;
  geometry.tile_rows = strips * geometry.strip_rows;
  geometry.tile_cols = blocks * geometry.block_cols;
  // The wavefront stages a few fronts at a time, so its blocks need not fit any cache.
  if (plane.pattern == Pattern::wavefront && job.tuning.block_cols == 0) {
    geometry.block_cols = static_cast<int>(std::min<std::int64_t>(geometry.tile_cols, 512));
  }
}

// A thread follows one span behind the thread above. Two spans each leave slack, while spans that
// are too short would chop up the reading of rows.
void choose_span(Geometry& geometry, const Plane& plane, const Job& job) {
  const std::int64_t tiers = divide_up(plane.grid.rows, geometry.tile_rows);
  const std::int64_t width = plane.cols_of(plane.grid.rows / 2).size();
  std::int64_t threads = std::min<std::int64_t>(geometry.threads, tiers);
  std::int64_t cols = job.tuning.span_tiles * geometry.tile_cols;
  if (cols == 0) {
    cols = round_up(std::max<std::int64_t>(width / (2 * threads), 512), geometry.tile_cols);
    threads = std::clamp<std::int64_t>(width / cols, 1, threads);
    if (threads == 1) cols = round_up(1 << 16, geometry.tile_cols);
  }
  geometry.threads = static_cast<int>(threads);
  geometry.span_cols = cols;
}

}  // namespace

Geometry make_geometry(const Plane& plane, KernelSizes kernel, std::int64_t cells, const Job& job) {
  Geometry geometry;
  geometry.threads = thread_count(job.threads, cells / job.tuning.cells_per_thread);
  choose_block(geometry, plane, kernel, job);
  geometry.carry_size = std::ptrdiff_t{geometry.strip_rows + plane.depth} * plane.reach;
  geometry.frame = lay_out_frame(geometry, plane, kernel);
  choose_tile(geometry, plane, kernel.lane_bytes, cells, job);
  geometry.frame = lay_out_frame(geometry, plane, kernel);
  choose_span(geometry, plane, job);
  return geometry;
}

Interval computed_cols(const Plane& plane, Interval rows) {
  const Interval extent = plane.extent(rows.within({0, plane.grid.rows}));
  return {std::max<std::int64_t>(extent.begin - plane.reach, 0) / block_unit * block_unit,
          round_up(extent.end, block_unit)};
}

}  // namespace gridwalk::detail
