#include <cmath>

#include "base/message.hpp"
#include "explain/render/picture.hpp"
#include "explain/render/wording.hpp"

namespace gridwalk::detail {
namespace {

double tenths(double number) { return std::round(number * 10) / 10; }

std::string attribute(std::string_view name, double number) {
  return concat(' ', name, "=\"", tenths(number), '"');
}

std::string paint(std::string_view name, Colour colour) {
  std::string text = concat(' ', name, "=\"#");
  for (int shift = 20; shift >= 0; shift -= 4) text += "0123456789abcdef"[colour >> shift & 15];
  return text + '"';
}

std::string frame(Point corner, Point size) {
  return attribute("x", corner.x) + attribute("y", corner.y) + attribute("width", size.x) +
         attribute("height", size.y);
}

std::string point_list(const std::vector<Point>& points) {
  std::string text = " points=\"";
  for (const Point point : points) text += concat(tenths(point.x), ',', tenths(point.y), ' ');
  text.back() = '"';
  return text;
}

std::string as_text(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool special = letter == '<' || letter == '>' || letter == '&';
    safe += special ? concat("&#", int{letter}, ';') : std::string{letter};
  }
  return safe;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t k = 0; k < group.size(); ++k) bits |= (group[k] & 0xFFU) << (16 - 8 * k);
    for (std::size_t k = 0; k < 4; ++k) {
      text += k <= group.size() ? digits[bits >> (18 - 6 * k) & 63] : '=';
    }
  }
  return text;
}

std::string element(const Box& box) {
  if (box.size.x == 2 * box.radius && box.size.y == box.size.x) {
    return concat("<circle", attribute("cx", box.centre.x), attribute("cy", box.centre.y),
                  attribute("r", box.radius), paint("fill", box.colour), "/>");
  }
  return concat("<rect", frame(box.centre - box.size * 0.5, box.size), attribute("rx", box.radius),
                paint("fill", box.colour), "/>");
}

std::string element(const Polygon& polygon) {
  return concat("<polygon", point_list(polygon.points), paint("fill", polygon.colour), "/>");
}

std::string element(const Polyline& line) {
  return concat("<polyline", point_list(line.points), R"( fill="none")",
                paint("stroke", line.colour), attribute("stroke-width", line.width), "/>");
}

std::string element(const Label& label) {
  return concat("<text", attribute("x", label.at.x), attribute("y", label.at.y + 0.36 * label.size),
                attribute("font-size", label.size), paint("fill", label.colour),
                label.centred ? R"( text-anchor="middle")" : "",
                label.bold ? R"( font-weight="bold">)" : ">", as_text(label.text), "</text>");
}

std::string element(const Bitmap& bitmap) {
  return concat("<image", frame(bitmap.corner, bitmap.size),
                R"( preserveAspectRatio="none" image-rendering="pixelated")",
                R"( xlink:href="data:image/png;base64,)", base64(encode_png(bitmap.pixels)),
                "\"/>");
}

}  // namespace

std::string render_svg(const Scene& scene) {
  const Picture picture = draw(scene);
  const Point size{std::ceil(picture.size.x), std::ceil(picture.size.y)};
  std::string text = concat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" viewBox="0 0 )",
      size.x, ' ', size.y, '"', attribute("width", size.x), attribute("height", size.y),
      R"( font-family="Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round">)",
      "\n<title>", outcome_of(scene.explanation), "</title>\n",
      element(Box{size * 0.5, size, 0, white}), '\n');
  for (const Shape& shape : picture.shapes) {
    text += std::visit([](const auto& kind) { return element(kind); }, shape) + '\n';
  }
  return text + "</svg>\n";
}

}  // namespace gridwalk::detail
