// The factor by which heights multiply a step's cost.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <gridwalk/rules.hpp>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/builtins.hpp"
#include "model/offset.hpp"

namespace gridwalk::detail {

struct HeightTable {
  static const std::shared_ptr<const HeightTable>& of(const Heights& heights) {
    return heights.table_;
  }

  [[nodiscard]] double at(Cell cell) const { return values[cell.row * cols + cell.col]; }
  [[nodiscard]] bool is_missing(Cell cell) const { return std::isnan(at(cell)); }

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

/// Throws on a malformed table.
void check_pace(const Pace& pace);

/// A table of paces, indexed so that a look-up needs no search.
class PaceTable {
 public:
  explicit PaceTable(const Pace& pace);

  /// The straight line from one slope of the table to the next.
  struct Segment {
    double slope;
    double width;
    double pace;
    double rise;
  };

  double operator()(double slope) const {
    if (clamped(slope) != slope) return too_steep;
    const Segment& line = *segment_of(slope, bucket_of(slope));
    return line.pace + (slope - line.slope) / line.width * line.rise;
  }

  // The steps of a look-up. They are public so that cells/move_costs.cpp can do them on vectors.
  [[nodiscard]] double clamped(double slope) const {
    return std::max(least_slope_, std::min(slope, largest_slope_));
  }
  [[nodiscard]] int bucket_of(double slope) const {
    return static_cast<int>(slope * buckets_per_unit_ - first_bucket_);
  }
  [[nodiscard]] const Segment* segment_of(double slope, int bucket) const {
    const Segment* segment = &segments_[first_in_bucket_[bucket]];

    while (slope >= segment[1].slope) ++segment;  // Few buckets hold one of the table's slopes.
    return segment;
  }

 private:
  double least_slope_;
  double largest_slope_;
  double buckets_per_unit_ = 0;
  double first_bucket_ = 0;
  std::vector<Segment> segments_;  // and then one that no slope reaches
  std::vector<std::int32_t> first_in_bucket_;
};

/// A long step is cut into equal pieces, one for each cell along its longer axis. A cut lies
/// between the centres of two cells, which are given as offsets back from the cell entered.
struct Cut {
  Offset one;
  Offset other;
  double share = 0;  ///< Of the way from the one to the other.

  [[nodiscard]] GRIDWALK_INLINE double height(double of_one, double of_other) const {
    return of_one + share * (of_other - of_one);
  }

  friend bool operator==(const Cut&, const Cut&) = default;
};

/// In the order in which the step passes them. A step to a neighbour has none.
std::vector<Cut> cuts_of(Offset step);

/// The ground's heights, and the pace at each slope.
class Slopes {
 public:
  /// The pace has been checked.
  Slopes(const Heights& heights, const Pace& pace);

  [[nodiscard]] const HeightTable& ground() const { return *ground_; }

  /// Calls `visitor` with the function from a slope to its pace, which is `too_steep` or NaN where
  /// a step is not allowed.
  template <class Visitor>
  GRIDWALK_INLINE auto visit_pace(const Visitor& visitor) const {
    if (table_) return visitor(*table_);
    if (kind_ == Pace::tobler)
      return visitor([](double slope) GRIDWALK_INLINE_LAMBDA { return tobler_pace(slope); });
    return visitor([](double slope) GRIDWALK_INLINE_LAMBDA { return langmuir_pace(slope); });
  }

  /// The mean over the pieces of a step that is `run` long.
  [[nodiscard]] double pace(Offset step, std::span<const Cut> cuts, Cell entered,
                            double run) const {
    const auto height = [&](Offset back) {
      return ground_->at(wrapped(entered - back, ground_->cols));
    };
    return visit_pace([&](const auto& pace_at) {
      double before = height(step);
      if (cuts.empty()) return pace_at((ground_->at(entered) - before) / run);
      const auto pieces = static_cast<double>(cuts.size() + 1);
      double sum = 0;
      for (const Cut& cut : cuts) {
        const double here = cut.height(height(cut.one), height(cut.other));
        sum += pace_at((here - before) / (run / pieces));
        before = here;
      }
      return (sum + pace_at((ground_->at(entered) - before) / (run / pieces))) / pieces;
    });
  }

  /// Bounds on the pace of a step that is allowed.
  [[nodiscard]] double least_pace() const { return least_pace_; }
  [[nodiscard]] double largest_pace() const { return largest_pace_; }

 private:
  std::shared_ptr<const HeightTable> ground_;
  Pace::Kind kind_;
  std::optional<PaceTable> table_;
  double least_pace_;
  double largest_pace_;
};

}  // namespace gridwalk::detail
