#include "solvers/collect/collect.hpp"

#include <utility>

#include "solvers/collect/backward.hpp"
#include "solvers/collect/components.hpp"
#include "solvers/collect/tour.hpp"

namespace gridwalk::detail {
namespace {

// Where a route leaves a component: over an edge, or by ending there.
struct Exit {
  Index from = 0;
  std::optional<Index> to = std::nullopt;
};

template <class T>
Exit best_exit(const Problem& problem, const Graph& graph, const Components<T>& components,
               const std::vector<Index>& members, Index here) {
  const Indexer cells(problem.grid);
  std::optional<Exit> exit;
  T gain = no_total<T>;
  const auto offer_end = [&](Index cell) {
    if (gain == no_total<T> && problem.ends.contains(cells.cell(cell))) {
      gain = 0;
      exit = Exit{cell};
    }
  };
  offer_end(here);
  for (const Index member : members) offer_end(member);
  for (const Index member : members) {
    graph.for_each_successor(member, [&](Index next) {
      if (components.labels[next] != components.labels[member] &&
          components.total_from(next) > gain) {
        gain = components.total_from(next);
        exit = Exit{member, next};
      }
    });
  }
  if (!exit) refuse_changed_cells();
  return *exit;
}

template <class T>
Route follow_chain(const Problem& problem, const Graph& graph, const Components<T>& components,
                   const Job& job, Progress& progress) {
  Tour tour(problem, graph, components.labels.data(), job.tuning, progress);
  for (std::optional<Index> entry = components.start; entry;) {
    const std::vector<Index>& members = tour.gather(*entry);
    const Exit exit = best_exit(problem, graph, components, members, tour.here());
    tour.walk_to(exit.from);
    entry = exit.to;
  }
  return std::move(tour).finish();
}

}  // namespace

std::optional<Result> collect(const Problem& problem, const Job& job, Progress& progress) {
  Graph graph(problem, progress);
  if (!job.route && suits_backward_search(problem, graph)) {
    const std::optional<std::int64_t> score = search_backward(problem, graph, progress);
    return score ? std::optional(Result{*score}) : std::nullopt;
  }
  // The search uses up its graph. The walk must have the same one, even if the walls change
  // meanwhile.
  Graph searched = job.route ? Graph(graph) : std::exchange(graph, {});
  return visit_components(
      problem, std::move(searched), progress, [&](const auto& components) -> std::optional<Result> {
        if (!components.start) return std::nullopt;
        Result result{problem.score(components.total_from(*components.start))};
        if (job.route) result.route = follow_chain(problem, graph, components, job, progress);
        return result;
      });
}

}  // namespace gridwalk::detail
