// Paints shapes into pixels. A pixel's distance from a shape's edge gives the share that it covers.
#include <algorithm>
#include <cmath>

#include "explain/render/lettering.hpp"
#include "explain/render/picture.hpp"

namespace gridwalk::detail {
namespace {

double length(Point point) { return std::sqrt(point.x * point.x + point.y * point.y); }

double distance_to_segment(Point point, Point a, Point b) {
  const Point span = b - a;
  const Point offset = point - a;
  const double square = span.x * span.x + span.y * span.y;
  const double along = square > 0 ? (offset.x * span.x + offset.y * span.y) / square : 0;
  return length(offset - span * std::clamp(along, 0.0, 1.0));
}

struct Bounds {
  Point low;
  Point high;
};

Bounds bounds_of(std::span<const Point> points, double slack) {
  Bounds bounds{points[0], points[0]};
  for (const Point point : points) {
    bounds.low = {std::min(bounds.low.x, point.x), std::min(bounds.low.y, point.y)};
    bounds.high = {std::max(bounds.high.x, point.x), std::max(bounds.high.y, point.y)};
  }
  return {bounds.low - Point{slack, slack}, bounds.high + Point{slack, slack}};
}

class Canvas {
 public:
  Canvas(Point size, double scale)
      : scale_(scale),
        pixels_{static_cast<int>(std::ceil(size.x * scale)),
                static_cast<int>(std::ceil(size.y * scale)),
                {}},
        cover_(static_cast<std::size_t>(pixels_.width) * pixels_.height) {
    pixels_.colours.assign(cover_.size(), white);
  }

  [[nodiscard]] const Pixels& pixels() const { return pixels_; }

  void paint(const Box& box) {
    const Point half = box.size * 0.5;
    each_pixel({box.centre - half, box.centre + half}, [&](Point point, std::size_t index) {
      const double x = std::abs(point.x - box.centre.x) - half.x + box.radius;
      const double y = std::abs(point.y - box.centre.y) - half.y + box.radius;
      const double distance = x > 0 && y > 0 ? length({x, y}) : std::max(x, y);
      blend(index, box.colour, share(distance - box.radius));
    });
  }

  void paint(const Polygon& polygon) {
    each_pixel(bounds_of(polygon.points, 0), [&](Point point, std::size_t index) {
      double distance = HUGE_VAL;
      bool inside = false;
      Point a = polygon.points.back();
      for (const Point b : polygon.points) {
        distance = std::min(distance, distance_to_segment(point, a, b));
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        a = b;
      }
      blend(index, polygon.colour, share(inside ? -distance : distance));
    });
  }

  // Segments overlap at the joints, so their cover is gathered before any is blended.
  void paint(const Polyline& line) {
    std::vector<std::size_t> touched;
    for (std::size_t k = 1; k < line.points.size(); ++k) {
      const std::span ends(&line.points[k - 1], 2);
      each_pixel(bounds_of(ends, line.width / 2), [&](Point point, std::size_t index) {
        const double distance = distance_to_segment(point, ends[0], ends[1]) - line.width / 2;
        const auto cover = static_cast<std::uint8_t>(255 * share(distance));
        if (cover > 0 && cover_[index] == 0) touched.push_back(index);
        cover_[index] = std::max(cover_[index], cover);
      });
    }
    for (const std::size_t index : touched) {
      blend(index, line.colour, cover_[index] / 255.0);
      cover_[index] = 0;
    }
  }

  void paint(const Label& label) {
    for (const Polyline& line : strokes_of(label)) paint(line);
  }

  void paint(const Bitmap& bitmap) {
    const Pixels& source = bitmap.pixels;
    each_pixel({bitmap.corner, bitmap.corner + bitmap.size}, [&](Point point, std::size_t index) {
      const double x = (point.x - bitmap.corner.x) / bitmap.size.x;
      const double y = (point.y - bitmap.corner.y) / bitmap.size.y;
      if (x < 0 || x >= 1 || y < 0 || y >= 1) return;
      pixels_.colours[index] = source.colours[static_cast<int>(y * source.height) * source.width +
                                              static_cast<int>(x * source.width)];
    });
  }

 private:
  template <class Visitor>
  void each_pixel(Bounds bounds, const Visitor& visit) const {
    const auto pixel = [&](double at, int limit) {
      return std::clamp(static_cast<int>(at), 0, limit);
    };
    const int left = pixel(bounds.low.x * scale_ - 1, pixels_.width);
    const int right = pixel(bounds.high.x * scale_ + 2, pixels_.width);
    const int bottom = pixel(bounds.high.y * scale_ + 2, pixels_.height);
    for (int y = pixel(bounds.low.y * scale_ - 1, pixels_.height); y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        visit(Point{(x + 0.5) / scale_, (y + 0.5) / scale_}, y * pixels_.width + x);
      }
    }
  }

  [[nodiscard]] double share(double distance) const {
    return std::clamp(0.5 - distance * scale_, 0.0, 1.0);
  }

  void blend(std::size_t index, Colour colour, double cover) {
    Colour& pixel = pixels_.colours[index];
    if (cover > 0) pixel = cover == 1 ? colour : mix(pixel, colour, cover);
  }

  double scale_;
  Pixels pixels_;
  std::vector<std::uint8_t> cover_;
};

}  // namespace

std::string render_png(const Scene& scene) {
  constexpr double most_pixels = 12e6;
  const Picture picture = draw(scene);
  Canvas canvas(picture.size,
                std::min(2.0, std::sqrt(most_pixels / (picture.size.x * picture.size.y))));
  for (const Shape& shape : picture.shapes) {
    std::visit([&](const auto& kind) { canvas.paint(kind); }, shape);
  }
  return encode_png(canvas.pixels());
}

}  // namespace gridwalk::detail
