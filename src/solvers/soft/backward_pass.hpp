// The soft sweep's backward pass. A cell's *flow* is how likely a route is to stop there between
// two moves. It splits among the ways into the cell by their shares, which the forward pass has
// kept.
#pragma once

#include "solvers/soft/front_cells.hpp"
#include "solvers/soft/soft_moves.hpp"

namespace gridwalk::detail {

class BackwardPass {
 public:
  BackwardPass(const Fronts& fronts, const SoftMoves& moves, FrontCells& cells,
               const SoftLoops& loops, std::int64_t lanes);

  /// Adds the flow of the routes that end at this entry.
  void seed(std::int64_t front, std::int64_t entry, double flow);

  /// The fronts come from the last to the first. The other arguments are as ForwardPass has them.
  void propagate(std::int64_t front, const double* shares, std::int64_t stride, std::size_t ways);

 private:
  [[nodiscard]] double* flows(std::int64_t front) {
    return &flows_[(3 * fronts_.slot_of(front) + 1) * margin_];
  }
  // From an entry of one front to that of the cell so far back.
  [[nodiscard]] std::int64_t distance_back(std::int64_t front, FrontShift back) const;
  [[nodiscard]] Interval all_entries(std::int64_t front) const {
    return {0, fronts_.rows(front).size() * lanes_};
  }

  const Fronts& fronts_;
  const SoftMoves& moves_;
  FrontCells& cells_;
  const SoftLoops& loops_;
  std::int64_t lanes_;
  std::int64_t margin_;
  std::vector<Interval> live_;  // For each slot of a ring of fronts: the entries that have a flow.
  Entries flows_;
  Entries derivatives_;
};

}  // namespace gridwalk::detail
