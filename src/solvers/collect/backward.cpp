// The search of components.cpp, with its roots taken from the last cell to the first. Every cell
// after a root is then closed, so one that leads only right and down closes on the spot. The stack
// stays shallow, and memory is read in order. But cells that no start reaches are visited too.
//
// A cell's whole state is one number: 0 before its visit, then its position among the open
// cells, and at last `closed` plus its total. So the greatest state among
// its successors is its gain, and the least is its lowest position, with no test of which is which.
#include "solvers/collect/backward.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/pool.hpp"
#include "cells/cells.hpp"

namespace gridwalk::detail {
namespace {

using State = std::uint32_t;
constexpr State closed = State{1} << 31;

// The step's bit among a cell's moves, or 0.
std::uint32_t bit_of(const Problem& problem, Offset step) {
  const auto found = std::ranges::find(problem.moves, step, &Move::offset);
  return found == problem.moves.end() ? 0 : 1U << (found - problem.moves.begin());
}

// Whether the starts lead to more than a small part of the board.
bool reaches_far(const Problem& problem, const Graph& graph) {
  const Indexer cells(problem.grid);
  const std::size_t enough = cells.size() / 128;
  std::vector<bool> seen(cells.size());
  std::vector<Index> queue;
  const auto reach = [&](Index cell) {
    if (queue.size() <= enough && !seen[cell]) queue.push_back(cell);
    seen[cell] = true;
  };
  problem.starts.for_each([&](Cell cell) {
    if (queue.size() <= enough && is_open(problem, cell)) reach(cells.index(cell));
  });
  for (std::size_t head = 0; head < queue.size() && queue.size() <= enough; ++head) {
    graph.for_each_successor(queue[head], reach);
  }
  return queue.size() > enough;
}

class BackwardSearch {
 public:
  BackwardSearch(const Problem& problem, const Graph& graph, Progress& progress)
      : problem_(problem),
        graph_(graph),
        progress_(progress),
        moves_(graph.moves().bytes()),
        values_(static_cast<const std::uint8_t*>(problem.grid.data)),
        size_(problem.grid.rows * problem.grid.cols),
        states_(size_ + problem.grid.cols),  // The last row reads one below it.
        path_(size_),
        open_(size_) {}

  std::optional<std::int64_t> run() {
    const std::uint32_t right = bit_of(problem_, {0, 1});
    const std::uint32_t down = bit_of(problem_, {1, 0});
    const std::int64_t cols = problem_.grid.cols;
    State* const states = states_.data();
    for (std::int64_t cell = size_ - 1; cell >= 0;) {
      State after = closed;
      for (const std::int64_t row_before = cell - cols; cell > row_before; --cell) {
        const std::uint32_t moves = moves_[cell];
        if ((states[cell] | (moves & ~(right | down))) == 0) {
          const State gain = std::max(after & -State{(moves & right) != 0},
                                      states[cell + cols] & -State{(moves & down) != 0});
          states[cell] = after = (gain + values_[cell]) | closed;
          continue;
        }
        if (states[cell] == 0) search_from(static_cast<Index>(cell));
        after = states[cell];
      }
      progress_.advance(cols);
    }
    std::optional<std::int64_t> best;
    problem_.starts.for_each([&](Cell start) {
      if (!is_open(problem_, start)) return;
      best =
          std::max<std::int64_t>(best.value_or(0), states[index_of(problem_.grid, start)] - closed);
    });
    return best;
  }

 private:
  // A cell on the path.
  struct Visit {
    Index cell;
    std::uint32_t moves;  // those not yet taken
    State low;
    State gain;
  };

  // A cell's position is its place among the open ones, from 1.
  void search_from(Index root) {
    State* const states = states_.data();
    Index* const open = open_.data();
    Visit* path = path_.data();
    State count = 0;
    const auto enter = [&](Index cell) GRIDWALK_INLINE_LAMBDA {
      open[count] = cell;
      states[cell] = ++count;
      if (count % 4096 == 0) progress_.busy(4096);
      return Visit{cell, moves_[cell], count, closed};
    };
    for (Visit here = enter(root);;) {
      while (here.moves != 0) {
        const Index next = here.cell + graph_.offset(std::countr_zero(here.moves));
        here.moves &= here.moves - 1;
        const State state = states[next];
        if (state == 0) {
          *path++ = std::exchange(here, enter(next));
        } else {
          here.gain = std::max(here.gain, state);
          here.low = std::min(here.low, state);
        }
      }
      if (here.low == states[here.cell]) {
        here.gain += values_[here.cell];
        for (State member = here.low; member < count; ++member) here.gain += values_[open[member]];
        here.gain |= closed;  // Cells that another thread has raised could wrap it.
        while (count > here.low) states[open[--count]] = here.gain;
        states[here.cell] = here.gain;
        if (--count == 0) return;
      }
      const Visit& parent = *--path;
      here = {parent.cell, parent.moves, std::min(parent.low, here.low),
              std::max(parent.gain, here.gain)};
    }
  }

  const Problem& problem_;
  const Graph& graph_;
  Progress& progress_;
  const std::uint8_t* moves_;
  const std::uint8_t* values_;  // no open cell is negative
  std::int64_t size_;
  Zeros<State> states_;
  Buffer<Visit> path_;
  Buffer<Index> open_;
};

}  // namespace

bool suits_backward_search(const Problem& problem, const Graph& graph) {
  const GridView& grid = problem.grid;
  const std::uint32_t forward = bit_of(problem, {0, 1}) | bit_of(problem, {1, 0});
  return size_of(grid.type) == 1 && grid.col_stride == 1 && grid.row_stride == grid.cols &&
         problem.sum == Sum::int64 && graph.largest_sum() < INT32_MAX &&
         !graph.has_negative_cells() && problem.ends.covers(grid.rows, grid.cols) &&
         graph.jumps().empty() && problem.moves.size() <= 8 &&
         std::ranges::count(problem.allowed, forward) > 0 && reaches_far(problem, graph);
}

std::optional<std::int64_t> search_backward(const Problem& problem, const Graph& graph,
                                            Progress& progress) {
  return BackwardSearch(problem, graph, progress).run();
}

}  // namespace gridwalk::detail
