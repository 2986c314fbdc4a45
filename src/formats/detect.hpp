// Tells cards, boards and tables apart.
#pragma once

#include <gridwalk/load.hpp>

#include "formats/text.hpp"

namespace gridwalk::detail {

/// `numbers_expected` makes bare rows of digits a column of numbers rather than a board.
Format detect_format(Text& text, bool numbers_expected);

}  // namespace gridwalk::detail
