// The soft sweep's forward pass: the summed weight of all routes up to each cell, front by front.
#pragma once

#include "solvers/soft/front_cells.hpp"
#include "solvers/soft/soft_moves.hpp"

namespace gridwalk::detail {

class ForwardPass {
 public:
  /// The totals of the last fronts before `front`, from which the pass can go on.
  struct Checkpoint {
    std::int64_t front = 0;
    std::vector<double> totals = {};
  };

  ForwardPass(const Problem& problem, const Fronts& fronts, const SoftMoves& moves,
              FrontCells& cells, const SoftLoops& loops, std::int64_t most_lanes);

  /// Computes the next front. If `shares` is not null, it gets a row of `padded(front)` for each
  /// way in. Returns how many ways that is, as the last is only for fronts that have a start.
  std::size_t advance(std::int64_t front, double* shares);

  [[nodiscard]] Weights totals(std::int64_t front) { return slot(front); }
  [[nodiscard]] std::int64_t entries(std::int64_t front) const {
    return fronts_.rows(front).size() * lanes_;
  }
  [[nodiscard]] std::int64_t padded(std::int64_t front) const {
    return round_up(entries(front), soft_padding);
  }

  [[nodiscard]] Checkpoint save(std::int64_t front);
  /// A default Checkpoint begins anew, and may do so with another number of lanes.
  void restore(const Checkpoint& checkpoint, std::int64_t lanes);

  const double unit;   ///< Of the exponents. It is small enough that no sum of costs overflows.
  const double scale;  ///< From a cost to a staged value.

 private:
  [[nodiscard]] Weights weights_at(std::int64_t index) {
    double* const first = &room_[2 * index * width_];
    return {first, first + width_};
  }
  [[nodiscard]] Weights slot(std::int64_t front) {
    return weights_at(fronts_.slot_of(front)).from(margin_);
  }
  [[nodiscard]] double* layer(std::size_t index) { return &layers_[index * layer_size_]; }
  void hold(std::int64_t front, std::int64_t count);
  void weigh_costs(std::int64_t front, bool has_start);

  const Fronts& fronts_;
  const SoftMoves& moves_;
  FrontCells& cells_;
  const SoftLoops& loops_;
  FrontRegion starts_;
  std::int64_t lanes_ = 0;
  std::int64_t margin_;  // Around a front's totals lie so many zeros of the semiring.
  std::int64_t width_;
  std::int64_t layer_size_;
  std::vector<std::int64_t> held_;  // the entries in each slot of the ring of fronts
  Entries room_;                    // that ring, then the marks of the starts, then each cost
  Entries layers_;
  std::vector<Inflow> inflows_;
  std::vector<SoftCost::Term> terms_;
  std::vector<SoftCost::Gate> gates_;
};

}  // namespace gridwalk::detail
