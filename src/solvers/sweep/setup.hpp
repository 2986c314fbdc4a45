#pragma once

#include <algorithm>
#include <vector>

#include "cells/cells.hpp"
#include "solvers/sweep/kernels.hpp"
#include "solvers/sweep/partition.hpp"
#include "solvers/sweep/recurrence.hpp"

namespace gridwalk::detail {

/// Everything that is settled before a sweep by blocks begins, in lanes of type T.
template <class T>
struct Setup {
  Setup(const Problem& posed, const Plan& chosen, Lanes<T> format, const Job& job,
        Progress& progress)
      : problem(posed),
        plan(chosen),
        plane(problem, plan),
        lanes(format),
        route(job.route),
        kernels(plan.has_vectors() ? vector_kernels<T>(job.target) : nullptr),
        moves(price_moves<T>(problem, plane)),
        partition(make_partition(
            plan, plane,
            {sizeof(T), kernels ? kernels->front_vectors : 1, kernels ? kernels->vector_lanes : 1},
            job)),
        staging{.kind = plan.staging,
                .kept = plane.kept,
                .skew = plan.skew,
                .lanes = lanes,
                .negate = problem.goal() == Goal::min,
                .target = kernels ? job.target : Target::scalar,
                .strip_rows = partition.strip_rows,
                .block_cols = partition.block_cols,
                .interleave = plan.has_fronts() ? kernels->front_vectors : 1,
                .progress = &progress} {
    if (plan.has_fronts() && !plan.has_margins) {
      make_front_stager = front_stagers(problem, staging);
    } else {
      make_row_stager = row_stagers(problem, staging);
    }
  }

  [[nodiscard]] Recurrence<T> recurrence() const { return {&problem, lanes, moves}; }

  [[nodiscard]] Interval strip_cols(std::int64_t i) const {
    return computed_cols(plane, {i, i + partition.strip_rows});
  }

  [[nodiscard]] Interval tier_rows(std::int64_t tier) const {
    return Interval{0, partition.checkpoint.rows}
        .shifted(tier * partition.checkpoint.rows)
        .within({0, plane.rows});
  }

  [[nodiscard]] std::int64_t tiers() const {
    return divide_up(plane.rows, partition.checkpoint.rows);
  }

  /// The first block of these columns.
  [[nodiscard]] BlockPosition block_at(std::int64_t i, Interval cols) const {
    const std::int64_t width = partition.block_cols;
    return {i, {cols.begin, std::min(cols.end, (cols.begin / width + 1) * width)}};
  }

  const Problem& problem;
  Plan plan;
  Plane plane;
  Lanes<T> lanes;
  bool route;
  const Kernels<T>* kernels;  ///< Null for the general kernel.
  std::vector<PricedMove<T>> moves;
  Partition partition;
  Staging<T> staging;
  Stagers<RowStager<T>> make_row_stager;  ///< One of these two is set.
  Stagers<FrontStager<T>> make_front_stager;
};

}  // namespace gridwalk::detail
