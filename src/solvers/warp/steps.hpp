// The three steps of plain time warping, which the solvers in this folder are written for.
#pragma once

#include <array>
#include <optional>

#include "model/moves.hpp"

namespace gridwalk::detail {

struct WarpSteps {
  enum Step : std::uint8_t { diagonal, down, right };
  static constexpr std::array<Offset, 3> offsets{{{1, 1}, {1, 0}, {0, 1}}};

  SemiringKind semiring = SemiringKind::best_sum;
  Pricing pricing = Pricing::by_cell;
  std::array<Step, 3> tie_order{diagonal, down, right};
  std::array<double, 3> factors{1, 1, 1};  ///< By Step, as are the penalties.
  std::array<double, 3> penalties{};
  const MoveTable* edits =
      nullptr;  ///< If its metric is `msm` or `twe`, which only a Warper takes.

  template <class T>
  [[nodiscard]] Price<T> price(Step step) const {
    return {static_cast<T>(factors[step]), static_cast<T>(penalties[step])};
  }

  /// As Relaxation::by_three_steps takes them, if `sooner` is the straight step that is ready
  /// first.
  template <class T>
  [[nodiscard]] std::array<Price<T>, 3> prices(Step sooner) const {
    return {price<T>(diagonal), price<T>(sooner), price<T>(sooner == down ? right : down)};
  }
};

/// Nothing unless these are the table's only moves, and its features are supported.
std::optional<WarpSteps> warp_steps(const MoveTable& moves);

/// For a table that has the feature `edits`.
WarpSteps edit_steps(const MoveTable& moves);

/// The dearest three steps under which no route costs more than by these moves, which cost at least
/// as much as plain warping.
WarpSteps bounding_steps(const MoveTable& moves);

/// Whether no route costs less than the same cells would under plain time warping. Lower bounds for
/// that then hold for these moves.
bool costs_at_least_plain_warping(const MoveTable& moves);

inline bool joins_corners(const Rules& rules) {
  return rules.start == Place::top_left && rules.end == Place::bottom_right;
}

}  // namespace gridwalk::detail
