// Reads a board: one character a cell.
#pragma once

#include <gridwalk/load.hpp>
#include <string>
#include <vector>

namespace gridwalk::detail {

class Text;

/// Its rules are `rules` with the start and end tiles.
Grid read_board(Text& text, const LoadOptions& options, Rules rules);

/// For the marble game, so a wall at the top-left is an error. Each string is exactly one row.
/// Messages give places as <rows>:row:column, from 1.
Grid board_from_rows(const std::vector<std::string>& rows);

}  // namespace gridwalk::detail
