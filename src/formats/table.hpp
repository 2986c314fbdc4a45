// Reads a table of numbers, as separated cells or in nested brackets.
#pragma once

#include <gridwalk/load.hpp>

#include "formats/text.hpp"

namespace gridwalk::detail {

Grid read_table(Text& text, const LoadOptions& options);

}  // namespace gridwalk::detail
