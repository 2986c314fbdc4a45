#include "front/generate/input_form.hpp"

#include <algorithm>
#include <set>

#include "cells/stored.hpp"
#include "formats/fields.hpp"
#include "formats/size_line.hpp"
#include "formats/tiles.hpp"

namespace gridwalk::front {
namespace {

using detail::fail;

std::vector<std::string_view> filled_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (auto line = detail::take_filled_line(text); !line.empty();
       line = detail::take_filled_line(text))
    lines.push_back(line);
  return lines;
}

// A sample that starts with the size of what follows has a size line, however narrow it is.
std::vector<Grid> read_sample(const detail::Text& text, InputForm& form, LoadOptions& options) {
  const detail::Cases cases = detail::split_cases(text.content());
  const std::vector<std::string_view> lines =
      filled_lines(form.cases && !cases.grids.empty() ? cases.grids[0] : text.content());
  const std::optional<detail::Size> size = detail::parse_size(lines[0]);
  const bool sized = size && size->rows + 1 == std::ssize(lines);
  form.counted = cases.counted;
  if (form.cases) form.closing = cases.closing;
  form.size_line = !sized ? SizeLine::none : size->cols ? SizeLine::rows_and_cols : SizeLine::side;
  if (sized) options.header = true;
  const detail::Reading reading{.caller = detail::Caller::command};
  std::vector<Grid> grids =
      form.cases ? read_cases(text.content(), options, reading, text.name())
                 : std::vector{detail::read_grid({text.content()}, options, reading, text.name())};
  options.header = sized;
  options.format = grids[0].format;
  return grids;
}

std::string separator_in(std::string_view content, const LoadOptions& options) {
  const std::vector<std::string_view> lines = filled_lines(content);
  const auto is_spaced = [&](std::string_view line) {
    return detail::has(detail::trim(line), ' ') &&
           (line.data() == lines.back().data() || !detail::parse_size(line));
  };
  if (options.format == Format::board)
    return std::ranges::any_of(lines, is_spaced) && !detail::TileSet(options.tiles).find(" ") ? " "
                                                                                              : "";

  for (const char* const separator : {", ", ",", ";", "\t"}) {
    if (content.find(separator) != std::string_view::npos) return separator;
  }
  return " ";
}

void choose_tiles(std::set<std::string> symbols, const LoadOptions& options, InputForm& form) {
  const detail::TileSet tiles(options.tiles);
  for (const std::string& definition : options.tiles)
    symbols.emplace(detail::first_character(definition));
  Alphabet board;
  form.wall.clear();
  for (const std::string& symbol : symbols) {
    const detail::TileKind& kind = *tiles.find(symbol);
    if (kind.start || kind.end) {
      std::string& place = kind.start ? board.start : board.end;
      if (!place.empty() || (kind.start && kind.end))
        fail("--tile: a generated board has one start tile, and another for the end");
      place = symbol;
    } else if (kind.value.kind == detail::Number::wall) {
      form.wall = symbol;
    } else {
      board.floors.push_back(symbol);
    }
  }
  if (board.floors.empty()) fail("the board has no open tile; define one, as in --tile .=1");
  std::ranges::sort(board.floors, {}, [&](const std::string& symbol) {
    return std::pair(tiles.find(symbol)->value.value, symbol);
  });
  form.board = std::move(board);
}

}  // namespace

bool find_form(const std::optional<std::string_view>& sample, std::string_view name,
               InputForm& form, LoadOptions& options) {
  std::set<std::string> symbols;
  bool has_walls = false;
  if (sample) {
    const detail::Text text(*sample, name);
    for (const Grid& grid : read_sample(text, form, options)) {
      if (!detail::has_tiles(grid.views[0])) continue;
      for (const Tile& tile : grid.views[0].board->legend) symbols.insert(tile.symbol);
    }
    form.separator = separator_in(text.content(), options);
    const std::size_t wall = text.content().find_first_of("xX#");
    has_walls = wall != std::string_view::npos;
    if (has_walls) form.wall = text.content()[wall];
  } else {
    options.header = true;
    options.format = options.tiles.empty() ? Format::table : Format::board;
    if (!options.tiles.empty()) form.separator.clear();
  }
  if (options.format != Format::board) return has_walls;
  choose_tiles(std::move(symbols), options, form);
  return !form.wall.empty();
}

}  // namespace gridwalk::front
