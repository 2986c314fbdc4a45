#include "solvers/warp/steps.hpp"

#include <algorithm>

#include "solvers/supported.hpp"

namespace gridwalk::detail {

std::optional<WarpSteps> warp_steps(const MoveTable& moves) {
  if (!supported::warp_kernels.covers(moves.features) || moves.size() != 3) return std::nullopt;
  // A pair has no walls, so a weight of 0 needs no staged costs.
  WarpSteps steps{moves.semiring.kind, std::min(moves.pricing(), Pricing::by_move)};
  for (const WarpSteps::Step step : {WarpSteps::diagonal, WarpSteps::down, WarpSteps::right}) {
    const auto move = std::ranges::find(moves, WarpSteps::offsets[step], &Move::offset);
    if (move == moves.end()) return std::nullopt;
    steps.tie_order[move - moves.begin()] = step;
    steps.factors[step] = move->factor;
    steps.penalties[step] = move->penalty;
  }
  return steps;
}

WarpSteps edit_steps(const MoveTable& moves) {
  const double penalty = std::ranges::find_if(moves, &Offset::is_straight, &Move::offset)->penalty;
  return {.pricing = Pricing::by_move, .penalties = {0, penalty, penalty}, .edits = &moves};
}

WarpSteps bounding_steps(const MoveTable& moves) {
  if (const std::optional<WarpSteps> own = warp_steps(moves)) return *own;
  WarpSteps steps{moves.semiring.kind};
  steps.factors.fill(moves.largest_weight);
  for (const Move& move : moves) {
    std::size_t part = 0;
    move.for_each_crossing([&](Offset from, Offset to) {
      double& factor = steps.factors[std::ranges::find(WarpSteps::offsets, from - to) -
                                     WarpSteps::offsets.begin()];
      factor = std::min(
          factor,
          move.factor * (part < move.earlier.size() ? move.earlier[part].weight : move.weight));
      ++part;
    });
  }
  if (!moves.semiring.accumulates()) steps.factors.fill(1);
  if (std::ranges::max(steps.factors) > 1) steps.pricing = Pricing::by_move;
  return steps;
}

bool costs_at_least_plain_warping(const MoveTable& moves) {
  if (!supported::lower_bounds.covers(moves.features)) return false;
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
