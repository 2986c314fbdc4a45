#include "solvers/least_cost/fewest_steps.hpp"

#include <algorithm>
#include <deque>
#include <queue>

#include "cells/cells.hpp"
#include "solvers/least_cost/pages.hpp"

namespace gridwalk::detail {
namespace {

// An Entry for each cell, which takes memory only where it is used.
template <class Entry>
class PerCell {
 public:
  explicit PerCell(const GridView& grid) : cols_(grid.cols), pages_(grid.rows * grid.cols) {}

  Entry& operator[](Cell cell) {
    return pages_.enter(position_of(cell)).entries[position_of(cell) % page_cells];
  }

  [[nodiscard]] Entry at(Cell cell) const {
    const Page* const page = pages_.find(position_of(cell));
    return page ? page->entries[position_of(cell) % page_cells] : Entry{};
  }

 private:
  struct Page {
    std::array<Entry, page_cells> entries;
    void clear() { entries.fill({}); }
  };

  [[nodiscard]] std::uint32_t position_of(Cell cell) const {
    return static_cast<std::uint32_t>(cell.row * cols_ + cell.col);
  }

  std::int64_t cols_;
  Pages<Page> pages_;
};

// The totals of a search's settled cells, added up along its tree as they are asked for.
template <class T>
class TreeTotals {
 public:
  TreeTotals(const Problem& problem, const Search& search, Progress& progress)
      : problem_(problem),
        search_(search),
        progress_(progress),
        prices_(by_first_step + problem.moves.size()),
        known_(problem.grid) {
    for (int k = 0; k < problem.moves.size(); ++k)
      prices_[by_first_step + k] = price_of<T>(problem.moves, k);
  }

  [[nodiscard]] T cost(int move, Cell entered) const {
    const T value = stored_value<T>(problem_.grid, entered);
    return move == by_starting ? problem_.moves.start_cost(value)
                               : cost_into(problem_, prices_[move], entered, value);
  }

  T of(Cell cell) {
    T total = known_[cell].total;
    while (total < 0) {
      const int move = search_.last_move(cell);
      chain_.emplace_back(cell, move);
      total = 0;
      if (move == by_starting) break;
      cell = search_.before(problem_, cell, move);
      total = known_[cell].total;
      progress_.busy(8);
    }
    for (; !chain_.empty(); chain_.pop_back())
      known_[chain_.back().first].total = total =
          wrapping_add(total, cost(chain_.back().second, chain_.back().first));
    return total;
  }

 private:
  struct Known {
    T total = -1;
  };

  const Problem& problem_;
  const Search& search_;
  Progress& progress_;
  std::vector<Price<T>> prices_;  // by LastMove
  PerCell<Known> known_;
  std::vector<std::pair<Cell, int>> chain_;
};

// A* by the number of steps, from the ends to a start.
template <class T>
class BackwardSearch {
 public:
  BackwardSearch(const Problem& problem, const Search& search, const Query& query,
                 Progress& progress)
      : problem_(problem),
        search_(search),
        query_(query),
        progress_(progress),
        totals_(problem, search, progress),
        best_(
            std::visit([](auto score) { return static_cast<T>(score); }, search.score.value_or(0))),
        portals_(problem.portals),
        visits_(problem.grid) {
    std::ranges::sort(portals_, {}, &Portal::to);
    for (const Move& move : problem.moves) {
      const int rows = std::abs(move.offset.drow);
      const int cols = std::abs(move.offset.dcol);
      longest_side_ = std::max({longest_side_, rows, cols});
      longest_sum_ = std::max(longest_sum_, rows + cols);
    }
  }

  // Empty if rounding under A* has left the score on no route of the tree.
  Route run(std::int64_t limit) {
    query_.ends.for_each([&](Cell cell) {
      progress_.busy(8);
      if (is_open(problem_, cell) && total_of(cell) == best_) reach(cell, {1, cell});
    });
    for (; !waiting_.empty(); progress_.busy(64)) {
      const auto [bound, remoteness, cell] = waiting_.top();
      waiting_.pop();
      const std::int64_t cells = visits_[cell].cells;
      if (bound != cells + steps_to_start(cell)) continue;
      const T total = total_of(cell);
      if (query_.starts.contains(cell) && totals_.cost(by_starting, cell) == total)
        return route_from(cell, limit);
      const auto offer = [&](Cell from, int move) {
        const std::int64_t known = visits_.at(from).cells;
        if ((known == 0 || known > cells + 1) &&
            wrapping_add(total_of(from), totals_.cost(move, cell)) == total)
          reach(from, {static_cast<std::int32_t>(cells + 1), cell});
      };
      for (int k = 0; k < problem_.moves.size(); ++k) {
        const Cell from = problem_.around(cell - problem_.moves[k].offset);
        if (is_open(problem_, from) && may_leave(problem_, k, from)) offer(from, by_first_step + k);
      }
      for (const Portal& portal : entries_with(portals_, &Portal::to, cell)) {
        if (is_open(problem_, portal.from)) offer(portal.from, by_portal);
      }
    }
    return {};
  }

 private:
  struct Visit {
    std::int32_t cells = 0;  // of its route to an end; 0 if it has none yet
    Cell next;
  };
  using Waiting = std::tuple<std::int64_t, std::int64_t, Cell>;

  // The search has stopped at the best total, so a cell that it has not settled can be on a best
  // route only with that total. Whether it has it shows once a start is reached.
  T total_of(Cell cell) {
    return search_.last_move(cell) == not_reached ? best_ : totals_.of(cell);
  }

  [[nodiscard]] std::int64_t steps_to_start(Cell cell) const {
    const auto [rows, cols] = problem_.distances(cell, query_.starts);
    return portals_.empty() ? std::max(divide_up(std::max(rows, cols), longest_side_),
                                       divide_up(rows + cols, longest_sum_))
                            : 0;
  }

  // Among equals the nearest goes first, which keeps a route straight.
  void reach(Cell cell, Visit visit) {
    visits_[cell] = visit;
    const auto [rows, cols] = problem_.distances(cell, query_.starts);
    waiting_.emplace(visit.cells + steps_to_start(cell), rows * rows + cols * cols, cell);
  }

  Route route_from(Cell cell, std::int64_t limit) {
    Route route;
    for (std::int64_t left = visits_[cell].cells; left > 0; --left, cell = visits_[cell].next)
      extend_route(route, cell, limit);
    return route;
  }

  const Problem& problem_;
  const Search& search_;
  const Query& query_;
  Progress& progress_;
  TreeTotals<T> totals_;
  T best_;
  std::vector<Portal> portals_;  // by the cell that they enter
  int longest_side_ = 1;
  int longest_sum_ = 1;
  PerCell<Visit> visits_;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
};

class BreadthFirstTree final : public RouteTree {
 public:
  explicit BreadthFirstTree(const GridView& grid) : last_moves_(grid) {}

  template <class T>
  void grow(const Problem& problem, const Search& search, const Region& starts,
            Progress& progress) {
    TreeTotals<T> totals(problem, search, progress);
    std::deque<Cell> waiting;
    const auto is_new = [&](Cell cell) {
      return is_on_grid(problem.grid, cell.row, cell.col) && last_move(cell) == not_reached &&
             search.last_move(cell) != not_reached;
    };
    const auto offer = [&](Cell cell, int move, T before) {
      if (wrapping_add(before, totals.cost(move, cell)) != totals.of(cell)) return false;
      last_moves_[cell] = static_cast<std::uint8_t>(move);
      waiting.push_back(cell);
      return true;
    };
    starts.for_each([&](Cell cell) {
      progress.busy(1);
      if (is_new(cell)) offer(cell, by_starting, 0);
    });
    for (; !waiting.empty(); waiting.pop_front()) {
      const Cell cell = waiting.front();
      const T total = totals.of(cell);
      for (int k = 0; k < problem.moves.size(); ++k) {
        const Cell to = problem.around(cell + problem.moves[k].offset);
        if (is_new(to) && may_leave(problem, k, cell)) offer(to, by_first_step + k, total);
      }
      for (const Portal& portal : problem.portals_from(cell)) {
        if (is_new(portal.to) && offer(portal.to, by_portal, total)) portal_into[portal.to] = cell;
      }
      progress.busy(64);
    }
  }

  [[nodiscard]] int last_move(Cell cell) const override { return last_moves_.at(cell); }

 private:
  PerCell<std::uint8_t> last_moves_;
};

}  // namespace

Route route_of_fewest_steps(const Problem& problem, const Search& search, const Query& query,
                            std::int64_t limit, Progress& progress) {
  if (search.last_move(search.end) == by_starting) return {search.end};
  Route route = visit_sum(problem.sum, [&]<class T>(T) {
    return BackwardSearch<T>(problem, search, query, progress).run(limit);
  });
  return route.empty() ? search.trace(problem, search.end, limit) : route;
}

std::unique_ptr<RouteTree> tree_of_fewest_steps(const Problem& problem, const Search& search,
                                                const Region& starts, Progress& progress) {
  auto tree = std::make_unique<BreadthFirstTree>(problem.grid);
  visit_sum(problem.sum, [&]<class T>(T) { tree->grow<T>(problem, search, starts, progress); });
  return tree;
}

}  // namespace gridwalk::detail
