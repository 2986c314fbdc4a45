#include "explain/render/lettering.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/utf8.hpp"
#include "explain/render/wording.hpp"
#include "model/words.hpp"

namespace gridwalk::detail {
namespace {

// From '!' to '~'. A stroke is a run of points, each two hexadecimal digits: x, then y from the top
// of a capital (0) past the top of a small letter (3) to the base (9). After a ~, the points steer
// a curve.
// clang-format off
constexpr std::array<std::string_view, 94> glyphs{
    "0006 0909", "0002 2022", "2019 5049 0363 0666", "~6150100203145465685919 303a 1908",
    "6009 ~1000031323201010 ~5646495969665656", "~69121020404203060829496765", "0002",
    "~2003082b", "~0023280b", "2024 0143 0341", "0565 3238", "180b", "0535", "0909", "4009",
    "~30100207193959675230 3030", "123039 1959", "~0210305062540909 0969", "~01205062533424 ~2454666749290908",
    "49400666", "601014 ~1433646849291908", "~50200307193959686553230506", "006029",
    "~3010021334556759391907153453625030", "~19496662503010010446465664", "0303 0909", "1313 180b",
    "520558", "0464 0767", "025508", "~02103050533436 3939", "~63532326465663605010020719496968 5356",
    "093069 1656", "00093939 0030 0434 ~3060633434 ~34646939", "~6250301002071939596767", "20000929 ~2060656929",
    "50000959 0444", "500009 0444", "~615030100207193959676565 3565", "0009 6069 0464", "0009",
    "~4047492919090707", "0009 6005 2369", "000959", "0900377079", "09006960",
    "~30100207193959676250301010", "090030 0535 ~30606535", "~3010020719395967625030 3769",
    "090030 0535 ~30606535 3569", "~615030100103245566685939190808", "0060 3039", "~000709396967 6760",
    "003960", "0029426980", "0069 6009", "003560 3539", "00600969", "20000b2b", "0049", "00202b0b",
    "032043", "0a6a", "0021", "~041343535559 ~56260607091939495757", "0009 ~05134353565949190707",
    "~54432303060929495858", "5059 ~55431303060919495757", "~065656535323030609295958", "~3010101319 0333",
    "~535a5c2c1c0b ~55431303060919495757", "0009 ~0513435355 5559", "0309 0000", "~131a1c0c 1010",
    "0009 4307 1659", "0009", "0309 ~0513334345 4549 ~4553738385 8589", "0309 ~0513435355 5559",
    "~23030609293959565333 2333", "030c ~05134353565949190707", "535c ~55431303060919495757",
    "0309 ~06132333", "~544313030526465759491908", "~10171939 0333", "5359 ~0307091949575757",
    "033963", "0329446983", "0359 5309", "0339 ~632b1c0c", "03530959", "~3010140505161b3b", "000b",
    "~0020243535262b0b", "~0614244656 5664"};
// clang-format on

constexpr double unit = 0.068;  // of the text's size
constexpr double spacing = 2.5;

std::vector<Point> points_of(std::string_view stroke) {
  const bool curved = stroke.starts_with('~');
  const auto digit = [](char code) { return code <= '9' ? code - '0' : code - 'a' + 10; };
  std::vector<Point> points;
  for (std::size_t k = curved; k + 1 < stroke.size(); k += 2) {
    points.push_back({1.0 * digit(stroke[k]), 1.0 * digit(stroke[k + 1])});
  }
  // Cutting each corner again and again leaves a smooth curve between the same two ends.
  for (int round = 0; curved && round < 3; ++round) {
    std::vector<Point> cut{points.front()};
    for (std::size_t k = 1; k < points.size(); ++k) {
      cut.push_back(points[k - 1] * 0.75 + points[k] * 0.25);
      cut.push_back(points[k - 1] * 0.25 + points[k] * 0.75);
    }
    cut.push_back(points.back());
    points = std::move(cut);
  }
  return points;
}

std::string in_ascii(std::string_view text) {
  std::string ascii;
  while (!text.empty()) {
    const char32_t code = code_of(take_character(text));
    if (code < 0x7F) {
      ascii += static_cast<char>(code);
      continue;
    }
    ascii += "U+";
    for (int shift = code > 0xFFFFF ? 20 : code > 0xFFFF ? 16 : 12; shift >= 0; shift -= 4) {
      ascii += "0123456789ABCDEF"[code >> shift & 15];
    }
  }
  return ascii;
}

}  // namespace

std::vector<Polyline> strokes_of(const Label& label) {
  const std::string text = in_ascii(label.text);
  std::vector<Polyline> lines;
  double pen = 0;
  for (const char letter : text) {
    double right = pen + (letter == ' ' ? 2 : 0);
    if (letter > ' ') {
      for (const std::string_view stroke : split_words(glyphs[letter - '!'], ' ')) {
        for (Point& point : lines.emplace_back(Polyline{points_of(stroke)}).points) {
          point.x += pen;
          right = std::max(right, point.x);
        }
      }
    }
    pen = right + spacing + (label.bold ? 0.4 : 0);
  }
  const double room = std::max(columns_of(label.text) * 0.62, 2.5) * label.size;
  const double scale = std::min(unit * label.size, room / std::max(pen, 1.0));
  const Point origin{label.centred ? (pen - spacing) / 2 : -1, 4.5};
  for (Polyline& line : lines) {
    for (Point& point : line.points) point = label.at + (point - origin) * scale;
    line.width = scale * (label.bold ? 1.8 : 1.2);
    line.colour = label.colour;
  }
  return lines;
}

}  // namespace gridwalk::detail
