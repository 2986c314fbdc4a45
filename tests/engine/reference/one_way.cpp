#include "reference/one_way.hpp"

#include <algorithm>
#include <utility>

#include "reference/arithmetic.hpp"

namespace gridwalk::test {
namespace {

struct Walk {
  Result result;
  /// The place in the rules of each step taken, the last step first. A prefix sorts before its
  /// extensions, so starting beats arriving.
  std::vector<std::size_t> steps;
};

bool wins(const Arithmetic& sums, const Walk& a, const Walk& b) {
  if (a.result.score != b.result.score) {
    return sums.beats(a.result.score, b.result.score);
  }
  if (a.result.route.back() != b.result.route.back()) {
    return a.result.route.back() < b.result.route.back();
  }
  return a.steps < b.steps;
}

Cell ahead(Cell cell, const Step& step) { return {cell.row + step.drow, cell.col + step.dcol}; }
Cell behind(Cell cell, const Step& step) { return {cell.row - step.drow, cell.col - step.dcol}; }

/// Kahn's algorithm, which needs no notion of the direction in which the steps go.
std::vector<Cell> topological_order(const Problem& problem) {
  std::vector<int> waiting(problem.size());
  std::vector<Cell> order;
  for (const Cell cell : all_cells(problem)) {
    for (const Step& step : problem.rules.steps) {
      waiting[problem.index(cell)] += problem.contains(behind(cell, step)) ? 1 : 0;
    }
    if (waiting[problem.index(cell)] == 0) {
      order.push_back(cell);
    }
  }
  for (std::size_t done = 0; done < order.size(); ++done) {
    for (const Step& step : problem.rules.steps) {
      const Cell next = ahead(order[done], step);
      if (problem.contains(next) && --waiting[problem.index(next)] == 0) {
        order.push_back(next);
      }
    }
  }
  return order;
}

struct Arrival {
  Score compared;
  Score total;
  Cell from;  ///< The cell itself at a start.
};

std::optional<Arrival> best_arrival(const Problem& problem, const Arithmetic& sums,
                                    const std::vector<std::optional<Score>>& totals, Cell cell) {
  std::optional<Arrival> best;
  const auto offer = [&](const Score& before, const Score& after, Cell from) {
    const Score compared = sums.is_weighted() ? after : before;
    if (!best || sums.beats(compared, best->compared)) {
      best = Arrival{compared, after, from};
    }
  };
  if (is_start(problem, cell)) {
    offer(sums.zero(), sums.at_start(cell), cell);
  }
  for (std::size_t listed = 0; listed < problem.rules.steps.size(); ++listed) {
    const Step& step = problem.rules.steps[listed];
    const Cell from = behind(cell, step);
    if (!problem.contains(from) || cuts_corner(problem, from, cell)) {
      continue;
    }
    if (const auto& before = totals[problem.index(from)]) {
      offer(*before,
            sums.after(*before, {from, cell, step.times, penalty_of(problem.rules, listed)}), from);
    }
  }
  return best;
}

}  // namespace

Solution enumerate_routes(const Problem& problem) {
  const Arithmetic sums(problem);
  std::vector<Walk> pending;
  for (const Cell cell : all_cells(problem)) {
    if (is_start(problem, cell)) {
      pending.push_back({{sums.at_start(cell), {cell}}, {}});
    }
  }
  std::vector<std::optional<Score>> totals(problem.size());
  std::optional<Walk> best;
  while (!pending.empty()) {
    const Walk walk = std::move(pending.back());
    pending.pop_back();
    const Cell cell = walk.result.route.back();
    std::optional<Score>& total = totals[problem.index(cell)];
    if (!total || sums.beats(walk.result.score, *total)) {
      total = walk.result.score;
    }
    if (is_end(problem, cell) && (!best || wins(sums, walk, *best))) {
      best = walk;
    }
    for (std::size_t listed = 0; listed < problem.rules.steps.size(); ++listed) {
      const Step& step = problem.rules.steps[listed];
      const Cell next = ahead(cell, step);
      if (is_open(problem, next) && !cuts_corner(problem, cell, next)) {
        Walk longer = walk;
        longer.result.score = sums.after(
            walk.result.score, {cell, next, step.times, penalty_of(problem.rules, listed)});
        longer.result.route.push_back(next);
        longer.steps.insert(longer.steps.begin(), listed);
        pending.push_back(std::move(longer));
      }
    }
  }
  return {best ? std::optional(best->result) : std::nullopt, std::move(totals)};
}

Solution fill_table(const Problem& problem) {
  const Arithmetic sums(problem);
  std::vector<std::optional<Score>> totals(problem.size());
  std::vector<Cell> came_from(problem.size());
  for (const Cell cell : topological_order(problem)) {
    if (!is_open(problem, cell)) {
      continue;
    }
    if (const auto arrival = best_arrival(problem, sums, totals, cell)) {
      totals[problem.index(cell)] = arrival->total;
      came_from[problem.index(cell)] = arrival->from;
    }
  }
  std::optional<Result> best;
  for (const Cell cell : all_cells(problem)) {
    const std::optional<Score>& total = totals[problem.index(cell)];
    if (total && is_end(problem, cell) && (!best || sums.beats(*total, best->score))) {
      best = Result{*total, {cell}};
    }
  }
  if (best) {
    Route& route = best->route;
    while (came_from[problem.index(route.back())] != route.back()) {
      route.push_back(came_from[problem.index(route.back())]);
    }
    std::ranges::reverse(route);
  }
  return {std::move(best), std::move(totals)};
}

}  // namespace gridwalk::test
