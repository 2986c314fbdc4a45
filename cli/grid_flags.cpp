#include "grid_flags.hpp"

#include "base/bytes.hpp"
#include "base/message.hpp"
#include "base/target.hpp"
#include "console.hpp"
#include "formats/options.hpp"
#include "model/doubts.hpp"
#include "model/problem.hpp"
#include "model/words.hpp"

namespace gridwalk::cli {
namespace {

template <class T>
auto choose(std::optional<T>& choice, T value, std::string_view opposite) {
  return [&choice, value, opposite](Word) {
    if (choice && *choice != value) detail::fail("cannot be used with ", opposite);
    choice = value;
  };
}

}  // namespace

Rules with_flags(Rules rules, const GridFlags& flags) {
  if (flags.goal) rules.goal = *flags.goal;
  if (flags.steps) rules.steps = *flags.steps;
  if (flags.start) rules.start = *flags.start;
  if (flags.end) rules.end = *flags.end;
  if (flags.band) rules.band = flags.band;
  if (flags.window) rules.window = *flags.window;
  if (flags.penalty) rules.penalty = *flags.penalty;
  if (flags.geometric) rules.geometric = *flags.geometric;
  if (flags.precision) rules.precision = *flags.precision;
  return rules;
}

FlagGroup rule_flags(GridFlags& flags) {
  return {
      "Rules",
      {{"--rules", "NAME",
        "a preset: cow-solitaire (default for cards), marbles\n"
        "(boards), lattice (numbers), triangle, dtw, monotonic,\n"
        "seam or terrain; the flags below change single rules",
        [&](Word name) {
          Rules::preset(name);
          flags.load.rules = name;
        }},
       {"--max", "", "find the highest score", choose(flags.goal, Goal::max, "--min")},
       {"--min", "", "find the lowest score", choose(flags.goal, Goal::min, "--max")},
       {"--steps", "A,B",
        "in tie order: right, left, up, down, up-left, up-right,\n"
        "down-left, down-right, four, eight or DROW:DCOL;\n"
        "STEP*K counts the cell entered K times",
        [&](Word words) { flags.steps = parse_steps(words); }},
       {"--start", "X",
        "a corner (top-left), an edge (top), any, ROW,COL, or\nseveral cells as ROW,COL;ROW,COL",
        [&](Word word) { flags.start = parse_place(word); }},
       {"--end", "X", "as for --start", [&](Word word) { flags.end = parse_place(word); }},
       {"--band", "W", "keep within W columns of the diagonal",
        [&](Word word) { flags.band = parse_count(word); }},
       {"--window", "R",
        "keep within R cells of the diagonals through the two\ncorners, alike for a grid and its "
        "transpose",
        [&](Word word) { flags.window = parse_count(word); }},
       {"--penalty", "P,...",
        "what each step costs besides; a single P is for the\nsteps that keep their row or column",
        [&](Word words) { flags.penalty = detail::parse_penalty(words); }},
       {"--geometric", "", "a step costs its length times the mean of its cells",
        choose(flags.geometric, true, "--no-geometric")},
       {"--no-geometric", "", "a step costs the cell that it enters, even on terrain",
        choose(flags.geometric, false, "--geometric")},
       {"--precision", "T", "sum floating input in float64 or float32",
        [&](Word word) { flags.precision = detail::parse_precision(word); }}}};
}

std::vector<Flag> table_flags(LoadOptions& load, std::string_view format_help) {
  return {{"--format", "NAME", format_help,
           [&](Word word) { load.format = detail::parse_format(word); }},
          {"--header", "", "a size line or header row stands above the grid",
           choose(load.header, true, "--no-header")},
          {"--no-header", "", "the grid starts on the first line",
           choose(load.header, false, "--header")}};
}

FlagGroup input_flags(GridFlags& flags) {
  LoadOptions& load = flags.load;
  std::vector<Flag> listed =
      table_flags(load, "cards, board, table or npy, instead of detecting it");
  listed.insert(listed.end(),
                {{"--tile", "CHAR=WORD,...",
                  "define a board character by a value, wall, start, end,\n"
                  "a step (an extra exit) or only (no common steps)",
                  [&](Word tile) { load.tiles.push_back(tile); }},
                 {"--portal", "R,C:R,C", "add a one-way jump to a board",
                  [&](Word word) { load.portals.push_back(detail::parse_portal(word)); }},
                 {"--strict", "", "accept only what the contest allows, sizes included",
                  [&](Word) { load.strict = true; }}});
  return {"Input", listed};
}

Flag threads_flag(int& threads) {
  return {"--threads", "N", "use at most N threads (default, or 0: all usable cores)",
          [&](Word word) {
            threads = static_cast<int>(parse_count(word, 0, std::numeric_limits<int>::max()));
          }};
}

void check_flags(const GridFlags& flags) {
  detail::default_target();
  detail::check_options(flags.load, detail::as_flag);
  // Every format's own preset has the goal max, as Rules{} has.
  const std::string& preset = flags.load.rules;
  const Rules rules = with_flags(preset.empty() ? Rules{} : Rules::preset(preset), flags);
  if (rules.geometric && rules.goal != Goal::min) detail::fail("geometric costs need --min");
  detail::check_rules(rules);
  if (const std::string doubt = detail::doubt_about(rules); !doubt.empty()) say_warnings({doubt});
}

Grid load_grid(const std::string& file, const GridFlags& flags) {
  Grid grid = read_file(file, [&] { return load(file, flags.load); });
  grid.rules = with_flags(grid.rules, flags);
  return grid;
}

std::string display_name(const std::string& file) {
  return detail::escaped(detail::input_name(file));
}

void say_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) say("warning: ", warning);
}

}  // namespace gridwalk::cli
