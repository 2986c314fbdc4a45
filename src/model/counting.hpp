#pragma once

#include <cstdint>
#include <optional>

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

}  // namespace gridwalk::detail
