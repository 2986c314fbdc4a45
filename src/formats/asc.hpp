// Reads an ESRI ASCII grid: lines of a key and a value, then the cells from north to south.
#pragma once

#include <gridwalk/load.hpp>

#include "formats/text.hpp"

namespace gridwalk::detail {

bool is_asc(std::string_view content);

/// NODATA cells are walls.
Grid read_asc(const Text& text);

}  // namespace gridwalk::detail
