#include "model/footprint.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "model/orientation.hpp"

namespace gridwalk::detail {
namespace {

double width_of(const Footprint& grid) {
  return static_cast<double>(grid.cols) * grid.cell_size.width;
}
double height_of(const Footprint& grid) {
  return static_cast<double>(grid.rows) * grid.cell_size.height;
}

bool spans_the_globe(const Footprint& grid) {
  return std::abs(width_of(grid) - 360) <= grid.cell_size.width / 2;
}

// By the ellipsoid's two radii of curvature at the cell's centre.
CellSize in_metres(CellSize degrees, double latitude) {
  constexpr double equator = 6378137;
  constexpr double flattening = 1 / 298.257223563;
  constexpr double eccentricity_squared = flattening * (2 - flattening);
  constexpr double radian = std::numbers::pi / 180;
  const double sine = std::sin(latitude * radian);
  const double shrink = 1 - eccentricity_squared * sine * sine;
  const double across = equator / std::sqrt(shrink);
  return {across * (1 - eccentricity_squared) / shrink * degrees.height * radian,
          across * std::abs(std::cos(latitude * radian)) * degrees.width * radian};
}

}  // namespace

bool Footprint::coincides_with(const Footprint& other) const {
  const auto is_near = [](double a, double b, double side) {
    return std::isnan(a - b) || std::abs(a - b) <= side / 100;
  };
  return is_near(left, other.left, cell_size.width) &&
         is_near(bottom, other.bottom, cell_size.height) &&
         is_near(width_of(*this), width_of(other), cell_size.width) &&
         is_near(height_of(*this), height_of(other), cell_size.height);
}

bool Footprint::has_latitudes() const {
  const double pole = 90 + 0.51 * cell_size.height;  // A row's centre may lie on it.
  return bottom >= -pole && bottom + height_of(*this) <= pole;
}

bool Footprint::looks_like_degrees() const {
  const double margin = cell_size.width;
  return has_latitudes() && left >= -180 - margin && left + width_of(*this) <= 360 + margin &&
         (std::max(cell_size.height, cell_size.width) < 0.1 || spans_the_globe(*this));
}

void Footprint::measure(Rules& rules) const {
  rules.cell_size = rules.geometric && degrees != true ? cell_size : CellSize{};
  rules.row_sizes.clear();
  for (std::int64_t row = rows; rules.geometric && degrees == true && row > 0; --row)
    rules.row_sizes.push_back(
        in_metres(cell_size, bottom + (static_cast<double>(row) - 0.5) * cell_size.height));
}

bool Footprint::wraps_under(const Rules& rules) const {
  return degrees == true && spans_the_globe(*this) && Orientations::one_way(rules.steps).empty();
}

// In well-known text, a projected system holds the geographic one that it is based on. ArcInfo's
// older form starts with "Projection" and a name, such as GEOGRAPHIC or UTM. Some people write
// a PROJ string or the code of WGS 84 instead.
std::optional<bool> is_geographic(std::string_view projection) {
  std::string text(projection);
  std::ranges::transform(text, text.begin(), [](char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c;
  });
  const auto mentions = [&](std::string_view word) { return text.find(word) != std::string::npos; };
  if (mentions("PROJCS") || mentions("PROJCRS") || mentions("LOCAL_CS")) return false;
  if (mentions("GEOG") || mentions("GEODCRS") || mentions("+PROJ=LONGLAT") ||
      text.starts_with("EPSG:4326"))
    return true;
  return mentions("PROJECTION") ? std::optional(false) : std::nullopt;
}

}  // namespace gridwalk::detail
