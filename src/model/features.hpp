// What a problem asks of a solver. Each solver and kernel lists the features that it supports, and
// is chosen only if that list covers the problem's. So a new feature is on no fast path until
// someone adds it to a list.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace gridwalk::detail {

/// With none of these, the problem is the least sum of the cells entered, by one-way moves. Walls,
/// windows, starts and ends are no features: they only choose cells, and the code that reads the
/// cells applies them.
enum class Feature : std::uint8_t {
  maximum,
  bottleneck,
  loops,         ///< The steps are not one-way.
  weights,       ///< Some K is not 1,
  zero_weights,  ///< or is 0.
  penalties,
  free_start,  ///< The start's own value does not count.
  chains,
  geometric,
  corners,     ///< The rule for diagonals can forbid some move.
  zero_walls,  ///< A cell of 0 is a wall.
  slopes,
  turns,
  row_sizes,  ///< A step's length depends on its rows.
  wrap,
  edits,  ///< The metric is `msm` or `twe`.
  soft,   ///< `gamma` is above 0.
  // These come from a board.
  exits,
  water,
  portals,
};

class Features {
 public:
  constexpr Features(std::initializer_list<Feature> list = {}) {
    for (const Feature feature : list) add(feature);
  }

  constexpr void add(Feature feature, bool present = true) {
    bits_ |= std::uint32_t{present} << static_cast<int>(feature);
  }
  constexpr void remove(Feature feature) { bits_ &= ~Features{feature}.bits_; }
  [[nodiscard]] constexpr bool has(Feature feature) const { return covers({feature}); }
  [[nodiscard]] constexpr bool covers(Features other) const { return (other.bits_ & ~bits_) == 0; }

  friend constexpr Features operator|(Features a, Features b) {
    a.bits_ |= b.bits_;
    return a;
  }

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace gridwalk::detail
