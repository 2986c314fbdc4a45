// Where an ESRI grid lies, and what that means for its steps.
#pragma once

#include <cstdint>
#include <gridwalk/rules.hpp>
#include <optional>
#include <string_view>

namespace gridwalk::detail {

struct Footprint {
  double left = 0;  ///< NaN if it is not known.
  double bottom = 0;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  CellSize cell_size = {};
  std::optional<bool> degrees = std::nullopt;  ///< Absent if neither the user nor a .prj file says.

  /// Whether its edges are those of the other, to within a hundredth of a cell.
  [[nodiscard]] bool coincides_with(const Footprint& other) const;
  [[nodiscard]] bool has_latitudes() const;
  /// Whether it lies within the range of longitudes and latitudes, and has the cells of such a
  /// grid.
  [[nodiscard]] bool looks_like_degrees() const;

  /// Sets the cells' sizes, if the steps are geometric. In degrees, those are metres on WGS 84.
  void measure(Rules& rules) const;
  /// Whether it is in degrees and spans the globe. One-way moves never wrap unless asked to.
  [[nodiscard]] bool wraps_under(const Rules& rules) const;
};

/// From the text of a .prj file. Nothing if it names no coordinate system.
std::optional<bool> is_geographic(std::string_view projection);

}  // namespace gridwalk::detail
