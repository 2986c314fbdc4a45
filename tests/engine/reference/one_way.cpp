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
  std::vector<Step> steps;
  std::ranges::transform(whole_steps(problem.rules.steps), std::back_inserter(steps), sum_of);
  std::vector<int> waiting(problem.size());
  std::vector<Cell> order;
  for (const Cell cell : all_cells(problem)) {
    for (const Step& step : steps) {
      waiting[problem.index(cell)] += problem.contains(behind(cell, step)) ? 1 : 0;
    }
    if (waiting[problem.index(cell)] == 0) {
      order.push_back(cell);
    }
  }
  for (std::size_t done = 0; done < order.size(); ++done) {
    for (const Step& step : steps) {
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
  Move move;
};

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
    for (const Move& move : steps_from(problem, cell)) {
      Walk& longer = pending.emplace_back(walk);
      longer.result.score = sums.after(walk.result.score, move);
      std::ranges::copy(move.cells(), std::back_inserter(longer.result.route));
      longer.steps.insert(longer.steps.begin(), move.listed);
    }
  }
  return {best ? std::optional(best->result) : std::nullopt, std::move(totals)};
}

Solution fill_table(const Problem& problem) {
  const Arithmetic sums(problem);
  std::vector<std::optional<Score>> totals(problem.size());
  std::vector<std::optional<Arrival>> arrivals(problem.size());  // Empty where starting is best.
  for (const Cell cell : topological_order(problem)) {
    std::optional<Arrival>& own = arrivals[problem.index(cell)];
    // Starting beats arriving, unless that is better. Under a bottleneck it never is.
    if (is_start(problem, cell) &&
        (!own || problem.rules.bottleneck ||
         !sums.beats(own->compared, sums.is_weighted() ? sums.at_start(cell) : sums.zero()))) {
      own.reset();
    } else if (!own) {
      continue;
    }
    const Score total = own ? own->total : sums.at_start(cell);
    totals[problem.index(cell)] = total;
    for (Move& move : steps_from(problem, cell)) {
      std::optional<Arrival>& best = arrivals[problem.index(move.to)];
      const Score compared = sums.compared(total, move);
      if (!best || sums.beats(compared, best->compared) ||
          (compared == best->compared && move.listed < best->move.listed)) {
        best = Arrival{compared, sums.after(total, move), std::move(move)};
      }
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
    while (const std::optional<Arrival>& arrival = arrivals[problem.index(route.back())]) {
      const Route cells = arrival->move.cells();
      route.insert(route.end(), cells.rbegin() + 1, cells.rend());
      route.push_back(arrival->move.from);
    }
    std::ranges::reverse(route);
  }
  return {std::move(best), std::move(totals)};
}

}  // namespace gridwalk::test
