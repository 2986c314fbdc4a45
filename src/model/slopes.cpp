#include "model/slopes.hpp"

#include <algorithm>

#include "base/message.hpp"

namespace gridwalk::detail {

PaceTable::PaceTable(const Pace& pace)
    : least_slope_(pace.slopes.front()), largest_slope_(pace.slopes.back()) {
  const auto& [kind, slopes, paces] = pace;
  double narrowest = too_steep;
  for (std::size_t k = 0; k + 1 < slopes.size(); ++k) {
    segments_.push_back({slopes[k], slopes[k + 1] - slopes[k], paces[k], paces[k + 1] - paces[k]});
    narrowest = std::min(narrowest, segments_.back().width);
  }
  segments_.insert(segments_.end(), {{slopes.back(), 1, paces.back(), 0}, {too_steep, 1, 0, 0}});

  constexpr double most_buckets = 16384;
  buckets_per_unit_ =
      std::min({64 / narrowest, most_buckets / (largest_slope_ - least_slope_), 0x1p500});
  first_bucket_ = least_slope_ * buckets_per_unit_;
  for (std::size_t k = 0; k < slopes.size(); ++k)
    first_in_bucket_.resize(bucket_of(slopes[k]) + 1, std::max(static_cast<int>(k) - 1, 0));
}

std::vector<Cut> cuts_of(Offset step) {
  const int pieces = std::max(std::abs(step.drow), std::abs(step.dcol));
  std::vector<Cut> cuts;
  for (int left = pieces - 1; left > 0; --left) {
    // Along the longer axis a cut lies on a centre, so at most one of these has a remainder.
    const auto rows = std::div(step.drow * left, pieces);
    const auto cols = std::div(step.dcol * left, pieces);
    const Offset one{rows.quot, cols.quot};
    const Offset towards{std::clamp(rows.rem, -1, 1), std::clamp(cols.rem, -1, 1)};
    cuts.push_back(
        {one, one + towards, std::abs(rows.rem + cols.rem) / static_cast<double>(pieces)});
  }
  return cuts;
}

Slopes::Slopes(const Heights& heights, const Pace& pace)
    : ground_(HeightTable::of(heights)),
      kind_(pace.kind),
      least_pace_(kind_ == Pace::tobler ? tobler_pace(-0.05) : langmuir_pace(-0.2125)),
      largest_pace_(std::exp2(last_octave)) {
  if (kind_ != Pace::table) return;
  table_.emplace(pace);
  least_pace_ = std::ranges::min(pace.paces);
  largest_pace_ = std::ranges::max(pace.paces);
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
    if (!std::isfinite(slopes[k] - slopes[0]))
      fail("the slopes in a table of paces are too far apart, from ", slopes[0], " to ", slopes[k]);
    if (paces[k] <= 0 || !std::isfinite(paces[k]))
      fail("the pace at the slope ", slopes[k], " is ", paces[k],
           ", and must be a positive, finite number");
  }
}

}  // namespace gridwalk::detail
