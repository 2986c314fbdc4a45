#include "api/replay.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/message.hpp"
#include "base/wrapping.hpp"
#include "cells/cells.hpp"
#include "model/gates.hpp"

namespace gridwalk::detail {
namespace {

std::string why_closed(const Problem& problem, Cell cell) {
  if (!is_on_grid(problem.grid, cell.row, cell.col)) return "off the grid";
  if (!problem.kept.contains(cell)) return concat("outside the ", problem.kept.name());
  if (is_open(problem, cell)) return "";
  const bool is_zero = !is_masked(problem.grid.walls, cell.row, cell.col) &&
                       std::isfinite(value_at<double>(problem, cell));
  return is_zero ? "a wall (under these rules, 0 is a wall)" : "a wall";
}

std::string why_no_move(const Problem& problem, Cell from, Cell to) {
  if (problem.moves.has(Feature::chains)) return "no whole step goes on that way";
  for (int k = 0; k < problem.moves.size(); ++k) {
    const Move& move = problem.moves[k];
    if (problem.around(from + move.offset) != to || may_enter(problem, k, to)) continue;
    for (const PaidCell& paid : move.earlier) {
      const Cell passed = problem.around(to - paid.back);
      if (const std::string why = why_closed(problem, passed); !why.empty())
        return concat("it passes ", passed, ", which is ", why);
    }
    if (!std::isfinite(problem.moves.pace_into(move, to))) return "it is too steep";
    const bool launches = problem.moves.has(Feature::water) && !tile_at(problem.grid, from).water &&
                          tile_at(problem.grid, to).water;
    return launches || !move.has_corners ? "water cannot be entered from land" : "it cuts a corner";
  }
  return "no move leads there";
}

template <class T>
Score as_score(T number) {
  return std::conditional_t<std::is_integral_v<T>, T, double>{number};
}

bool follows(const Problem& problem, const Move& move, std::span<const Cell> cells) {
  if (problem.around(cells.front() + move.offset) != cells.back()) return false;
  std::size_t left = cells.size() - 2;
  bool alike = true;
  move.for_each_stop_back(cells.back(), [&](Cell stop) {
    alike = alike && left > 0 && cells[left] == stop;
    left -= alike ? 1 : 0;
  });
  return alike && left == 0;
}

// The best cost among the moves and portals that go from the first of these open cells through the
// others, or nothing if there is none.
template <class T>
std::optional<T> cost_through(const Problem& problem, std::span<const Cell> cells) {
  const Cell to = cells.back();
  std::optional<T> best;
  const auto offer = [&](const Price<T>& price) {
    const T cost = cost_into(problem, price, to, value_at<T>(problem, to));
    if (!best || problem.moves.semiring.beats(cost, *best)) best = cost;
  };
  const std::uint32_t allowed = AllowedSteps(problem).from(index_of(problem.grid, cells.front()));
  for (int k = 0; k < problem.moves.size(); ++k) {
    if ((allowed >> k & 1) != 0 && follows(problem, problem.moves[k], cells) &&
        may_enter(problem, k, to))
      offer(price_of<T>(problem.moves, k));
  }
  for (const Portal& portal : problem.portals_from(cells.front())) {
    if (portal.to == to) offer({});
  }
  return best;
}

// What it costs to turn on the route's cell k. That is added before the cost of the next step.
template <class T>
T turn_at(const Problem& problem, const Route& route, std::size_t k) {
  const auto before = k == 0 ? problem.moves.facing : problem.way_between(route[k - 1], route[k]);
  return Price<T>::in_type(
      problem.moves.turn_cost(before, problem.way_between(route[k], route[k + 1])));
}

// Chains can cut a route into steps in several ways. Gives the parts in the step from each cell,
// under the best way; 1 where no whole step goes on. Empty if there are no chains.
template <class T>
std::vector<std::uint8_t> cut_into_steps(const Problem& problem, const Route& route) {
  if (!problem.moves.has(Feature::chains)) return {};
  std::size_t most_parts = 1;
  for (const Move& move : problem.moves) most_parts = std::max(most_parts, move.earlier.size() + 1);
  std::vector<std::optional<T>> totals(route.size());
  std::vector<std::uint8_t> into(route.size());
  totals[0] = problem.moves.start_cost(value_at<T>(problem, route[0]));
  std::size_t farthest = 0;
  for (std::size_t k = 1; k < route.size() && is_open(problem, route[k]); ++k) {
    for (std::size_t parts = 1; parts <= std::min(k, most_parts); ++parts) {
      const std::optional<T>& before = totals[k - parts];
      const auto cost =
          before ? cost_through<T>(problem, {&route[k - parts], parts + 1}) : std::nullopt;
      if (!before || !cost) continue;
      const T total = problem.moves.semiring.times(*before, *cost);
      if (std::optional<T>& best = totals[k]; !best || problem.moves.semiring.beats(total, *best)) {
        best = total;
        into[farthest = k] = static_cast<std::uint8_t>(parts);
      }
    }
  }
  std::vector<std::uint8_t> from(route.size(), 1);
  for (std::size_t k = farthest; k > 0; k -= into[k]) from[k - into[k]] = into[k];
  return from;
}

template <class T>
Replay replay_as(const Problem& problem, const Route& route, Stops* stops) {
  const GridView& grid = problem.grid;
  const auto illegal = [](const auto&... parts) { return Replay{concat(parts...), {}}; };
  if (const std::string why = why_closed(problem, route[0]); !why.empty()) {
    return illegal("the route starts at ", route[0], ", which is ", why);
  }
  if (!problem.starts.contains(route[0])) {
    return illegal("the route starts at ", route[0], ", which is not a start");
  }
  for (std::size_t k = 1; problem.moves.has(Feature::chains) && k < route.size(); ++k) {
    if (const std::string why = why_closed(problem, route[k]); !why.empty())
      return illegal("the route passes ", route[k], ", which is ", why);
  }

  Replay outcome;
  std::optional<T> total;
  const bool counts_once = problem.method != Method::sweep &&
                           problem.moves.semiring.accumulates() &&
                           !problem.moves.has(Feature::turns);
  std::vector<bool> visited(counts_once ? grid.rows * grid.cols : 0);
  const auto count = [&](Cell cell, T turn, T cost) {
    const std::int64_t index = index_of(grid, cell);
    const bool again = counts_once && visited[index];
    if (stops) {
      stops->cells.push_back(cell);
      stops->costs.push_back(as_score(again ? T{0} : wrapping_add(turn, cost)));
    }
    if (again) return;
    if (counts_once) visited[index] = true;
    total = total ? problem.moves.semiring.times(wrapping_add(*total, turn), cost) : cost;
    outcome.counted += turn == 0 ? 1 : 2;
    outcome.magnitude += std::abs(static_cast<double>(cost)) + static_cast<double>(turn);
  };

  count(route[0], 0, problem.moves.start_cost(value_at<T>(problem, route[0])));
  const std::vector<std::uint8_t> parts_from = cut_into_steps<T>(problem, route);
  for (std::size_t k = 0, step = 1; k + 1 < route.size(); ++step) {
    const std::span cells(&route[k], parts_from.empty() ? 2U : parts_from[k] + 1U);
    const Cell from = cells.front();
    const Cell to = cells.back();
    if (const std::string why = why_closed(problem, to); !why.empty()) {
      return illegal("step ", step, ", from ", from, " to ", to, ", is illegal: ", to, " is ", why);
    }
    const std::optional<T> cost = cost_through<T>(problem, cells);
    if (!cost) {
      return illegal("step ", step, ", from ", from, " to ", to,
                     ", is illegal: ", why_no_move(problem, from, to));
    }
    if (std::is_integral_v<T> && problem.moves.has(Feature::turns) &&
        outcome.magnitude + static_cast<double>(*cost) + 2 * problem.moves.turn_penalty >= 0x1p63)
      return illegal("by step ", step, ", the route's total overflows int64");
    count(to, turn_at<T>(problem, route, k), *cost);
    // A chain's own terms may be added in another order too, and may cancel.
    for (std::size_t part = 1; cells.size() > 2 && part < cells.size(); ++part) {
      ++outcome.counted;
      outcome.magnitude +=
          problem.moves.largest_weight * std::abs(value_at<double>(problem, cells[part]));
    }
    k += cells.size() - 1;
  }
  if (!problem.ends.contains(route.back())) {
    return illegal("the route ends at ", route.back(), ", which is not an end");
  }
  outcome.total = as_score(total.value_or(0));
  return outcome;
}

}  // namespace

Replay replay(const Problem& problem, const Route& route, Stops* stops) {
  return visit_sum(problem.sum, [&]<class T>(T) { return replay_as<T>(problem, route, stops); });
}

Score total_along(const Problem& problem, const Route& route) {
  return visit_sum(problem.sum, [&]<class T>(T) {
    const std::vector<std::uint8_t> parts_from = cut_into_steps<T>(problem, route);
    T total = problem.moves.start_cost(value_at<T>(problem, route[0]));
    for (std::size_t k = 0, parts = 1; k + 1 < route.size(); k += parts) {
      if (!parts_from.empty()) parts = parts_from[k];
      total = problem.moves.semiring.times(
          wrapping_add(total, turn_at<T>(problem, route, k)),
          cost_through<T>(problem, {&route[k], parts + 1}).value_or(0));
    }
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
    return as_score(problem.moves.start_cost(value_at<T>(problem, cell)));
  });
}

std::vector<Way> ways_from(const Problem& problem, Cell cell) {
  std::vector<Way> ways;
  const auto offer = [&](const Route& cells) {
    if (!is_open(problem, cells.back())) return;
    visit_sum(problem.sum, [&]<class T>(T) {
      const std::optional<T> cost = cost_through<T>(problem, cells);
      if (!cost) return;
      Way way{cells.back(), as_score(*cost), Route(cells.begin() + 1, cells.end() - 1)};
      const auto known = std::ranges::find(ways, way.to, &Way::to);
      if (known == ways.end()) {
        ways.push_back(std::move(way));
      } else if (problem.moves.semiring.beats(way.cost, known->cost)) {
        *known = std::move(way);
      }
    });
  };
  for (const Move& move : problem.moves) {
    Route cells{cell, problem.around(cell + move.offset)};
    move.for_each_stop_back(cells[1], [&](Cell stop) { cells.insert(cells.begin() + 1, stop); });
    offer(cells);
  }
  for (const Portal& portal : problem.portals_from(cell)) offer({cell, portal.to});
  return ways;
}

}  // namespace gridwalk::detail
