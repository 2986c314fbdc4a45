#include <algorithm>
#include <cmath>
#include <memory>

#include "formats/readers.hpp"
#include "formats/size_line.hpp"
#include "model/grid.hpp"
#include "model/limits.hpp"

namespace gridwalk::detail {
namespace {

std::int64_t whole_number(const Text& text, std::string_view word, std::string_view what) {
  const Number number = parse_number(word);
  if (number.kind < Number::integer || number.value != std::floor(number.value) ||
      number.value < 0 || number.value > max_side) {
    text.fail(word, "expected ", what, " (a whole number), found ",
              word.empty() ? "nothing" : quote(word));
  }
  return static_cast<std::int64_t>(number.value);
}

// Removes the lines from "type" to "map", and returns the height and the width.
Cell take_header(const Text& text, std::string_view& rest) {
  Cell size;
  while (true) {
    std::string_view line = take_filled_line(rest);
    const std::string_view key = take_token(line);
    if (equal_in_any_case(key, "height")) {
      size.row = static_cast<std::int32_t>(whole_number(text, take_token(line), "the height"));
    } else if (equal_in_any_case(key, "width")) {
      size.col = static_cast<std::int32_t>(whole_number(text, take_token(line), "the width"));
    } else if (equal_in_any_case(key, "type")) {
      const std::string_view type = take_token(line);
      if (!equal_in_any_case(type, "octile"))
        text.fail(type, "the type is ", quote(type), ", not octile");
    } else if (!equal_in_any_case(key, "map")) {
      text.fail(key, "expected type, height, width or map, found ", next_thing(key));
    }
    if (!trim(line).empty())
      text.fail(trim(line), "expected the end of the line, found ", next_thing(line));
    if (!equal_in_any_case(key, "map")) continue;
    if (size.row == 0 || size.col == 0)
      text.fail(key, "a height and a width of 1 or more must come first");
    return size;
  }
}

Cell checked_cell(const Text& text, const GridView& grid, std::string_view row,
                  std::string_view col) {
  const Cell cell = cell_at(whole_number(text, row, "a row"), whole_number(text, col, "a column"));
  if (!is_on_grid(grid, cell.row, cell.col)) {
    text.fail(row, "the cell ", cell, " (row, column) is off the ", grid.rows, " x ", grid.cols,
              " grid");
  }
  return cell;
}

std::vector<std::string_view> words_in(std::string_view line) {
  std::vector<std::string_view> words;
  while (!trim_front(line).empty()) {
    if (!take(line, ',') && !take(line, ';') && !take(line, '"'))
      words.push_back(take_token(line, ",;\""));
  }
  return words;
}

}  // namespace

bool is_moving_ai_map(std::string_view content) {
  return equal_in_any_case(take_token(content), "type") &&
         equal_in_any_case(take_token(content), "octile");
}

Grid read_moving_ai_map(const Text& text) {
  std::string_view rest = text.content();
  const auto [rows, cols] = take_header(text, rest);
  struct Cells {
    std::vector<std::uint8_t> values;  // 1 on ground and on water, and 0 on a wall
    std::vector<std::uint8_t> walls;
    Board board{.legend = {{.symbol = "."}, {.symbol = "W", .water = true}}, .tiles = {}};
  };
  const auto cells = std::make_shared<Cells>();
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::string_view line = trim(take_filled_line(rest));
    if (line.empty()) text.fail(line, "the map ends after ", counted(row, "row"), " of ", rows);
    for (std::size_t col = 0; col < line.size(); ++col) {
      const char tile = line[col];
      const bool ground = tile == '.' || tile == 'G' || tile == 'S';
      if (!ground && tile != '@' && tile != 'O' && tile != 'T' && tile != 'W') {
        const std::string_view symbol = first_character(line.substr(col));
        text.fail(symbol, quote(symbol), " is not ground (. G S), water (W) or a wall (@ O T)");
      }
      cells->values.push_back(ground || tile == 'W');
      cells->walls.push_back(!ground && tile != 'W');
      cells->board.tiles.push_back(tile == 'W');
    }
    if (std::ssize(line) != cols)
      fail_ragged(text, line.substr(std::min<std::size_t>(line.size(), cols)), std::ssize(line),
                  cols);
  }
  if (!trim(rest).empty()) text.fail(trim(rest), "the map goes on past its ", counted(rows, "row"));
  Grid grid;
  grid.views = {GridView(cells->values.data(), rows, cols)};
  grid.views[0].walls = {.data = cells->walls.data(), .row_stride = cols};
  if (std::ranges::count(cells->board.tiles, 1) > 0) {
    grid.views[0].board = &cells->board;
  } else {
    cells->board = {};
  }
  grid.format = Format::map;
  facts_of(grid).storage.push_back(cells);
  return grid;
}

Queries read_queries(const Text& text, const GridView& grid) {
  std::string_view rest = text.content();
  bool scenario = false;
  Queries queries;
  for (auto line = take_filled_line(rest); !line.empty(); line = take_filled_line(rest)) {
    const std::vector<std::string_view> words = words_in(line);
    if (words.empty() || words[0] == "#") continue;
    if (queries.starts.empty() && equal_in_any_case(words[0], "version")) {
      scenario = true;
      continue;
    }
    if (!scenario) {
      // Titles and a header stand above the first query.
      const auto numbers = std::ranges::count(words, CellKind::number, kind_of);
      if (queries.starts.empty() && numbers < 3 && std::ranges::any_of(words, is_text) &&
          !trim_front(rest).empty())
        continue;
      if (words.size() != 4)
        text.fail(trim(line), "a query is ROW,COL ROW,COL, and not ", quote(trim(line)));
      queries.starts.push_back(checked_cell(text, grid, words[0], words[1]));
      queries.ends.push_back(checked_cell(text, grid, words[2], words[3]));
      continue;
    }
    if (words.size() < 9) {
      text.fail(trim(line),
                "a scenario's line has a bucket, a map, its width and height, x and y of the start "
                "and of the end, and a length");
    }
    // The map's name may have spaces, so count from the end. A decimal comma splits the length.
    const auto follows_comma = [&](std::string_view word) {
      return line[word.data() - line.data() - 1] == ',';
    };
    const bool split = follows_comma(words.back()) && !follows_comma(words[words.size() - 2]);
    const auto last = std::span(words).last(split ? 8 : 7);
    if (whole_number(text, last[0], "the width") != grid.cols ||
        whole_number(text, last[1], "the height") != grid.rows) {
      text.fail(last[0], "this is for a map ", last[0], " wide and ", escaped(last[1]),
                " high, but the grid is ", grid.cols, " wide and ", grid.rows, " high");
    }
    queries.starts.push_back(checked_cell(text, grid, last[3], last[2]));
    queries.ends.push_back(checked_cell(text, grid, last[5], last[4]));
  }
  return queries;
}

}  // namespace gridwalk::detail
