// Reads a hand of cards.
#pragma once

#include <gridwalk/load.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "formats/number.hpp"

namespace gridwalk::detail {

class Text;

/// Among cards, a card stands where a table has a number.
CellKind card_kind_of(std::string_view cell);

Grid read_cards(Text& text, const LoadOptions& options);

/// Each string is exactly one row. Messages give places as <rows>:row:column, from 1.
Grid cards_from_rows(const std::vector<std::string>& rows);

}  // namespace gridwalk::detail
