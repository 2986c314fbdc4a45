#include "api/replay.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/message.hpp"
#include "base/wrapping.hpp"
#include "cells/cells.hpp"
#include "model/steps.hpp"

namespace gridwalk::detail {
namespace {

std::string why_closed(const Problem& problem, Cell cell) {
  if (!is_on_grid(problem.grid, cell.row, cell.col)) return "off the grid";
  if (!problem.kept.contains(cell)) return concat("outside the ", problem.kept.name());
  return is_open(problem, cell) ? "" : "a wall";
}

std::string_view why_no_move(const Problem& problem, Cell from, Cell to) {
  for (int k = 0; k < std::ssize(problem.steps); ++k) {
    const Step step = problem.steps[k];
    const bool fits = Cell{from.row + step.drow, from.col + step.dcol} == to;
    if (fits && problem.has_water && tile_at(problem.grid, to).water &&
        !tile_at(problem.grid, from).water)
      return "water cannot be entered from land";
    if (fits && has_corners(problem, step) && !may_enter(problem, k, to)) return "it cuts a corner";
  }
  return "no move leads there";
}

template <class T>
Score as_score(T number) {
  return std::conditional_t<std::is_integral_v<T>, T, double>{number};
}

// The best cost among the steps and portals from one cell to the next, or nothing if there is none.
template <class T>
std::optional<T> move_cost(const Problem& problem, Cell from, Cell to) {
  const T left = value_at<T>(problem, from);
  const T entered = value_at<T>(problem, to);
  std::optional<T> best;
  const auto offer = [&](T cost) {
    if (!best || (problem.goal == Goal::max ? cost > *best : cost < *best)) best = cost;
  };
  const std::uint32_t allowed = AllowedSteps(problem).from(index_of(problem.grid, from));
  for (std::size_t k = 0; k < problem.steps.size(); ++k) {
    const Step step = problem.steps[k];
    if ((allowed >> k & 1) != 0 && step.drow == to.row - from.row &&
        step.dcol == to.col - from.col && may_enter(problem, static_cast<int>(k), to)) {
      offer(step_cost<T>(problem, k)(left, entered));
    }
  }
  for (const Portal& portal : problem.portals_from(from)) {
    if (portal.to == to) offer(StepCost<T>{}(left, entered));
  }
  return best;
}

template <class T>
Replay replay_as(const Problem& problem, const Route& route, std::vector<Score>* gains) {
  const GridView& grid = problem.grid;
  const auto illegal = [](const auto&... parts) { return Replay{concat(parts...), {}}; };
  if (const std::string why = why_closed(problem, route[0]); !why.empty()) {
    return illegal("the route starts at ", route[0], ", which is ", why);
  }
  if (!problem.starts.contains(route[0])) {
    return illegal("the route starts at ", route[0], ", which is not a start");
  }
  Replay outcome;
  T total = 0;
  std::vector<bool> visited(problem.method == Method::sweep ? 0 : grid.rows * grid.cols);
  const auto count = [&](Cell cell, T cost) {
    const std::int64_t index = index_of(grid, cell);
    const bool again = !visited.empty() && visited[index];
    if (gains) gains->push_back(as_score(again ? T{0} : cost));
    if (again) return;
    if (!visited.empty()) visited[index] = true;
    total = wrapping_add(total, cost);
    ++outcome.counted;
    outcome.magnitude += std::abs(static_cast<double>(cost));
  };
  count(route[0], start_cost(problem, value_at<T>(problem, route[0])));
  for (std::size_t k = 1; k < route.size(); ++k) {
    const Cell from = route[k - 1];
    const Cell to = route[k];
    if (const std::string why = why_closed(problem, to); !why.empty()) {
      return illegal("step ", k, ", from ", from, " to ", to, ", is illegal: ", to, " is ", why);
    }
    const std::optional<T> cost = move_cost<T>(problem, from, to);
    if (!cost) {
      return illegal("step ", k, ", from ", from, " to ", to,
                     ", is illegal: ", why_no_move(problem, from, to));
    }
    count(to, *cost);
  }
  if (!problem.ends.contains(route.back())) {
    return illegal("the route ends at ", route.back(), ", which is not an end");
  }
  outcome.total = as_score(total);
  return outcome;
}

}  // namespace

Replay replay(const Problem& problem, const Route& route, std::vector<Score>* gains) {
  return visit_sum(problem.sum, [&]<class T>(T) { return replay_as<T>(problem, route, gains); });
}

Score total_along(const Problem& problem, const Route& route) {
  return visit_sum(problem.sum, [&]<class T>(T) {
    T total = start_cost(problem, value_at<T>(problem, route[0]));
    for (std::size_t k = 1; k < route.size(); ++k)
      total = wrapping_add(total, move_cost<T>(problem, route[k - 1], route[k]).value_or(0));
    return problem.score(total);
  });
}

std::string why_unusable(const Problem& problem, const Region& region, std::string_view role) {
  if (has_open_cell(problem, region)) return "";
  if (region.rows.size() * region.cols.size() != 1) {
    return concat("no route: every ", role, " is a wall",
                  problem.kept.keeps_all() ? "" : concat(" or outside the ", problem.kept.name()));
  }
  const Cell cell = cell_at(region.rows.begin, region.cols.begin);
  return concat("no route: the ", role, ' ', cell, " is ", why_closed(problem, cell));
}

std::string why_no_route(const Problem& problem) {
  std::string why = why_unusable(problem, problem.starts, "start");
  if (why.empty()) why = why_unusable(problem, problem.ends, "end");
  return why.empty() ? "no route leads from a start to an end" : why;
}

Score cost_of_starting(const Problem& problem, Cell cell) {
  return visit_sum(problem.sum, [&]<class T>(T) {
    return as_score(start_cost(problem, value_at<T>(problem, cell)));
  });
}

std::vector<Way> ways_from(const Problem& problem, Cell cell) {
  std::vector<Way> ways;
  const auto offer = [&](Cell to) {
    if (!is_open(problem, to) || std::ranges::find(ways, to, &Way::to) != ways.end()) return;
    visit_sum(problem.sum, [&]<class T>(T) {
      if (const auto cost = move_cost<T>(problem, cell, to)) ways.push_back({to, as_score(*cost)});
    });
  };
  for (const Step step : problem.steps) offer({cell.row + step.drow, cell.col + step.dcol});
  for (const Portal& portal : problem.portals_from(cell)) offer(portal.to);
  return ways;
}

}  // namespace gridwalk::detail
