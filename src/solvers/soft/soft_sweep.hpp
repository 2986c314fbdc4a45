// The solver under `gamma`: the soft score over all routes, and its derivatives by the
// forward-backward algorithm.
#pragma once

#include "base/buffer.hpp"
#include "base/progress.hpp"
#include "solvers/job.hpp"
#include "solvers/soft/backward_pass.hpp"
#include "solvers/soft/forward_pass.hpp"

namespace gridwalk::detail {

/// Throws on a cell that is NaN or the wrong infinity, and if a total could overflow.
void check_soft_cells(const Problem& problem, Progress& progress);

/// Solves grids of one shape. Short fronts would leave the vectors idle, so it takes several grids
/// at a time. A grid's bits do not depend on the others.
class SoftSweep {
 public:
  /// The problem must outlive it. No call will have more than `most` items.
  SoftSweep(const Problem& problem, std::int64_t most, const Job& job, Progress& progress);

  /// How many items are best solved at once.
  [[nodiscard]] static std::int64_t lanes_for(const Problem& problem, bool differentiates);

  /// The cells have been checked. A score is the worst infinity if there is no route, and NaN if
  /// it overflows. `totals` is null, or gets those of the first item's cells that a route reaches.
  std::span<const double> solve(std::span<const SoftItem> items, double* totals = nullptr);

 private:
  struct Weight {
    double mantissa = 0;
    double exponent = no_exponent;
  };
  // The total at an end.
  struct Ending {
    std::int64_t front;
    std::int64_t entry;
    Weight total;
  };

  [[nodiscard]] double score_of(Weight sum) const;
  [[nodiscard]] double mantissa_at(Weight sum, double exponent) const;
  [[nodiscard]] std::int64_t shares_in(Interval some) const;
  void advance(std::int64_t front, double* shares);
  void differentiate();
  void sweep_both_ways(Interval some, BackwardPass& backward);

  const Problem& problem_;
  const Tuning& tuning_;
  Progress& progress_;
  const SoftLoops& loops_;
  Fronts fronts_;
  SoftMoves moves_;
  FrontCells cells_;
  ForwardPass forward_;
  FrontRegion ends_;
  std::int64_t lanes_ = 0;
  std::int64_t done_ = 0;  // the fronts that have been computed at least once
  std::vector<Weight> sums_;
  std::vector<double> scores_;
  Buffer<double> shares_;
  std::int64_t share_room_ = 0;
  std::vector<std::uint8_t> ways_;
  std::vector<Ending> endings_;
};

std::optional<Result> soft_score(const Problem& problem, const Job& job, Progress& progress,
                                 double* totals = nullptr);

}  // namespace gridwalk::detail
