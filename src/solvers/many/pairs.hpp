// What the pruned jobs on sequences share.
#pragma once

#include "cells/pair.hpp"
#include "solvers/many/dispatch.hpp"
#include "solvers/warp/warper.hpp"

namespace gridwalk::detail {

/// One pair, by the ordinary solver.
inline std::optional<Result> solve_pair(const Sequence& x, const Sequence& y, const Rules& rules,
                                        const MoveTable& moves, const Job& job,
                                        Progress& progress) {
  const PairSource source(x, y);
  std::optional<Result> best;
  progress.count_as(0, [&] {
    best =
        run_solver(within_slope_limits(make_problem(source.view(), rules, moves)), job, progress);
  });
  progress.busy(cells_per_call);
  return best;
}

/// The sequence as a track without an envelope, in `room`.
template <class T>
Track<T> track_of(const Sequence& sequence, std::vector<T>& room) {
  const std::int64_t stride = round_up(sequence.size(), track_unit);
  room.resize(stride * sequence.features());
  sequence.copy_frames({0, sequence.size()}, room.data(), 1, stride);
  return {.values = room.data(),
          .size = sequence.size(),
          .stride = static_cast<std::ptrdiff_t>(stride)};
}

/// The range of some sequences' lengths and values.
struct Extent {
  Interval lengths;
  double magnitude = 0;

  void add(std::span<const Sequence> set) {
    for (const Sequence& each : set) {
      lengths = lengths.joined({each.size(), each.size() + 1});
      magnitude = std::max(magnitude, each.magnitude<double>());
    }
  }

  /// Whether a Warper can take any two such sequences.
  template <class T>
  [[nodiscard]] bool suits_warper(Metric metric, std::int64_t features,
                                  const MoveTable& moves) const {
    const double total =
        total_bound(moves, 2 * lengths.end, distance_bound(metric, magnitude, magnitude, features));
    const double squares = distance_bound(Metric::sqeuclidean, magnitude, magnitude, features);
    return lengths.end < longest_warp && moves.largest_weight <= 0x1p20 &&
           std::max(total, squares) < std::numeric_limits<T>::max() / 8;
  }
};

/// Whether the rules keep cells of a grid with so many rows without an error.
inline bool window_fits(const Rules& rules, std::int64_t rows) {
  try {
    return !rules.window || rules.window->radius || KeptCells(rules, rows, 1).count() > 0;
  } catch (const Error&) {
    return false;
  }
}

/// The extent of both sets, if a Warper can take each of `xs` against each of `ys`.
template <class T>
std::optional<Extent> extent_for_warper(std::span<const Sequence> xs, std::span<const Sequence> ys,
                                        const Rules& rules, const MoveTable& moves) {
  if (!joins_corners(rules)) return std::nullopt;
  Extent extent;
  extent.add(xs);
  if (!window_fits(rules, extent.lengths.begin) || !window_fits(rules, extent.lengths.end - 1))
    return std::nullopt;
  extent.add(ys);
  if (!extent.suits_warper<T>(xs[0].metric(), xs[0].features(), moves)) return std::nullopt;
  return extent;
}

}  // namespace gridwalk::detail
