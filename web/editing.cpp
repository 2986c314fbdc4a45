#include "editing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include "explain/render/wording.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"
#include "front/generate/grid_game.hpp"
#include "front/generate/series.hpp"

namespace gridwalk::web {
namespace {

using detail::concat;
using detail::fail;

void drop(Arguments& arguments, std::initializer_list<std::string_view> names) {
  std::erase_if(arguments,
                [&](const auto& entry) { return std::ranges::count(names, entry.first); });
}

// Adds the flags in `plain` only if the text would be refused or misread without them.
Edit settled(Edit edit, Input input, Format format, Cell size, const Arguments& plain) {
  std::ofstream("grid", std::ios::binary) << edit.text;
  const auto check = [&] {
    const Job job(input, edit.arguments);
    const GridView& view = job.grid.view();
    if (job.grid.format != format || view.rows != size.row || view.cols != size.col)
      fail("that would change the shape of the grid");
  };
  try {
    check();
  } catch (const Error&) {
    edit.arguments.emplace_back("--format", detail::format_name(format));
    edit.arguments.insert(edit.arguments.end(), plain.begin(), plain.end());
    check();
  }
  return edit;
}

// The card that a word paints: itself, or that value in the cell's own suit. Empty if there is
// none.
std::string card_for(std::string word, char suit) {
  const detail::Number number = detail::parse_number(word);
  if (number.kind == detail::Number::integer && number.whole >= 1 && number.whole <= 13)
    return {detail::card_ranks[number.whole - 1], suit};
  std::ranges::transform(word, word.begin(), detail::to_upper);
  const bool is_card = word.size() == 2 && detail::has(detail::card_ranks, word[0]) &&
                       detail::has(detail::card_suits, word[1]);
  return is_card ? word : "";
}

Format format_after(const Grid& grid, const std::string& word) {
  if (grid.format == Format::board) return Format::board;
  if (grid.format == Format::cards && !card_for(word, 'S').empty()) return Format::cards;
  if (grid.format == Format::map && (word.empty() || word == "1" || word == "." || word == "W"))
    return Format::map;
  if (!word.empty() && detail::parse_number(word).kind < detail::Number::wall)
    fail(detail::quote(word), " is not a number", grid.format == Format::cards ? " or a card" : "");
  if (grid.format == Format::map && detail::has_tiles(grid.view()))
    fail("a map with water holds only ground (.), water (W) and walls");
  return Format::table;
}

std::string wall_in(Format format) {
  return format == Format::board ? "#" : format == Format::map ? "@" : "x";
}

std::string cell_text(const Grid& grid, const detail::Problem& problem, Cell cell, Format format) {
  const GridView& view = grid.views[0];
  if (format == Format::board) return detail::tile_at(view, cell).symbol;
  const Score value = value_of(problem, cell);
  if (detail::is_masked(view.walls, cell.row, cell.col) || !std::isfinite(detail::as_double(value)))
    return wall_in(format);
  if (format == Format::map)
    return detail::has_tiles(view) ? detail::tile_at(view, cell).symbol : ".";
  if (format == Format::table) return to_string(value);
  return card_for(to_string(value), grid.suits[detail::index_of(view, cell)]);
}

// A table brings no rules of its own, so those of the format that it replaces become flags.
void keep_rules(const Job& job, Input input, Arguments& arguments) {
  const Rules& rules = job.grid.rules;
  const std::string preset = input == Input::sequences || input == Input::heights
                                 ? job.flags.grid.load.rules
                                 : std::string(detail::default_preset(job.grid.format));
  if (job.grid.format != Format::table || input != Input::grid) {
    if (std::ranges::count(arguments, "--rules", &Arguments::value_type::first) == 0 &&
        preset != "lattice")
      arguments.emplace(arguments.begin(), "--rules", preset);
  }
  if (job.grid.format == Format::asc && !rules.row_sizes.empty())
    fail("a grid in degrees cannot be painted, as a table would lose the size of its rows");
  if (job.grid.format == Format::asc && rules.geometric &&
      !job.flags.grid.settings.has("cell_size"))
    arguments.emplace_back("--cell-size",
                           concat(rules.cell_size.height, ',', rules.cell_size.width));
}

}  // namespace

Edit paint(Input input, Arguments arguments, std::span<const Cell> cells, const std::string& word) {
  const Job job(input, arguments);
  const Grid& grid = job.grid;
  const GridView& view = grid.view();
  const Format format = format_after(grid, word);
  if (format == Format::board && !word.empty() && detail::first_character(word) != word)
    fail(detail::quote(word), " is not one character, as a board's cells are");
  const detail::Problem problem = detail::make_problem(view, grid.rules);
  const bool is_spaced = format == Format::cards || format == Format::table;
  std::string text = format == Format::map ? concat("type octile\nheight ", view.rows, "\nwidth ",
                                                    view.cols, "\nmap\n")
                                           : "";
  detail::all_cells(view).for_each([&](Cell cell) {
    if (std::ranges::count(cells, cell) == 0) {
      text += cell_text(grid, problem, cell, format);
    } else if (format == Format::cards) {
      text += card_for(word, grid.suits[detail::index_of(view, cell)]);
    } else {
      text += word.empty() ? wall_in(format) : format == Format::map && word == "1" ? "." : word;
    }
    text += cell.col + 1 == view.cols ? "\n" : is_spaced ? " " : "";
  });

  drop(arguments, {"--format", "--header", "--no-header", "--labels", "--no-labels", "--columns",
                   "--decimal", "--nodata", "--strict", "--metric"});
  if (format == Format::table) keep_rules(job, input, arguments);
  Arguments plain{{"--no-header", ""}};
  if (format == Format::table) plain.emplace_back("--no-labels", "");
  const bool has_heights = input == Input::heights || input == Input::grid_and_heights;
  return settled({text, arguments}, has_heights ? Input::grid_and_heights : Input::grid, format,
                 detail::cell_at(view.rows, view.cols), plain);
}

Edit generate(const Seeding& seeding, Arguments arguments) {
  constexpr std::int64_t longest_side = 300;  // The text must suit a box.
  const auto whole = [](const std::string& name, const std::string& word, std::int64_t least,
                        std::int64_t most) {
    return front::naming(name, [&] { return detail::parse_count(word, least, most); });
  };
  front::GameFlags flags;
  const std::vector<front::FlagGroup> groups = front::game_flags(flags);
  const bool has_rules = seeding.game == "grid";
  JobFlags unused;
  const std::array rules{front::rule_flags(unused.grid), front::count_flags(unused.counts)};
  std::erase_if(arguments, [&](const auto& entry) {
    return !has_rules || !find_flag(rules, entry.first) || entry.first == "--pace";
  });
  Arguments for_game = has_rules ? seeding.arguments : Arguments{};
  std::ranges::copy_if(arguments, std::back_inserter(for_game),
                       [&](const auto& entry) { return find_flag(groups, entry.first); });
  take_arguments(groups, for_game);
  const front::Game game = front::make_game(seeding.game, flags);
  const front::Series series{
      .game = &game,
      .seed = static_cast<std::uint64_t>(whole("the seed", seeding.seed, 0, INT64_MAX)),
      .rows = static_cast<int>(whole("the rows", seeding.rows, 1, longest_side)),
      .cols = static_cast<int>(whole("the columns", seeding.cols, 1, longest_side))};
  return settled({to_text(front::generate_input(series, 0)), arguments}, Input::grid, game.format,
                 {series.rows, series.cols}, {{"--header", ""}});
}

}  // namespace gridwalk::web
