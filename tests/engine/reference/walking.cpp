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

double pace_at(const Rules& rules, double slope) {
  const auto& [kind, slopes, paces] = rules.pace;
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

double length_of(const Rules& rules, int from_row, Step step) {
  const auto size = [&](int row) {
    return rules.row_sizes.empty() ? rules.cell_size : rules.row_sizes[row];
  };
  const auto [upper, lower] = std::minmax({from_row, from_row + step.drow});
  double down = -(size(upper).height + size(lower).height) / 2;
  for (int row = upper; row <= lower; ++row) down += size(row).height;
  return std::hypot(down, step.dcol * (size(upper).width + size(lower).width) / 2);
}

// Bilinear, at a point that is given in `parts` of a cell.
double height_at(const Hike& hike, int row, int col, int parts) {
  double height = 0;
  for (int r = row / parts - 1; r <= row / parts + 1; ++r) {
    for (int c = col / parts - 1; c <= col / parts + 1; ++c) {
      const int weight = std::max(parts - std::abs(r * parts - row), 0) *
                         std::max(parts - std::abs(c * parts - col), 0);
      if (weight > 0)
        height += hike.heights[hike.problem.index(hike.problem.around({r, c}))] *
                  (weight / static_cast<double>(parts * parts));
    }
  }
  return height;
}

// The factor on the cost that Arithmetic gives, which knows only one size of cell.
double pace_of(const Hike& hike, Cell from, Step step) {
  const Rules& rules = hike.problem.rules;
  const double length = length_of(rules, from.row, step);
  const double stretch = rules.row_sizes.empty() ? 1 : length / std::hypot(step.drow, step.dcol);
  if (hike.heights.empty()) return stretch;
  const int pieces = std::max(std::abs(step.drow), std::abs(step.dcol));
  const auto height = [&](int cut) {
    return height_at(hike, from.row * pieces + cut * step.drow, from.col * pieces + cut * step.dcol,
                     pieces);
  };
  double paces = 0;
  for (int k = 0; k < pieces; ++k)
    paces += pace_at(rules, (height(k + 1) - height(k)) * pieces / length);
  return stretch * paces / pieces;
}

Cell heading_of(const Move& move) { return {move.parts[0].drow, move.parts[0].dcol}; }

// `heading` is the offset of the step before, or 0:0.
double cost_of(const Hike& hike, Cell heading, Move move) {
  const Arithmetic sums(hike.problem);
  const double turn = std::remainder(
      std::atan2(move.parts[0].drow, move.parts[0].dcol) - std::atan2(heading.row, heading.col),
      2 * std::numbers::pi);
  const double penalty = std::exchange(move.penalty, 0);
  const double factor = pace_of(hike, move.from, move.parts[0]);
  if (!std::isfinite(factor)) return infinity;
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
        const std::pair next(move.to, problem.rules.turn_penalty > 0 ? heading_of(move) : Cell{});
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
    Cell next = heading;
    for (const Move& move : moves_from(problem, route[k - 1])) {
      if (move.to != route[k]) continue;
      least = std::min(least, cost_of(*this, heading, move));
      next = heading_of(move);
    }
    total += least;
    heading = next;
  }
  return total;
}

}  // namespace gridwalk::test
