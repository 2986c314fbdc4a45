#include "api/free_cells.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "cells/stored.hpp"
#include "solvers/many/first_fault.hpp"

namespace gridwalk::detail {
namespace {

// Whether `test(cell)` holds for some cell that is under no mask.
template <class Test>
bool any_unmasked(const GridView& grid, const Test& test) {
  for (std::int64_t row = 0; row < grid.rows; ++row) {
    for (std::int64_t col = 0; col < grid.cols; ++col) {
      if (!is_masked(grid.walls, row, col) && test(cell_at(row, col))) return true;
    }
  }
  return false;
}

void refuse_free_maze(const GridView& grid, const Rules& rules, Caller caller) {
  // A board that is malformed is left to make_problem.
  if (!has_tiles(grid) || std::ssize(grid.board->tiles) != grid.rows * grid.cols ||
      rules.turn_penalty > 0 ||
      std::ranges::any_of(rules.penalty, [](double penalty) { return penalty != 0; }))
    return;
  std::array<std::int64_t, 256> uses{};
  const bool has_value = any_unmasked(grid, [&](Cell cell) {
    ++uses[grid.board->tiles[index_of(grid, cell)]];
    return stored_value<double>(grid, cell) != 0;
  });
  // The contest's own tiles mean what they say, 0 included.
  const auto is_unvalued = [&](Cell cell) {
    return tile_at(grid, cell).symbol.find_first_of("0123456789ULul") != 0;
  };
  if (has_value || std::ranges::max(grid.board->tiles) >= grid.board->legend.size() ||
      !any_unmasked(grid, is_unvalued))
    return;
  const auto listed_tile = [&](const Place& place) -> const Tile* {
    const bool one =
        !place.cells.empty() && is_on_grid(grid, place.cells[0].row, place.cells[0].col);
    return one ? &tile_at(grid, place.cells[0]) : nullptr;
  };
  const Tile* const end = listed_tile(rules.end);
  for (const Tile* const marker : {listed_tile(rules.start), end}) {
    if (!marker) continue;
    std::int64_t& count = uses[marker - grid.board->legend.data()];
    count = std::max<std::int64_t>(count - 1, 0);
  }
  const Tile& floor = grid.board->legend[std::ranges::max_element(uses) - uses.begin()];
  std::vector<std::string> tiles{floor.symbol + "=1"};
  if (end && end != &floor) tiles.push_back(end->symbol + "=end,1");
  fail("every cell is worth 0, so every route would score 0; to count steps, pass ",
       spell_tiles(caller, tiles));
}

void refuse_false_as_ground(const GridView& grid, const Rules& rules, Caller caller) {
  if (!holds_booleans(grid) || rules.zero_is_wall ||
      (!rules.geometric && !Orientations::one_way(rules.steps).empty()) ||
      !any_unmasked(grid, [&](Cell cell) { return stored_value<int>(grid, cell) == 0; }))
    return;
  fail("in this boolean array, False would be ground that is free to cross; to make walls of it, ",
       "pass ", spell(caller, {"rules", "octile"}), " or ",
       caller == Caller::command  ? spell(caller, {"nodata", "0"})
       : caller == Caller::python ? "walls=~grid (nodata=0 for a file)"
                                  : "a mask of walls",
       ", and to mean costs of 0 and 1, convert it to integers");
}

}  // namespace

void refuse_free_cells(const GridView& grid, const Rules& rules, Caller caller) {
  if (rules.goal != Goal::min || !grid.data) return;
  refuse_free_maze(grid, rules, caller);
  refuse_false_as_ground(grid, rules, caller);
}

void refuse_free_cells(std::span<const GridView> grids, const Rules& rules, Caller caller) {
  FirstFault fault;
  for (std::int64_t item = 0; item < std::ssize(grids); ++item)
    fault.attempt(item, [&] { refuse_free_cells(grids[item], rules, caller); });
  grids.size() > 1 ? fault.rethrow() : fault.rethrow_cause();
}

}  // namespace gridwalk::detail
