#include "solvers/warp/steps.hpp"

#include <algorithm>

#include "solvers/suitable.hpp"

namespace gridwalk::detail {

std::optional<WarpSteps> warp_steps(const MoveTable& moves) {
  if (moves.algebra.goal != Goal::min || !suits_lanes(moves) || moves.size() != 3)
    return std::nullopt;
  WarpSteps steps{.form = has_prices(moves.form()) ? Form::weighted : moves.form()};
  for (const WarpSteps::Step step : {WarpSteps::diagonal, WarpSteps::down, WarpSteps::right}) {
    const auto move = std::ranges::find(moves, WarpSteps::offsets[step], &Move::offset);
    if (move == moves.end()) return std::nullopt;
    steps.tie_order[move - moves.begin()] = step;
    steps.factors[step] = move->factor;
    steps.penalties[step] = move->penalty;
  }
  return steps;
}

bool costs_at_least_plain_warping(const MoveTable& moves) {
  if (moves.algebra.goal != Goal::min || !moves.counts_start) return false;
  return std::ranges::all_of(moves, [](const Move& move) {
    bool dear =
        move.factor >= 1 && move.weight >= 1 && move.penalty >= 0 &&
        std::ranges::all_of(move.earlier, [](const PaidCell& cell) { return cell.weight >= 1; });
    move.for_each_crossing([&](Offset from, Offset to) {
      dear &= std::ranges::count(WarpSteps::offsets, from - to) > 0;
    });
    return dear;
  });
}

}  // namespace gridwalk::detail
