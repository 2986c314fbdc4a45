#include "solvers/least_cost/search.hpp"

#include <algorithm>

#include "base/buffer.hpp"
#include "cells/cells.hpp"
#include "cells/stored_survey.hpp"
#include "model/bounds.hpp"

namespace gridwalk::detail {

EachEnd::EachEnd(const Problem& problem, std::span<const Cell> cells) {
  std::ranges::copy_if(cells, std::back_inserter(cells_),
                       [&](Cell cell) { return is_open(problem, cell); });
  sort_and_drop_repeats(cells_);
  for (const Cell cell : cells_)
    box_ = {box_.rows.joined({cell.row, cell.row + 1}), box_.cols.joined({cell.col, cell.col + 1})};
  forget_scores();
}

void EachEnd::forget_scores() {
  scores_.assign(cells_.size(), std::nullopt);
  unreached_ = std::ssize(cells_);
}

struct SearchSpace::Land {
  Land(const Problem& whole, Progress& progress, bool many_searches)
      : walls(whole.grid.rows * whole.grid.cols), problem(whole) {
    const GridView& grid = whole.grid;
    all_cells(grid).for_each([&](Cell cell) {
      walls[index_of(grid, cell)] =
          tile_at(grid, cell).water || is_masked(grid.walls, cell.row, cell.col);
    });
    problem.grid.walls = {walls.data(), static_cast<std::ptrdiff_t>(grid.cols)};
    problem.moves.features.remove(Feature::water);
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
  const Surveyed cells = survey_stored(problem, progress, open.data());
  least_value = cells.least;
  // Before its factor, a move's sum of up to four cells must not overflow either.
  largest_total = total_bound(problem.moves, grid.rows * grid.cols + 4, cells.largest);
  if (!problem.kept.keeps_all()) {
    kept.resize(grid.rows);
    for (std::int64_t row = 0; row < grid.rows; ++row) kept[row] = problem.kept.cols_of(row);
  }
  if (problem.moves.has(Feature::water) && problem.portals.empty())
    land_ = std::make_shared<Land>(problem, progress, many_searches);
  if (!many_searches) return;
  moves.emplace(problem, open.data(), progress);
  if (suits_jumps(problem))
    jumps.emplace(problem, open.data(), least_value, cells.largest, progress);
}

SearchSpace& SearchSpace::on_land() { return land_ ? land_->space.value() : *this; }
const SearchSpace& SearchSpace::on_land() const { return land_ ? land_->space.value() : *this; }

// NOLINTNEXTLINE(misc-no-recursion): once, for the land
void SearchSpace::update(Cell cell, bool was_open, double old_value) {
  const GridView& grid = problem.grid;
  const bool open = is_open(problem, cell);
  const auto value = stored_value<double>(grid, cell);
  if (open) {
    least_value = std::min(least_value, value);
    largest_total = std::max(
        largest_total, total_bound(problem.moves, grid.rows * grid.cols + 4, std::abs(value)));
  }
  if (moves && open != was_open) moves->update_around(problem, cell);
  if (jumps)
    jumps->update(cell, was_open ? std::optional(old_value) : std::nullopt,
                  open ? std::optional(value) : std::nullopt);
  if (!land_ || tile_at(grid, cell).water) return;
  land_->walls[index_of(grid, cell)] = is_masked(grid.walls, cell.row, cell.col);
  on_land().update(cell, was_open, old_value);
}

}  // namespace gridwalk::detail
