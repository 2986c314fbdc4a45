#include "support/rule_samples.hpp"

#include <algorithm>
#include <cmath>

#include "model/settings.hpp"
#include "reference/arithmetic.hpp"
#include "reference/looping.hpp"
#include "reference/one_way.hpp"
#include "reference/replay.hpp"
#include "support/checks.hpp"

namespace gridwalk::test {
namespace {

void set_rule(Hike& hike, const std::string& rule, const std::string& words) {
  Problem& problem = hike.problem;
  if (rule == "zero_is_wall") {
    problem.rules.zero_is_wall = true;
  } else if (rule == "row_sizes") {
    problem.rules.cell_size = {};
    problem.rules.row_sizes.clear();
    for (int row = 0; row < problem.rows; ++row)
      problem.rules.row_sizes.push_back({1 + 0.1 * row, 3 - 0.45 * row});
  } else if (rule == "heights") {
    hike.heights.clear();
    for (const Cell cell : all_cells(problem))
      hike.heights.push_back(0.25 * std::sin(cell.row * 1.7 + cell.col * cell.col * 0.9));
    hike.heights[problem.index({2, 2})] = std::nan("");
    put_wall(problem, {2, 2});
    problem.rules.heights = GridView(hike.heights.data(), problem.rows, problem.cols);
  } else {
    detail::Settings settings;
    settings.set(rule, words);
    problem.rules = settings.over(problem.rules);
  }
}

bool is_walk(const Rules& rules) {
  return rules.heights || rules.turn_penalty > 0 || !rules.row_sizes.empty();
}

bool collects(const Problem& problem) {
  return problem.rules.goal == Goal::max && !problem.rules.bottleneck && !is_one_way(problem);
}

}  // namespace

const std::vector<Sample>& rule_samples() {
  static const std::vector<Sample> samples{
      {"goal", "max"},
      {"steps", "four"},
      {"steps", "sixteen"},
      {"steps", "symmetric2"},
      {"steps", "down-right*0.5,right*3,down"},
      {"steps", "asymmetricP0"},
      {"steps", "symmetricP1"},
      {"steps", "1:1,1:2,2:1"},
      {"steps", "right,down,down-right+right"},
      {"start", "top"},
      {"start", "1,0;0,3"},
      {"start", "edges"},
      {"end", "bottom"},
      {"end", "any"},
      {"band", "0"},
      {"window", "1"},
      {"penalty", "0.7"},
      {"penalty", "0.5,0.125,1.5"},
      {"geometric", "true"},
      {"cell_size", "2,0.5", {{"geometric", "true"}}},
      {"diagonals", "both-open", {{"zero_is_wall", ""}}},
      {"diagonals", "one-open", {{"band", "0"}}},
      {"count_start", "false"},
      {"bottleneck", "true"},
      {"heights", "", {{"geometric", "true"}}},
      {"pace", "langmuir", {{"geometric", "true"}, {"heights", ""}}},
      {"pace", "-0.45:0.6,0:1,0.01:1.5,0.45:3", {{"geometric", "true"}, {"heights", ""}}},
      {"turn_penalty", "1.5"},
      {"facing", "left", {{"turn_penalty", "1.5"}}},
      {"precision", "float32"},
      {"precision", "input"},
      {"row_sizes", "", {{"geometric", "true"}}},
      {"wrap", "true", {{"steps", "eight"}}},
      {"zero_is_wall", ""}};
  return samples;
}

Hike under(std::span<const Sample> samples, Problem problem) {
  problem.rules = Rules::dtw();
  Hike hike{std::move(problem)};
  for (const Sample& sample : samples) {
    for (const auto& [rule, words] : sample.needs) set_rule(hike, rule, words);
    set_rule(hike, sample.rule, sample.words);
  }
  return hike;
}

bool counts_as_looping(const Problem& problem) {
  return !is_one_way(problem) || is_walk(problem.rules);
}

bool has_chains(const Rules& rules) { return std::ranges::count(rules.steps, chain_link) > 0; }

bool is_refused(const Problem& problem) {
  const Rules& rules = problem.rules;
  const auto steps = whole_steps(rules.steps);
  const auto any_part = [&](const auto& test) {
    return std::ranges::any_of(rules.steps,
                               [&](Step part) { return part != chain_link && test(part); });
  };
  const bool priced = any_part([](Step part) { return part.times != 1; }) ||
                      !rules.penalty.empty() || !rules.count_start || rules.geometric;
  const bool jumps = any_part([](Step part) { return std::abs(part.drow * part.dcol) > 1; });
  const bool has_straight = any_part([](Step part) { return part.drow * part.dcol == 0; });
  return (rules.goal == Goal::max && (rules.geometric || rules.turn_penalty > 0)) ||
         (rules.bottleneck && (priced || rules.turn_penalty > 0)) ||
         (collects(problem) && priced) || (has_chains(rules) && counts_as_looping(problem)) ||
         (rules.band && rules.window) ||
         ((rules.band || rules.window) &&
          (rules.start == Place::top || rules.start == Place::edges) &&
          rules.end == Place::bottom) ||
         (rules.diagonals != Diagonals::always && jumps && !rules.geometric) ||
         (rules.penalty.size() == 1 && !has_straight) ||
         (rules.penalty.size() > 1 && rules.penalty.size() != steps.size()) ||
         (rules.heights && sums_in_float32(problem));
}

std::vector<double> plain_totals(const Hike& hike) {
  const Problem& problem = hike.problem;
  if (is_walk(problem.rules)) return hike.totals();
  std::vector<double> table;
  if (collects(problem)) return table;
  for (const auto& total : is_one_way(problem) ? fill_table(problem).totals : least_totals(problem))
    table.push_back(to_double(total.value_or(worst_infinity(problem.rules.goal))));
  return table;
}

double plain_score(const Hike& hike) {
  const Problem& problem = hike.problem;
  double best = worst_infinity(problem.rules.goal);
  if (collects(problem)) return to_double(collect_by_reachability(problem).value_or(best));
  const std::vector<double> table = plain_totals(hike);
  for (const Cell cell : all_cells(problem)) {
    const double total = table[problem.index(cell)];
    if (is_end(problem, cell) && Arithmetic(problem).beats(total, best)) best = total;
  }
  return best;
}

double plain_score_along(const Hike& hike, const Route& route) {
  if (!is_end(hike.problem, route.back())) return std::nan("");
  if (is_walk(hike.problem.rules)) return hike.along(route);
  return to_double(replay(hike.problem, route).value_or(std::nan("")));
}

}  // namespace gridwalk::test
