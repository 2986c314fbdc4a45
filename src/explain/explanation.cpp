#include "explain/explanation.hpp"

#include <algorithm>
#include <utility>

#include "api/count.hpp"
#include "api/groups.hpp"
#include "cells/cells.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::int64_t most_detailed_cells = 2500;

// One solve for each cell is quadratic, but on a grid small enough to show it takes a moment, and
// every number then comes from the solver that gave the answer.
std::optional<std::pair<Score, Route>> best_stops(const GridView& grid, const Rules& rules) {
  try {
    std::optional<Result> best = solve(grid, rules, {.threads = 1});
    if (!best) return std::nullopt;
    if (std::ranges::count(rules.steps, chain_link) == 0)
      return std::pair(best->score, std::move(best->route));
    Stops stops;
    replay(make_problem(grid, rules), best->route, &stops);
    return std::pair(best->score, std::move(stops.cells));
  } catch (const Error&) {
    return std::nullopt;  // Here lies a negative loop or an overflow that no whole route meets.
  }
}

void add_best_from(CellFacts& facts, Cell cell, const GridView& grid, Rules rules) {
  rules.start = cell;
  const auto best = best_stops(grid, rules);
  if (!best) return;
  const auto& [score, stops] = *best;
  facts.to_end = score;
  if (stops.size() > 1) facts.next = stops[1];
}

void add_best_up_to(CellFacts& facts, Cell cell, const GridView& grid, Rules rules) {
  rules.end = cell;
  const auto best = best_stops(grid, rules);
  if (!best) return;
  const auto& [score, stops] = *best;
  facts.from_start = score;
  facts.depth = std::ssize(stops) - 1;
  if (stops.size() > 1) facts.previous = stops[stops.size() - 2];
}

void mark_reachable(Explanation& explanation) {
  std::vector<Cell> pending;
  const auto reach = [&](Cell cell) {
    CellFacts& facts = explanation.cells[index_of(explanation.problem.grid, cell)];
    if (facts.open && !std::exchange(facts.reachable, true)) pending.push_back(cell);
  };
  explanation.problem.starts.for_each(reach);
  while (!pending.empty()) {
    const Cell cell = pending.back();
    pending.pop_back();
    for (const Way& way : explanation.at(cell).ways) reach(way.to);
  }
}

void number_groups(Explanation& explanation) {
  const std::vector<int> groups = groups_of(explanation.problem);
  for (std::size_t index = 0; index < groups.size(); ++index)
    explanation.cells[index].group = groups[index];
}

}  // namespace

Explanation explain(const GridView& grid, const Rules& rules, const Options& options,
                    const std::optional<Counting>& counting) {
  const bool detailed = grid.rows * grid.cols <= most_detailed_cells;
  refuse_soft(rules, "an explanation or a picture");
  Explanation explanation{make_problem(grid, rules), {}, {}, {}};
  if (counting) {
    Counts& counts = explanation.counts.emplace(Counts{*counting});
    counts.answer = count_routes(grid, rules, *counting, options, Caller::command,
                                 detailed ? &counts.table : nullptr);
  } else {
    explanation.best = solve(grid, rules, {true, options.threads, options.progress});
  }
  if (!detailed) return explanation;

  const Problem& problem = explanation.problem;
  all_cells(grid).for_each([&](Cell cell) {
    CellFacts& facts = explanation.cells.emplace_back();
    facts.open = is_open(problem, cell);
    if (!facts.open) return;
    facts.own = cost_of_starting(problem, cell);
    facts.ways = ways_from(problem, cell);
    if (!counting) add_best_from(facts, cell, grid, rules);
  });
  mark_reachable(explanation);
  all_cells(grid).for_each([&](Cell cell) {
    CellFacts& facts = explanation.cells[index_of(grid, cell)];
    if (facts.reachable && !counting) add_best_up_to(facts, cell, grid, rules);
  });
  if (problem.method == Method::collect) number_groups(explanation);
  if (explanation.best) replay(problem, explanation.best->route, &explanation.stops);
  return explanation;
}

}  // namespace gridwalk::detail
