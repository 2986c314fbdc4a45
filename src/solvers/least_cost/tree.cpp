// Reads the tree of best routes that a search has left.
#include <algorithm>
#include <vector>

#include "cells/cells.hpp"
#include "model/gates.hpp"
#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {
namespace {

// Writes `derive(cell, last move, the entry of the cell before)` for each settled cell, after that
// of the cell before. Entries equal `unknown` at first.
template <class T, class Derive>
void fill(const Problem& problem, const RouteTree& tree, T* entries, T unknown, Progress& progress,
          const Derive& derive) {
  const GridView& grid = problem.grid;
  std::vector<std::pair<Cell, int>> chain;
  for (std::int64_t row = 0; row < grid.rows; ++row) {
    for (std::int64_t col = 0; col < grid.cols; ++col) {
      Cell cell = cell_at(row, col);
      while (entries[index_of(grid, cell)] == unknown) {
        const int last_move = tree.last_move(cell);
        if (last_move == not_reached) break;
        chain.emplace_back(cell, last_move);
        if (last_move == by_starting) break;
        cell = tree.before(problem, cell, last_move);
      }
      for (; !chain.empty(); chain.pop_back()) {
        const auto [next, last_move] = chain.back();
        entries[index_of(grid, next)] = derive(next, last_move, entries[index_of(grid, cell)]);
        cell = next;
        progress.busy(4);
      }
      progress.advance(1);
    }
  }
}

}  // namespace

Cell RouteTree::before(const Problem& problem, Cell cell, int move) const {
  if (move == not_reached) refuse_changed_cells();
  return move == by_portal ? portal_into.at(cell)
                           : cell - problem.moves[move - by_first_step].offset;
}

Route RouteTree::trace(const Problem& problem, Cell cell, std::int64_t limit) const {
  Route route;
  for (int move = last_move(cell); move != by_starting;) {
    // A run of one step has a loop of its own, in which the next cell need not wait for memory.
    const Offset back = offset_between(cell, before(problem, cell, move));
    const int repeated = move;
    do {
      extend_route(route, cell, limit);
      cell = cell + back;
      move = last_move(cell);
    } while (move == repeated && repeated != by_portal);
  }
  extend_route(route, cell, limit);
  std::ranges::reverse(route);
  return route;
}

void RouteTree::fill_totals(const Problem& problem, double* totals, Progress& progress) const {
  visit_sum(problem.sum, [&]<class T>(T) {
    std::vector<Price<T>> costs(by_first_step + problem.moves.size());  // by last move
    for (int k = 0; k < problem.moves.size(); ++k)
      costs[by_first_step + k] = price_of<T>(problem.moves, k);
    const auto fill_in = [&]<class Entry>(Entry* entries, Entry unknown) {
      fill(problem, *this, entries, unknown, progress, [&](Cell cell, int last_move, Entry total) {
        const T value = stored_value<T>(problem.grid, cell);
        const T sum =
            last_move == by_starting
                ? problem.moves.start_cost(value)
                : problem.moves.semiring.times(static_cast<T>(total),
                                               cost_into(problem, costs[last_move], cell, value));
        if (is_infinite(sum)) problem.refuse_overflow();
        return static_cast<Entry>(sum);
      });
    };
    if constexpr (std::is_floating_point_v<T>) {
      fill_in(totals, worst_infinity(problem.goal()));
    } else {  // A double may not hold the sums on the way.
      constexpr T unknown = std::numeric_limits<T>::min();
      std::vector<T> exact(problem.grid.rows * problem.grid.cols, unknown);
      fill_in(exact.data(), unknown);
      for (std::size_t index = 0; index < exact.size(); ++index) {
        if (exact[index] != unknown) totals[index] = static_cast<double>(exact[index]);
      }
    }
  });
}

void RouteTree::fill_sources(const Problem& problem, std::int64_t* sources,
                             Progress& progress) const {
  fill(problem, *this, sources, std::int64_t{-1}, progress,
       [](Cell, int, std::int64_t source) { return source; });
}

}  // namespace gridwalk::detail
