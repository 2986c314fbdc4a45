#include "model/settings.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "model/words.hpp"

namespace gridwalk::detail {
namespace {

template <auto Member, auto Parse>
Change change(std::string_view words) {
  return [value = Parse(words)](Rules& rules) { rules.*Member = value; };
}

std::int64_t parse_whole(std::string_view word) { return parse_count(word); }

bool parse_boolean(std::string_view word) {
  if (word != "true" && word != "false") fail(quote(word), " is not true or false");
  return word == "true";
}

double parse_turn_penalty(std::string_view word) { return parse_real(word, "a turn penalty"); }

double parse_stiffness(std::string_view word) { return parse_real(word, "the stiffness"); }

double parse_gamma(std::string_view word) { return parse_real(word, "gamma"); }

Change change_cell_size(std::string_view words) {
  return [size = parse_cell_size(words)](Rules& rules) {
    rules.cell_size = size;
    rules.row_sizes.clear();
  };
}

Change refuse_words(std::string_view /*words*/) { fail("heights are a grid of numbers"); }

const Rule& rule_named(std::string_view name) {
  const std::span<const Rule> table = rule_table();
  const auto found = std::ranges::find(table, name, &Rule::name);
  if (found == table.end()) fail(quote(name), " is not a rule");
  return *found;
}

}  // namespace

std::span<const Rule> rule_table() {
  // clang-format off
  static const std::vector<Rule> table{
      {"goal", "word", change<&Rules::goal, parse_goal>,
       {{"--max", "", "max", "find the highest score"},
        {"--min", "", "min", "find the lowest score"}}},
      {"steps", "steps", change<&Rules::steps, parse_steps>,
       {{"--steps", "A,B", "",
         "in tie order: right, left, up, down, up-left, up-right,\n"
         "down-left, down-right, DROW:DCOL, four, eight, sixteen\n"
         "or a pattern such as symmetricP1; STEP*K counts the\n"
         "cell entered K times, and A+B is one step of two parts"}}},
      {"start", "place", change<&Rules::start, parse_place>,
       {{"--start", "X", "",
         "a corner (top-left), an edge (top), edges, any,\n"
         "ROW,COL, or several cells as ROW,COL;ROW,COL"}}},
      {"end", "place", change<&Rules::end, parse_place>,
       {{"--end", "X", "", "as for --start"}}},
      {"band", "whole", change<&Rules::band, parse_whole>,
       {{"--band", "W", "", "keep within W cells of the line from corner to corner"}}},
      {"window", "window", change<&Rules::window, parse_whole>,
       {{"--window", "R", "", "keep within R cells of the diagonals through the two\ncorners"}}},
      {"penalty", "numbers", change<&Rules::penalty, parse_penalty>,
       {{"--penalty", "P,...", "",
         "what each step costs besides; a single P is for the\n"
         "steps that keep their row or column"}}},
      {"stiffness", "number", change<&Rules::stiffness, parse_stiffness>,
       {{"--stiffness", "S", "", "for the metric twe: the cost of matching frames that\nlie apart (default 0.001)"}}},
      {"geometric", "boolean", change<&Rules::geometric, parse_boolean>,
       {{"--geometric", "", "true", "a step costs the cells under it, by its length in each"},
        {"--no-geometric", "", "false", "a step costs the cell that it enters, even on terrain"}}},
      {"cell_size", "size", change_cell_size,
       {{"--cell-size", "H,W", "", "a cell's height and width, for geometric steps"}}},
      {"wrap", "boolean", change<&Rules::wrap, parse_boolean>,
       {{"--wrap", "", "true", "join the left edge to the right one"},
        {"--no-wrap", "", "false", "keep them apart, even on a grid that spans the globe"}}},
      {"diagonals", "word", change<&Rules::diagonals, parse_diagonals>,
       {{"--diagonals", "WHEN", "",
         "allow a diagonal step always, or with one-open or\n"
         "both-open of the cells beside it"}}},
      {"count_start", "boolean", change<&Rules::count_start, parse_boolean>,
       {{"--no-count-start", "", "false", "leave the start's own value out of the score"}}},
      {"bottleneck", "boolean", change<&Rules::bottleneck, parse_boolean>,
       {{"--bottleneck", "", "true", "a route scores its worst cell, and not their sum"}}},
            {"gamma", "number", change<&Rules::gamma, parse_gamma>,
       {{"--gamma", "G", "", "a smooth score over all routes, as in soft-DTW"}}},
      {"heights", "heights", refuse_words, {}},
      {"pace", "pace", change<&Rules::pace, parse_pace>,
       {{"--pace", "NAME", "",
         "for --heights: tobler (default), langmuir as in\n"
         "r.walk, or a table of SLOPE:PACE,..."}}},
      {"turn_penalty", "number", change<&Rules::turn_penalty, parse_turn_penalty>,
       {{"--turn-penalty", "P", "", "what a turn costs, for each right angle"}}},
      {"facing", "step", change<&Rules::facing, parse_facing>,
       {{"--facing", "STEP", "", "the step before the first, for --turn-penalty"}}},
      {"precision", "word", change<&Rules::precision, parse_precision>,
       {{"--precision", "T", "", "sum floating input in float64, in float32, or as the\ninput has it (input)"}}},
  };
  // clang-format on
  return table;
}

void Settings::set(std::string_view name, std::string_view words) {
  set(name, rule_named(name).parse(words));
}

void Settings::set(std::string_view name, Change change) {
  changes_[&rule_named(name)] = std::move(change);
}

bool Settings::has(std::string_view name) const { return changes_.contains(&rule_named(name)); }

Rules Settings::over(Rules rules) const {
  for (const auto& [rule, change] : changes_) change(rules);
  return rules;
}

}  // namespace gridwalk::detail
