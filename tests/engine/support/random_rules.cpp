#include "support/random_rules.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "model/limits.hpp"

namespace gridwalk::test {
namespace {

Cell random_cell(Random& random, const Problem& problem) {
  return {random.between(0, problem.rows - 1), random.between(0, problem.cols - 1)};
}

Place random_place(Random& random, const Problem& problem) {
  if (random.chance(70)) {
    return static_cast<Place::Kind>(random.between<int>(Place::top_left, Place::by_goal));
  }
  std::vector<Cell> cells(random.pick<std::size_t>({1, 1, 2, 5, 20}));
  std::ranges::generate(cells, [&] { return random_cell(random, problem); });
  return Place(std::move(cells));
}

/// The corner or edge that the steps lead away from, or with `sign` -1 the one that they lead to.
/// Between these two, routes are long and seldom missing.
Place upstream(Random& random, const std::vector<Step>& steps, int sign) {
  int down = 0;
  int right = 0;
  for (const Step& step : steps) {
    down += sign * step.drow;
    right += sign * step.dcol;
  }
  if (down != 0 && (right == 0 || random.chance(20))) {
    return down > 0 ? Place::top : Place::bottom;
  }
  if (down == 0 || random.chance(25)) {
    return right > 0 ? Place::left : Place::right;
  }
  if (down > 0) {
    return right > 0 ? Place::top_left : Place::top_right;
  }
  return right > 0 ? Place::bottom_left : Place::bottom_right;
}

/// A radius, or edges that wander to the right from row to row, past the grid's sides too.
Window random_window(Random& random, const Problem& problem) {
  if (random.chance(50)) {
    return random.pick<std::int64_t>({0, 1, 2, random.between(0, problem.cols), INT64_MAX});
  }
  const int pace = (2 * problem.cols / problem.rows) + 1;
  const int width = random.pick({1, 3, problem.cols / 2});
  std::vector<std::int64_t> first{-width};
  std::vector<std::int64_t> last{width};
  for (int row = 1; row < problem.rows; ++row) {
    const std::int64_t middle =
        (std::int64_t{row} * problem.cols / problem.rows) + random.between(-pace, pace);
    first.push_back(std::max(first.back(), middle - width - pace));
    last.push_back(std::max({last.back(), first.back(), middle + width + pace}));
  }
  return {first, last};
}

void choose_places_and_band(Random& random, Problem& problem) {
  Rules& rules = problem.rules;
  rules.start =
      random.chance(55) ? upstream(random, rules.steps, 1) : random_place(random, problem);
  rules.end = random.chance(55) ? upstream(random, rules.steps, -1) : random_place(random, problem);
  if (random.chance(25)) {
    const int side = std::max(problem.rows, problem.cols);
    rules.band = random.pick<std::int64_t>(
        {0, 1, 2, random.between(0, side / 4), random.between(0, side), INT32_MAX, INT64_MAX});
  } else if (random.chance(25)) {
    rules.window = random_window(random, problem);
  }
  const auto is_edge = [](const Place& place) {
    return place.kind >= Place::top && place.kind <= Place::right;
  };
  if (is_edge(rules.start) && is_edge(rules.end) &&
      (rules.band || (rules.window && rules.window->radius))) {
    rules.end = Place::any;
  }
  rules.zero_is_wall = random.chance(6);
  rules.precision = random.chance(40)
                        ? random.pick({Precision::float32, Precision::float32, Precision::input})
                        : Precision::float64;
}

void choose_weights(Random& random, Rules& rules, bool one_way) {
  if (random.chance(15)) {
    rules.bottleneck = true;
    for (Step& step : rules.steps) {
      if (step != chain_link) step.times = 1;
    }
    return;
  }
  if (random.chance(20)) {
    const double unit = random.pick({1.0, 1.0, 0.25, 0.1});
    const auto steps = whole_steps(rules.steps);
    const bool straight =
        std::ranges::any_of(steps, [](Step step) { return step.drow * step.dcol == 0; }, sum_of);
    const bool single = straight && random.chance(40);
    if (single || steps.size() > 1) {
      rules.penalty.resize(single ? 1 : steps.size());
    }
    std::ranges::generate(rules.penalty,
                          [&] { return unit * random.between(one_way ? -3 : 0, 3); });
  }
  if (random.chance(30)) {
    const bool whole = random.chance(60);
    for (Step& step : rules.steps) {
      if (step == chain_link) continue;
      step.times = whole ? random.pick({1.0, 1.0, 2.0, 2.0, 3.0, 1000.0, 0.0})
                         : random.pick({1.0, 2.0, 0.5, 1.5, 0.1, 2.7});
    }
  }
  rules.geometric = rules.goal == Goal::min && random.chance(25);
  if (rules.geometric && random.chance(40)) {
    rules.cell_size = {random.pick({1.0, 0.3, 30.0}), random.pick({1.0, 2.5, 30.0})};
  }
  rules.count_start = random.chance(85);
}

void choose_diagonals(Random& random, Problem& problem) {
  const auto are_short = [](const std::vector<Step>& steps) {
    return std::ranges::all_of(
        steps, [](Step step) { return std::abs(step.drow) < 2 && std::abs(step.dcol) < 2; });
  };
  const bool jumps =
      !are_short(problem.rules.steps) ||
      (problem.board && !std::ranges::all_of(problem.board->legend, are_short, &Tile::exits));
  if ((!jumps || problem.rules.geometric) && random.chance(20)) {
    problem.rules.diagonals = random.pick({Diagonals::one_open, Diagonals::both_open});
  }
}

void choose_rest_of_one_way(Random& random, Problem& problem) {
  Rules& rules = problem.rules;
  rules.steps = oriented(rules.steps, random.between(0, orientations - 1));
  auto steps = whole_steps(rules.steps);
  random.shuffle(steps);
  rules.steps.clear();
  for (const std::vector<Step>& parts : steps) {
    for (const Step& part : parts) rules.steps.insert(rules.steps.end(), {part, chain_link});
    rules.steps.pop_back();
  }
  rules.goal = random.pick({Goal::max, Goal::min});
  choose_weights(random, rules, true);
  choose_diagonals(random, problem);
  choose_places_and_band(random, problem);
}

/// Up to `count` different steps, of any direction.
std::vector<Step> random_steps(Random& random, int count, int reach) {
  std::vector<Step> steps;
  while (steps.empty() || count > 0) {
    const Step step{random.between(-reach, reach), random.between(-reach, reach)};
    if (step != Step{0, 0} && std::ranges::find(steps, step) == steps.end()) {
      steps.push_back(step);
    }
    --count;
  }
  return steps;
}

Board random_tiles(Random& random, const Problem& problem) {
  // The symbols are digits, so that a board of zeros is not refused as a maze without values.
  Board board{.legend = {{"0"}, {"U", {{-1, 0}}}, {"L", {{0, -1}}}}, .tiles = {}};
  for (int extra = random.pick({0, 0, 1, 3, 8}); extra > 0; --extra) {
    Tile tile{std::string(1, static_cast<char>('1' + extra))};
    tile.only = random.chance(40);
    tile.water = random.chance(25);
    if (random.chance(90)) {
      const int reach = random.pick({1, 1, 2});
      tile.exits = random_steps(random, random.between(1, 3), reach);
    }
    if (problem.rules.goal == Goal::min && !problem.rules.bottleneck && !tile.exits.empty() &&
        random.chance(20)) {
      tile.exits.front().times = 2;
    }
    board.legend.push_back(tile);
  }
  const int share = random.pick({3, 15, 30, 60, 90});
  const int last = static_cast<int>(board.legend.size()) - 1;
  board.tiles.resize(problem.size());
  for (std::uint8_t& tile : board.tiles) {
    tile = static_cast<std::uint8_t>(random.chance(share) ? random.between(1, last) : 0);
  }
  return board;
}

Board random_lakes(Random& random, const Problem& problem) {
  Board board{.legend = {{"0"}, {.symbol = "1", .water = true}},
              .tiles = std::vector<std::uint8_t>(problem.size())};
  for (int lakes = random.between(1, 4); lakes > 0; --lakes) {
    const Cell centre = random_cell(random, problem);
    const int radius = random.between(1, 1 + std::max(problem.rows, problem.cols) / 3);
    for (const Cell cell : all_cells(problem)) {
      if (std::abs(cell.row - centre.row) + std::abs(cell.col - centre.col) < radius) {
        board.tiles[problem.index(cell)] = 1;
      }
    }
  }
  return board;
}

std::vector<Portal> random_portals(Random& random, const Problem& problem) {
  std::vector<Portal> portals;
  Cell from = random_cell(random, problem);
  for (int left = random.pick({1, 2, 3, 12}); left > 0; --left) {
    const Cell to = random_cell(random, problem);
    if (to != from) {
      portals.push_back({from, to});
    }
    from = random.pick({from, to, random_cell(random, problem), random_cell(random, problem)});
  }
  return portals;
}

std::vector<Step> steps_for_a_board(Random& random) {
  if (random.chance(20)) {
    const int reach = random.pick({1, 2, 2});
    return random_steps(random, random.pick({2, 3, 5, 16}), reach);
  }
  return parse_steps(random.pick({"right,down", "right,down", "right,down", "left,up", "four",
                                  "eight", "right,left,down", "down-right,right,down"}));
}

}  // namespace

void choose_preset_steps(Random& random, Problem& problem) {
  problem.rules = Rules::preset(
      random.pick({"cow-solitaire", "marbles", "triangle", "dtw", "dtw", "monotonic", "seam"}));
  if (random.chance(80)) {
    choose_rest_of_one_way(random, problem);
  }
}

void choose_unusual_steps(Random& random, Problem& problem) {
  std::vector<Step>& steps = problem.rules.steps;
  steps = parse_steps("right,down,down-right,down-left");
  random.shuffle(steps);
  steps.resize(random.between<std::size_t>(1, steps.size()));
  if (random.chance(65)) {
    steps.resize(random.between<std::size_t>(0, steps.size()));
    const int reach = random.pick({2, 2, 3, 5, 20, detail::max_offset});
    const int count = random.pick({1, 2, 3, 6, 12, detail::max_steps - 4});
    for (Step step : random_steps(random, count, reach)) {
      if (step.drow < 0 || (step.drow == 0 && step.dcol < 0)) {
        step = {-step.drow, -step.dcol};
      }
      if (std::ranges::find(steps, step) == steps.end()) {
        steps.push_back(step);
      }
    }
  }
  choose_rest_of_one_way(random, problem);
}

void choose_short_steps(Random& random, Problem& problem) {
  std::vector<Step>& steps = problem.rules.steps;
  steps = parse_steps("0:1,0:2,1:-2,1:-1,1:0,1:1,1:2,2:-2,2:-1,2:0,2:1,2:2,0:1,1:1");
  random.shuffle(steps);
  steps.resize(random.pick<std::size_t>({2, 3, 3, 4, 5, 14}));
  choose_rest_of_one_way(random, problem);
}

void choose_chains(Random& random, Problem& problem) {
  std::vector<Step>& steps = problem.rules.steps;
  steps = parse_steps(random.pick({"symmetricP05", "symmetricP1", "symmetricP2", "asymmetricP0",
                                   "asymmetricP05", "asymmetricP1", "asymmetricP2"}));
  if (random.chance(60)) {
    steps = parse_steps(random.pick({"down-right", "down-right", "down", "right,down"}));
    const std::vector<Step> parts = parse_steps(random.pick(
        {"1:1,0:1,1:0", "1:1,0:1,1:0", "1:1,1:0,1:-1,0:1", "0:1,1:2,2:-1,1:1", "0:9,1:-9,1:0"}));
    for (int chains = random.between(1, 4); chains > 0; --chains) {
      for (int left = random.between(1, 4); left > 0; --left) {
        steps.push_back(parts[random.between<std::size_t>(0, parts.size() - 1)]);
        if (left > 1) steps.push_back(chain_link);
      }
    }
  }
  choose_rest_of_one_way(random, problem);
}

void choose_looping_moves(Random& random, Problem& problem, Goal goal) {
  do {
    problem.rules = {.goal = goal, .steps = steps_for_a_board(random)};
    if (goal == Goal::min) {
      choose_weights(random, problem.rules, false);
    }
    if (problem.rules.bottleneck) {
      problem.rules.goal = random.pick({Goal::min, Goal::max});
    }
    choose_places_and_band(random, problem);
    problem.board.reset();
    if (random.chance(70)) {
      problem.board = random_tiles(random, problem);
    }
    if (!problem.rules.geometric && random.chance(30)) {
      Board board = problem.board.value_or(Board{});
      board.portals = random_portals(random, problem);
      problem.board = board;
    }
  } while (is_one_way(problem));
  choose_diagonals(random, problem);
}

void choose_map_rules(Random& random, Problem& problem) {
  Rules& rules = problem.rules;
  do {
    rules = {.goal = Goal::min,
             .steps = parse_steps(random.pick({"four", "eight", "eight", "sixteen"}))};
    random.shuffle(rules.steps);
    rules.steps.resize(rules.steps.size() - random.pick({0, 0, 0, 1, 2}));
  } while (is_one_way(problem));
  choose_weights(random, rules, false);
  if (rules.bottleneck) {
    rules.goal = random.pick({Goal::min, Goal::max});
  } else {
    rules.geometric |= random.chance(rules.steps.size() > 8 ? 70 : 30);
  }
  if (rules.steps.size() <= 8 || rules.geometric) {
    rules.diagonals = random.pick({Diagonals::always, Diagonals::one_open, Diagonals::both_open});
  }
  if (random.chance(15)) {
    problem.board = random_lakes(random, problem);
  }
  choose_places_and_band(random, problem);
}

}  // namespace gridwalk::test
