// Reads the tree of best routes that a search has left.
#include <algorithm>
#include <array>
#include <vector>

#include "cells/cells.hpp"
#include "model/gates.hpp"
#include "model/limits.hpp"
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
  tree.for_each_row(grid, [&](std::int64_t row, std::span<const std::uint8_t> moves) {
    for (std::int64_t col = 0; col < grid.cols; ++col) {
      Cell cell = cell_at(row, col);
      while (moves[col] != not_reached && entries[index_of(grid, cell)] == unknown) {
        const int last_move = tree.last_move(cell);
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
    }
    progress.advance(grid.cols);
  });
}

// To follow each route back would mispredict a branch at every turn. So one pass in row-major order
// hands entries down to later cells, and a second pass hands them up. Until a cell's source is
// known, its entry links to a cell earlier on its route, as -2 - that cell's index.
template <class Source>
void spread_sources(const Problem& problem, const RouteTree& tree, Source* entries,
                    Progress& progress) {
  const GridView& grid = problem.grid;
  const std::int64_t cols = grid.cols;
  std::array<std::int64_t, by_first_step + max_steps> backs{};  // in indices, by last move
  Interval inner{0, problem.portals.empty() ? cols : 0};        // the columns where those hold
  for (int k = 0; k < problem.moves.size(); ++k) {
    const Offset step = problem.moves[k].offset;
    backs[by_first_step + k] = step.drow * cols + step.dcol;
    inner = inner.within(Interval{0, cols}.shifted(step.dcol));
  }
  tree.for_each_row(grid, [&](std::int64_t row, std::span<const std::uint8_t> moves) {
    for (std::int64_t col = 0, index = row * cols; col < cols; ++col, ++index) {
      std::int64_t before = index - backs[moves[col]];
      if (!inner.contains(col) && moves[col] > by_starting)
        before = index_of(grid, tree.before(problem, cell_at(row, col), moves[col]));
      const std::array choices{entries[std::min(before, index)], static_cast<Source>(-2 - before)};
      entries[index] = choices[before > index];
    }
    progress.advance(cols / 2);
  });
  for (std::int64_t row = grid.rows - 1; row >= 0; --row, progress.advance(cols / 2)) {
    for (std::int64_t index = (row + 1) * cols - 1; index >= row * cols; --index) {
      const Source link = entries[index];
      Source source = entries[link < -1 ? -2 - link : index];
      if (source < -1) {
        while (source < -1) source = entries[-2 - source];
        for (Source next = link; next < -1;) next = std::exchange(entries[-2 - next], source);
      }
      entries[index] = source;
    }
  }
}

}  // namespace

Cell RouteTree::before(const Problem& problem, Cell cell, int move) const {
  if (move == not_reached) refuse_changed_cells();
  return move == by_portal ? portal_into.at(cell)
                           : problem.around(cell - problem.moves[move - by_first_step].offset);
}

void RouteTree::read_last_moves(std::int64_t row, std::span<std::uint8_t> moves) const {
  for (std::int64_t col = 0; col < std::ssize(moves); ++col)
    moves[col] = static_cast<std::uint8_t>(last_move(cell_at(row, col)));
}

Route RouteTree::trace(const Problem& problem, Cell cell, std::int64_t limit) const {
  Route route;
  for (int move = last_move(cell); move != by_starting;) {
    // A run of one step has a loop of its own, in which the next cell need not wait for memory.
    const Offset back = offset_between(cell, before(problem, cell, move));
    const int repeated = move;
    do {
      extend_route(route, cell, limit);
      cell = problem.around(cell + back);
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

void RouteTree::fill_sources(const Problem& problem, Sources sources, Progress& progress) const {
  std::visit([&](auto* entries) { spread_sources(problem, *this, entries, progress); }, sources);
}

}  // namespace gridwalk::detail
