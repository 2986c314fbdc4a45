#include "solvers/least_cost/search.hpp"

#include <algorithm>

#include "base/buffer.hpp"
#include "cells/stored.hpp"
#include "cells/stored_survey.hpp"
#include "model/bounds.hpp"

namespace gridwalk::detail {
namespace {

double least_open_value(const GridView& grid, const std::uint8_t* open, Progress& progress) {
  double least = worst_infinity(Goal::min);
  for (std::int64_t row = 0; row < grid.rows; ++row) {
    for (std::int64_t col = 0; col < grid.cols; ++col) {
      if (*open++ != 0) least = std::min(least, stored_value<double>(grid, cell_at(row, col)));
    }
    progress.busy(grid.cols);
  }
  return std::isinf(least) ? 0 : least;
}

}  // namespace

struct SearchSpace::Land {
  Land(const Problem& whole, Progress& progress, bool many_searches)
      : walls(whole.grid.rows * whole.grid.cols), problem(whole) {
    const GridView& grid = whole.grid;
    all_cells(grid).for_each([&](Cell cell) {
      walls[index_of(grid, cell)] =
          tile_at(grid, cell).water || is_masked(grid.walls, cell.row, cell.col);
    });
    problem.grid.walls = {walls.data(), grid.cols};
    problem.has_water = false;
    space.emplace(problem, progress, many_searches);
  }

  Buffer<std::uint8_t> walls;
  Problem problem;
  std::optional<SearchSpace> space;
};

const SearchSpace& SearchSpace::for_starts(const Region& starts) const {
  if (!land_) return *this;
  bool afloat = false;
  starts.for_each([&](Cell cell) { afloat = afloat || tile_at(problem.grid, cell).water; });
  return afloat ? *this : land_->space.value();
}

// NOLINTNEXTLINE(misc-no-recursion): once, for the land
SearchSpace::SearchSpace(const Problem& posed, Progress& progress, bool many_searches)
    : problem(posed) {
  const GridView& grid = problem.grid;
  Buffer<std::uint8_t> open;
  if (many_searches) open = Buffer<std::uint8_t>(grid.rows * grid.cols);
  const double largest = survey_stored(problem, progress, open.data()).largest;
  // Before its factor, a move's sum of up to four cells must not overflow either.
  largest_total = total_bound(problem.moves, grid.rows * grid.cols + 4, largest);
  if (!problem.kept.keeps_all()) {
    kept.resize(grid.rows);
    for (std::int64_t row = 0; row < grid.rows; ++row) kept[row] = problem.kept.cols_of(row);
  }
  if (problem.has_water && problem.portals.empty())
    land_ = std::make_shared<Land>(problem, progress, many_searches);
  if (!many_searches) return;
  moves.emplace(problem, open.data(), progress);
  least_value = least_open_value(grid, open.data(), progress);
}

}  // namespace gridwalk::detail
