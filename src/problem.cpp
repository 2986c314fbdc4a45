#include "problem.hpp"

#include <algorithm>
#include <limits>

#include "cells.hpp"
#include "limits.hpp"
#include "message.hpp"
#include "words.hpp"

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
  if (!grid.data) fail("the grid's data is null");
}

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

// Returns the step's bit, adding the step to the list if it is new.
std::uint32_t admit(std::vector<Step>& steps, Step step) {
  check_step(step);
  const auto index = std::ranges::find(steps, step) - steps.begin();
  if (index == max_steps) {
    fail("too many steps, the tiles' exits included (the limit is ", max_steps, ")");
  }
  if (index == std::ssize(steps)) steps.push_back(step);
  return 1U << index;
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
    if (tile.only) allowed[index] = 0;
    for (const Step exit : tile.exits) allowed[index] |= admit(problem.steps, exit);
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

void choose_sum(Problem& problem, Precision precision) {
  bool fractional = problem.geometric;
  problem.weighted = problem.geometric;
  for (const Step step : problem.steps) {
    fractional |= step.times != std::floor(step.times);
    problem.weighted |= step.times != 1;
    problem.largest_times = std::max(problem.largest_times, step.times);
  }
  if (is_floating(problem.grid.type)) {
    problem.sum = precision == Precision::float32 ? Sum::float32 : Sum::float64;
  } else {
    problem.sum = fractional ? Sum::float64 : Sum::int64;
  }
  // A factor of 0 or infinity would turn walls or zeros into NaN.
  for (const Step step : problem.steps) {
    const double factor =
        problem.sum == Sum::float32 ? problem.factor<float>(step) : problem.factor<double>(step);
    if (factor == 0 || std::isinf(factor)) {
      fail("in the step ", step_name(step), ", K is out of the precision's range");
    }
  }
}

Method choose_method(const Problem& problem) {
  const bool exits = problem.allowed.size() > 1 || !problem.portals.empty();
  if (!exits && !one_way_orientations(problem.steps).empty()) return Method::sweep;
  if (problem.grid.rows * problem.grid.cols > max_looping_cells) {
    fail("the grid is too large for moves that may loop (the limit is ", max_looping_cells,
         " cells)");
  }
  if (problem.goal == Goal::min) return Method::dijkstra;
  for (const Step step : problem.steps) {
    if (step.times != 1) {
      fail("the step ", step_name(step), " is refused: under max, *K needs one-way moves, and ",
           "these may loop");
    }
  }
  return Method::collect;
}

}  // namespace

std::vector<Orientation> one_way_orientations(const std::vector<Step>& steps) {
  std::vector<Orientation> found;
  for (unsigned bits = 0; bits < 8; ++bits) {
    const Orientation orientation{(bits & 4) != 0, (bits & 2) != 0, (bits & 1) != 0};
    const auto advances = [&](Step step) {
      step = orientation.apply(step);
      return step.drow > 0 || (step.drow == 0 && step.dcol > 0);
    };
    if (std::ranges::all_of(steps, advances)) found.push_back(orientation);
  }
  return found;
}

Problem make_problem(const GridView& grid, const Rules& rules) {
  check_view(grid);
  if (rules.geometric && rules.goal == Goal::max) fail("geometric costs need the goal min");
  if (rules.band && *rules.band < 0) fail("the band is negative (", *rules.band, ")");
  if (std::ssize(rules.steps) > max_steps) fail("too many steps (the limit is ", max_steps, ")");

  Problem problem;
  problem.grid = grid;
  problem.goal = rules.goal;
  problem.geometric = rules.geometric;
  problem.allowed = {0};
  for (const Step step : rules.steps) problem.allowed[0] |= admit(problem.steps, step);
  if (has_tiles(grid)) add_tiles(problem, *grid.board);
  if (grid.board) add_portals(problem, *grid.board);
  if (problem.steps.empty() && problem.portals.empty()) fail("the rules have no steps");
  problem.starts = resolve(rules.start, grid, rules.goal, "the start");
  problem.ends = resolve(rules.end, grid, rules.goal, "the end");
  problem.band = {grid.rows, grid.cols, std::min(rules.band.value_or(grid.cols), grid.cols)};
  choose_sum(problem, rules.precision);
  problem.method = choose_method(problem);
  return problem;
}

bool Problem::is_open(Cell cell) const {
  return is_on_grid(grid, cell.row, cell.col) && band.cols_of(cell.row).contains(cell.col) &&
         !is_masked(grid.walls, cell.row, cell.col) &&
         value_at<double>(grid, cell) != worst_infinity(goal);
}

std::int64_t Problem::work() const { return grid.rows * band.cols_of(grid.rows / 2).size(); }

std::int64_t Problem::longest_one_way_route() const {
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

void Problem::refuse_overflow() const {
  fail("the best total overflows ", sum == Sum::float32 ? "float32" : "float64");
}

void refuse_long_route(std::int64_t limit) {
  fail("the route is too long (the limit is ", limit, " cells); the score alone still works");
}

}  // namespace gridwalk::detail
