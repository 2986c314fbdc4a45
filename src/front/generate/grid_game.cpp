#include "front/generate/grid_game.hpp"

#include <algorithm>
#include <array>

#include "formats/text.hpp"
#include "front/generate/input_form.hpp"
#include "model/problem.hpp"

namespace gridwalk::front {
namespace {

using detail::fail;

// LO..HI, or one number for both.
Range parse_range(std::string_view word, std::int64_t least, std::int64_t most) {
  const std::size_t dots = word.find("..");
  const Range range{
      parse_count(word.substr(0, dots), least, most),
      parse_count(dots == std::string_view::npos ? word : word.substr(dots + 2), least, most)};
  if (range.low > range.high) fail(detail::quote(word), " is not LO..HI, with the lower first");
  return range;
}

// The least side of a grid that holds the listed starts and ends.
std::int64_t side_for(const Rules& rules) {
  std::int64_t side = 1;
  for (const Place* place : {&rules.start, &rules.end}) {
    for (const Cell cell : place->cells)
      side = std::max({side, std::int64_t{cell.row} + 1, std::int64_t{cell.col} + 1});
  }
  return side;
}

// The side at which the count on an open square passes int64, so that a solution must reduce as it
// goes. Where counts grow too slowly for that, the side at which they pass the modulus, if any.
std::int64_t side_for_modulus(const GridGame& grid, const detail::Counting& counting,
                              std::int64_t least) {
  constexpr std::int64_t most = 300;
  const std::int64_t value = grid.plainest_value();
  std::optional<std::int64_t> matters;
  for (std::int64_t side = least; side <= most; side += side / 8 + 1) {
    GridView square(&value, side, side);
    square.row_stride = square.col_stride = 0;
    const std::int64_t count = plain_count(square, grid.rules, counting.best);
    if (count == INT64_MAX) return side;
    if (!matters && count >= counting.mod) matters = side;
  }
  return matters.value_or(least);
}

GridGame grid_game(const GameFlags& flags, const std::optional<std::string_view>& sample) {
  const std::optional<detail::Counting> counting = flags.counts.counting();
  GridGame grid{flags.rules, flags.form, {}, counting, flags.values.value_or(Range{0, 9})};
  const bool has_walls = find_form(sample, flags.sample, grid.form, grid.flags.load);
  grid.walls = flags.walls.value_or(has_walls ? 20 : 0);
  GridFlags plain = flags.rules;
  if (grid.form.board) {
    if (flags.values) fail("--values is for numbers; a board's values are those of its tiles");
    if (grid.walls > 0 && !has_walls) fail("--walls needs a tile for them, as in --tile '#=wall'");
    grid.values = {0, std::ssize(grid.form.board->floors) - 1};
    if (plain.load.rules.empty()) plain.load.rules = "marbles";
  }
  grid.rules = rules_of(plain);
  return grid;
}

// Whatever the reader passes over, such as a title, the generated inputs would lack.
void check_form(Game& game, std::string_view sample, const std::string& name) {
  for (const Grid& grid : read_input(game, sample, name))
    naming(display_name(name), [&] { return answer_to(game, grid); });
  if (from_text(game, sample)) return;
  game.grid.value().form.ragged = true;
  if (game.is_triangle() && from_text(game, sample)) return;
  fail(display_name(name),
       ": cannot write inputs in this form; a sample is N (for a square), ROWS COLS or no size "
       "line, ",
       "and then only rows of whole numbers, or of characters with one kind of wall");
}

}  // namespace

std::vector<FlagGroup> game_flags(GameFlags& flags) {
  constexpr std::int64_t most_value = 1'000'000'000'000'000'000;
  std::vector<FlagGroup> groups{
      {"For the game grid",
       {{"--like", "SAMPLE", "write inputs in the form of the problem's own sample",
         [&](Word file) { flags.sample = file; }},
        {"--cases", "", "an input has several grids, each under its size",
         [&](Word) { flags.form.cases = true; }},
        {"--none", "WORD", "the answer where there is no route (default none)",
         [&](Word word) {
           if (std::string_view rest = word;
               word.empty() || detail::trim(rest) != word || detail::take_line(rest) != word)
             fail(detail::quote(word), " is not one line of text");
           flags.form.none = word;
         }},
        tile_flag(flags.rules.load),
        {"--size", "LO..HI",
         "the number of rows, and of columns (default 1..10,\nor as many as make --mod matter)",
         [&](Word word) { flags.size = parse_range(word, 1, 1 << 15); }},
        {"--values", "LO..HI", "the whole numbers in the cells (default 0..9)",
         [&](Word word) { flags.values = parse_range(word, -most_value, most_value); }},
        {"--walls", "PERCENT",
         "how many cells are walls (default 0, or 20 if the\nsample or a tile has one)",
         [&](Word word) { flags.walls = static_cast<int>(parse_count(word, 0, 100)); }}}},
      count_flags(flags.counts),
      {"Its rules", {}},
      {"Rules that few contests have", {}}};
  constexpr std::array left_out{"--pace", "--turn-penalty", "--facing", "--stiffness", "--gamma"};
  constexpr std::array rare{"--band",      "--window",       "--penalty",
                            "--geometric", "--no-geometric", "--cell-size",
                            "--precision", "--wrap",         "--no-wrap"};
  for (const Flag& flag : rule_flags(flags.rules).flags) {
    if (std::ranges::count(left_out, flag.name) == 0)
      groups[2 + std::ranges::count(rare, flag.name)].flags.push_back(flag);
  }
  for (FlagGroup& group : groups) {
    for (Flag& flag : group.flags) {
      flag.take = [&flags, name = flag.name, take = flag.take](Word word) {
        if (flags.first_used.empty()) flags.first_used = name;
        take(word);
      };
    }
  }
  return groups;
}

Game make_game(std::string_view name, const GameFlags& flags) {
  if (name != "grid") {
    const Game& game = find_game(name);
    if (!flags.first_used.empty())
      fail(flags.first_used, " is for the game grid; ", name, " has rules of its own");
    return game;
  }
  check_flags(flags.rules);
  const detail::Bytes sample =
      flags.sample.empty() ? detail::Bytes{} : detail::read_bytes(flags.sample);
  GridGame grid =
      grid_game(flags, flags.sample.empty() ? std::nullopt : std::optional(sample.content));
  const std::int64_t needed = side_for(grid.rules);
  Range size = flags.size.value_or(Range{1, std::max<std::int64_t>(needed, 10)});
  if (needed > std::min<std::int64_t>(size.high, 1 << 15))
    fail("the start or the end needs a --size of ", needed, " or more");
  const std::int64_t value = 0;
  GridView any_cells(&value, needed, needed);
  any_cells.row_stride = any_cells.col_stride = 0;
  grid.loops = detail::make_problem(any_cells, grid.rules).method != detail::Method::sweep;
  if (grid.loops && grid.values.low < 0)
    fail("--values: where moves may loop, no cell may be negative");
  if (!flags.size && grid.counting && grid.counting->mod)
    size.high = side_for_modulus(grid, *grid.counting, size.high);
  Game game{"grid",
            Format::table,
            static_cast<int>(std::max(size.low, needed)),
            static_cast<int>(size.high),
            {},
            std::move(grid)};
  if (!flags.sample.empty()) check_form(game, sample.content, flags.sample);
  return game;
}

}  // namespace gridwalk::front
