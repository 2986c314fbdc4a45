// The names and numbers that the text and the pictures share. Every string is safe to show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "explain/render/render.hpp"

namespace gridwalk::detail {

/// Exact for integers, unless they overflow.
Score plus(const Score& a, const Score& b);

/// An integer in full, a float to six digits.
std::string brief(const Score& score);

Score value_of(const Problem& problem, Cell cell);

/// What the input has in the cell: a card such as "QD", a tile's character or a number; "#" for
/// a wall, and nothing outside the band.
std::string label_of(const Scene& scene, Cell cell);

/// "hand.txt: 4 rows, 4 columns".
std::string heading_of(const Scene& scene);

/// "The highest score is 69", or that there is no route.
std::string outcome_of(const Explanation& explanation);

/// For each group, "A", "B" and so on; nothing for a group of one cell.
std::vector<std::string> group_names(const Explanation& explanation);

/// The columns that valid UTF-8 takes on a terminal.
int columns_of(std::string_view text);

}  // namespace gridwalk::detail
