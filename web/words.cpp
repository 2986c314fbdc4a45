#include "words.hpp"

#include <vector>

#include "base/message.hpp"
#include "explain/render/wording.hpp"
#include "model/step_words.hpp"
#include "model/words.hpp"

namespace gridwalk::web {
namespace {

using detail::concat;

std::string one_of(const std::vector<std::string>& choices) {
  std::string text;
  for (const std::string& choice : choices)
    text += concat(text.empty() ? "" : &choice == &choices.back() ? " or " : ", ", choice);
  return text;
}

std::string place_in_words(const Place& place, Goal goal) {
  constexpr std::size_t most_named = 4;
  if (place.cells.size() > most_named) return concat("on any of ", place.cells.size(), " cells");
  if (place.kind == Place::listed) {
    std::vector<std::string> cells;
    cells.reserve(place.cells.size());
    for (const Cell cell : place.cells) cells.push_back(concat('(', cell.row, ", ", cell.col, ')'));
    return "at " + one_of(cells);
  }
  const Place::Kind kind = place.kind != Place::by_goal ? place.kind
                           : goal == Goal::max          ? Place::any
                                                        : Place::bottom_right;
  if (kind == Place::any) return "anywhere";
  if (kind == Place::edges) return "on any edge";
  return kind <= Place::bottom_right ? concat("in the ", detail::place_name(kind), " corner")
                                     : concat("on the ", detail::place_name(kind), " edge");
}

std::string moves_in_words(const Rules& rules, const GridView& grid) {
  std::vector<std::string> steps;
  for (const std::vector<Step>& parts : detail::whole_steps(rules.steps))
    steps.push_back(detail::chain_name(parts));
  std::string text = concat(" A step goes ", one_of(steps), '.');
  if (!grid.board) return text;
  for (const Tile& tile : grid.board->legend) {
    steps.clear();
    for (const Step step : tile.exits) steps.push_back(detail::step_name(step));
    if (steps.empty()) continue;
    text += concat(" From ", detail::escaped(tile.symbol), " it ", tile.only ? "must" : "may also",
                   " go ", one_of(steps), '.');
  }
  return text;
}

}  // namespace

std::string rules_in_words(const Rules& rules, const detail::Explanation& explanation) {
  const detail::Problem& problem = explanation.problem;
  const std::string score = concat(rules.goal == Goal::max ? "highest " : "lowest ",
                                   rules.bottleneck ? "score" : "total");
  std::string text = !explanation.counts ? concat("Find the route with the ", score)
                     : explanation.counts->counting.best
                         ? concat("Count the routes with the ", score)
                         : "Count the routes";
  text += concat(". A route starts ", place_in_words(rules.start, rules.goal), " and ends ",
                 place_in_words(rules.end, rules.goal), '.', moves_in_words(rules, problem.grid));
  if (problem.method == detail::Method::collect) text += " A cell counts only on the first visit.";
  if (rules.band || rules.window) text += " It keeps near the diagonal.";
  if (rules.zero_is_wall) text += " A 0 is a wall.";
  return text + cost_words(problem).rule;
}

}  // namespace gridwalk::web
