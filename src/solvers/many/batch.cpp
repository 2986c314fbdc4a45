// Shares the threads among a batch, and the lanes among its small grids.
#include <gridwalk/solve.hpp>
#include <map>

#include "cells/cells.hpp"
#include "cells/stored_lanes.hpp"
#include "solvers/batch/lane_solver.hpp"
#include "solvers/many/dispatch.hpp"
#include "solvers/many/first_fault.hpp"
#include "solvers/many/gradients.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {
namespace {

using Results = std::vector<std::optional<Result>>;

// Grids of one shape and type, against which the rules are checked once.
struct Group {
  Problem problem;
  std::vector<std::int64_t> items = {};
};

// What a thread claims at a time.
struct Share {
  const Group* group;
  std::span<const std::int64_t> items;
};

std::vector<Group> group_by_shape(std::span<const GridView> grids, const Rules& rules,
                                  FirstFault& fault) {
  std::vector<Group> groups;
  std::optional<MoveTable> moves;  // A fault in the rules is reported as the first item's.
  std::map<decltype(batch_key(grids[0])), std::size_t> known;
  auto last = known.end();
  for (std::int64_t item = 0; item < std::ssize(grids); ++item) {
    fault.attempt(item, [&] {
      const auto key = batch_key(grids[item]);
      if (last == known.end() || last->first != key) last = known.find(key);
      if (last == known.end()) {
        if (!moves) moves = compile(rules);
        groups.push_back({make_problem(grids[item], rules, *moves)});
        last = known.emplace(key, groups.size() - 1).first;
      }
      groups[last->second].items.push_back(item);
    });
  }
  return groups;
}

// Solves the grids of one share.
class ShareSolver {
 public:
  ShareSolver(std::span<const GridView> grids, Problem problem, const Job& job, Results& results,
              FirstFault& fault, Progress& progress)
      : grids_(grids),
        job_(job),
        results_(results),
        fault_(fault),
        progress_(progress),
        problem_(std::move(problem)) {}

  void solve(std::span<const std::int64_t> items) {
    problem_.sum == Sum::float32 ? solve_in<float>(items) : solve_in<double>(items);
  }

 private:
  void solve_alone(std::int64_t item) {
    fault_.attempt(item, [&] {
      problem_.use_cells(grids_[item]);
      results_[item] = run_solver(problem_, job_, progress_);
    });
    progress_.busy(cells_per_call);
  }

  template <class T>
  void solve_in(std::span<const std::int64_t> items) {
    const LaneKernels<T>* const kernels = lane_kernels<T>(job_.target);
    const T limit = problem_.method == Method::sweep ? fast_lanes<T>(problem_).limit : -1;
    const bool in_lanes = kernels && !job_.route &&
                          supported::lane_kernels.covers(problem_.moves.features) &&
                          !source_of(problem_.grid) &&
                          problem_.grid.rows * problem_.grid.cols <= job_.tuning.lane_cells &&
                          4 * std::ssize(items) >= kernels->lanes && limit >= 0;
    if (!in_lanes) {
      for (const std::int64_t item : items) solve_alone(item);
      return;
    }
    LaneSolver<T> solver(job_.target);
    const auto lanes = static_cast<std::size_t>(kernels->lanes);
    const Orientation orientation = problem_.moves.one_way.list().front();
    solver.set_problems(std::vector<const Problem*>(lanes, &problem_), orientation);
    StoredLanes<T> stager(problem_, kernels->lanes);
    std::vector<T> best(lanes);
    for (std::size_t first = 0; first < items.size(); first += lanes) {
      const auto some = items.subspan(first, std::min(lanes, items.size() - first));
      stager.grids.clear();
      for (const std::int64_t item : some)
        stager.grids.push_back(oriented(grids_[item], orientation));
      const bool fits =
          progress_.unless_failed([&] { return solver.solve(stager, best, progress_); });
      if (fits && job_.tuning.on_lanes) job_.tuning.on_lanes(std::ssize(some));
      for (std::size_t lane = 0; lane < some.size(); ++lane) {
        // A sweep names the bad cell, and tells the lack of a route from a total that has sunk.
        if (fits && best[lane] >= -limit) {
          results_[some[lane]] = Result{problem_.score(from_lane(problem_, best[lane]))};
        } else {
          solve_alone(some[lane]);
        }
      }
    }
  }

  std::span<const GridView> grids_;
  const Job& job_;
  Results& results_;
  FirstFault& fault_;
  Progress& progress_;
  Problem problem_;
};

Results soft_results(std::span<const GridView> grids, const Rules& rules, const Options& options,
                     const Tuning& tuning) {
  std::vector<SoftItem> items;
  items.reserve(grids.size());
  for (const GridView& grid : grids) items.push_back({grid});
  Results results;
  results.reserve(grids.size());
  for (const double score : score_items(items, rules, options, tuning))
    results.push_back(std::isinf(score) ? std::nullopt : std::optional(Result{score}));
  return results;
}

}  // namespace

Results run_batch(std::span<const GridView> grids, const Rules& rules, const Options& options,
                  const Tuning& tuning) {
  if (rules.gamma > 0) return soft_results(grids, rules, options, tuning);
  FirstFault fault;
  const std::vector<Group> groups = group_by_shape(grids, rules, fault);
  double work = 0;
  std::int64_t effort = 1;
  for (const GridView& grid : grids) effort = std::max(effort, effort_of(grid));
  for (const Group& group : groups) {
    work +=
        static_cast<double>(group.problem.kept.count()) * static_cast<double>(group.items.size());
  }
  Call call(options, tuning, work, effort);
  fault.watch(call.shared);
  std::vector<Share> shares;
  std::vector<std::int64_t> sweep_cells;  // The searches use only one thread, whatever their size.
  for (const Group& group : groups) {
    const std::int64_t cells = group.problem.kept.count();
    const std::size_t most = cells <= tuning.lane_cells ? 256 : 1;  // a multiple of any lanes
    for (std::span items = group.items; !items.empty();
         items = items.subspan(shares.back().items.size())) {
      shares.push_back({&group, items.first(std::min(most, items.size()))});
      sweep_cells.push_back(group.problem.method == Method::sweep ? cells : 0);
    }
  }
  Results results(grids.size());
  share_out(call, sweep_cells, [&](std::int64_t index, const Job& job, Progress& progress) {
    ShareSolver(grids, shares[index].group->problem, job, results, fault, progress)
        .solve(shares[index].items);
  });
  fault.rethrow();
  return results;
}

}  // namespace gridwalk::detail
