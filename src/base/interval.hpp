#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>

namespace gridwalk::detail {

/// From `begin` up to, but not including, `end`.
struct Interval {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  [[nodiscard]] bool empty() const { return end <= begin; }
  [[nodiscard]] std::int64_t size() const { return std::max<std::int64_t>(end - begin, 0); }
  [[nodiscard]] bool contains(std::int64_t at) const { return at >= begin && at < end; }
  [[nodiscard]] Interval shifted(std::int64_t by) const { return {begin + by, end + by}; }
  [[nodiscard]] Interval within(Interval other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  /// The least interval that holds both.
  [[nodiscard]] Interval joined(Interval other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(begin, other.begin), std::max(end, other.end)};
  }

  friend bool operator==(const Interval&, const Interval&) = default;
};

/// Calls `visit` with the parts of `whole` before and after `part`, which do not overlap.
template <class Visit>
void for_each_side(Interval whole, Interval part, const Visit& visit) {
  if (part.empty()) part = {whole.end, whole.end};
  for (const Interval side : {Interval{whole.begin, part.begin}, Interval{part.end, whole.end}}) {
    if (!whole.within(side).empty()) visit(whole.within(side));
  }
}

inline std::int64_t divide_up(std::int64_t count, std::int64_t unit) {
  return (count + unit - 1) / unit;
}

inline std::int64_t round_up(std::int64_t count, std::int64_t unit) {
  return divide_up(count, unit) * unit;
}

}  // namespace gridwalk::detail
