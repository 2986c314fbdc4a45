// Text as pen strokes, so that a PNG needs no font.
#pragma once

#include <vector>

#include "explain/render/picture.hpp"

namespace gridwalk::detail {

/// A character beyond ASCII is spelt as its code, such as U+1F48E, in the room that it would take.
std::vector<Polyline> strokes_of(const Label& label);

}  // namespace gridwalk::detail
