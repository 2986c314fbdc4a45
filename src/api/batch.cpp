// Shares the threads among a batch, and the lanes among its small grids.
#include <atomic>
#include <gridwalk/solve.hpp>
#include <map>
#include <tuple>

#include "api/first_fault.hpp"
#include "api/run.hpp"
#include "api/with_tuning.hpp"
#include "base/threads.hpp"
#include "cells/stored_lanes.hpp"
#include "solvers/batch/lane_solver.hpp"

namespace gridwalk {
namespace detail {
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
  const auto key_of = [](const GridView& grid) {
    return std::tuple(grid.rows, grid.cols, grid.type, grid.board, !grid.data, !grid.source);
  };
  std::vector<Group> groups;
  std::map<decltype(key_of(grids[0])), std::size_t> known;
  auto last = known.end();
  for (std::int64_t item = 0; item < std::ssize(grids); ++item) {
    fault.attempt(item, [&] {
      const auto key = key_of(grids[item]);
      if (last == known.end() || last->first != key) last = known.find(key);
      if (last == known.end()) {
        groups.push_back({make_problem(grids[item], rules)});
        last = known.emplace(key, groups.size() - 1).first;
      }
      groups[last->second].items.push_back(item);
    });
  }
  return groups;
}

// One thread's part in a batch.
class Worker {
 public:
  Worker(std::span<const GridView> grids, const Job& job, Results& results, FirstFault& fault,
         Progress& progress)
      : grids_(grids), job_(job), results_(results), fault_(fault), progress_(progress) {}

  void solve(const Share& share) {
    problem_ = share.group->problem;
    problem_.sum == Sum::float32 ? solve_in<float>(share.items) : solve_in<double>(share.items);
  }

 private:
  void solve_alone(std::int64_t item) {
    problem_.grid = grids_[item];
    fault_.attempt(item, [&] { results_[item] = run_solver(problem_, job_, progress_); });
  }

  template <class T>
  void solve_in(std::span<const std::int64_t> items) {
    const LaneKernels<T>* const kernels = lane_kernels<T>(job_.target);
    const bool suits_lanes = kernels && !job_.route && problem_.method == Method::sweep &&
                             !problem_.geometric && !problem_.grid.source &&
                             problem_.grid.rows * problem_.grid.cols <= job_.tuning.lane_cells &&
                             4 * std::ssize(items) >= kernels->lanes &&
                             fast_lanes<T>(problem_).limit >= 0;
    if (!suits_lanes) {
      for (const std::int64_t item : items) solve_alone(item);
      return;
    }
    auto& solver = std::get<std::optional<LaneSolver<T>>>(solvers_);
    if (!solver) solver.emplace(*kernels);
    const auto lanes = static_cast<std::size_t>(kernels->lanes);
    const Orientation orientation = one_way_orientations(problem_.steps).front();
    solver->set_problems(std::vector<const Problem*>(lanes, &problem_), orientation);
    StoredLanes<T> stager(problem_, kernels->lanes);
    std::vector<T> best(lanes);
    for (std::size_t first = 0; first < items.size(); first += lanes) {
      const auto some = items.subspan(first, std::min(lanes, items.size() - first));
      stager.grids.clear();
      for (const std::int64_t item : some)
        stager.grids.push_back(oriented(grids_[item], orientation));
      const bool fits = solver->solve(stager, best, progress_);
      if (fits && job_.tuning.on_lanes) job_.tuning.on_lanes(std::ssize(some));
      for (std::size_t lane = 0; lane < some.size(); ++lane) {
        // A sweep names the bad cell, and tells the lack of a route from a total that has sunk.
        if (fits && std::isfinite(best[lane])) {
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
  std::tuple<std::optional<LaneSolver<float>>, std::optional<LaneSolver<double>>> solvers_;
};

}  // namespace

Results solve_batch(std::span<const GridView> grids, const Rules& rules, const Options& options,
                    const Tuning& tuning) {
  FirstFault fault;
  const std::vector<Group> groups = group_by_shape(grids, rules, fault);
  double work = 0;
  for (const Group& group : groups) {
    work +=
        static_cast<double>(group.problem.kept.count()) * static_cast<double>(group.items.size());
  }
  Call call(options, tuning, work);
  const int threads = call.threads();
  Results results(grids.size());

  // A sweep that is more than one thread's share gets them all. The other items get one each.
  std::vector<Share> shares;
  for (const Group& group : groups) {
    const std::int64_t cells = group.problem.kept.count();
    if (group.problem.method == Method::sweep && static_cast<double>(cells) * threads > work) {
      Worker(grids, call.job, results, fault, call.progress).solve({&group, group.items});
      continue;
    }
    const std::size_t count = cells <= tuning.lane_cells ? 256 : 1;  // a multiple of any lanes
    for (std::size_t first = 0; first < group.items.size(); first += count) {
      shares.push_back(
          {&group,
           std::span(group.items).subspan(first, std::min(count, group.items.size() - first))});
    }
  }
  call.job.threads = 1;
  std::atomic<std::size_t> next = 0;
  run_with_progress(thread_count(threads, std::ssize(shares)), call.progress, [&](Progress& own) {
    Worker worker(grids, call.job, results, fault, own);
    for (std::size_t turn = next++; turn < shares.size(); turn = next++) worker.solve(shares[turn]);
  });
  fault.rethrow([](std::int64_t item) { return concat("item ", item); });
  return results;
}

}  // namespace detail

std::vector<std::optional<Result>> solve_batch(std::span<const GridView> grids, const Rules& rules,
                                               const Options& options) {
  return detail::solve_batch(grids, rules, options, {});
}

}  // namespace gridwalk
