
#include <cmath>

#include "api/map.hpp"
#include "base/message.hpp"
#include "cells/cells.hpp"
#include "model/bounds.hpp"
#include "model/limits.hpp"
#include "solvers/least_cost/jump_search.hpp"
#include "solvers/least_cost/landmarks.hpp"

namespace gridwalk::detail {
namespace {

double bytes_of(const GridView& grid) {
  return static_cast<double>(grid.rows * grid.cols * (size_of(grid.type) + 2));
}

void check_value(const Problem& problem, Cell cell, double value) {
  const auto refuse = [&](const auto&... why) {
    fail("cell ", cell, " cannot be ", value, ": ", why...);
  };
  const GridView& grid = problem.grid;
  const double wall = worst_infinity(problem.goal());
  if (value == wall) return;
  if (!std::isfinite(value)) refuse("a cell is a number, or ", wall, " for a wall");
  if (value < 0 && problem.moves.semiring.accumulates()) refuse("a Map takes no negative cost");
  if (!is_storable(value, grid.type))
    refuse("the type of this Map's cells does not hold that; make the Map from float64");
  if (problem.sum == Sum::float32 && !is_storable(value, Type::float32))
    refuse("that overflows float32");
  if (problem.sum == Sum::int64 && !fits_int64(problem.moves, grid.rows * grid.cols,
                                               static_cast<std::uint64_t>(std::abs(value))))
    refuse("a score could then overflow int64");
}

}  // namespace

MapState::MapState(const Problem& posed, Call& call, const Edit& edit)
    : tuning(call.job.tuning), copy_(posed, call.progress) {
  for (std::size_t k = 0; k < edit.cells.size(); ++k) copy_.set(edit.cells[k], edit.value(k));
  space_ = std::make_unique<SearchSpace>(problem(), call.progress, true);
  finder_ = std::make_unique<RouteFinder>(*space_);
}

Problem map_problem(const GridView& grid, const Rules& rules) {
  if (rules.goal != Goal::min && compile(rules).semiring.accumulates())
    fail("a Map finds least costs, so it needs the goal min, or a bottleneck");
  return make_problem(grid, rules, true);
}

std::shared_ptr<MapState> make_map(const GridView& grid, Rules rules, const Options& options,
                                   const Tuning& tuning) {
  rules.start = rules.end = Place::top_left;
  const Problem problem = map_problem(grid, rules);
  Call call(options, tuning, problem);
  return allocating(work_on("a Map of", grid), bytes_of(grid),
                    [&] { return std::make_shared<MapState>(problem, call); });
}

std::shared_ptr<const Landmarks> MapState::new_landmarks(const Options& options) const {
  const SearchSpace& land = space().on_land();
  if (!can_jump(land) || land.jumps.value().valid_landmarks()) return nullptr;
  const GridView& grid = problem().grid;
  const auto cells = static_cast<double>(grid.rows * grid.cols);
  Call call(options, tuning, (Landmarks::count + 1) * cells);
  return allocating(work_on("preparing a Map of", grid),
                    (sizeof(Landmarks::Distances) + 16) * cells,
                    [&] { return measure_landmarks(land, call.job, call.progress); });
}

void MapState::use(std::shared_ptr<const Landmarks> landmarks) {
  if (std::optional<JumpGrid>& jumps = space_->on_land().jumps) jumps->use(std::move(landmarks));
}

void MapState::check(const Edit& edit) const {
  if (edit.values.size() != 1 && edit.values.size() != edit.cells.size())
    fail("there are ", counted(std::ssize(edit.values), "value"), " for ",
         counted(std::ssize(edit.cells), "cell"), "; give one for each, or a single one");
  for (std::size_t k = 0; k < edit.cells.size(); ++k) {
    check_cell(problem().grid, edit.cells[k], "the cell");
    if (k < edit.values.size()) check_value(problem(), edit.cells[k], edit.values[k]);
  }
}

void MapState::apply(const Edit& edit) {
  if (edit.landmarks) use(edit.landmarks);
  // Idle searches know the old walls and the old least value.
  finder_ = std::make_unique<RouteFinder>(*space_);
  for (std::size_t k = 0; k < edit.cells.size(); ++k) {
    const Cell cell = edit.cells[k];
    const bool was_open = is_open(problem(), cell);
    const auto old_value = stored_value<double>(problem().grid, cell);
    copy_.set(cell, edit.value(k));
    space_->update(cell, was_open, old_value);
  }
}

std::shared_ptr<MapState> MapState::copy_with(const Edit& edit) const {
  const Options options;
  Call call(options, tuning, problem());
  auto twin = allocating(work_on("a copy of a Map of", problem().grid), bytes_of(problem().grid),
                         [&] { return std::make_shared<MapState>(problem(), call, edit); });
  const std::optional<JumpGrid>& jumps = space().on_land().jumps;
  twin->use(edit.landmarks ? edit.landmarks : jumps ? jumps->landmarks : nullptr);
  return twin;
}

}  // namespace gridwalk::detail
