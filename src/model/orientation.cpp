#include "model/orientation.hpp"

#include <algorithm>

namespace gridwalk::detail {

namespace {

Orientation numbered(int bit) { return {(bit & 4) != 0, (bit & 2) != 0, (bit & 1) != 0}; }

}  // namespace

Orientations Orientations::one_way(Offset offset) {
  Orientations found;
  for (int bit = 0; bit < 8; ++bit) {
    if (numbered(bit).apply(offset) <= Offset{}) found.bits_ ^= 1U << bit;
  }
  return found;
}

Orientations Orientations::one_way(const std::vector<Step>& steps) {
  Orientations found;
  for (const Step step : steps) {
    if (step != chain_link) found &= one_way(offset_of(step));
  }
  return found;
}

std::vector<Orientation> Orientations::list() const {
  std::vector<Orientation> found;
  found.reserve(8);
  for (int bit = 0; bit < 8; ++bit) {
    if (contains(numbered(bit))) found.push_back(numbered(bit));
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
