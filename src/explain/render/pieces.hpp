// Things that lie on a grid.
#pragma once

#include <string>

#include "explain/render/picture.hpp"

namespace gridwalk::detail {

/// The rank and suit of a card such as "TC", on a face about 52 x 72.
void draw_card(Picture& picture, Point centre, const std::string& card);

/// A heap of 1 to 9 marbles, about 42 across. `seed` varies their colours.
void draw_marbles(Picture& picture, Point centre, int count, int seed, bool faded);

void draw_arrow(Picture& picture, Point from, Point to, double width, Colour colour);

}  // namespace gridwalk::detail
