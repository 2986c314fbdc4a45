#include "explain/render/wording.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/message.hpp"
#include "base/utf8.hpp"
#include "base/wrapping.hpp"
#include "cells/cells.hpp"
#include "model/words.hpp"

namespace gridwalk::detail {
namespace {

struct Codes {
  char32_t first;
  char32_t last;
};

// Combining marks and variation selectors.
constexpr Codes no_column[] = {
    {0x0300, 0x036F}, {0x1AB0, 0x1AFF}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}};

// East Asian scripts, full-width forms and emoji.
constexpr Codes two_columns[] = {
    {0x1100, 0x115F},   {0x231A, 0x231B},   {0x23E9, 0x23EC},   {0x23F0, 0x23F0},
    {0x23F3, 0x23F3},   {0x25FD, 0x25FE},   {0x2614, 0x2615},   {0x2648, 0x2653},
    {0x2693, 0x2693},   {0x26A1, 0x26A1},   {0x26AA, 0x26AB},   {0x26BD, 0x26BE},
    {0x26C4, 0x26C5},   {0x26D4, 0x26D4},   {0x26EA, 0x26EA},   {0x26F2, 0x26F3},
    {0x26F5, 0x26F5},   {0x26FA, 0x26FA},   {0x2705, 0x2705},   {0x2728, 0x2728},
    {0x274C, 0x274C},   {0x2753, 0x2755},   {0x2757, 0x2757},   {0x2795, 0x2797},
    {0x2B1B, 0x2B1C},   {0x2B50, 0x2B50},   {0x2B55, 0x2B55},   {0x2E80, 0xA4CF},
    {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},   {0xFF01, 0xFF60},
    {0xFFE0, 0xFFE6},   {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF}, {0x1F7E0, 0x1F7F0},
    {0x1F90C, 0x1F9FF}, {0x1FA70, 0x1FAFF}, {0x20000, 0x3FFFD}};

bool is_among(char32_t code, std::span<const Codes> ranges) {
  return std::ranges::any_of(
      ranges, [&](Codes range) { return code >= range.first && code <= range.last; });
}

}  // namespace

Score plus(const Score& a, const Score& b) {
  const auto* const x = std::get_if<std::int64_t>(&a);
  const auto* const y = std::get_if<std::int64_t>(&b);
  std::int64_t sum = 0;
  if (x && y && !add_overflows(*x, *y, sum)) return sum;
  return as_double(a) + as_double(b);
}

std::string brief(const Score& score) {
  if (std::holds_alternative<std::int64_t>(score)) return to_string(score);
  std::array<char, 32> digits{};
  const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), as_double(score),
                                 std::chars_format::general, 6);
  return {digits.data(), end.ptr};
}

CostWords cost_words(const Problem& problem) {
  const bool penalised = problem.moves.largest_penalty > 0;
  const bool multiplied = std::ranges::any_of(problem.moves, [](const Move& move) {
    return move.factor != 1 || move.pays == Pays::several;
  });
  CostWords words;
  if (!problem.moves.semiring.accumulates()) {
    words.rule = concat(" A route scores its ", problem.goal() == Goal::min ? "highest" : "lowest",
                        " cell.");
  } else if (problem.moves.has(Feature::edits)) {
    return {" The metric sets each step's cost, from the frames at both of its ends.",
            "for the step"};
  } else if (problem.moves.has(Feature::geometric)) {
    words.rule = std::ranges::count(problem.moves, Pays::several, &Move::pays) > 0
                     ? " A step costs the cells under its line, each by the length within it."
                     : " A step costs its length times the mean of its two cells.";
  } else if (problem.moves.has(Feature::chains)) {
    words = {" A step of several parts counts each cell that it enters, by that part's weight.",
             "for the step"};
  } else if (multiplied) {
    words = {" A step marked *K counts the cell that it enters K times.", "for *K"};
  }
  if (problem.moves.has(Feature::free_start) && !problem.moves.has(Feature::geometric))
    words.rule += " The start is not counted.";
  if (problem.moves.has(Feature::slopes))
    words.rule += " That is multiplied by the pace at its slope.";
  if (problem.moves.has(Feature::turns))
    words.rule += concat(" A step's cost includes its turn, at ", problem.moves.turn_penalty,
                         " for each right angle.");
  if (problem.moves.cell_size != CellSize{}) {
    words.rule += concat(" A cell is ", problem.moves.cell_size.height, " high and ",
                         problem.moves.cell_size.width, " wide.");
  }
  if (problem.moves.has(Feature::row_sizes))
    words.rule += " Each row's cells have a size of their own.";
  if (problem.moves.has(Feature::wrap)) words.rule += " The left and right edges are joined.";
  if (problem.moves.has(Feature::corners)) {
    words.rule += concat(" A diagonal step needs ",
                         problem.moves.diagonals == Diagonals::one_open ? "one of the" : "both",
                         " cells beside it to be open.");
  }
  if (penalised) {
    words.rule += " A step's cost includes its penalty.";
    if (!problem.moves.has(Feature::chains))
      words.extra = multiplied ? "for *K and the penalty" : "for the penalty";
  }
  return words;
}

std::string worst_of(const Problem& problem, std::string_view terms) {
  return concat(problem.goal() == Goal::min ? "max(" : "min(", terms, ')');
}

Score value_of(const Problem& problem, Cell cell) {
  const auto value = value_at<double>(problem, cell);
  if (is_floating(problem.grid.type) || value >= 0x1p63) return value;
  return value_at<std::int64_t>(problem, cell);
}

std::string label_of(const Scene& scene, Cell cell) {
  const Problem& problem = scene.explanation.problem;
  const GridView& grid = problem.grid;
  if (!problem.kept.contains(cell)) return "";
  if (!is_open(problem, cell)) return "#";
  if (has_tiles(grid)) return escaped(tile_at(grid, cell).symbol);
  if (scene.suits.empty()) return brief(value_of(problem, cell));
  return {card_ranks[value_at<int>(problem, cell) - 1], scene.suits[index_of(grid, cell)]};
}

std::string heading_of(const Scene& scene) {
  const GridView& grid = scene.explanation.problem.grid;
  return concat(escaped(scene.title), scene.title.empty() ? "" : ": ", counted(grid.rows, "row"),
                ", ", counted(grid.cols, "column"));
}

std::string outcome_of(const Explanation& explanation) {
  if (const auto& counts = explanation.counts) {
    const auto& [best, mod] = counts->counting;
    return concat("The number of ", best ? "best " : "", "routes is ", counts->answer,
                  mod ? concat(", modulo ", *mod) : "");
  }
  if (!explanation.best) return "No route leads from a start to an end";
  return concat("The ", explanation.problem.goal() == Goal::max ? "highest" : "lowest",
                " score is ", brief(explanation.best->score));
}

std::vector<std::string> group_names(const Explanation& explanation) {
  std::vector<int> sizes;
  for (const CellFacts& facts : explanation.cells) {
    if (facts.group == std::ssize(sizes)) sizes.push_back(0);
    if (facts.group >= 0) ++sizes[facts.group];
  }
  std::vector<std::string> names(sizes.size());
  std::string letters = "ABCDEFGHIJKMNOPQRSTVWXYZ";
  if (has_tiles(explanation.problem.grid)) {
    for (const Tile& tile : explanation.problem.grid.board->legend) {
      if (tile.symbol.size() == 1 && letters.size() > 2) std::erase(letters, tile.symbol[0]);
    }
  }
  std::size_t named = 0;
  for (std::size_t group = 0; group < sizes.size(); ++group) {
    if (sizes[group] == 1) continue;
    for (std::size_t rest = ++named; rest > 0; rest = (rest - 1) / letters.size()) {
      names[group].insert(names[group].begin(), letters[(rest - 1) % letters.size()]);
    }
  }
  return names;
}

std::string total_of(const CellFacts& facts) {
  return !facts.reachable ? "-" : facts.to_end ? brief(*facts.to_end) : "x";
}

std::string count_of(const Explanation& explanation, Cell cell) {
  const Tally& tally = explanation.counts.value().table[index_of(explanation.problem.grid, cell)];
  return !tally.reached ? "-" : tally.count == Tally::too_many ? "many" : concat(tally.count);
}

std::map<Cell, std::string> numbered_visits(const Explanation& explanation) {
  std::map<Cell, std::string> visits;
  if (!explanation.best) return visits;
  const Route& route = explanation.best->route;
  for (std::size_t move = 0; move < route.size(); ++move) {
    const auto [visit, first] = visits.emplace(route[move], concat(move));
    if (!first && !visit->second.ends_with('+')) visit->second += '+';
  }
  if (visits.size() == route.size()) visits.clear();
  return visits;
}

int columns_of(std::string_view text) {
  int columns = 0;
  while (!text.empty()) {
    const char32_t code = code_of(take_character(text));
    columns += code < 0x300 ? 1 : is_among(code, no_column) ? 0 : 1 + is_among(code, two_columns);
  }
  return columns;
}

}  // namespace gridwalk::detail
