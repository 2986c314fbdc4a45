#include "solvers/warp/track.hpp"

namespace gridwalk::detail {

std::int64_t reach_of(const Rules& rules, Interval lengths) {
  const std::int64_t longest = lengths.end - 1;
  const std::int64_t spread = longest - lengths.begin;
  if (rules.band) return std::min(*rules.band, longest) + spread + (spread > 0 ? 1 : 0);
  if (!rules.window) return longest;
  const auto& [radius, first, last] = *rules.window;
  if (radius) return std::min(*radius, longest) + spread;
  std::int64_t reach = 0;
  for (std::int64_t row = 0; row < std::min(std::ssize(first), std::ssize(last)); ++row) {
    reach = std::max({reach, row - std::max<std::int64_t>(first[row], 0),
                      std::clamp<std::int64_t>(last[row], 0, longest) - row});
  }
  return reach;
}

}  // namespace gridwalk::detail
