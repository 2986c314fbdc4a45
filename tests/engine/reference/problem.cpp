#include "reference/problem.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace gridwalk::test {
namespace {

bool is_in_band(const Problem& problem, Cell cell) {
  if (!problem.rules.band) {
    return true;
  }
  const bool wide = problem.cols > problem.rows;
  const std::int64_t along = wide ? cell.col : cell.row;
  const std::int64_t across = wide ? cell.row : cell.col;
  const auto [shorter, longer] = std::minmax(problem.rows, problem.cols);
  const std::int64_t first = along * shorter / longer;
  const std::int64_t last = ((((along + 1) * shorter) + longer - 1) / longer) - 1;
  return std::max(first - across, across - last) <= *problem.rules.band;
}

bool is_in_window(const Problem& problem, Cell cell) {
  const std::optional<Window>& window = problem.rules.window;
  if (!window) {
    return true;
  }
  if (!window->radius) {
    return cell.col >= window->first.at(cell.row) && cell.col <= window->last.at(cell.row);
  }
  return std::max(cell.row - cell.col - std::max(0, problem.rows - problem.cols),
                  cell.col - cell.row - std::max(0, problem.cols - problem.rows)) <=
         *window->radius;
}

bool is_at(const Problem& problem, const Place& place, Cell cell) {
  const bool top = cell.row == 0;
  const bool bottom = cell.row == problem.rows - 1;
  const bool left = cell.col == 0;
  const bool right = cell.col == problem.cols - 1;
  switch (place.kind) {
    case Place::top_left:
      return top && left;
    case Place::top_right:
      return top && right;
    case Place::bottom_left:
      return bottom && left;
    case Place::bottom_right:
      return bottom && right;
    case Place::top:
      return top;
    case Place::bottom:
      return bottom;
    case Place::left:
      return left;
    case Place::right:
      return right;
    case Place::any:
      return true;
    case Place::by_goal:
      return problem.rules.goal == Goal::max || (bottom && right);
    case Place::edges:
      return top || bottom || (!problem.rules.wrap && (left || right));
    case Place::listed:
      break;
  }
  return std::ranges::find(place.cells, cell) != place.cells.end();
}

bool has_cell_exits(const Board& board) {
  return !board.portals.empty() || std::ranges::any_of(board.tiles, [&](std::uint8_t tile) {
    return board.legend[tile].only || board.legend[tile].water || !board.legend[tile].exits.empty();
  });
}

bool is_water(const Problem& problem, Cell cell) {
  return problem.board && !problem.board->tiles.empty() &&
         problem.board->legend[problem.board->tiles[problem.index(problem.around(cell))]].water;
}

// In the type of the sums.
bool is_zero(const Problem& problem, Cell cell) {
  const Score& value = problem.values[problem.index(cell)];
  const auto* const real = std::get_if<double>(&value);
  if (!real) {
    return value == Score{std::int64_t{0}};
  }
  return *real == 0 ||
         (sums_in_float32(problem) && std::abs(*real) < 1 && static_cast<float>(*real) == 0);
}

bool goes_forward(const Step& step) {
  return step == chain_link || step.drow > 0 || (step.drow == 0 && step.dcol > 0);
}

}  // namespace

bool is_floating(Type type) {
  return type == Type::float16 || type == Type::float32 || type == Type::float64;
}

bool sums_in_float32(const Problem& problem) {
  return problem.rules.precision == Precision::float32 ||
         (problem.rules.precision == Precision::input && problem.type != Type::float64);
}

double worst_infinity(Goal goal) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return goal == Goal::min ? infinity : -infinity;
}

std::vector<Cell> all_cells(const Problem& problem) {
  std::vector<Cell> cells;
  for (int row = 0; row < problem.rows; ++row) {
    for (int col = 0; col < problem.cols; ++col) {
      cells.push_back({row, col});
    }
  }
  return cells;
}

bool is_ignored(const Problem& problem, Cell cell) {
  return !is_in_band(problem, cell) || !is_in_window(problem, cell) ||
         (!problem.mask.empty() && problem.mask[problem.index(cell)] != 0);
}

bool is_open(const Problem& problem, Cell cell) {
  cell = problem.around(cell);
  return problem.contains(cell) && !is_ignored(problem, cell) &&
         !(problem.rules.zero_is_wall && is_zero(problem, cell)) &&
         problem.values[problem.index(cell)] != Score{worst_infinity(problem.rules.goal)};
}

bool is_start(const Problem& problem, Cell cell) {
  return is_at(problem, problem.rules.start, cell) && is_open(problem, cell);
}

bool is_end(const Problem& problem, Cell cell) {
  return is_at(problem, problem.rules.end, cell) && is_open(problem, cell);
}

std::vector<std::vector<Step>> whole_steps(const std::vector<Step>& parts) {
  std::vector<std::vector<Step>> steps;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    if (parts[k] == chain_link) continue;
    if (k == 0 || parts[k - 1] != chain_link) {
      steps.emplace_back();
    }
    steps.back().push_back(parts[k]);
  }
  return steps;
}

Step sum_of(const std::vector<Step>& parts) {
  Step sum;
  for (const Step& part : parts) {
    sum = {sum.drow + part.drow, sum.dcol + part.dcol};
  }
  return sum;
}

Route Move::cells() const {
  Route cells;
  Cell at = from;
  for (const Step& part : parts) {
    cells.push_back(at = {at.row + part.drow, at.col + part.dcol});
  }
  return cells;
}

// Samples the line at the middles of so many equal pieces that none of them crosses an edge.
std::vector<std::pair<Cell, double>> line_between(Cell from, Cell to) {
  const int down = to.row - from.row;
  const int right = to.col - from.col;
  const int pieces = 2 * std::max(std::abs(down), 1) * std::max(std::abs(right), 1);
  std::vector<std::pair<Cell, double>> line;
  for (int piece = 0; piece < pieces; ++piece) {
    const double share = (piece + 0.5) / pieces;
    const Cell cell{from.row + static_cast<int>(std::lround(share * down)),
                    from.col + static_cast<int>(std::lround(share * right))};
    if (line.empty() || line.back().first != cell) {
      line.emplace_back(cell, 0);
    }
    ++line.back().second;
  }
  const double first = line.front().second;
  for (auto& [cell, length] : line) {
    length /= first;
  }
  return line;
}

namespace {

bool cuts_corner(const Problem& problem, Cell from, Cell to) {
  if (problem.rules.diagonals == Diagonals::always || from.row == to.row || from.col == to.col) {
    return false;
  }
  const bool lands = is_water(problem, from) && !is_water(problem, to);
  int open = 0;
  for (const Cell side : {Cell{from.row, to.col}, Cell{to.row, from.col}}) {
    open += is_open(problem, side) && (lands || is_water(problem, side) == is_water(problem, from))
                ? 1
                : 0;
  }
  return open < (problem.rules.diagonals == Diagonals::one_open ? 1 : 2);
}

// Leads the move from its first cell to its last, and adds it unless something is in the way.
void offer(const Problem& problem, Move move, std::vector<Move>& moves) {
  for (const Cell stop : move.cells()) {
    Route passed{stop};
    if (problem.rules.geometric && problem.contains(problem.around(stop))) {
      passed.clear();
      for (const auto& [cell, length] : line_between(move.to, stop)) {
        passed.push_back(cell);
      }
      passed.erase(passed.begin());
    }
    for (const Cell cell : passed) {
      if (!is_open(problem, cell) || (is_water(problem, cell) && !is_water(problem, move.to)) ||
          cuts_corner(problem, move.to, cell)) {
        return;
      }
      move.to = cell;
    }
  }
  move.to = problem.around(move.to);
  moves.push_back(std::move(move));
}

}  // namespace

std::vector<Move> steps_from(const Problem& problem, Cell from) {
  const std::vector<double>& penalties = problem.rules.penalty;
  std::vector<Move> moves;
  std::size_t listed = 0;
  const auto steps = whole_steps(problem.rules.steps);
  const auto is_straight = [](Step step) { return step.drow * step.dcol == 0; };
  const bool by_parts = std::ranges::none_of(steps, is_straight, sum_of);
  for (const std::vector<Step>& parts : steps) {
    const auto times = static_cast<double>(by_parts ? std::ranges::count_if(parts, is_straight)
                                                    : is_straight(sum_of(parts)));
    const double penalty = penalties.size() > 1 ? penalties.at(listed)
                           : penalties.empty()  ? 0
                                                : penalties[0] * times;
    offer(problem, {from, from, parts, penalty, listed++}, moves);
  }
  return moves;
}

std::vector<Move> moves_from(const Problem& problem, Cell from) {
  std::vector<Move> moves = steps_from(problem, from);
  if (!problem.board) {
    return moves;
  }
  if (!problem.board->tiles.empty()) {
    const Tile& tile = problem.board->legend[problem.board->tiles[problem.index(from)]];
    if (tile.only) {
      moves.clear();
    }
    for (const Step& exit : tile.exits) {
      offer(problem, {from, from, {exit}}, moves);
    }
  }
  for (const auto& [entrance, exit] : problem.board->portals) {
    if (entrance == from && exit != from && is_open(problem, exit)) {
      moves.push_back({from, exit, {{exit.row - from.row, exit.col - from.col}}});
    }
  }
  return moves;
}

std::vector<Step> oriented(std::vector<Step> steps, int orientation) {
  for (Step& step : steps) {
    step.drow *= (orientation & 1) != 0 ? -1 : 1;
    step.dcol *= (orientation & 2) != 0 ? -1 : 1;
    if ((orientation & 4) != 0) {
      std::swap(step.drow, step.dcol);
    }
  }
  return steps;
}

bool is_one_way(const Problem& problem) {
  if (problem.rules.wrap || (problem.board && has_cell_exits(*problem.board))) {
    return false;
  }
  for (int orientation = 0; orientation < orientations; ++orientation) {
    if (std::ranges::all_of(oriented(problem.rules.steps, orientation), goes_forward)) {
      return true;
    }
  }
  return false;
}

}  // namespace gridwalk::test
