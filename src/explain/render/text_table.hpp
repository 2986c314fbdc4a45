// A grid laid out for a terminal.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "explain/explanation.hpp"

namespace gridwalk::detail {

inline constexpr int page_width = 80;

/// A blank line, then the words wrapped to the page.
std::string paragraph(std::string_view words);

/// A table of `entry` for each cell, under column numbers, with the route's cells in brackets.
/// `arrows` draws its steps between them. A table too wide for the page is cut into strips.
std::string text_table(const Explanation& explanation,
                       const std::function<std::string(Cell)>& entry, bool arrows, bool colour);

}  // namespace gridwalk::detail
