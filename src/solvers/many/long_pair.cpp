// Any route's score is a cut-off: no cell whose total is above it lies on a best route. A good one
// is found as FastDTW finds its answer. The pair is solved on the means of eight frames, and then
// within a tube around that route. Each coarser pair is solved exactly, in the same way.
#include "solvers/many/long_pair.hpp"

#include <algorithm>
#include <deque>

#include "base/threads.hpp"
#include "cells/cells.hpp"
#include "cells/pair.hpp"
#include "solvers/supported.hpp"
#include "solvers/sweep/pruned_sweep.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::int64_t frames_per_mean = 8;
constexpr std::int64_t tube_radius = 2 * frames_per_mean;

bool suits_pruning(const Problem& problem, const Job& job) {
  const GridView& grid = problem.grid;
  const std::int64_t least = job.tuning.pruned_frames;
  if (!source_of(grid) || problem.kept.count() < least * std::max(grid.rows, grid.cols))
    return false;
  const auto* const pair = pair_of(grid);
  const auto only_adds = [](const Move& move) {
    bool forward = move.penalty >= 0;
    move.for_each_crossing(
        [&](Offset from, Offset to) { forward &= from.drow >= to.drow && from.dcol >= to.dcol; });
    return forward;
  };
  return pair && pair->is_whole() && job.target != Target::scalar &&
         supported::pruning.covers(problem.moves.features) &&
         std::ranges::all_of(problem.moves, only_adds) && problem.joins_corners() &&
         // A route that is worse than the best must not overflow either, nor one of a coarse copy.
         pair_cannot_overflow(problem) &&
         std::max(pair->x().magnitude<double>(), pair->y().magnitude<double>()) < 1e100;
}

Sequence means_of(const Sequence& sequence, Progress& progress) {
  const std::int64_t features = sequence.features();
  const std::int64_t size = divide_up(sequence.size(), frames_per_mean);
  std::vector<double> means(size * features);
  std::vector<double> frames(frames_per_mean * features);
  for (std::int64_t k = 0; k < size; ++k) {
    const Interval part =
        Interval{0, frames_per_mean}.shifted(k * frames_per_mean).within({0, sequence.size()});
    sequence.copy_frames(part, frames.data(), features, 1);
    for (std::int64_t frame = 0; frame < part.size(); ++frame) {
      for (std::int64_t f = 0; f < features; ++f)
        means[k * features + f] += frames[frame * features + f] / static_cast<double>(part.size());
    }
    progress.busy(frames_per_mean * features);
  }
  // Under cosine the frames have a length of 1, and that distance is half the squared one.
  const Metric metric =
      sequence.metric() == Metric::cosine ? Metric::sqeuclidean : sequence.metric();
  return {{means.data(), size, features}, metric, "a coarse copy"};
}

struct CoarsePair {
  CoarsePair(const Problem& finer, Progress& progress)
      : x(means_of(pair_of(finer.grid)->x(), progress)),
        y(means_of(pair_of(finer.grid)->y(), progress)),
        source(x, y),
        problem(make_problem(source.view(), Rules::dtw())) {
    // Its route must have slopes that the finer moves can follow. Their prices matter less.
    if (std::ranges::none_of(finer.moves, &Offset::is_straight, &Move::offset) ||
        finer.moves.size() != 3) {
      problem.moves = finer.moves;
      problem.longest_route = x.size() + y.size();
    }
    if (finer.kept.keeps_all()) return;
    std::vector<Interval> rows(x.size());
    for (std::int64_t row = 0; row < x.size(); ++row) {
      const std::int64_t last = std::min((row + 1) * frames_per_mean, finer.grid.rows) - 1;
      rows[row] = {finer.kept.cols_of(row * frames_per_mean).begin / frames_per_mean,
                   divide_up(finer.kept.cols_of(last).end, frames_per_mean)};
    }
    problem.kept = KeptCells(std::move(rows), y.size());
  }

  Sequence x;
  Sequence y;
  PairSource source;
  Problem problem;
};

// The share of the kept cells whose total is at most the best score.
double live_share(const Problem& problem, const Job& job, Progress& progress, Route& route) {
  const GridView& grid = problem.grid;
  std::vector<double> totals(grid.rows * grid.cols, worst_infinity(Goal::min));
  const std::unique_ptr<Sweep> done =
      run_sweep(problem, job, progress, {totals.data(), {0, grid.rows}});
  if (!done->score) return 1;
  route = done->route_to(done->end, progress);
  const auto live =
      std::ranges::count_if(totals, [best = totals.back()](double total) { return total <= best; });
  return static_cast<double>(live) / static_cast<double>(problem.kept.count());
}

KeptCells tube_around(const Route& coarse, const Problem& problem) {
  const std::int64_t count = problem.grid.rows;
  std::vector<Interval> rows(count);
  // A long step may pass over a row, so each stands for the rectangle between its two ends.
  for (std::size_t k = 0; k < coarse.size(); ++k) {
    const Cell from = coarse[k > 0 ? k - 1 : 0];
    const Interval cols{from.col * frames_per_mean - tube_radius,
                        (coarse[k].col + 1) * frames_per_mean + tube_radius};
    for (std::int64_t row = from.row * frames_per_mean;
         row < std::min((coarse[k].row + 1) * frames_per_mean, count); ++row)
      rows[row] = rows[row].joined(cols);
  }
  for (std::int64_t row = 0; row < count; ++row) {
    rows[row] = rows[row].within(problem.kept.cols_of(row));
    rows[row].end = std::max(rows[row].end, rows[row].begin);
  }
  return {std::move(rows), problem.grid.cols};
}

std::optional<Result> refine(Problem problem, const Route& coarse, double most_share,
                             const Job& job, Progress& progress) {
  const KeptCells all = std::exchange(problem.kept, tube_around(coarse, problem));
  Job score_only = job;
  score_only.route = false;
  std::optional<Result> best;
  progress.count_as(0, [&] { best = sweep(problem, score_only, progress); });
  if (!best) return std::nullopt;
  problem.kept = all;
  return pruned_sweep(problem, std::get<double>(best->score), most_share, job, progress);
}

}  // namespace

std::optional<Result> warp_long_pair(const Problem& problem, const Job& job, Progress& progress) {
  if (!suits_pruning(problem, job)) return std::nullopt;
  // The pruned sweep has one thread.
  const double threads =
      thread_count(job.threads, problem.kept.count() / job.tuning.cells_per_thread);
  const double most_share = job.tuning.live_share / threads;
  Job traced = job;
  traced.route = true;
  traced.tuning.on_plan = nullptr;
  std::optional<Result> coarse;
  progress.count_as(0, [&] {
    std::deque<CoarsePair> levels;
    const auto is_small = [&](const GridView& grid) {
      return std::sqrt(grid.rows * grid.cols) <= static_cast<double>(job.tuning.pruned_frames) / 8;
    };
    do {
      levels.emplace_back(levels.empty() ? problem : levels.back().problem, progress);
    } while (!is_small(levels.back().problem.grid));
    Route route;
    if (live_share(levels.back().problem, traced, progress, route) > 1.5 * most_share ||
        route.empty())
      return;
    coarse = Result{0.0, std::move(route)};
    // The finest copy foretells the pair's own share best, and giving up there is still cheap.
    for (levels.pop_back(); coarse && !levels.empty(); levels.pop_back()) {
      const double share = most_share * (levels.size() == 1 ? 0.8 : 1.5);
      coarse = refine(levels.back().problem, coarse->route, share, traced, progress);
    }
  });
  std::optional<Result> best;
  if (coarse)
    best = progress.unless_failed(
        [&] { return refine(problem, coarse->route, 1.3 * most_share, job, progress); });
  if (job.tuning.on_pruning) job.tuning.on_pruning(best.has_value());
  return best;
}

}  // namespace gridwalk::detail
