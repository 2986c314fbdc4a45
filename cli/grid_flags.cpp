#include "grid_flags.hpp"

#include "base/bytes.hpp"
#include "base/message.hpp"
#include "base/target.hpp"
#include "console.hpp"
#include "formats/nodata.hpp"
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

void check_with_flags(const Rules& rules) {
  if (rules.geometric && rules.goal != Goal::min) detail::fail("geometric costs need --min");
  detail::check_rules(rules);
}

// With no preset, the flags must suit the files' own: one with two steps and the goal max, or a
// map's.
void check_on_any_default(const GridFlags& flags) {
  try {
    check_with_flags(with_flags(Rules::terrain(), flags));
  } catch (const Error&) {
    check_with_flags(with_flags({}, flags));
  }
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
  if (flags.diagonals) rules.diagonals = *flags.diagonals;
  if (flags.cell_size) rules.cell_size = *flags.cell_size;
  if (flags.count_start) rules.count_start = *flags.count_start;
  return rules;
}

FlagGroup rule_flags(GridFlags& flags) {
  return {
      "Rules",
      {{"--rules", "NAME",
        "a preset: cow-solitaire (default for cards), marbles\n"
        "(boards), lattice (numbers), triangle, dtw, monotonic,\n"
        "seam, terrain (asc) or octile (map); the flags below\nchange single rules",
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
       {"--cell-size", "H,W", "a cell's height and width, for geometric steps",
        [&](Word words) { flags.cell_size = detail::parse_cell_size(words); }},
       {"--diagonals", "WHEN",
        "allow a diagonal step always, or with one-open or\nboth-open of the cells beside it",
        [&](Word word) { flags.diagonals = detail::parse_diagonals(word); }},
       {"--no-count-start", "", "leave the start's own value out of the score",
        [&](Word) { flags.count_start = false; }},
       {"--precision", "T", "sum floating input in float64 or float32",
        [&](Word word) { flags.precision = detail::parse_precision(word); }}}};
}

std::vector<Flag> table_flags(LoadOptions& load, std::string_view format_help) {
  return {
      {"--format", "NAME", format_help,
       [&](Word word) { load.format = detail::parse_format(word); }},
      {"--header", "", "a size line or header row stands above the grid",
       choose(load.header, true, "--no-header")},
      {"--no-header", "", "the grid starts on the first line",
       choose(load.header, false, "--header")},
      {"--labels", "", "drop a table's first column", choose(load.labels, true, "--no-labels")},
      {"--no-labels", "", "read the first column as cells", choose(load.labels, false, "--labels")},
      {"--columns", "A,B",
       "keep these columns of a table, in this order: names,\nnumbers from 1, or ranges such as "
       "2-4",
       [&](Word words) {
         load.columns.clear();
         for (const auto word : detail::split_words(words, ',')) load.columns.emplace_back(word);
       }},
      {"--decimal", "MARK", "a table's decimal mark is a point or a comma",
       [&](Word word) { load.decimal = detail::parse_decimal_mark(word); }}};
}

FlagGroup input_flags(GridFlags& flags) {
  LoadOptions& load = flags.load;
  std::vector<Flag> listed = table_flags(
      load, "cards, board, table, npy, asc (ESRI) or map (Moving\nAI), instead of detecting it");
  listed.insert(listed.end(),
                {{"--tile", "CHAR=WORD,...",
                  "define a board character by a value, wall, start, end,\n"
                  "a step (an extra exit) or only (no common steps)",
                  [&](Word tile) { load.tiles.push_back(tile); }},
                 {"--portal", "R,C:R,C", "add a one-way jump to a board",
                  [&](Word word) { load.portals.push_back(detail::parse_portal(word)); }},
                 {"--nodata", "V", "in a file of numbers, read this one as a wall",
                  [&](Word word) { load.nodata = detail::parse_real(word, "the value"); }},
                 {"--strict", "", "accept only what the contest allows, sizes included",
                  [&](Word) { load.strict = true; }}});
  return {"Input", listed};
}

std::optional<detail::Counting> CountFlags::counting() const {
  if (mod && !best) detail::fail("--mod needs --count-routes");
  return best ? std::optional(detail::Counting{*best, mod}) : std::nullopt;
}

FlagGroup count_flags(CountFlags& flags) {
  return {"Counting",
          {{"--count-routes", "WHICH",
            "the answer is the number of all routes, or of the\nbest ones; for one-way moves",
            [&](Word word) {
              if (word != "all" && word != "best")
                detail::fail(detail::quote(word), " is not all or best");
              flags.best = word == "best";
            }},
           {"--mod", "M", "give that number modulo M",
            [&](Word word) { flags.mod = parse_count(word, 1); }}}};
}

double parse_tolerance(std::string_view word) {
  const double tolerance = detail::parse_real(word, "a tolerance");
  if (tolerance < 0 || !std::isfinite(tolerance))
    detail::fail(detail::quote(word), " is not a finite tolerance of 0 or more");
  return tolerance;
}

Flag tolerance_flag(detail::Tolerance& tolerance) {
  return {"--tolerance", "E", "accept a score within E, absolute or relative",
          [&](Word word) { tolerance.absolute = tolerance.relative = parse_tolerance(word); }};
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
  const std::string& preset = flags.load.rules;
  const Rules rules = with_flags(preset.empty() ? Rules{} : Rules::preset(preset), flags);
  preset.empty() ? check_on_any_default(flags) : check_with_flags(rules);
  if (const std::string doubt = detail::doubt_about(rules); !doubt.empty()) say_warnings({doubt});
}

detail::Reading reading_with(std::function<void(double)> progress) {
  return {.most_copied = 0, .progress = std::move(progress)};
}

Grid load_grid(const std::string& file, const GridFlags& flags, const detail::Reading& reading) {
  Grid grid = read_file(file, [&] { return detail::load(file, flags.load, reading); });
  grid.rules = with_flags(grid.rules, flags);
  if (!flags.cell_size)
    grid.rules.cell_size = grid.rules.geometric ? grid.facts.cell_size : CellSize{};
  naming(display_name(file), [&] { check_with_flags(grid.rules); });
  if (const auto doubt =
          detail::doubt_about_zeros(grid.views[0], grid.facts.boolean, grid.rules, false);
      !doubt.empty()) {
    say_warnings({detail::concat(display_name(file), ": ", doubt)});
  }
  return grid;
}

std::string one_grid(const Words& operands, std::string_view command) {
  if (operands.size() > 1) detail::fail(command, " takes one GRID (see --help)");
  if (operands.empty()) announce_standard_input();
  return operands.empty() ? "-" : operands[0];
}

const GridView& one_view(const Grid& grid, const std::string& file) {
  if (grid.batch)
    detail::fail(display_name(file), ": expected one grid, but this is a batch of ",
                 grid.views.size());
  return grid.view();
}

void say_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) say("warning: ", warning);
}

}  // namespace gridwalk::cli
