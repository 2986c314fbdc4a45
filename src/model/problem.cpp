#include "model/problem.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/message.hpp"
#include "model/limits.hpp"
#include "model/step_words.hpp"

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
    problem.moves.features.add(Feature::water, tile.water);
    if (tile.only) allowed[index] = 0;
    for (const Step exit : tile.exits) allowed[index] |= problem.moves.add_exit(exit);
  }
  if (std::ranges::count(allowed, common) == std::ssize(allowed)) return;
  problem.allowed = allowed;
  problem.moves.features.add(Feature::exits);
}

void add_portals(Problem& problem, const Board& board) {
  for (const Portal& portal : board.portals) {
    check_cell(problem.grid, portal.from, "the portal's entrance");
    check_cell(problem.grid, portal.to, "the portal's exit");
    if (portal.from != portal.to) problem.portals.push_back(portal);
  }
  std::ranges::sort(problem.portals, {},
                    [](Portal portal) { return std::pair(portal.from, portal.to); });
  if (problem.portals.empty()) return;
  problem.moves.features.add(Feature::portals);
  if (problem.moves.has(Feature::turns))
    fail("a portal has no direction, so it cannot be used with a turn penalty");
  if (problem.moves.has(Feature::geometric)) {
    fail("a portal has no length, so it cannot be used with geometric costs");
  }
}

template <class T>
void check_prices(const MoveTable& moves) {
  for (const Move& move : moves) {
    // A factor that has become 0 or infinity would turn walls or zeros into NaN.
    const auto is_lost = [](double number, bool may_be_zero) {
      return (static_cast<T>(number) == 0 && !may_be_zero) ||
             !std::isfinite(static_cast<T>(number));
    };
    const auto is_lost_weight = [&](double weight) { return is_lost(weight, weight == 0); };
    if (is_lost(move.factor, move.last_part.times == 0) || is_lost_weight(move.weight) ||
        std::ranges::any_of(move.earlier, is_lost_weight, &PaidCell::weight) ||
        (move.runs && (is_lost(move.runs->least, false) || is_lost(move.runs->largest, false)))) {
      fail("in the step ", step_name(move.last_part), ", K",
           moves.cell_size == CellSize{} && !move.runs ? "" : " or the cell size",
           " is out of the precision's range");
    }
    if (is_lost(move.penalty, true)) fail("the penalty ", move.penalty, " overflows float32");
  }
}

void choose_sum(Problem& problem, Precision precision) {
  if (problem.moves.has(Feature::soft)) {
    problem.sum = Sum::float64;
  } else if (is_floating(problem.grid.type)) {
    const bool narrow = precision == Precision::float32 ||
                        (precision == Precision::input && problem.grid.type != Type::float64);
    problem.sum = narrow ? Sum::float32 : Sum::float64;
  } else {
    problem.sum = problem.moves.fractional ? Sum::float64 : Sum::int64;
  }
  if (problem.moves.slopes && (problem.sum == Sum::float32 || precision == Precision::float32))
    fail("heights need the precision float64");
  (problem.sum == Sum::float32 ? check_prices<float> : check_prices<double>)(problem.moves);
}

// The least-cost search is the general solver: it asks cells/cells.hpp what each move costs. The
// others list the features that they support.
Method choose_method(const Problem& problem, bool may_loop) {
  using enum Feature;
  constexpr Features by_sweep{maximum, bottleneck, weights, zero_weights, penalties, free_start,
                              chains,  geometric,  corners, zero_walls,   edits};
  constexpr Features by_collect{maximum, loops, corners, zero_walls, wrap, exits, water, portals};
  const MoveTable& moves = problem.moves;
  constexpr Features by_soft_sweep{maximum, weights,   zero_weights, penalties,  free_start,
                                   chains,  geometric, corners,      zero_walls, soft};
  if (!may_loop && by_sweep.covers(moves.features)) return Method::sweep;
  if (!may_loop && by_soft_sweep.covers(moves.features)) return Method::soft;
  const std::string_view why =
      may_loop ? "a Map is for those that may loop" : why_not_one_way(moves);
  if (moves.has(soft)) fail("gamma needs one-way moves, and ", why);
  if (moves.has(edits)) fail("the metrics msm and twe need one-way moves, and ", why);
  if (moves.has(chains)) fail("a chain of steps needs one-way moves, and ", why);
  const std::int64_t cells = problem.grid.rows * problem.grid.cols;
  const std::int64_t most = max_looping_cells / (moves.has(turns) ? moves.size() + 1 : 1);
  if ((moves.has(turns) && !may_loop ? problem.kept.packed_size() : cells) > most) {
    fail("the grid is too large for moves that may loop", moves.has(turns) ? " and turn" : "",
         " (the limit is ", most, " cells)");
  }
  if (problem.goal() == Goal::min || !moves.semiring.accumulates()) {
    if (std::ranges::any_of(moves, [](const Move& move) { return move.penalty < 0; }))
      fail("a minimum over moves that may loop needs penalties of 0 or more");
    return Method::least_cost;
  }
  if (by_collect.covers(moves.features)) return Method::collect;
  const auto weighted =
      std::ranges::find_if(moves, [](const Move& move) { return move.factor != 1; });
  fail(moves.has(free_start)  ? "under max, leaving the start uncounted"
       : moves.has(penalties) ? "under max, a penalty"
       : weighted != moves.end()
           ? concat("the step ", step_name(weighted->last_part), " is refused: under max, *K")
           : "under max, this rule",
       " needs one-way moves, and ", why);
}

void check_shape(const MoveTable& moves, const GridView& grid) {
  if (moves.row_sizes && std::ssize(*moves.row_sizes) != grid.rows)
    fail("there are cell sizes for ", counted(std::ssize(*moves.row_sizes), "row"),
         ", but the grid has ", grid.rows);
  if (!moves.has(Feature::wrap) || !moves.has(Feature::turns)) return;
  for (const Move& move : moves) {
    if (2 * std::int64_t{std::abs(move.offset.dcol)} >= grid.cols)
      fail("a grid of ", counted(grid.cols, "column"),
           " is too narrow to wrap under a turn penalty: a route's cells would not show which way "
           "the step ",
           step_name(move.last_part), " goes");
  }
}

Region edges_of(const Problem& problem) {
  const GridView& grid = problem.grid;
  std::vector<Cell> cells;
  for (std::int64_t col = 0; col < grid.cols; ++col)
    cells.insert(cells.end(), {cell_at(0, col), cell_at(grid.rows - 1, col)});
  for (std::int64_t row = 1; row + 1 < grid.rows && !problem.moves.has(Feature::wrap); ++row)
    cells.insert(cells.end(), {cell_at(row, 0), cell_at(row, grid.cols - 1)});
  return Region::of(std::move(cells));
}

std::int64_t longest_one_way_route(const GridView& grid, const MoveTable& moves) {
  std::int64_t longest = grid.rows * grid.cols;
  // If every step raises skew * row + col, or the row alone, its range bounds the route.
  for (const Orientation orientation : moves.one_way.list()) {
    const std::int64_t rows = orientation.transposed ? grid.cols : grid.rows;
    const std::int64_t cols = orientation.transposed ? grid.rows : grid.cols;
    const std::int64_t skew = moves.least_skew(orientation);
    std::int64_t least_drow = max_offset;
    std::int64_t least_rise = std::numeric_limits<std::int64_t>::max();
    for (const Move& move : moves) {
      const Offset step = orientation.apply(move.offset);
      least_drow = std::min<std::int64_t>(least_drow, step.drow);
      least_rise = std::min(least_rise, skew * step.drow + step.dcol);
    }
    longest = std::min(longest, (skew * (rows - 1) + cols - 1) / least_rise + 1);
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

Region resolve(const Place& place, const Problem& problem, std::string_view role) {
  const GridView& grid = problem.grid;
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
      return problem.goal() == Goal::max ? Region{rows, cols} : Region{last_row, last_col};
    case Place::edges:
      return edges_of(problem);
    case Place::listed:
      break;
  }
  for (const Cell cell : place.cells) check_cell(grid, cell, role);
  return Region::of(place.cells);
}

std::string_view name_of(Sum sum) {
  return sum == Sum::int64 ? "int64" : sum == Sum::float32 ? "float32" : "float64";
}

MoveTable compile(const Rules& rules, std::optional<Metric> metric) {
  if (rules.band && *rules.band < 0) fail("the band is negative (", *rules.band, ")");
  if (rules.band && rules.window) fail("a window and a band cannot be used together");
  if (rules.window && rules.window->radius.value_or(0) < 0) {
    fail("the window is negative (", *rules.window->radius, ")");
  }
  const auto is_edge = [](const Place& place) {
    return (place.kind >= Place::top && place.kind <= Place::right) || place.kind == Place::edges;
  };
  if ((rules.band || (rules.window && rules.window->radius)) && is_edge(rules.start) &&
      is_edge(rules.end)) {
    fail("a ", rules.band ? "band" : "window", " follows the diagonal, so a route from edge to ",
         "edge cannot use one; to bound the warping, use slope-limited steps such as 1:1,1:2,2:1");
  }
  return MoveTable(rules, metric);
}

std::string_view why_not_one_way(const MoveTable& moves) {
  if (moves.has(Feature::slopes) || moves.has(Feature::turns))
    return "heights or a turn penalty count as moves that may loop";
  if (moves.has(Feature::wrap)) return "a grid that wraps counts as moves that may loop";
  return moves.has(Feature::row_sizes) ? "cell sizes by row count as moves that may loop"
                                       : "these may loop";
}

void refuse_soft(const Rules& rules, std::string_view task) {
  if (rules.gamma > 0)
    fail("gamma gives a score over all routes and no best route, so ", task, " cannot use it");
}

void check_heights(std::int64_t rows, std::int64_t cols, const GridView& grid) {
  if (rows != grid.rows || cols != grid.cols)
    fail("the heights have the shape ", rows, " x ", cols, ", but the grid has ", grid.rows, " x ",
         grid.cols);
}

void Problem::use_cells(const GridView& cells) {
  grid = cells;
  if (!moves.slopes) return;
  const HeightTable& ground = moves.slopes->ground();
  check_heights(ground.rows, ground.cols, grid);
  if (!ground.has_missing) return;
  const auto walls = std::make_shared<Buffer<std::uint8_t>>(grid.rows * grid.cols);
  all_cells(grid).for_each([&](Cell cell) {
    (*walls)[index_of(grid, cell)] =
        ground.is_missing(cell) || is_masked(cells.walls, cell.row, cell.col);
  });
  own_walls = walls;
  grid.walls = {walls->data(), static_cast<std::ptrdiff_t>(grid.cols)};
}

Problem make_problem(const GridView& grid, const Rules& rules, bool may_loop) {
  check_view(grid);
  return make_problem(grid, rules, compile(rules, metric_of(grid)), may_loop);
}

Problem make_problem(const GridView& grid, const Rules& rules, MoveTable moves, bool may_loop) {
  check_view(grid);
  Problem problem;
  // A batch may mix its metrics.
  const Metric metric = metric_of(grid);
  const bool fits =
      moves.edit_metric ? moves.edit_metric == metric : !has_edit_costs(metric) && !rules.stiffness;
  problem.moves = fits ? std::move(moves) : compile(rules, metric);
  problem.use_cells(grid);
  problem.allowed = {problem.moves.common};

  if (has_tiles(grid)) add_tiles(problem, *grid.board);
  if (grid.board) add_portals(problem, *grid.board);
  if (problem.moves.size() == 0 && problem.portals.empty()) fail("the rules have no steps");
  check_shape(problem.moves, grid);
  problem.starts = resolve(rules.start, problem, "the start");
  problem.ends = resolve(rules.end, problem, "the end");
  problem.kept = KeptCells(rules, grid.rows, grid.cols);
  choose_sum(problem, rules.precision);
  problem.method = choose_method(problem, may_loop);
  if (problem.method == Method::sweep || problem.method == Method::soft)
    problem.longest_route = longest_one_way_route(grid, problem.moves);
  return problem;
}

void Problem::refuse_overflow() const { fail("the best total overflows ", name_of(sum)); }

void refuse_changed_cells() { fail("the cells changed while they were being solved"); }

void refuse_long_route(std::int64_t limit) {
  fail("the route is too long (the limit is ", limit, " cells); the score alone still works");
}

}  // namespace gridwalk::detail
