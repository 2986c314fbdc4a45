#include "formats/defaults.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "cells/stored.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {
namespace {

bool may_loop(const Rules& rules) { return Orientations::one_way(rules.steps).empty(); }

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

std::string tile_flag(const Tile& tile, std::string_view words) {
  const char first = tile.symbol[0];
  const std::string_view mark = first == '.' || is_letter(first) || is_digit(first) ? ""
                                : first == '\''                                     ? "\""
                                                                                    : "'";
  return concat("--tile ", mark, escaped(tile.symbol), '=', words, mark);
}

}  // namespace

std::string_view default_preset(Format format) {
  return format == Format::cards   ? "cow-solitaire"
         : format == Format::board ? "marbles"
         : format == Format::asc   ? "terrain"
         : format == Format::map   ? "octile"
                                   : "lattice";
}

Rules default_rules(const Grid& file) {
  const std::string_view asked = facts_of(file).preset;
  Rules rules = Rules::preset(asked.empty() ? default_preset(file.format) : asked);
  if (rules.geometric) rules.cell_size = facts_of(file).cell_size;
  return rules;
}

Rules rules_for(Task task, std::string_view preset, const Settings& settings, const Grid* file,
                Wording wording) {
  Rules rules = !preset.empty() ? Rules::preset(preset) : file ? file->rules : Rules{};
  const bool is_default = preset.empty() && (!file || facts_of(*file).preset.empty());
  if (is_default && settings.has("heights") && !rules.geometric) rules = Rules::terrain();
  // Start and end tiles replace the places of any preset.
  if (file && file->rules.start.kind == Place::listed) rules.start = file->rules.start;
  if (file && file->rules.end.kind == Place::listed) rules.end = file->rules.end;
  if (is_default) {
    if (task == Task::count && rules.end == Place::by_goal) rules.end = Place::bottom_right;
    if (task == Task::map && !may_loop(rules) && !settings.has("steps")) {
      fail("a map needs a preset or steps, or it would move only two ways; pass ",
           wording("--rules terrain"), ", ", wording("--rules octile"), " or ",
           wording("--steps four"));
    }
  }
  rules = settings.over(std::move(rules));
  if (file && !settings.has("cell_size"))
    rules.cell_size = rules.geometric ? facts_of(*file).cell_size : CellSize{};
  if (rules.heights && rules.geometric && !settings.has("cell_size") &&
      (!file || file->format != Format::asc))
    fail("heights need the size of a cell, in their own unit; pass ", wording("--cell-size"));
  if (settings.has("pace") && !settings.has("heights"))
    fail(wording("--pace"), " needs ", wording("--heights"));
  if (settings.has("facing") && !settings.has("turn_penalty"))
    fail(wording("--facing"), " needs ", wording("--turn-penalty"));
  return rules;
}

void refuse_free_maze(const GridView& grid, const Rules& rules, Wording wording) {
  if (!has_tiles(grid) || rules.goal != Goal::min || rules.turn_penalty > 0 ||
      std::ranges::any_of(rules.penalty, [](double penalty) { return penalty != 0; }))
    return;
  std::array<std::int64_t, 256> uses{};
  const bool has_value = any_unmasked(grid, [&](Cell cell) {
    ++uses[grid.board->tiles[index_of(grid, cell)]];
    return stored_value<double>(grid, cell) != 0;
  });
  // The contest's own tiles mean what they say, 0 included.
  const auto is_unvalued = [&](Cell cell) {
    const std::string& symbol = tile_at(grid, cell).symbol;
    return !is_digit(symbol[0]) && !has("ULul", symbol[0]);
  };
  if (has_value || !any_unmasked(grid, is_unvalued)) return;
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
  fail("every cell is worth 0, so every route would score 0; to count steps, pass ",
       wording(tile_flag(floor, "1") +
               (end && end != &floor ? ' ' + tile_flag(*end, "end,1") : "")));
}

void refuse_false_as_ground(const GridView& grid, const Rules& rules, Wording wording) {
  if (rules.goal != Goal::min || rules.zero_is_wall || (!rules.geometric && !may_loop(rules)) ||
      !any_unmasked(grid, [&](Cell cell) { return stored_value<int>(grid, cell) == 0; }))
    return;
  fail("in this boolean array, False would be ground that is free to cross; to make walls of it, ",
       "pass ", wording("--rules octile"), " or ", wording("--nodata 0"),
       ", and to mean costs of 0 and 1, convert it to integers");
}

}  // namespace gridwalk::detail
