// How large a total can become. Every check against overflow takes its bound from here.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "model/moves.hpp"

namespace gridwalk::detail {

/// How many moves' costs make up the total of a route with so many stops.
inline std::int64_t terms_in(const MoveTable& moves, std::int64_t stops) {
  if (moves.has(Feature::turns)) return stops * moves.size();  // It may enter a cell by each move.
  return moves.semiring.accumulates() ? stops : std::min<std::int64_t>(stops, 1);
}

/// The most that one move adds, whatever its cells hold.
inline double constant_bound(const MoveTable& moves) {
  return moves.largest_penalty + 2 * moves.turn_penalty;
}

/// A bound on the magnitude of such a total, where no cell's is above `magnitude`.
inline double total_bound(const MoveTable& moves, std::int64_t stops, double magnitude) {
  return (magnitude * moves.largest_weight + constant_bound(moves)) *
         static_cast<double>(terms_in(moves, stops));
}

/// The inverse: the magnitude that keeps it within `most`. Negative if the penalties alone pass it.
inline double magnitude_bound(const MoveTable& moves, std::int64_t stops, double most) {
  const double share = most / static_cast<double>(terms_in(moves, stops)) - constant_bound(moves);
  return share < 0 ? -1 : share / moves.largest_weight;
}

/// Whether total_bound is within int64, in exact arithmetic.
inline bool fits_int64(const MoveTable& moves, std::int64_t stops, std::uint64_t magnitude) {
  if (stops == 0) return true;
  const std::uint64_t share = std::numeric_limits<std::int64_t>::max() / terms_in(moves, stops);
  const double weight = moves.largest_weight;
  const double penalty = constant_bound(moves);
  if (penalty >= 0x1p63 || static_cast<std::uint64_t>(penalty) > share) return false;
  const std::uint64_t rest = share - static_cast<std::uint64_t>(penalty);
  return magnitude == 0 ||
         (weight < 0x1p63 && magnitude <= rest / static_cast<std::uint64_t>(weight));
}

}  // namespace gridwalk::detail
