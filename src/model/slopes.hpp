// The factor by which heights multiply a step's cost.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <gridwalk/rules.hpp>
#include <limits>
#include <memory>

#include "base/buffer.hpp"
#include "base/builtins.hpp"

namespace gridwalk::detail {

struct HeightTable {
  static const std::shared_ptr<const HeightTable>& of(const Heights& heights) {
    return heights.table_;
  }

  std::int64_t rows = 0;
  std::int64_t cols = 0;
  Buffer<double> values;  ///< Row by row; NaN where one is missing.
  bool has_missing = false;
};

/// The pace of a step that is not allowed.
inline constexpr double too_steep = std::numeric_limits<double>::infinity();

/// Tobler's pace ends at 2 to this power, near a slope of 178, which leaves room to sum it.
inline constexpr double last_octave = 900;

/// The maths library's exp differs between systems, and has no vector form. This one gives the same
/// bits everywhere, within 1e-14 of the truth on any slope that can be walked.
GRIDWALK_INLINE double tobler_pace(double slope) {
  constexpr double ln2 = 0x1.62e42fefa39efp-1;
  constexpr double rounder = 0x1.8p52;  // Adding it leaves the nearest integer in the low bits.
  const double octaves = std::abs(slope + 0.05) * (3.5 / ln2);
  const double whole = octaves + rounder;
  const double x = (octaves - (whole - rounder)) * ln2;
  // Padé's approximant of degree 5 is (even + odd) / (even - odd).
  const double square = x * x;
  const double even = 30240 + square * (3360 + square * 30);
  const double odd = x * (15120 + square * (420 + square));
  const auto power = std::bit_cast<double>((std::bit_cast<std::uint64_t>(whole) << 52) +
                                           std::bit_cast<std::uint64_t>(0.6));
  // With a branch here, GCC would not vectorise the loops that call it.
  return std::max(octaves < last_octave ? 0 : too_steep, (even + odd) / (even - odd) * power);
}

/// With the coefficients of GRASS's r.walk.
GRIDWALK_INLINE double langmuir_pace(double slope) {
  const double downhill = slope < -0.2125 ? -1.9998 : 1.9998;
  return 0.72 + (slope >= 0 ? 6 : downhill) * slope;
}

double table_pace(const Pace& pace, double slope);

/// `too_steep` or NaN if the step is not allowed.
inline double pace_at(const Pace& pace, double slope) {
  if (pace.kind == Pace::table) return table_pace(pace, slope);
  return pace.kind == Pace::tobler ? tobler_pace(slope) : langmuir_pace(slope);
}

/// Throws on a malformed table.
void check_pace(const Pace& pace);

/// Bounds on the pace of a step that is allowed.
double least_pace(const Pace& pace);
double largest_pace(const Pace& pace);

}  // namespace gridwalk::detail
