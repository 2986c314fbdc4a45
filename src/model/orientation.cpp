#include "model/orientation.hpp"

#include <algorithm>

namespace gridwalk::detail {

std::vector<Orientation> one_way_orientations(const std::vector<Step>& steps) {
  std::vector<Orientation> found;
  found.reserve(8);
  for (const bool transposed : {false, true}) {
    for (const bool flip_rows : {false, true}) {
      for (const bool flip_cols : {false, true}) {
        const Orientation orientation{transposed, flip_rows, flip_cols};
        const auto advances = [&](Step step) {
          step = orientation.apply(step);
          return step.drow > 0 || (step.drow == 0 && step.dcol > 0);
        };
        if (std::ranges::all_of(steps, advances)) found.push_back(orientation);
      }
    }
  }
  return found;
}

Region Mirror::mirrored(const Region& region) const {
  if (region.cells.empty()) {
    return {flip_rows(orientation.transposed ? region.cols : region.rows),
            flip_cols(orientation.transposed ? region.rows : region.cols)};
  }
  std::vector<Cell> cells = region.cells;
  for (Cell& cell : cells) cell = mirrored(cell);
  return Region::of(std::move(cells));
}

}  // namespace gridwalk::detail
