#include "solvers/soft/fronts.hpp"

#include <algorithm>

namespace gridwalk::detail {

Fronts::Fronts(const Problem& problem) {
  std::int64_t fewest = INT64_MAX;
  for (const Orientation orientation : problem.moves.one_way.list()) {
    const Mirror image(orientation, problem.grid.rows, problem.grid.cols);
    const std::int64_t least = std::max<std::int64_t>(problem.moves.least_skew(orientation), 1);
    const std::int64_t needed = least * (image.rows - 1) + image.cols;
    if (needed >= fewest) continue;
    fewest = needed;
    mirror = image;
    skew = least;
  }
  for (const Move& move : problem.moves) depth = std::max(depth, shift_of(move.offset).fronts);
  while (slots <= depth) slots *= 2;

  // A front begins at the first row that reaches it, and ends after the last row that has begun.
  const KeptCells kept = problem.kept.oriented(mirror.orientation);
  rows_.assign(fewest, {mirror.rows, 0});
  Interval above;
  for (std::int64_t row = 0, reached = 0; row < mirror.rows; ++row) {
    const Interval span = kept.cols_of(row).shifted(skew * row);
    has_holes |= span.empty() || span.begin < above.begin || span.end < above.end;
    if (span.empty()) continue;
    for (; reached < span.end; ++reached) rows_[reached].begin = row;
    rows_[span.begin].end = row + 1;
    above = span;
  }
  for (std::int64_t front = 0, end = 0; front < fewest; ++front) {
    Interval& part = rows_[front];
    part.end = end = std::max(end, part.end);
    if (has_holes) part = crossing(front, part, {0, mirror.cols});
    widest = std::max(widest, part.size());
  }
}

Interval Fronts::crossing(std::int64_t front, Interval rows, Interval cols) const {
  if (front < cols.begin) return {};
  return rows.within({divide_up(std::max<std::int64_t>(front - cols.end + 1, 0), skew),
                      (front - cols.begin) / skew + 1});
}

FrontRegion::FrontRegion(const Fronts& fronts, const Region& region) : fronts_(fronts) {
  const Region image = fronts.mirror.mirrored(region);
  rows_ = image.rows;
  cols_ = image.cols;
  span_ = {fronts.skew * rows_.begin + cols_.begin, fronts.skew * (rows_.end - 1) + cols_.end};
  for (const Cell cell : image.cells) listed_.push_back({fronts.front_of(cell), cell.row});
  std::ranges::sort(listed_);
}

}  // namespace gridwalk::detail
