// Builds a walk through a chain of components that passes every positive cell in them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solvers/collect/graph.hpp"
#include "solvers/tuning.hpp"

namespace gridwalk::detail {

class Tour {
 public:
  Tour(const Problem& problem, const Graph& graph, const Index* labels, const Tuning& tuning,
       Progress& progress);

  /// Steps onto `entry` and gathers its component. Returns the component's cells, the nearest to
  /// the entry first.
  const std::vector<Index>& gather(Index entry);

  /// Walks on to a cell of the same component, by a shortest way.
  void walk_to(Index cell);

  [[nodiscard]] Index here() const { return here_; }
  Route finish() && { return std::move(route_); }

 private:
  template <class IsGoal>
  std::optional<Index> search(std::int64_t& credit, const IsGoal& is_goal);
  void step(Index cell);
  void descend(const Buffer<Index>& parents, Index cell);
  void plant_trees();
  void go_by_the_entry();

  const Problem& problem_;
  const Graph& graph_;
  const Index* labels_;
  const Tuning& tuning_;
  Progress& progress_;
  Indexer cells_;
  Route route_;
  Index here_ = 0;

  // The component in hand.
  std::vector<Index> members_;
  std::vector<bool> wanted_;
  std::int64_t wanted_count_ = 0;
  std::size_t first_wanted_ = 0;  // no member before it is wanted

  // Breadth-first search from `here_`.
  std::vector<Index> queue_;
  std::vector<bool> seen_;
  Buffer<Index> parents_;
  std::vector<Index> way_;

  // Shortest ways from and to the entry, planted only if searching gets too dear.
  bool planted_ = false;
  Buffer<Index> from_entry_;
  Buffer<Index> to_entry_;
  std::vector<Jump> jumps_back_;
};

}  // namespace gridwalk::detail
