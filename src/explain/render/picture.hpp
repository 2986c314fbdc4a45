// One list of shapes, which the SVG and the PNG both draw.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "explain/render/render.hpp"

namespace gridwalk::detail {

using Colour = std::uint32_t;  ///< 0xRRGGBB

inline constexpr Colour white = 0xFFFFFF;
inline constexpr Colour ink = 0x1F2933;
inline constexpr Colour faint_ink = 0x616E7C;
inline constexpr Colour wall_colour = 0x3E4651;
inline constexpr Colour route_colour = 0xD9480F;

/// From `a` at share 0 to `b` at share 1.
inline Colour mix(Colour a, Colour b, double share) {
  Colour mixed = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    const double level = (a >> shift & 255) * (1 - share) + (b >> shift & 255) * share;
    mixed |= static_cast<Colour>(level + 0.499) << shift;
  }
  return mixed;
}

struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double times) { return {a.x * times, a.y * times}; }
};

struct Box {
  Point centre;
  Point size;
  double radius = 0;  ///< Of the corners.
  Colour colour = ink;
};

inline Box disc(Point centre, double radius, Colour colour) {
  return {centre, {2 * radius, 2 * radius}, radius, colour};
}

struct Polygon {
  std::vector<Point> points;
  Colour colour = ink;
};

/// With round ends and joints.
struct Polyline {
  std::vector<Point> points;
  double width = 1;
  Colour colour = ink;
};

struct Label {
  Point at;          ///< Halfway up the capitals, at the text's middle or left end.
  std::string text;  ///< Valid UTF-8 with no control characters.
  double size = 14;
  Colour colour = ink;
  bool centred = true;
  bool bold = false;
};

struct Pixels {
  int width = 0;
  int height = 0;
  std::vector<Colour> colours;  ///< Row by row.
};

struct Bitmap {
  Point corner;
  Point size;
  Pixels pixels;
};

using Shape = std::variant<Box, Polygon, Polyline, Label, Bitmap>;

struct Picture {
  Point size;
  std::vector<Shape> shapes;  ///< Back to front, on white.

  void add(Shape shape);
  /// Adds left-aligned text, and makes room for it.
  void caption(Point at, const std::string& text, double text_size, Colour colour,
               bool bold = false);
  /// Grows to hold the point, with a border.
  void reach(Point point);
  /// A small tag such as "start".
  void badge(Point centre, const std::string& text);
};

inline constexpr double border = 24;

Picture draw(const Scene& scene);

// The two kinds of picture. Each draws below what is there.
void draw_cells(Picture& picture, const Scene& scene);
void draw_heat_map(Picture& picture, const Explanation& explanation);

std::string encode_png(const Pixels& pixels);

}  // namespace gridwalk::detail
