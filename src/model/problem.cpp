#include "model/problem.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/message.hpp"
#include "model/limits.hpp"
#include "model/steps.hpp"
#include "model/words.hpp"

namespace gridwalk::detail {
namespace {

void check_view(const GridView& grid) {
  if (grid.rows <= 0 || grid.cols <= 0) {
    fail("the grid is empty (", grid.rows, " x ", grid.cols, ")");
  }
  if (grid.rows > max_side || grid.cols > max_side) {
    fail("the grid is too large (", grid.rows, " x ", grid.cols, "; the limit for a side is ",
         max_side, ")");
  }
  if (!grid.data && !source_of(grid)) fail("the grid's data is null");
}

// Returns the step's bit, adding the step to the list if it is new.
std::uint32_t admit(Problem& problem, Step step, double penalty = 0) {
  check_step(step);
  std::size_t k = 0;
  while (k < problem.steps.size() && (problem.steps[k] != step || problem.penalties[k] != penalty))
    ++k;
  if (k == max_steps) {
    fail("too many steps, the tiles' exits included (the limit is ", max_steps, ")");
  }
  if (k == problem.steps.size()) {
    problem.steps.push_back(step);
    problem.penalties.push_back(penalty);
  }
  return 1U << k;
}

void check_penalty(const Rules& rules) {
  const std::int64_t count = std::ssize(rules.penalty);
  if (count > 1 && count != std::ssize(rules.steps)) {
    fail("there are ", count, " penalties for ", counted(std::ssize(rules.steps), "step"),
         "; give one for each, or a single one");
  }
  if (count == 1 && std::ranges::none_of(rules.steps, is_straight)) {
    fail("a single penalty applies to the steps that keep their row or their column, and there ",
         "are none", rules.steps.size() > 1 ? "; give one for each step" : "");
  }
  for (const double penalty : rules.penalty) {
    if (!std::isfinite(penalty)) fail("the penalty ", penalty, " is not a finite number");
  }
}

// Only the tiles on the board decide the method: a legend may name more.
void add_tiles(Problem& problem, const Board& board) {
  if (std::ssize(board.tiles) != problem.grid.rows * problem.grid.cols) {
    fail("the board has ", board.tiles.size(), " tiles for a ", problem.grid.rows, " x ",
         problem.grid.cols, " grid");
  }
  std::array<bool, 256> used{};
  for (const std::uint8_t tile : board.tiles) used[tile] = true;

  const std::uint32_t common = problem.allowed[0];
  std::vector<std::uint32_t> allowed(used.size(), common);
  for (std::size_t index = 0; index < used.size(); ++index) {
    if (!used[index]) continue;
    if (index >= board.legend.size()) fail("tile ", index, " is not in the board's legend");
    const Tile& tile = board.legend[index];
    problem.has_water |= tile.water;
    if (tile.only) allowed[index] = 0;
    for (const Step exit : tile.exits) allowed[index] |= admit(problem, exit);
  }
  if (std::ranges::count(allowed, common) < std::ssize(allowed)) problem.allowed = allowed;
}

void add_portals(Problem& problem, const Board& board) {
  for (const Portal& portal : board.portals) {
    check_cell(problem.grid, portal.from, "the portal's entrance");
    check_cell(problem.grid, portal.to, "the portal's exit");
    if (portal.from != portal.to) problem.portals.push_back(portal);
  }
  std::ranges::sort(problem.portals, {},
                    [](Portal portal) { return std::pair(portal.from, portal.to); });
  if (problem.geometric && !problem.portals.empty()) {
    fail("a portal has no length, so it cannot be used with geometric costs");
  }
}

void set_diagonals(Problem& problem, Diagonals diagonals) {
  if (diagonals == Diagonals::always) return;
  for (const Step step : problem.steps) {
    if (!is_short(step)) {
      fail("the step ", step_name(step), " jumps over cells, so diagonals must be \"always\"");
    }
    if (!is_straight(step)) problem.diagonals = diagonals;
  }
}

void choose_sum(Problem& problem, Precision precision) {
  bool fractional = problem.geometric;
  problem.weighted = !problem.counts_start;
  for (const Step step : problem.steps) {
    fractional |= step.times != std::floor(step.times);
    problem.weighted |= step.times != 1;
    problem.largest_times = std::max(problem.largest_times, step.times);
  }
  for (const double penalty : problem.penalties) {
    fractional |= penalty != std::floor(penalty);
    problem.weighted |= penalty != 0;
    problem.largest_penalty = std::max(problem.largest_penalty, std::abs(penalty));
  }
  if (is_floating(problem.grid.type)) {
    problem.sum = precision == Precision::float32 ? Sum::float32 : Sum::float64;
  } else {
    problem.sum = fractional ? Sum::float64 : Sum::int64;
  }
  const auto check_range = [&]<class T>(T) {
    for (std::size_t k = 0; k < problem.steps.size(); ++k) {
      const StepCost<T> cost = step_cost<T>(problem, k);
      // A factor of 0 or infinity would turn walls or zeros into NaN.
      if (cost.factor == 0 || std::isinf(cost.factor)) {
        fail("in the step ", step_name(problem.steps[k]), ", K",
             problem.cell_size == CellSize{} ? "" : " or the cell size",
             " is out of the precision's range");
      }
      if (std::isinf(cost.penalty))
        fail("the penalty ", problem.penalties[k], " overflows float32");
    }
  };
  problem.sum == Sum::float32 ? check_range(float{}) : check_range(double{});
}

Method choose_method(const Problem& problem, bool may_loop) {
  const bool exits = problem.allowed.size() > 1 || !problem.portals.empty() || problem.has_water;
  if (!may_loop && !exits && !one_way_orientations(problem.steps).empty()) return Method::sweep;
  if (problem.grid.rows * problem.grid.cols > max_looping_cells) {
    fail("the grid is too large for moves that may loop (the limit is ", max_looping_cells,
         " cells)");
  }
  if (problem.goal == Goal::min) {
    if (std::ranges::any_of(problem.penalties, [](double penalty) { return penalty < 0; })) {
      fail("a minimum over moves that may loop needs penalties of 0 or more");
    }
    return Method::least_cost;
  }
  if (!problem.counts_start) {
    fail("under max, leaving the start uncounted needs one-way moves, and these may loop");
  }
  if (problem.largest_penalty > 0)
    fail("under max, a penalty needs one-way moves, and these may loop");
  for (const Step step : problem.steps) {
    if (step.times != 1) {
      fail("the step ", step_name(step), " is refused: under max, *K needs one-way moves, and ",
           "these may loop");
    }
  }
  return Method::collect;
}

std::int64_t longest_one_way_route(const GridView& grid, const std::vector<Step>& steps) {
  std::int64_t longest = grid.rows * grid.cols;
  // If every step raises slope * row + col, or the row alone, its range bounds the route.
  for (const Orientation orientation : one_way_orientations(steps)) {
    const std::int64_t rows = orientation.transposed ? grid.cols : grid.rows;
    const std::int64_t cols = orientation.transposed ? grid.rows : grid.cols;
    std::int64_t slope = 0;
    std::int64_t least_drow = max_offset;
    for (Step step : steps) {
      step = orientation.apply(step);
      least_drow = std::min<std::int64_t>(least_drow, step.drow);
      if (step.dcol <= 0) slope = std::max(slope, divide_up(1 - step.dcol, step.drow));
    }
    std::int64_t least_rise = std::numeric_limits<std::int64_t>::max();
    for (Step step : steps) {
      step = orientation.apply(step);
      least_rise = std::min(least_rise, slope * step.drow + step.dcol);
    }
    longest = std::min(longest, (slope * (rows - 1) + cols - 1) / least_rise + 1);
    if (least_drow > 0) longest = std::min(longest, (rows - 1) / least_drow + 1);
  }
  return longest;
}

}  // namespace

void check_cell(const GridView& grid, Cell cell, std::string_view role) {
  if (!is_on_grid(grid, cell.row, cell.col)) {
    fail(role, " ", cell, " is off the ", grid.rows, " x ", grid.cols, " grid");
  }
}

Region resolve(const Place& place, const GridView& grid, Goal goal, std::string_view role) {
  const Interval rows{0, grid.rows};
  const Interval cols{0, grid.cols};
  const Interval first{0, 1};
  const Interval last_row{grid.rows - 1, grid.rows};
  const Interval last_col{grid.cols - 1, grid.cols};
  switch (place.kind) {
    case Place::top_left:
      return {first, first};
    case Place::top_right:
      return {first, last_col};
    case Place::bottom_left:
      return {last_row, first};
    case Place::bottom_right:
      return {last_row, last_col};
    case Place::top:
      return {first, cols};
    case Place::bottom:
      return {last_row, cols};
    case Place::left:
      return {rows, first};
    case Place::right:
      return {rows, last_col};
    case Place::any:
      return {rows, cols};
    case Place::by_goal:
      return goal == Goal::max ? Region{rows, cols} : Region{last_row, last_col};
    case Place::listed:
      break;
  }
  for (const Cell cell : place.cells) check_cell(grid, cell, role);
  return Region::of(place.cells);
}

std::string_view name_of(Sum sum) {
  return sum == Sum::int64 ? "int64" : sum == Sum::float32 ? "float32" : "float64";
}

void check_rules(const Rules& rules) {
  if (rules.geometric && rules.goal == Goal::max) fail("geometric costs need the goal min");
  for (const double side : {rules.cell_size.height, rules.cell_size.width}) {
    if (side <= 0 || !std::isfinite(side)) fail("the cell size ", side, " is not a number above 0");
  }
  if (!rules.geometric && rules.cell_size != CellSize{}) fail("a cell size needs geometric costs");
  if (rules.band && *rules.band < 0) fail("the band is negative (", *rules.band, ")");
  if (rules.band && rules.window) fail("a window and a band cannot be used together");
  if (rules.window && rules.window->radius.value_or(0) < 0) {
    fail("the window is negative (", *rules.window->radius, ")");
  }
  const auto is_edge = [](const Place& place) {
    return place.kind >= Place::top && place.kind <= Place::right;
  };
  if ((rules.band || (rules.window && rules.window->radius)) && is_edge(rules.start) &&
      is_edge(rules.end)) {
    fail("a ", rules.band ? "band" : "window", " follows the diagonal, so a route from edge to ",
         "edge cannot use one; to bound the warping, use slope-limited steps such as 1:1,1:2,2:1");
  }
  if (std::ssize(rules.steps) > max_steps) fail("too many steps (the limit is ", max_steps, ")");
  check_penalty(rules);
}

bool is_symmetric(const Rules& rules) {
  const auto on_diagonal = [](const Place& place) {
    return place == Place::top_left || place == Place::bottom_right || place == Place::any;
  };
  const auto has_mirror_image = [&](std::size_t k) {
    const Step image = Orientation{.transposed = true}.apply(rules.steps[k]);
    for (std::size_t other = 0; other < rules.steps.size(); ++other) {
      if (rules.steps[other] == image && penalty_of(rules, other) == penalty_of(rules, k))
        return true;
    }
    return false;
  };
  // A looping maximum adds its cells in an order that depends on the orientation.
  if ((rules.window && !rules.window->radius) || !on_diagonal(rules.start) ||
      !on_diagonal(rules.end) || one_way_orientations(rules.steps).empty() ||
      rules.cell_size.height != rules.cell_size.width) {
    return false;
  }
  for (std::size_t k = 0; k < rules.steps.size(); ++k) {
    if (!has_mirror_image(k)) return false;
  }
  return true;
}

Problem make_problem(const GridView& grid, const Rules& rules, bool may_loop) {
  check_view(grid);
  check_rules(rules);

  Problem problem;
  problem.grid = grid;
  problem.goal = rules.goal;
  problem.geometric = rules.geometric;
  problem.counts_start = rules.count_start && !rules.geometric;
  problem.cell_size = rules.cell_size;
  problem.zero_is_wall = rules.zero_is_wall;
  problem.allowed = {0};
  problem.steps.reserve(rules.steps.size());
  problem.penalties.reserve(rules.steps.size());
  for (std::size_t k = 0; k < rules.steps.size(); ++k) {
    problem.allowed[0] |= admit(problem, rules.steps[k], penalty_of(rules, k));
  }
  if (has_tiles(grid)) add_tiles(problem, *grid.board);
  if (grid.board) add_portals(problem, *grid.board);
  if (problem.steps.empty() && problem.portals.empty()) fail("the rules have no steps");
  set_diagonals(problem, rules.diagonals);
  problem.starts = resolve(rules.start, grid, rules.goal, "the start");
  problem.ends = resolve(rules.end, grid, rules.goal, "the end");
  problem.kept = KeptCells(rules, grid.rows, grid.cols);
  choose_sum(problem, rules.precision);
  problem.method = choose_method(problem, may_loop);
  if (problem.method == Method::sweep)
    problem.longest_route = longest_one_way_route(grid, problem.steps);
  return problem;
}

void Problem::refuse_overflow() const { fail("the best total overflows ", name_of(sum)); }

void refuse_changed_cells() { fail("the cells changed while they were being solved"); }

void refuse_long_route(std::int64_t limit) {
  fail("the route is too long (the limit is ", limit, " cells); the score alone still works");
}

}  // namespace gridwalk::detail
