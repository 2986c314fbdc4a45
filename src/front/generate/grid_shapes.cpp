// Inputs for any rules. A trap is found by drawing grids until the wrong method fails on one.
#include <algorithm>
#include <array>
#include <set>

#include "api/replay.hpp"
#include "cells/cells.hpp"
#include "front/generate/shapes.hpp"

namespace gridwalk::front {
namespace {

const GridGame& game_of(const Puzzle& puzzle) { return puzzle.game->grid.value(); }

// The value that helps a route most, or least.
std::int64_t extreme(const Puzzle& puzzle, bool good) {
  const GridGame& game = game_of(puzzle);
  return (game.rules.goal == Goal::max) == good ? game.values.high : game.values.low;
}

// Sets each value to `draw(row, col)`, and then scatters the walls.
template <class Draw>
void fill(Puzzle& puzzle, Random& random, const Draw& draw) {
  puzzle.values.resize(puzzle.cells.size());
  for (std::size_t k = 0; k < puzzle.cells.size(); ++k) {
    puzzle.values[k] = draw(static_cast<int>(k / puzzle.cols), static_cast<int>(k % puzzle.cols));
    puzzle.cells[k] = random.chance(game_of(puzzle).walls) ? wall_mark : '\0';
  }
  for (const auto place : {&Rules::start, &Rules::end}) {
    if (const auto cell = lone_cell(puzzle, place)) puzzle.cells[*cell] = 0;
  }
}

void random_cells(Puzzle& puzzle, Random& random) {
  const Range values = game_of(puzzle).values;
  fill(puzzle, random, [&](int, int) { return random.between(values.low, values.high); });
}

// Draws until `is_trap`, or until that has taken too long.
template <class Draw, class Test>
void draw_until(Puzzle& puzzle, const Draw& draw, const Test& is_trap) {
  const auto attempts = std::clamp<std::int64_t>(1'000'000 / std::ssize(puzzle.cells), 1, 300);
  for (int attempt = 1;; ++attempt) {
    draw(attempt);
    if (attempt == attempts || is_trap(view_of(puzzle))) return;
  }
}

// From the best start, always by the best next move. Nothing if that ends nowhere.
std::optional<Score> greedy_score(const GridView& view, const Rules& rules) {
  const detail::Problem problem = detail::make_problem(view, rules);
  const double sign = rules.goal == Goal::max ? 1 : -1;
  std::vector<detail::Way> ways;
  problem.starts.for_each([&](Cell cell) {
    if (is_open(problem, cell)) ways.push_back({cell, cost_of_starting(problem, cell)});
  });
  Route route;
  std::set<Cell> passed;
  while (!ways.empty()) {
    const detail::Way best = std::ranges::max(
        ways, {}, [&](const detail::Way& way) { return sign * detail::as_double(way.cost); });
    route.insert(route.end(), best.via.begin(), best.via.end());
    route.push_back(best.to);
    passed.insert(route.back());
    ways = ways_from(problem, route.back());
    std::erase_if(ways, [&](const detail::Way& way) { return passed.contains(way.to); });
    if (problem.ends.contains(route.back()) && (ways.empty() || rules.goal == Goal::min))
      return total_along(problem, route);
  }
  return std::nullopt;
}

void greedy_trap(Puzzle& puzzle, Random& random) {
  const Rules& rules = game_of(puzzle).rules;
  draw_until(
      puzzle, [&](int) { random_cells(puzzle, random); },
      [&](const GridView& view) {
        const std::optional<Score> greedy = greedy_score(view, rules);
        return greedy && greedy != best_score(view, rules);
      });
}

// The rules with only those steps that never go against `way`.
Rules one_way_part(const Rules& rules, Step way) {
  Rules one_way = rules;
  one_way.steps.clear();
  one_way.penalty.clear();
  for (const detail::Move& move : detail::MoveTable(rules)) {
    const Step step = move.last_part;  // Moves that may loop have no chains.
    if (step.drow * way.drow < 0 || step.dcol * way.dcol < 0) continue;
    one_way.steps.push_back(step);
    one_way.penalty.push_back(move.penalty);
  }
  if (one_way.steps.size() == 1 && one_way.steps[0].drow * one_way.steps[0].dcol != 0)
    one_way.penalty.clear();
  return one_way;
}

// Whether the best route is better than any that keeps to one way down and one way across.
bool must_turn_back(const GridView& view, const Rules& rules) {
  const std::optional<Score> best = best_score(view, rules);
  if (!best) return false;
  constexpr std::array<Step, 4> ways{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  return std::ranges::none_of(ways, [&](Step way) {
    const Rules one_way = one_way_part(rules, way);
    return !one_way.steps.empty() && best_score(view, one_way) == best;
  });
}

// A good corridor that winds between bad rows or columns; or, every third time, both at random.
void detour(Puzzle& puzzle, Random& random) {
  const auto draw = [&](int attempt) {
    const bool by_rows = random.chance(50);
    const int flip = random.between(0, 1);
    fill(puzzle, random, [&](int row, int col) {
      if (attempt % 3 == 0) return extreme(puzzle, random.chance(60));
      const auto [line, along] = by_rows ? std::pair(row, col) : std::pair(col, row);
      const int door = (line / 2 + flip) % 2 == 0 ? (by_rows ? puzzle.cols : puzzle.rows) - 1 : 0;
      return extreme(puzzle, line % 2 == 0 || along == door);
    });
  };
  draw_until(puzzle, draw,
             [&](const GridView& view) { return must_turn_back(view, game_of(puzzle).rules); });
}

void ties(Puzzle& puzzle, Random& random) {
  const Range values = game_of(puzzle).values;
  const std::int64_t low = random.between(values.low, values.high);
  fill(puzzle, random,
       [&](int, int) { return std::min(low + (random.chance(15) ? 1 : 0), values.high); });
}

void border(Puzzle& puzzle, Random& random) {
  const int best_row = random.chance(50) ? 0 : puzzle.rows - 1;
  const int best_col = random.chance(50) ? 0 : puzzle.cols - 1;
  const Range values = game_of(puzzle).values;
  fill(puzzle, random, [&](int row, int col) {
    return row == best_row || col == best_col ? extreme(puzzle, true)
                                              : random.between(values.low, values.high);
  });
}

// Where no route is helped, so that a total that starts at 0 shows.
void worst(Puzzle& puzzle, Random& random) {
  fill(puzzle, random, [&](int, int) { return extreme(puzzle, false); });
}

void maximum(Puzzle& puzzle, Random& random) {
  // Routes are most numerous without walls, and where all of them tie.
  if (const auto counting = game_of(puzzle).counting; counting && counting->mod) {
    puzzle.values.assign(puzzle.cells.size(), game_of(puzzle).plainest_value());
    return;
  }
  const auto [low, high] = game_of(puzzle).values;
  fill(puzzle, random, [&, largest = -low > high ? low : high](int, int) { return largest; });
}

constexpr std::array one_way_shapes{
    Shape{"random", random_cells}, Shape{"greedy-trap", greedy_trap},
    Shape{"ties", ties},           Shape{"border", border},
    Shape{"worst", worst},         Shape{"maximum", maximum}};
constexpr std::array looping_shapes{
    Shape{"random", random_cells}, Shape{"greedy-trap", greedy_trap}, Shape{"detour", detour},
    Shape{"ties", ties},           Shape{"border", border},           Shape{"worst", worst},
    Shape{"maximum", maximum}};

}  // namespace

std::span<const Shape> grid_shapes(bool loops) {
  return loops ? std::span<const Shape>(looping_shapes) : one_way_shapes;
}

}  // namespace gridwalk::front
