// Holds input to what the two contests allow.
#pragma once

#include "formats/text.hpp"

namespace gridwalk::detail {

/// N from 3 to 7 on a line, then N rows of N cards in capitals with spaces between.
void check_contest_cards(const Text& text);

/// The literal, or rows under a size line: up to 20 x 20 of digits, #, U and L, with no wall at the
/// start. The reader checks that the rows match each other and the size.
void check_contest_board(const Text& text);

}  // namespace gridwalk::detail
