#include "solvers/many/dispatch.hpp"

#include <cmath>

#include "cells/cells.hpp"
#include "solvers/collect/collect.hpp"
#include "solvers/least_cost/least_cost.hpp"
#include "solvers/many/long_pair.hpp"
#include "solvers/soft/soft_sweep.hpp"
#include "solvers/supported.hpp"
#include "solvers/sweep/sweep.hpp"
#include "solvers/warp/ribbon.hpp"

namespace gridwalk::detail {

Problem within_slope_limits(Problem problem) {
  const MoveTable& moves = problem.moves;
  const auto descends = [](Offset step) { return step.drow > 0 && step.dcol >= 0; };
  if (!source_of(problem.grid) || !supported::slope_limits.covers(moves.features) ||
      !std::ranges::all_of(moves, descends, &Move::offset))
    return problem;
  const auto slope = [](const Move& move) { return 1.0 * move.offset.dcol / move.offset.drow; };
  const double least = slope(*std::ranges::min_element(moves, {}, slope));
  const double most = slope(*std::ranges::max_element(moves, {}, slope));
  double margin = 1;  // for rounding, and for the cells within a chain
  for (const Move& move : moves) {
    for (const PaidCell& cell : move.earlier)
      margin = std::max(margin, 1 + std::abs(cell.back.dcol) + most * cell.back.drow);
  }
  const Region& from = problem.starts;
  const Region& to = problem.ends;
  const std::int64_t cols = problem.grid.cols;
  std::vector<Interval> kept(problem.grid.rows);
  for (std::int64_t row = 0; row < std::ssize(kept); ++row) {
    const auto line = [row](std::int64_t through_row, std::int64_t col, double by) {
      return static_cast<double>(col) + by * static_cast<double>(row - through_row);
    };
    const double first = std::max(line(from.rows.end - 1, from.cols.begin, least),
                                  line(to.rows.end - 1, to.cols.begin, most));
    const double end = std::min(line(from.rows.begin, from.cols.end, most),
                                line(to.rows.begin, to.cols.end, least));
    const Interval part = problem.kept.cols_of(row).within(
        {static_cast<std::int64_t>(first - margin), static_cast<std::int64_t>(end + margin)});
    kept[row] = {std::min(part.begin, cols), std::min(std::max(part.begin, part.end), cols)};
  }
  problem.kept = KeptCells(std::move(kept), cols);
  return problem;
}

std::optional<Result> run_solver(const Problem& problem, const Job& job, Progress& progress) {
  if (problem.method == Method::sweep) {
    if (suits_ribbon(problem, job.tuning)) return warp_ribbon(problem, job, progress);
    std::optional<Result> pruned = warp_long_pair(problem, job, progress);
    return pruned ? std::move(pruned) : sweep(problem, job, progress);
  }
  if (problem.method == Method::soft) return soft_score(problem, job, progress);
  const StoredProblem stored(problem, progress);
  return (problem.method == Method::collect ? collect : least_cost)(stored.get(), job, progress);
}

}  // namespace gridwalk::detail
