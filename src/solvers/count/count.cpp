#include "solvers/count/count.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/wrapping.hpp"
#include "cells/cells.hpp"
#include "model/steps.hpp"

namespace gridwalk::detail {
namespace {

// A step in the orientation of the rows.
struct Move {
  Step offset;
  int index;
  std::vector<StepCost<std::int64_t>> costs;  // Steps that land alike are one move.
};

class Counter {
 public:
  Counter(const Problem& problem, const Counting& counting)
      : problem_(problem),
        counting_(counting),
        kept_(problem.kept.oriented(orientation_for(problem))) {
    for (int k = 0; k < std::ssize(problem.steps); ++k) {
      Step offset = kept_.mirror().orientation.apply(problem.steps[k]);
      offset.times = 1;
      auto move = std::ranges::find(moves_, offset, &Move::offset);
      if (move == moves_.end()) move = moves_.insert(move, {offset, k, {}});
      move->costs.push_back(step_cost<std::int64_t>(problem, k));
      rows_.resize(std::max<std::size_t>(rows_.size(), offset.drow + 1));
    }
  }

  Tally run(Progress& progress, Tally* table) {
    const Mirror& mirror = kept_.mirror();
    Tally answer;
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
        if (problem_.ends.contains(cell)) add(answer, tally);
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
    return std::ranges::min(one_way_orientations(problem.steps), {}, [&](Orientation orientation) {
      const Mirror mirror(orientation, problem.grid.rows, problem.grid.cols);
      return std::pair(mirror.cols > 1024 * mirror.rows,
                       std::abs(memory_order(problem.grid, orientation).col_stride));
    });
  }

  [[nodiscard]] bool beats(std::int64_t total, std::int64_t other) const {
    return problem_.goal == Goal::max ? total > other : total < other;
  }

  void add(Tally& sum, const Tally& more) const {
    if (!more.reached) return;
    if (!sum.reached || beats(more.total, sum.total)) {
      sum = more;
    } else if (more.total == sum.total && counting_.mod) {
      sum.count += more.count;
      if (std::cmp_greater_equal(sum.count, *counting_.mod)) sum.count -= *counting_.mod;
    } else if (more.total == sum.total) {
      sum.count += std::min(more.count, Tally::too_many - sum.count);
    }
  }

  [[nodiscard]] Tally arrivals(Cell cell, std::int64_t col) const {
    const GridView& grid = problem_.grid;
    if (is_masked(grid.walls, cell.row, cell.col) ||
        ((is_floating(grid.type) || problem_.zero_is_wall) &&
         is_wall_value(problem_, value_at<double>(problem_, cell)))) {
      return {};
    }
    const std::int64_t value = counting_.best ? value_at<std::int64_t>(problem_, cell) : 0;
    Tally sum;
    if (problem_.starts.contains(cell))
      sum = {counting_.mod == 1 ? 0U : 1U, start_cost(problem_, value), true};
    for (const Move& move : moves_) {
      const Row& row = rows_[move.offset.drow];
      const std::int64_t from = col - move.offset.dcol;
      if (!row.cols.contains(from)) continue;
      Tally before = row.tallies[from - row.cols.begin];
      if (!before.reached || !may_enter(problem_, move.index, cell)) continue;
      if (counting_.best) {
        std::int64_t best = move.costs[0](0, value);
        for (const auto& cost : move.costs)
          best = beats(cost(0, value), best) ? cost(0, value) : best;
        before.total = wrapping_add(before.total, best);
      }
      add(sum, before);
    }
    return sum;
  }

  const Problem& problem_;
  Counting counting_;
  KeptCells kept_;
  std::vector<Move> moves_;
  std::vector<Row> rows_;  // the row in hand, then those above it
};

}  // namespace

Tally count(const Problem& problem, const Counting& counting, Progress& progress, Tally* table) {
  return Counter(problem, counting).run(progress, table);
}

}  // namespace gridwalk::detail
