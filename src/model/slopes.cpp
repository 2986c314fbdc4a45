#include "model/slopes.hpp"

#include <algorithm>

#include "base/message.hpp"

namespace gridwalk::detail {

double table_pace(const Pace& pace, double slope) {
  const auto& [kind, slopes, paces] = pace;
  if (std::isnan(slope) || slope < slopes.front() || slope > slopes.back()) return too_steep;
  const auto k = std::ranges::lower_bound(slopes, slope) - slopes.begin();
  if (slopes[k] == slope) return paces[k];
  const double share = (slope - slopes[k - 1]) / (slopes[k] - slopes[k - 1]);
  return paces[k - 1] + share * (paces[k] - paces[k - 1]);
}

void check_pace(const Pace& pace) {
  const auto& [kind, slopes, paces] = pace;
  if (kind != Pace::table) return;
  if (slopes.size() != paces.size() || slopes.empty())
    fail("a table of paces needs a pace for each slope, but has ", paces.size(), " for ",
         slopes.size());
  for (std::size_t k = 0; k < slopes.size(); ++k) {
    if (!std::isfinite(slopes[k]))
      fail("the slope ", slopes[k], " in the table of paces is not a finite number");
    if (k > 0 && slopes[k] <= slopes[k - 1])
      fail("the slopes in a table of paces must rise, but ", slopes[k], " follows ", slopes[k - 1]);
    if (paces[k] <= 0 || !std::isfinite(paces[k]))
      fail("the pace at the slope ", slopes[k], " is ", paces[k],
           ", and must be a positive, finite number");
  }
}

double least_pace(const Pace& pace) {
  if (pace.kind == Pace::table) return std::ranges::min(pace.paces);
  return pace.kind == Pace::tobler ? tobler_pace(-0.05) : langmuir_pace(-0.2125);
}

double largest_pace(const Pace& pace) {
  return pace.kind == Pace::table ? std::ranges::max(pace.paces) : std::exp2(last_octave);
}

}  // namespace gridwalk::detail
