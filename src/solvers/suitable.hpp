// Which vector kernels a table of moves can take. Every other table gets a solver that goes a cell
// at a time.
#pragma once

#include <algorithm>

#include "model/moves.hpp"

namespace gridwalk::detail {

/// The sweep's kernels know walls only as infinite values of the cells that a move pays for.
inline bool suits_vectors(const MoveTable& moves) {
  return !moves.geometric && !moves.has_corners && !moves.zero_is_wall;
}

/// Those that solve a grid in each lane hold the values of one row only.
inline bool suits_lanes(const MoveTable& moves) {
  return suits_vectors(moves) && !moves.pays_for_earlier && moves.counts_start;
}

/// The search by squares has room for one step to each cell around, and for knight's moves.
inline bool suits_squares(const MoveTable& moves) {
  return !moves.algebra.bottleneck && !moves.has_zero_weights && !moves.has_turns() &&
         std::ranges::all_of(moves, [&](const Move& move) {
           return (move.offset.is_short() || move.offset.is_knights()) &&
                  std::ranges::count(moves, move.offset, &Move::offset) == 1;
         });
}

}  // namespace gridwalk::detail
