// The explanation in words and tables.
#include <algorithm>
#include <utility>

#include "base/message.hpp"
#include "explain/render/render.hpp"
#include "explain/render/text_table.hpp"
#include "explain/render/wording.hpp"
#include "model/step_words.hpp"

namespace gridwalk::detail {
namespace {

using Items = std::vector<std::string>;

constexpr std::size_t most_items = 40;

// Keeps the two ends of a long list.
std::string joined(const Items& items, std::string_view separator, std::size_t most = most_items) {
  std::string text;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (k > 0) text += separator;
    if (items.size() > most + 1 && k == most / 2) {
      text += concat('(', items.size() - most, " more)");
      k += items.size() - most - 1;
    } else {
      text += items[k];
    }
  }
  return text;
}

std::string move_name(const Problem& problem, Cell from, Cell to) {
  const Step step{to.row - from.row, to.col - from.col};
  const bool portal = std::ranges::count(problem.portals_from(from), to, &Portal::to) > 0;
  if (portal) return concat("portal to ", to);
  const bool named = std::max(std::abs(step.drow), std::abs(step.dcol)) == 1;
  return named ? step_name(step) : concat("jump ", step_name(step));
}

std::string way_name(const Problem& problem, Cell from, const Way& way) {
  std::string name;
  for (const Cell stop : way.via) name += move_name(problem, std::exchange(from, stop), stop) + '+';
  return name + move_name(problem, from, way.to);
}

// Runs of one move. A route may have millions, so only the first ones are worded.
std::string moves_in_words(const Problem& problem, const Route& route, bool numbered) {
  if (route.size() == 1) return "No move is needed: the route ends where it starts.";
  Items runs;
  std::size_t done = 1;
  while (done < route.size() && runs.size() < (numbered ? 10 * most_items : most_items)) {
    const auto name = [&](std::size_t k) { return move_name(problem, route[k - 1], route[k]); };
    const std::string move = name(done);
    const std::size_t first = done;
    while (done < route.size() && name(done) == move) ++done;
    const bool single = done - first == 1;
    if (numbered) {
      runs.push_back(concat(first, single ? "" : concat('-', done - 1), ':', move));
    } else {
      runs.push_back(single ? move : concat(move, " x", done - first));
    }
  }
  if (done < route.size()) runs.push_back(concat("and ", route.size() - done, " more"));
  return concat("Moves: ", joined(runs, ", ", runs.size()), '.');
}

std::string sum_in_words(const Explanation& explanation) {
  Items terms;
  const Problem& problem = explanation.problem;
  const bool bottleneck = !problem.moves.semiring.accumulates();
  for (const Score& cost : explanation.stops.costs)
    terms.push_back(as_double(cost) < 0 && !bottleneck ? concat('(', brief(cost), ')')
                                                       : brief(cost));
  if (bottleneck) {
    return concat("Bottleneck: ", worst_of(problem, joined(terms, ", ")), " = ",
                  brief(explanation.best->score), '.', cost_words(problem).rule);
  }
  const bool revisits = !numbered_visits(explanation).empty() && !problem.moves.has(Feature::turns);
  return concat("Sum: ", joined(terms, " + "), " = ", brief(explanation.best->score), '.',
                revisits ? " A cell counts only on the first visit." : "",
                cost_words(problem).rule);
}

std::string cell_name(const Scene& scene, Cell cell) {
  const std::string label = label_of(scene, cell);
  const std::string value = brief(value_of(scene.explanation.problem, cell));
  return concat(cell, " (", label == value ? "" : label + ", ", "worth ", value, ')');
}

// One line for each thing that a route can do from the cell.
Items choices_at(const Explanation& explanation, Cell cell) {
  const Problem& problem = explanation.problem;
  const CellFacts& facts = explanation.at(cell);
  const Score own = facts.own;
  Items lines;
  const auto offer = [&](std::string move, const std::string& sum, std::optional<Cell> to) {
    move.resize(std::max<std::size_t>(move.size(), 12), ' ');
    lines.push_back(concat("  ", move, ' ', sum, to == facts.next ? "   <- best" : "", '\n'));
  };
  for (const Way& way : facts.ways) {
    const std::optional<Score>& rest = explanation.at(way.to).to_end;
    if (!rest) continue;
    if (const Semiring semiring = problem.moves.semiring; !semiring.accumulates()) {
      const auto worse = [&](const Score& a, const Score& b) {
        return semiring.beats(a, b) ? b : a;
      };
      const std::string passed = way.via.empty() ? "" : concat(brief(way.cost), ", ");
      offer(way_name(problem, cell, way),
            concat(worst_of(problem, concat(brief(own), ", ", passed, brief(*rest))), " = ",
                   brief(worse(worse(own, way.cost), *rest))),
            way.to);
      continue;
    }
    // The neighbour's total counts it as a start, so a weighted step adds only the difference.
    const Score as_start = explanation.at(way.to).own;
    const Score extra = plus(way.cost, std::visit([](auto x) { return Score{-x}; }, as_start));
    const bool weighted = problem.moves.is_weighted() && as_double(extra) != 0;
    std::string sum = brief(!problem.moves.has(Feature::free_start) ? own : way.cost);
    if (weighted && !problem.moves.has(Feature::free_start)) {
      sum += concat(" + ", brief(extra), " (", cost_words(problem).extra, ')');
    }
    const Score total = plus(weighted ? plus(own, extra) : own, *rest);
    offer(way_name(problem, cell, way), concat(sum, " + ", brief(*rest), " = ", brief(total)),
          way.to);
  }
  if (problem.ends.contains(cell)) offer("stop here", brief(own), std::nullopt);
  return lines;
}

// `lead` is a sentence that announces the table, without its full stop.
std::string totals_table(const Scene& scene, std::string_view lead, bool colour) {
  bool unreached = false;
  bool dead_ends = false;
  const auto total = [&](Cell cell) {
    const CellFacts& facts = scene.explanation.at(cell);
    unreached |= facts.open && !facts.reachable;
    dead_ends |= facts.reachable && !facts.to_end;
    return facts.open ? total_of(facts) : label_of(scene, cell);
  };
  const std::string table = text_table(scene.explanation, total, false, colour);
  const std::string key =
      concat(unreached ? "- is out of reach" : "", unreached && dead_ends ? ", and " : "",
             dead_ends ? "x leads to no end" : "");
  return paragraph(concat(lead, key.empty() ? "" : concat(" (", key, ')'), ':')) + table;
}

std::string totals_section(const Scene& scene, bool colour) {
  const Explanation& explanation = scene.explanation;
  const Problem& problem = explanation.problem;
  const Route& route = explanation.stops.cells;
  std::string text = totals_table(scene,
                                  "Why is it best? Work from the end back to the beginning, and "
                                  "note in each cell the best total from there to the end",
                                  colour);
  text += paragraph(concat(
      "The route ends at ", route.back(), ", so that total is just ",
      brief(explanation.at(route.back()).own), ". Any other cell takes the best of its moves: ",
      !problem.moves.semiring.accumulates()     ? "the worse of its own value and"
      : !problem.moves.has(Feature::free_start) ? "its own value plus"
                                                : "the step's cost plus",
      " the total already noted where the move lands.",
      problem.method == Method::least_cost
          ? " These moves can go in circles, so the cells are settled cheapest first (Dijkstra's "
            "algorithm)."
          : ""));
  for (std::size_t k = route.size() - 1; k-- > 1;) {
    const Items choices = choices_at(explanation, route[k]);
    if (choices.size() < 2) continue;
    text += paragraph(concat("Near the end, at ", cell_name(scene, route[k]), ':'));
    text += joined(choices, "");
    break;
  }
  text += paragraph(concat("Last comes the start, ", cell_name(scene, route[0]), ':'));
  text += joined(choices_at(explanation, route[0]), "");
  const bool one_start = problem.starts.rows.size() * problem.starts.cols.size() == 1;
  return text + paragraph(concat(one_start ? "That" : "No other start does better, so that",
                                 " is the answer. Following the best moves gives the route."));
}

// What a cell is worth depends on how a route faces there, so one total for each cannot be added
// up.
std::string turns_section(const Scene& scene, bool colour) {
  const Explanation& explanation = scene.explanation;
  const MoveTable& moves = explanation.problem.moves;
  const Route& route = explanation.stops.cells;
  Items turns;
  for (std::size_t k = 0; k + 1 < route.size(); ++k) {
    const auto before =
        k == 0 ? moves.facing : explanation.problem.way_between(route[k - 1], route[k]);
    if (const double cost =
            moves.turn_cost(before, explanation.problem.way_between(route[k], route[k + 1]));
        cost > 0)
      turns.push_back(concat(brief(cost), " at ", route[k]));
  }
  return paragraph(turns.empty() ? "It makes no turn."
                                 : concat("Turns: ", joined(turns, "; "), '.')) +
         totals_table(scene,
                      "Why is it best? The search settles each cell once for each way of facing on "
                      "it, cheapest first "
                      "(Dijkstra's algorithm). This is the best total from each cell to the end, "
                      "for a route that starts there",
                      colour);
}

std::string groups_section(const Scene& scene, bool colour) {
  const Explanation& explanation = scene.explanation;
  const Items names = group_names(explanation);
  const auto group_of = [&](Cell cell) -> std::string {
    const CellFacts& facts = explanation.at(cell);
    if (facts.group < 0) return facts.open ? "-" : label_of(scene, cell);
    return names[facts.group].empty() ? "." : names[facts.group];
  };
  std::string text = paragraph(
      "Why is it best? Cells that can all reach each other form a group, and a route that enters a "
      "group can collect all of it. Each letter is a group, a dot is a group of one cell, and - is "
      "out of reach:");
  text += text_table(explanation, group_of, false, colour);

  Items chain;
  const Route& route = explanation.best->route;
  for (std::size_t k = 0; k < route.size();) {
    const Cell first = route[k];
    const int group = explanation.at(first).group;
    Score gain = std::int64_t{0};
    for (; k < route.size() && explanation.at(route[k]).group == group; ++k) {
      gain = plus(gain, explanation.stops.costs[k]);
    }
    chain.push_back(
        concat(names[group].empty() ? concat(first) : names[group], " (", brief(gain), ')'));
  }
  text += totals_table(
      scene,
      "No move leads back to a group once it is left. So work from the end back to the beginning: "
      "a group's best total is its own sum plus the best total among the groups that it leads to",
      colour);
  return text + paragraph(concat("Best chain: ", joined(chain, " -> "), " = ",
                                 brief(explanation.best->score), '.'));
}

// The positive cells that pass a test, and their sum; nothing if there are none.
template <class Test>
std::string rewards_where(const Explanation& explanation, const Test& test) {
  const Problem& problem = explanation.problem;
  Items rewards;
  Score total = std::int64_t{0};
  all_cells(problem.grid).for_each([&](Cell cell) {
    const CellFacts& facts = explanation.at(cell);
    if (!facts.open || !test(facts)) return;
    const Score value = value_of(problem, cell);
    if (as_double(value) <= 0) return;
    rewards.push_back(concat(brief(value), " at ", cell));
    total = plus(total, value);
  });
  return rewards.empty() ? "" : concat(joined(rewards, "; "), " (", brief(total), " in all).");
}

std::string out_of_reach_section(const Explanation& explanation) {
  const std::string unreached =
      rewards_where(explanation, [](const CellFacts& facts) { return !facts.reachable; });
  const std::string stranded = rewards_where(
      explanation, [](const CellFacts& facts) { return facts.reachable && !facts.to_end; });
  if (unreached.empty() && stranded.empty())
    return paragraph("Out of reach: nothing. Some route gets to each reward.");
  return (unreached.empty() ? "" : paragraph("Out of reach of every route: " + unreached)) +
         (stranded.empty() ? "" : paragraph("On cells that lead to no end: " + stranded));
}

std::string visits_section(const Scene& scene, bool colour) {
  const auto visits = numbered_visits(scene.explanation);
  if (visits.empty()) return "";
  const auto first_visit = [&](Cell cell) -> std::string {
    const auto found = visits.find(cell);
    if (found != visits.end()) return found->second;
    const CellFacts& facts = scene.explanation.at(cell);
    return !facts.open ? label_of(scene, cell) : facts.reachable ? "." : "-";
  };
  return paragraph(
             "The route comes back to the cells marked +. This is the move that first arrives on "
             "each cell:") +
         text_table(scene.explanation, first_visit, false, colour);
}

std::string counts_section(const Scene& scene, const Counts& counts, bool colour) {
  const Explanation& explanation = scene.explanation;
  const Problem& problem = explanation.problem;
  const auto tally = [&](Cell cell) { return counts.table[index_of(problem.grid, cell)]; };
  const auto table = [&](const auto& entry) {
    return text_table(
        explanation,
        [&](Cell cell) { return explanation.at(cell).open ? entry(cell) : label_of(scene, cell); },
        false, colour);
  };
  std::string text;
  if (counts.counting.best) {
    text =
        paragraph(concat("Why? First note in each cell the best total from a start up to there (- "
                         "is out of reach).",
                         cost_words(problem).rule)) +
        table([&](Cell cell) { return tally(cell).reached ? concat(tally(cell).total) : "-"; }) +
        paragraph(
            "Then count the routes that arrive with that total: add up the counts of just those "
            "cells from which a move gives it. Starting there counts as 1, if that gives it too:");
  } else {
    text = paragraph(
        "Why? Note in each cell how many routes arrive there: the sum of the counts of the cells "
        "that lead to it, plus 1 on a start (- is out of reach):");
  }
  text += table([&](Cell cell) { return count_of(explanation, cell); });
  Items ends;
  problem.ends.for_each([&](Cell cell) {
    if (tally(cell).reached) ends.push_back(concat(count_of(explanation, cell), " at ", cell));
  });
  if (ends.empty()) return text + paragraph("No route arrives at an end, so the answer is 0.");
  if (ends.size() == 1)
    return text + paragraph(concat("The answer is the count at the end: ", ends[0], '.'));
  return text +
         paragraph(concat(
             "The ends have ", joined(ends, "; "), ". The answer is the sum of ",
             counts.counting.best ? "those with the best total: " : "them: ", counts.answer, '.'));
}

std::string no_route_section(const Scene& scene, bool colour) {
  const Explanation& explanation = scene.explanation;
  const auto side = [&](Cell cell) -> std::string {
    const CellFacts& facts = explanation.at(cell);
    return !facts.open ? label_of(scene, cell) : facts.reachable ? "s" : facts.to_end ? "e" : ".";
  };
  return paragraph(
             "Why not? A start leads to the cells marked s, and those marked e lead to an end. No "
             "move goes from an s to an e:") +
         text_table(explanation, side, false, colour);
}

}  // namespace

std::string render_text(const Scene& scene, bool colour) {
  const Explanation& explanation = scene.explanation;
  const Problem& problem = explanation.problem;
  const bool detailed = !explanation.cells.empty();
  std::string text = concat(heading_of(scene), ". ", colour ? "\x1b[1m" : "",
                            outcome_of(explanation), '.', colour ? "\x1b[0m\n" : "\n");
  for (const std::string& note : scene.notes) text += note + '\n';
  if (explanation.best) {
    const auto& [score, route] = *explanation.best;
    if (brief(score) != to_string(score))
      text += concat("In full, it is ", to_string(score), ".\n");
    text += paragraph(concat("The route", detailed ? ", in brackets," : "", " goes from ", route[0],
                             " to ", route.back(), " (row,column) in ",
                             counted(std::ssize(route) - 1, "move"), detailed ? ':' : '.'));
  }
  if (detailed) {
    text += text_table(explanation, [&](Cell cell) { return label_of(scene, cell); }, true, colour);
  }
  if (explanation.best) {
    const std::string visits = detailed ? visits_section(scene, colour) : "";
    text += visits + paragraph(moves_in_words(problem, explanation.best->route, !visits.empty()));
  }
  if (!detailed) {
    return text + paragraph(
                      "The grid is too large to show cell by cell. For a heat map, use gridwalk "
                      "explain with -o FILE.png.");
  }
  if (explanation.counts) return text + counts_section(scene, *explanation.counts, colour);
  if (!explanation.best) return text + no_route_section(scene, colour);

  const bool collects = problem.method == Method::collect;
  text += paragraph(sum_in_words(explanation)).substr(1);
  text += collects                            ? groups_section(scene, colour)
          : problem.moves.has(Feature::turns) ? turns_section(scene, colour)
                                              : totals_section(scene, colour);
  if (collects || (has_tiles(problem.grid) && problem.goal() == Goal::max &&
                   problem.moves.semiring.accumulates())) {
    text += out_of_reach_section(explanation);
  }
  return text;
}

}  // namespace gridwalk::detail
