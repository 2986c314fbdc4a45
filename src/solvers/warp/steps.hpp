// The three steps of plain time warping, which the solvers in this folder are written for.
#pragma once

#include <array>
#include <optional>

#include "model/moves.hpp"

namespace gridwalk::detail {

struct WarpSteps {
  enum Step : std::uint8_t { diagonal, down, right };
  static constexpr std::array<Offset, 3> offsets{{{1, 1}, {1, 0}, {0, 1}}};

  Form form = Form::plain;
  std::array<Step, 3> tie_order{diagonal, down, right};
  std::array<double, 3> factors{1, 1, 1};  ///< By Step, as are the penalties.
  std::array<double, 3> penalties{};
};

/// Nothing unless these are the table's only moves, and the goal is min.
std::optional<WarpSteps> warp_steps(const MoveTable& moves);

/// Plain time warping, in the table's algebra.
inline WarpSteps plain_steps(const MoveTable& moves) {
  return {.form = moves.algebra.bottleneck ? Form::bottleneck : Form::plain};
}

/// Whether no route costs less than the same cells would under plain time warping. Lower bounds for
/// that then hold for these moves.
bool costs_at_least_plain_warping(const MoveTable& moves);

inline bool joins_corners(const Rules& rules) {
  return rules.start == Place::top_left && rules.end == Place::bottom_right;
}

}  // namespace gridwalk::detail
