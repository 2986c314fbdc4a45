#include "reference/walking.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <utility>

#include "reference/arithmetic.hpp"

namespace gridwalk::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double pace_of(const Hike& hike, Cell from, Cell to) {
  if (hike.heights.empty()) return 1;
  const Problem& problem = hike.problem;
  const auto [height, width] = problem.rules.cell_size;
  const double slope = (hike.heights[problem.index(to)] - hike.heights[problem.index(from)]) /
                       std::hypot((to.row - from.row) * height, (to.col - from.col) * width);
  const auto& [kind, slopes, paces] = problem.rules.pace;
  if (kind == Pace::tobler) return 0.6 * std::exp(3.5 * std::abs(slope + 0.05));
  if (kind == Pace::langmuir) {
    return slope >= 0         ? 0.72 + 6 * slope
           : slope >= -0.2125 ? 0.72 + 1.9998 * slope
                              : 0.72 - 1.9998 * slope;
  }
  for (std::size_t k = 1; k < slopes.size(); ++k) {
    if (slope >= slopes[k - 1] && slope <= slopes[k])
      return std::lerp(paces[k - 1], paces[k],
                       (slope - slopes[k - 1]) / (slopes[k] - slopes[k - 1]));
  }
  return infinity;
}

// `heading` is the offset of the step before, or 0:0.
double cost_of(const Hike& hike, Cell heading, Move move) {
  const Arithmetic sums(hike.problem);
  const double turn =
      std::remainder(std::atan2(move.to.row - move.from.row, move.to.col - move.from.col) -
                         std::atan2(heading.row, heading.col),
                     2 * std::numbers::pi);
  const double penalty = std::exchange(move.penalty, 0);
  const double factor = pace_of(hike, move.from, move.to);
  if (std::isinf(factor)) return infinity;
  return to_double(sums.after(sums.zero(), move)) * factor + penalty +
         (heading == Cell{}
              ? 0
              : hike.problem.rules.turn_penalty * std::abs(turn) * 2 / std::numbers::pi);
}

Cell first_heading(const Rules& rules) {
  const Step facing = rules.facing.value_or(Step{});
  return {facing.drow, facing.dcol};
}

}  // namespace

std::vector<double> Hike::totals() const {
  std::map<std::pair<Cell, Cell>, double> best;
  for (const Cell cell : all_cells(problem)) {
    if (is_start(problem, cell))
      best[{cell, first_heading(problem.rules)}] = to_double(Arithmetic(problem).at_start(cell));
  }
  std::vector<double> table(problem.size(), infinity);
  for (auto changed = best; !changed.empty();) {
    for (const auto& [state, total] : std::exchange(changed, {})) {
      table[problem.index(state.first)] = std::min(table[problem.index(state.first)], total);
      for (const Move& move : moves_from(problem, state.first)) {
        const Cell heading{move.to.row - move.from.row, move.to.col - move.from.col};
        const std::pair next(move.to, problem.rules.turn_penalty > 0 ? heading : Cell{});
        double& known = best.try_emplace(next, infinity).first->second;
        if (const double offer = total + cost_of(*this, state.second, move); offer < known)
          changed[next] = known = offer;
      }
    }
  }
  return table;
}

double Hike::along(const Route& route) const {
  double total =
      is_start(problem, route[0]) ? to_double(Arithmetic(problem).at_start(route[0])) : infinity;
  Cell heading = first_heading(problem.rules);
  for (std::size_t k = 1; k < route.size(); ++k) {
    double least = infinity;
    for (const Move& move : moves_from(problem, route[k - 1])) {
      if (move.to == route[k]) least = std::min(least, cost_of(*this, heading, move));
    }
    total += least;
    heading = {route[k].row - route[k - 1].row, route[k].col - route[k - 1].col};
  }
  return total;
}

}  // namespace gridwalk::test
