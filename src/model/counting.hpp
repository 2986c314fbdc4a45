#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "model/algebra.hpp"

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

/// The algebra of counts: adds more routes to a tally. Those with a worse total drop out.
inline void combine(Tally& sum, const Tally& more, const Counting& counting, Algebra totals) {
  if (!more.reached) return;
  if (!sum.reached || totals.beats(more.total, sum.total)) {
    sum = more;
  } else if (more.total == sum.total && counting.mod) {
    sum.count += more.count;
    if (std::cmp_greater_equal(sum.count, *counting.mod)) sum.count -= *counting.mod;
  } else if (more.total == sum.total) {
    sum.count += std::min(more.count, Tally::too_many - sum.count);
  }
}

}  // namespace gridwalk::detail
