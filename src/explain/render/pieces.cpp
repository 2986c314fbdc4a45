#include "explain/render/pieces.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace gridwalk::detail {
namespace {

// `size` is about half the symbol's height.
void draw_suit(Picture& picture, Point centre, char suit, double size, Colour colour) {
  const auto at = [&](double x, double y) { return centre + Point{x, y} * size; };
  if (suit == 'D') {
    picture.add(Polygon{{at(0, -1.05), at(0.78, 0), at(0, 1.05), at(-0.78, 0)}, colour});
    return;
  }
  if (suit == 'C') {
    for (const Point leaf : {at(0, -0.54), at(-0.5, 0.2), at(0.5, 0.2)}) {
      picture.add(disc(leaf, 0.45 * size, colour));
    }
  } else {
    // A spade is a heart upside down, on a stem.
    const double down = suit == 'H' ? 1 : -0.9;
    const double lift = suit == 'H' ? 0 : -0.14;
    const auto on = [&](double x, double y) { return at(x, y * down + lift); };
    for (const double x : {-0.46, 0.46}) picture.add(disc(on(x, -0.42), 0.5 * size, colour));
    picture.add(Polygon{{on(-0.85, -0.1), on(0, -0.4), on(0.85, -0.1), on(0, 1)}, colour});
  }
  if (suit == 'H') return;
  picture.add(Polygon{
      {at(-0.2, -0.3), at(0.2, -0.3), at(0.08, 0.55), at(0.34, 1), at(-0.34, 1), at(-0.08, 0.55)},
      colour});
}

}  // namespace

void draw_card(Picture& picture, Point centre, const std::string& card) {
  const Colour colour = card[1] == 'D' || card[1] == 'H' ? 0xC81E2B : ink;
  const std::string rank = card[0] == 'T' ? "10" : card.substr(0, 1);
  picture.add(Label{centre + Point{-21, -22}, rank, 18, colour, false, true});
  draw_suit(picture, centre + Point{0, 7}, card[1], 14, colour);
}

void draw_marbles(Picture& picture, Point centre, int count, int seed, bool faded) {
  constexpr std::array<Colour, 5> glass{0x1C7ED6, 0x2F9E44, 0xAE3EC9, 0xE03131, 0x0CA6A6};
  constexpr std::array<double, 9> radii{10, 9, 8.5, 8, 7.5, 7, 7, 6.3, 5.8};
  const double radius = radii[count - 1];
  // From seven on, one lies in the middle of the ring.
  const int ring = count >= 7 ? count - 1 : count;
  const double spread = count == 1 ? 0 : (radius + 0.3) / std::sin(std::numbers::pi / ring);
  for (int k = 0; k < count; ++k) {
    const double angle = 2 * std::numbers::pi * (k + 0.5) / ring;
    const Point at = centre + Point{std::sin(angle), std::cos(angle)} * (k < ring ? spread : 0);
    const Colour colour = faded ? 0xADB5BD : glass[(seed + k) % glass.size()];
    picture.add(disc(at, radius, mix(colour, 0, 0.3)));
    picture.add(disc(at - Point{0.1, 0.1} * radius, 0.8 * radius, colour));
    picture.add(disc(at - Point{0.35, 0.35} * radius, 0.25 * radius, mix(colour, white, 0.85)));
  }
}

void draw_arrow(Picture& picture, Point from, Point to, double width, Colour colour) {
  const Point along = (to - from) * (1 / std::hypot(to.x - from.x, to.y - from.y));
  const Point across = Point{-along.y, along.x} * (1.2 * width + 2);
  const Point neck = to - along * (1.6 * width + 4);
  picture.add(Polyline{{from, neck}, width, colour});
  picture.add(Polygon{{to, neck + across, neck - across}, colour});
}

}  // namespace gridwalk::detail
