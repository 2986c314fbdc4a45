#include "solvers/many/gradients.hpp"

#include <deque>
#include <numeric>

#include "base/threads.hpp"
#include "cells/cells.hpp"
#include "solvers/many/dispatch.hpp"
#include "solvers/soft/route_gradient.hpp"
#include "solvers/soft/soft_sweep.hpp"

namespace gridwalk::detail {
namespace {

void check_derivatives(const Problem& problem) {
  if (!problem.moves.semiring.accumulates()) fail("a gradient needs a sum, and not a bottleneck");
  if (problem.moves.has(Feature::edits)) fail("the metrics msm and twe have no gradient here");
  if (problem.method != Method::soft && problem.method != Method::sweep)
    fail("a gradient needs one-way moves, and ", why_not_one_way(problem.moves));
}

// One thread's part. It keeps the last shape's problem and buffers.
class ItemScorer {
 public:
  ItemScorer(std::span<const SoftItem> items, const Rules& rules, const MoveTable& moves,
             const Job& job, std::span<double> scores, FirstFault& fault, Progress& progress)
      : items_(items),
        rules_(rules),
        moves_(moves),
        job_(job),
        scores_(scores),
        fault_(fault),
        progress_(progress) {}

  // The items have one key.
  void run(std::span<const std::int64_t> some) {
    checked_.clear();
    indices_.clear();
    for (const std::int64_t index : some) fault_.attempt(index, [&] { take(index); });
    if (checked_.empty()) return;
    const auto most = std::min<std::int64_t>(
        SoftSweep::lanes_for(problem_, checked_[0].wants_derivatives()), std::ssize(checked_));
    if (!sweep_ || most > lanes_) sweep_.emplace(problem_, lanes_ = most, job_, progress_);
    for (std::int64_t first = 0; first < std::ssize(checked_); first += lanes_) {
      const auto count = std::min<std::int64_t>(lanes_, std::ssize(checked_) - first);
      for (std::int64_t k = first;
           const double score : sweep_->solve(std::span(checked_).subspan(first, count))) {
        if (std::isnan(score)) fault_.attempt(indices_[k], [&] { problem_.refuse_overflow(); });
        scores_[indices_[k++]] = score;
      }
    }
  }

 private:
  void take(std::int64_t index) {
    const SoftItem& item = items_[index];
    if (problem_.grid.rows == 0 || batch_key(item.grid) != batch_key(problem_.grid)) {
      sweep_.reset();
      problem_ = within_slope_limits(make_problem(item.grid, rules_, moves_));
    }
    problem_.use_cells(item.grid);
    check_derivatives(problem_);
    if (problem_.method == Method::soft) {
      check_soft_cells(problem_, progress_);
      checked_.push_back(item);
      indices_.push_back(index);
      return;
    }
    const std::optional<Result> best = run_solver(problem_, job_, progress_);
    if (!best) return;
    scores_[index] = as_double(best->score);
    if (item.wants_derivatives()) differentiate_route(problem_, best->route, item, job_.target);
  }

  std::span<const SoftItem> items_;
  const Rules& rules_;
  const MoveTable& moves_;
  const Job& job_;
  std::span<double> scores_;
  FirstFault& fault_;
  Progress& progress_;
  Problem problem_;
  std::optional<SoftSweep> sweep_;
  std::int64_t lanes_ = 0;
  std::vector<SoftItem> checked_;
  std::vector<std::int64_t> indices_;
};

}  // namespace

std::vector<double> score_items(std::span<const SoftItem> items, const Rules& rules,
                                const MoveTable& moves, const Job& job, FirstFault& fault,
                                Progress& progress) {
  std::vector<std::int64_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  // The largest come first, so that threads end together.
  std::ranges::sort(order, std::greater{},
                    [&](std::int64_t k) { return std::pair(batch_key(items[k].grid), -k); });
  const auto most = std::min<std::int64_t>(48, divide_up(std::ssize(items), job.threads));
  std::vector<std::span<const std::int64_t>> shares;
  for (std::span<const std::int64_t> rest = order; !rest.empty();
       rest = rest.subspan(shares.back().size())) {
    const GridView& first = items[rest[0]].grid;
    const double cells = static_cast<double>(first.rows) * static_cast<double>(first.cols);
    std::int64_t count = 1;
    while (count < std::min<std::int64_t>(most, std::ssize(rest)) &&
           (job.threads == 1 || count < 2 || cells * static_cast<double>(count) < 1 << 19) &&
           batch_key(items[rest[count]].grid) == batch_key(first))
      ++count;
    shares.push_back(rest.first(count));
  }
  std::vector<double> scores(items.size(), worst_infinity(rules.goal));
  Job each = job;
  each.route = !items.empty() && items[0].wants_derivatives();
  if (shares.size() > 1) each.threads = 1;
  parallel_for(thread_count(job.threads, std::ssize(shares)), std::ssize(shares), progress,
               [&](Tasks& tasks, Progress& own) {
                 ItemScorer scorer(items, rules, moves, each, scores, fault, own);
                 while (const auto task = tasks.next()) scorer.run(shares[*task]);
               });
  return scores;
}

std::vector<double> score_items(std::span<const SoftItem> items, const Rules& rules,
                                const Options& options, const Tuning& tuning, bool is_batch) {
  // The window is not yet checked against any grid, so the work is estimated without KeptCells.
  double work = 1;
  std::int64_t effort = 1;
  for (const SoftItem& item : items) {
    const auto [shorter, longer] = std::minmax(item.grid.rows, item.grid.cols);
    const auto radius = rules.window ? rules.window->radius : rules.band;
    const double width =
        radius ? 2 * static_cast<double>(*radius) + static_cast<double>(1 + longer - shorter)
               : INFINITY;
    work += static_cast<double>(shorter) * std::min(static_cast<double>(longer), width);
    effort = std::max(effort, effort_of(item.grid));
  }
  Call call(options, tuning, work, effort + 2 * soft_effort);
  call.job.threads = call.threads();
  FirstFault fault;
  fault.watch(call.shared);
  std::vector<double> scores = allocating(
      [] { return "the soft totals"; }, 0,
      [&] { return score_items(items, rules, compile(rules), call.job, fault, call.progress); });
  is_batch ? fault.rethrow() : fault.rethrow_cause();
  return scores;
}

std::vector<double> score_pairs(std::span<const Sequence> xs, std::span<const Sequence> ys,
                                const std::function<std::array<double*, 2>(std::size_t)>& gradients,
                                const Rules& rules, const Options& options, const Tuning& tuning) {
  if (xs.size() != ys.size())
    fail("each of xs is compared with one of ys, but xs has ", counted(std::ssize(xs), "sequence"),
         " and ys has ", ys.size());
  std::deque<PairSource> pairs;
  std::vector<SoftItem> items;
  items.reserve(xs.size());
  for (std::size_t k = 0; k < xs.size(); ++k)
    items.push_back({.grid = pairs.emplace_back(xs[k], ys[k]).view(), .gradients = gradients(k)});
  return score_items(items, rules, options, tuning);
}

}  // namespace gridwalk::detail
