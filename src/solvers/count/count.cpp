#include "solvers/count/count.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>
#include <vector>

#include "base/message.hpp"
#include "cells/cells.hpp"
#include "model/gates.hpp"

namespace gridwalk::detail {
namespace {

// The offsets from each cell of a route to the next.
using Parts = std::vector<Offset>;

Parts parts_of(const Move& move) {
  Parts parts;
  Offset from = move.offset;
  for (const PaidCell& cell : move.earlier) {
    if (cell.in_route) parts.push_back(std::exchange(from, cell.back) - cell.back);
  }
  parts.push_back(from);
  return parts;
}

// The moves that put the same cells into a route, and so count as one.
struct Alike {
  Parts parts;
  Offset offset;  // in the orientation of the rows
  int index;
  bool guarded;
  std::vector<Price<std::int64_t>> prices;
};

// Whether some route can be cut into whole steps in two ways: the test of Sardinas and Patterson.
bool is_ambiguous(const std::vector<Alike>& steps) {
  std::set<Parts> seen;  // the parts by which one way of cutting can be ahead of the other
  std::vector<Parts> pending;
  const auto follow = [&](const Parts& longer, const Parts& shorter) {
    if (longer.size() <= shorter.size() ||
        !std::equal(shorter.begin(), shorter.end(), longer.begin()))
      return;
    const Parts lead(longer.begin() + std::ssize(shorter), longer.end());
    if (seen.insert(lead).second) pending.push_back(lead);
  };
  for (const Alike& one : steps) {
    for (const Alike& other : steps) follow(one.parts, other.parts);
  }
  while (!pending.empty()) {
    const Parts lead = std::move(pending.back());
    pending.pop_back();
    for (const Alike& step : steps) {
      if (step.parts == lead) return true;
      follow(lead, step.parts);
      follow(step.parts, lead);
    }
  }
  return false;
}

class Counter {
 public:
  Counter(const Problem& problem, const Counting& counting)
      : problem_(problem),
        counts_{counting, problem.moves.semiring},
        kept_(problem.kept.oriented(orientation_for(problem))) {
    for (int k = 0; k < problem.moves.size(); ++k) {
      const Move& move = problem.moves[k];
      const Offset offset = kept_.mirror().orientation.apply(move.offset);
      const Parts parts = parts_of(move);
      auto alike = std::ranges::find(moves_, parts, &Alike::parts);
      if (alike == moves_.end()) {
        const bool guarded = is_guarded(problem, k) || move.pays == Pays::several;
        alike = moves_.insert(alike, {parts, offset, k, guarded, {}});
      }
      alike->prices.push_back(price_of<std::int64_t>(problem.moves, k));
      rows_.resize(std::max<std::size_t>(rows_.size(), offset.drow + 1));
    }
    if (is_ambiguous(moves_)) {
      fail("routes cannot be counted under these chains: different steps give the same cells, ",
           "which would count twice");
    }
  }

  Tally run(Progress& progress, Tally* table) {
    const Mirror& mirror = kept_.mirror();
    Tally answer = CountSemiring::zero();
    for (std::int64_t row = 0; row < mirror.rows; ++row) {
      // NOLINTNEXTLINE(modernize-use-ranges): Clang 14 cannot compile a subrange
      std::rotate(rows_.begin(), rows_.end() - 1, rows_.end());
      Row& own = rows_[0];
      own.cols = kept_.cols_of(row);
      own.tallies.resize(own.cols.size());
      for (std::int64_t col = own.cols.begin; col < own.cols.end; ++col) {
        const Cell cell = mirror.original(row, col);
        const Tally tally = own.tallies[col - own.cols.begin] = arrivals(cell, col);
        if (table) table[index_of(problem_.grid, cell)] = tally;
        if (problem_.ends.contains(cell)) answer = counts_.plus(answer, tally);
        progress.advance(1);
      }
    }
    return answer;
  }

 private:
  struct Row {
    Interval cols;
    std::vector<Tally> tallies;
  };

  // Rows that follow memory, unless the others are far shorter and so take less of it.
  static Orientation orientation_for(const Problem& problem) {
    return std::ranges::min(problem.moves.one_way.list(), {}, [&](Orientation orientation) {
      const Mirror mirror(orientation, problem.grid.rows, problem.grid.cols);
      return std::pair(mirror.cols > 1024 * mirror.rows,
                       std::abs(memory_order(problem.grid, orientation).col_stride));
    });
  }

  [[nodiscard]] std::int64_t best_price(const Alike& alike, Cell cell, std::int64_t value) const {
    std::optional<std::int64_t> best;
    for (const Price<std::int64_t>& price : alike.prices) {
      const std::int64_t cost = cost_into(problem_, price, cell, value);
      if (!best || problem_.moves.semiring.beats(cost, *best)) best = cost;
    }
    return best.value_or(0);
  }

  [[nodiscard]] Tally arrivals(Cell cell, std::int64_t col) const {
    const GridView& grid = problem_.grid;
    if (is_masked(grid.walls, cell.row, cell.col) ||
        ((is_floating(grid.type) || problem_.moves.has(Feature::zero_walls)) &&
         is_wall_value(problem_, value_at<double>(problem_, cell)))) {
      return {};
    }
    const bool best = counts_.counting.best;
    const std::int64_t value = best ? value_at<std::int64_t>(problem_, cell) : 0;
    Tally sum;
    if (problem_.starts.contains(cell))
      sum = counts_.times(counts_.one(), problem_.moves.start_cost(value));
    for (const Alike& move : moves_) {
      const Row& row = rows_[move.offset.drow];
      const std::int64_t from = col - move.offset.dcol;
      if (!row.cols.contains(from)) continue;
      const Tally& before = row.tallies[from - row.cols.begin];
      if (!before.reached || (move.guarded && !may_enter(problem_, move.index, cell))) continue;
      sum = counts_.plus(sum, best ? counts_.times(before, best_price(move, cell, value)) : before);
    }
    return sum;
  }

  const Problem& problem_;
  CountSemiring counts_;
  KeptCells kept_;
  std::vector<Alike> moves_;
  std::vector<Row> rows_;  // the row in hand, then those above it
};

}  // namespace

Tally count(const Problem& problem, const Counting& counting, Progress& progress, Tally* table) {
  return Counter(problem, counting).run(progress, table);
}

}  // namespace gridwalk::detail
