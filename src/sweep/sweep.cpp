// Chooses the lanes. Narrow ones are tried first, and check each value as they load it: that
// saves reading the grid twice.
#include "sweep/sweep.hpp"

#include <limits>

#include "cells.hpp"
#include "survey.hpp"
#include "sweep/forward.hpp"
#include "sweep/traceback.hpp"

namespace gridwalk::detail {
namespace {

struct Task {
  const Problem& problem;
  const Job& job;
  Meter& meter;
  double* table = nullptr;
  std::optional<Result> result = std::nullopt;
};

// Returns false if the lanes are too narrow.
template <class T>
bool attempt(Task& task, const Plane& plane, const Kernels<T>* kernels, Lanes<T> lanes) {
  const Problem& problem = task.problem;
  const KernelSizes sizes{sizeof(T), kernels ? kernels->wavefront_vectors : 0,
                          kernels ? kernels->wavefront_height : 0};
  Course<T> course{
      problem, plane, kernels, lanes, make_geometry(plane, sizes, problem.work(), task.job), {}};
  for (const Move& move : plane.moves) course.factors.push_back(problem.factor<T>(move.step));

  const bool route = task.job.route && !task.table;
  Borders<T> borders(course, route);
  Forward<T> forward(course, borders, route, task.table);
  if (!forward.run(task.meter)) return false;
  if (const auto& end = forward.best()) {
    task.result = Result{problem.score(course.restored(end->total))};
    if (route) {
      task.result->route =
          Traceback<T>(course, borders, task.meter).from(end->cell, task.job.tuning.route_cells);
    }
  }
  return true;
}

template <class T>
bool attempt_vectors(Task& task, const Plane& plane, const KernelSet& kernels) {
  const Lanes<T> lanes = fast_lanes<T>(task.problem);
  // A float that sinks to -infinity looks like a wall. That cannot change a best route that is
  // finite, but it could pass for the lack of one.
  const auto could_sink = [&] {
    return task.problem.sum != Sum::int64 && survey(task.problem, task.meter) > lanes.limit;
  };
  if (task.table && could_sink()) return false;
  return attempt(task, plane, &std::get<Kernels<T>>(kernels), lanes) &&
         (task.result || task.table || !could_sink());
}

bool sweep_with_vectors(Task& task) {
  const Problem& problem = task.problem;
  const KernelSet* kernels = vector_kernels(task.job.target);
  if (!kernels) return false;
  const Plane plane = make_plane(problem, true);
  if (plane.pattern == Pattern::general) return false;
  if (problem.sum == Sum::float32) return attempt_vectors<float>(task, plane, *kernels);
  if (problem.sum == Sum::int64 && !problem.weighted &&
      attempt_vectors<std::int32_t>(task, plane, *kernels)) {
    return true;
  }
  return attempt_vectors<double>(task, plane, *kernels);
}

void run(Task& task) {
  if (sweep_with_vectors(task)) return;
  survey(task.problem, task.meter);
  const Plane plane = make_plane(task.problem, false);
  visit_sum(task.problem.sum, [&]<class T>(T) {
    attempt<T>(task, plane, nullptr, careful_lanes<T>());  // after the survey, every value fits
  });
}

}  // namespace

std::optional<Result> sweep(const Problem& problem, const Job& job, Meter& meter) {
  Task task{problem, job, meter};
  run(task);
  return std::move(task.result);
}

std::vector<double> sweep_totals(const Problem& problem, const Job& job, Meter& meter) {
  std::vector<double> table;
  const auto cells = static_cast<std::size_t>(problem.grid.rows * problem.grid.cols);
  if (cells > table.max_size()) throw std::bad_alloc();
  table.assign(cells, worst_infinity(problem.goal));
  Task task{problem, job, meter, table.data()};
  run(task);
  return table;
}

}  // namespace gridwalk::detail
