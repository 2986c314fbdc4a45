// Tells cards, boards and tables apart.
#pragma once

#include <gridwalk/load.hpp>

#include "formats/text.hpp"

namespace gridwalk::detail {

/// `numbers_expected` makes bare rows of digits a column of numbers rather than a board.
/// With `game_named`, the caller has chosen a game's rules, so rows of digits need no warning.
Format detect_format(Text& text, bool numbers_expected, bool game_named);

}  // namespace gridwalk::detail
