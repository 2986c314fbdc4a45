#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "model/semiring.hpp"

namespace gridwalk::detail {

/// Which routes to count.
struct Counting {
  bool best = false;
  std::optional<std::int64_t> mod = std::nullopt;
};

/// The routes that arrive somewhere.
struct Tally {
  /// A count stays at this once it has passed int64.
  static constexpr std::uint64_t too_many = std::uint64_t{1} << 63;

  std::uint64_t count = 0;
  std::int64_t total = 0;  ///< Of each of them, if only the best are counted.
  bool reached = false;    ///< A count under a modulus does not tell.
};

/// The semiring of counts. Where only the best routes are counted, a tally carries their total in
/// another semiring, and those with a worse total drop out.
struct CountSemiring {
  Counting counting;
  Semiring totals;

  [[nodiscard]] static Tally zero() { return {}; }
  [[nodiscard]] Tally one() const { return {counting.mod == 1 ? 0U : 1U, 0, true}; }

  [[nodiscard]] Tally times(Tally tally, std::int64_t cost) const {
    tally.total = totals.times(tally.total, cost);
    return tally;
  }

  [[nodiscard]] Tally plus(Tally sum, const Tally& more) const {
    if (!more.reached) return sum;
    if (!sum.reached || totals.beats(more.total, sum.total)) return more;
    if (more.total != sum.total) return sum;
    sum.count += counting.mod ? more.count : std::min(more.count, Tally::too_many - sum.count);
    if (counting.mod && std::cmp_greater_equal(sum.count, *counting.mod))
      sum.count -= *counting.mod;
    return sum;
  }
};

}  // namespace gridwalk::detail
