#include "reference/looping.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <set>
#include <utility>

#include "reference/arithmetic.hpp"

namespace gridwalk::test {
namespace {

/// The moves out of each cell; none out of a wall.
using Graph = std::vector<std::vector<Move>>;
/// One flag a cell.
using CellSet = std::vector<std::uint8_t>;

Graph graph_of(const Problem& problem) {
  Graph graph(problem.size());
  for (const Cell cell : all_cells(problem)) {
    if (is_open(problem, cell)) {
      graph[problem.index(cell)] = moves_from(problem, cell);
    }
  }
  return graph;
}

std::vector<Cell> starts_of(const Problem& problem) {
  std::vector<Cell> starts = all_cells(problem);
  std::erase_if(starts, [&](Cell cell) { return !is_start(problem, cell); });
  return starts;
}

/// What one move or more can reach from the cells in `pending`.
CellSet beyond(const Problem& problem, const Graph& graph, std::vector<Cell> pending) {
  CellSet reached(problem.size());
  while (!pending.empty()) {
    const Cell cell = pending.back();
    pending.pop_back();
    for (const Move& move : graph[problem.index(cell)]) {
      if (std::exchange(reached[problem.index(move.to)], 1) == 0) {
        pending.push_back(move.to);
      }
    }
  }
  return reached;
}

/// Says whether `best` changed.
bool improve(const Arithmetic& sums, std::optional<Score>& best,
             const std::optional<Score>& offer) {
  const bool better = offer && (!best || sums.beats(*offer, *best));
  if (better) {
    best = offer;
  }
  return better;
}

}  // namespace

std::optional<Score> search_collected_sets(const Problem& problem) {
  struct State {
    Cell cell;
    std::uint32_t collected;
    Score total;
  };
  const Arithmetic sums(problem);
  const Graph graph = graph_of(problem);
  std::set<std::pair<Cell, std::uint32_t>> seen;
  std::vector<State> pending;
  const auto enter = [&](Cell cell, std::uint32_t collected, const Score& total) {
    const std::uint32_t with_cell = collected | (1U << problem.index(cell));
    if (seen.emplace(cell, with_cell).second) {
      const bool again = with_cell == collected;
      pending.push_back({cell, with_cell, again ? total : sums.add(total, sums.value(cell))});
    }
  };
  for (const Cell start : starts_of(problem)) {
    enter(start, 0, sums.zero());
  }
  std::optional<Score> best;
  while (!pending.empty()) {
    const State state = pending.back();
    pending.pop_back();
    if (is_end(problem, state.cell)) {
      improve(sums, best, state.total);
    }
    for (const Move& move : graph[problem.index(state.cell)]) {
      enter(move.to, state.collected, state.total);
    }
  }
  return best;
}

std::optional<Score> collect_by_reachability(const Problem& problem) {
  const Arithmetic sums(problem);
  const Graph graph = graph_of(problem);
  const std::vector<Cell> cells = all_cells(problem);
  std::vector<CellSet> reaches;
  std::vector<std::pair<int, std::size_t>> by_reach;
  for (std::size_t from = 0; from < cells.size(); ++from) {
    CellSet& reach = reaches.emplace_back(beyond(problem, graph, {cells[from]}));
    reach[from] = 1;
    if (is_open(problem, cells[from])) {
      by_reach.emplace_back(std::accumulate(reach.begin(), reach.end(), 0), from);
    }
  }
  // A cell from which there is no way back reaches fewer cells, so it is finished earlier.
  std::ranges::sort(by_reach);
  std::vector<std::optional<Score>> best_from(cells.size());
  std::optional<Score> best;
  for (const auto& [count, from] : by_reach) {
    Score round_trips = sums.zero();
    std::optional<Score> onward;
    for (std::size_t to = 0; to < cells.size(); ++to) {
      if (reaches[from][to] == 0 || reaches[to][from] == 0) {
        continue;
      }
      round_trips = sums.add(round_trips, sums.value(cells[to]));
      if (is_end(problem, cells[to])) {
        improve(sums, onward, sums.zero());
      }
      for (const Move& move : graph[to]) {
        if (reaches[problem.index(move.to)][from] == 0) {
          improve(sums, onward, best_from[problem.index(move.to)]);
        }
      }
    }
    if (onward) {
      best_from[from] = sums.add(round_trips, *onward);
    }
    if (is_start(problem, cells[from])) {
      improve(sums, best, best_from[from]);
    }
  }
  return best;
}

std::vector<Cell> negative_cells_on_loops(const Problem& problem) {
  const Graph graph = graph_of(problem);
  const CellSet reached = beyond(problem, graph, starts_of(problem));
  std::vector<Cell> found;
  for (const Cell cell : all_cells(problem)) {
    const std::size_t index = problem.index(cell);
    if (reached[index] != 0 && to_double(problem.values[index]) < 0 &&
        beyond(problem, graph, {cell})[index] != 0) {
      found.push_back(cell);
    }
  }
  return found;
}

std::vector<std::optional<Score>> least_totals(const Problem& problem) {
  const Arithmetic sums(problem);
  const Graph graph = graph_of(problem);
  std::vector<std::optional<Score>> totals(problem.size());
  for (const Cell start : starts_of(problem)) {
    totals[problem.index(start)] = sums.at_start(start);
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (const std::vector<Move>& moves : graph) {
      for (const Move& move : moves) {
        const std::optional<Score>& before = totals[problem.index(move.from)];
        std::optional<Score>& total = totals[problem.index(move.to)];
        // A move back onto the route cannot gain, and its total might leave int64.
        if (before && (!total || sums.beats(*before, *total))) {
          changed |= improve(sums, total, sums.after(*before, move));
        }
      }
    }
  }
  return totals;
}

std::optional<Score> bellman_ford(const Problem& problem) {
  const Arithmetic sums(problem);
  const std::vector<std::optional<Score>> totals = least_totals(problem);
  std::optional<Score> best;
  for (const Cell cell : all_cells(problem)) {
    if (is_end(problem, cell)) {
      improve(sums, best, totals[problem.index(cell)]);
    }
  }
  return best;
}

}  // namespace gridwalk::test
