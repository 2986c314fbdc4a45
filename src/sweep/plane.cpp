#include "sweep/plane.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "cells.hpp"

namespace gridwalk::detail {
namespace {

Interval flipped(Interval interval, std::int64_t size, bool flip) {
  return flip ? Interval{size - interval.end, size - interval.begin} : interval;
}

std::int64_t flipped(std::int64_t at, std::int64_t size, bool flip) {
  return flip ? size - 1 - at : at;
}

GridView oriented(GridView grid, Orientation orientation) {
  if (orientation.transposed) {
    std::swap(grid.rows, grid.cols);
    std::swap(grid.row_stride, grid.col_stride);
    std::swap(grid.walls.row_stride, grid.walls.col_stride);
  }
  const auto flip = [&](std::int64_t size, std::ptrdiff_t& stride, std::ptrdiff_t& wall_stride) {
    grid.data = static_cast<const std::byte*>(grid.data) + (size - 1) * stride;
    if (grid.walls.data) grid.walls.data += (size - 1) * wall_stride;
    stride = -stride;
    wall_stride = -wall_stride;
  };
  if (orientation.flip_rows) flip(grid.rows, grid.row_stride, grid.walls.row_stride);
  if (orientation.flip_cols) flip(grid.cols, grid.col_stride, grid.walls.col_stride);
  return grid;
}

Region oriented(const Region& region, const Plane& plane) {
  const auto [transposed, flip_rows, flip_cols] = plane.orientation;
  if (region.cells.empty()) {
    return {flipped(transposed ? region.cols : region.rows, plane.grid.rows, flip_rows),
            flipped(transposed ? region.rows : region.cols, plane.grid.cols, flip_cols)};
  }
  std::vector<Cell> cells;
  cells.reserve(region.cells.size());
  for (const Cell cell : region.cells) {
    const auto [i, j] = plane.site(cell);
    cells.push_back({static_cast<std::int32_t>(i), static_cast<std::int32_t>(j - plane.skew * i)});
  }
  return Region::of(std::move(cells));
}

struct Candidate {
  Orientation orientation;
  Pattern pattern = Pattern::general;
  int skew = 0;
};

Candidate fit(const std::vector<Step>& steps, Orientation orientation, bool vectors) {
  Candidate candidate{orientation};
  bool neighbours = vectors;
  bool distinct = true;
  unsigned seen = 0;  // bits: right, down-left, down, down-right
  for (Step step : steps) {
    step = orientation.apply(step);
    if (step.dcol < 0) {
      candidate.skew = std::max(candidate.skew, static_cast<int>(divide_up(-step.dcol, step.drow)));
    }
    neighbours &= step.drow <= 1 && std::abs(step.dcol) <= 1;
    if (!neighbours) continue;
    const unsigned bit = step.drow == 0 ? 1U : 4U << (step.dcol + 1) >> 1;
    distinct &= (seen & bit) == 0;
    seen |= bit;
  }
  if (!neighbours || !distinct || seen <= 1) return candidate;
  if ((seen & 1) == 0) return {orientation, Pattern::rows, candidate.skew};
  return (seen & 2) == 0 ? Candidate{orientation, Pattern::wavefront, 1} : candidate;
}

// Lower is better: a vector kernel, then rows that follow memory, forwards if possible.
auto rank(const Candidate& candidate, const GridView& original) {
  const GridView grid = oriented(original, candidate.orientation);
  const int costly_skew = candidate.pattern == Pattern::general ? candidate.skew : 0;
  return std::tuple(candidate.pattern == Pattern::general, costly_skew, grid.cols == 1,
                    std::abs(grid.col_stride), grid.col_stride < 0, candidate.skew);
}

}  // namespace

Interval Plane::cols_of(std::int64_t row) const {
  if (row < 0 || row >= grid.rows) return {};
  row = flipped(row, grid.rows, orientation.flip_rows);
  return flipped(orientation.transposed ? band.rows_of(row) : band.cols_of(row), grid.cols,
                 orientation.flip_cols);
}

Interval Plane::rows_of(std::int64_t col) const {
  if (col < 0 || col >= grid.cols) return {};
  col = flipped(col, grid.cols, orientation.flip_cols);
  return flipped(orientation.transposed ? band.cols_of(col) : band.rows_of(col), grid.rows,
                 orientation.flip_rows);
}

Interval Plane::extent(Interval rows) const {
  // The band's edges are monotonic, so the first and last rows bound the others.
  const Interval first = cols_of(rows.begin);
  const Interval last = cols_of(rows.end - 1);
  return {std::min(first.begin, last.begin) + skew * rows.begin,
          std::max(first.end, last.end) + skew * (rows.end - 1)};
}

Cell Plane::cell(Site site) const {
  const auto row = static_cast<std::int32_t>(flipped(site.i, grid.rows, orientation.flip_rows));
  const auto col =
      static_cast<std::int32_t>(flipped(site.j - skew * site.i, grid.cols, orientation.flip_cols));
  return orientation.transposed ? Cell{col, row} : Cell{row, col};
}

Site Plane::site(Cell cell) const {
  if (orientation.transposed) std::swap(cell.row, cell.col);
  const std::int64_t i = flipped(cell.row, grid.rows, orientation.flip_rows);
  return {i, flipped(cell.col, grid.cols, orientation.flip_cols) + skew * i};
}

Plane make_plane(const Problem& problem, bool vectors) {
  // A step that is longer than the grid would only widen the borders.
  std::vector<Step> steps = problem.steps;
  std::erase_if(steps, [&](Step step) {
    return std::abs(step.drow) > problem.grid.rows || std::abs(step.dcol) > problem.grid.cols;
  });
  std::vector<Candidate> candidates;
  for (const Orientation orientation : one_way_orientations(steps)) {
    candidates.push_back(fit(steps, orientation, vectors && !problem.geometric));
  }
  const Candidate best = std::ranges::min(
      candidates, {}, [&](const Candidate& candidate) { return rank(candidate, problem.grid); });

  Plane plane;
  plane.orientation = best.orientation;
  plane.pattern = best.pattern;
  plane.skew = best.skew;
  plane.grid = oriented(problem.grid, best.orientation);
  plane.band = problem.band;
  plane.starts = oriented(problem.starts, plane);
  plane.ends = oriented(problem.ends, plane);
  if (plane.pattern != Pattern::general) plane.reach = 2;
  for (const Step step : steps) {
    const Step turned = best.orientation.apply(step);
    plane.moves.push_back({turned.drow, turned.dcol + plane.skew * turned.drow, step});
    plane.depth = std::max(plane.depth, plane.moves.back().di);
    plane.reach = std::max(plane.reach, plane.moves.back().dj);
  }
  return plane;
}

}  // namespace gridwalk::detail
