// The names and numbers that the text and the pictures share. Every string is safe to show.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "explain/render/render.hpp"

namespace gridwalk::detail {

/// Exact for integers, unless they overflow.
Score plus(const Score& a, const Score& b);

/// An integer in full, a float to six digits.
std::string brief(const Score& score);

/// How steps are charged, where that is not simply the cell entered.
struct CostWords {
  std::string rule;        ///< Whole sentences, each after a space.
  std::string_view extra;  ///< Why a step adds more than its cell, such as "for *K".
};

CostWords cost_words(const Problem& problem);

/// A bottleneck of some terms, which have commas between them: "max(3, 7)" under the goal min.
std::string worst_of(const Problem& problem, std::string_view terms);

Score value_of(const Problem& problem, Cell cell);

/// What the input has in the cell: a card such as "QD", a tile's character or a number; "#" for
/// a wall, and nothing outside the band.
std::string label_of(const Scene& scene, Cell cell);

/// "hand.txt: 4 rows, 4 columns".
std::string heading_of(const Scene& scene);

/// "The highest score is 69", or the number of routes, or that there is no route.
std::string outcome_of(const Explanation& explanation);

/// For each group, "A", "B" and so on; nothing for a group of one cell. No tile has their letters.
std::vector<std::string> group_names(const Explanation& explanation);

/// What every view shows of a cell's best total to the end: "-" out of reach, and "x" in a dead
/// end.
std::string total_of(const CellFacts& facts);

/// The number of routes into a cell, or "-" out of reach.
std::string count_of(const Explanation& explanation, Cell cell);

/// If the best route passes some cell twice, the move that first arrives on each of its cells, from
/// 0 at the start, with "+" where it comes back. Otherwise nothing.
std::map<Cell, std::string> numbered_visits(const Explanation& explanation);

/// The columns that valid UTF-8 takes on a terminal.
int columns_of(std::string_view text);

}  // namespace gridwalk::detail
