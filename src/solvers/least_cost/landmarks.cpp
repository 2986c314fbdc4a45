// Each landmark is the cell that is farthest from those before it (Goldberg and Harrelson, 2005).
// They all lie in the largest part of the map that a few probes find.
#include "solvers/least_cost/landmarks.hpp"

#include <algorithm>

#include "solvers/call.hpp"
#include "solvers/least_cost/least_cost.hpp"

namespace gridwalk::detail {

std::shared_ptr<const Landmarks> measure_landmarks(const SearchSpace& space, const Job& job,
                                                   Progress& progress) {
  const GridView& grid = space.problem.grid;
  const JumpGrid& jumps = space.jumps.value();
  const std::int64_t cells = grid.rows * grid.cols;
  const double unreached = worst_infinity(Goal::min);
  const auto cell_of = [&](std::int64_t index) {
    return cell_at(index / grid.cols, index % grid.cols);
  };
  const auto surface_from = [&](std::int64_t index) {
    std::vector<double> totals = filled_table(cells, unreached, progress);
    explore(space,
            {.starts = Region::of({cell_of(index)}),
             .ends = {},
             .routes = false,
             .table = {totals.data(), {0, grid.rows}}},
            job, progress);
    return totals;
  };

  std::vector<double> nearest;  // to a landmark, or at first to the probe
  std::int64_t most_reached = 0;
  constexpr int probes = 16;
  for (std::int64_t probe = 0; probe < probes; ++probe) {
    std::int64_t index = (cells / probes + grid.cols * 3 / 7) * probe % cells;
    while (index < cells && jumps.rows.is_wall(index / grid.cols, index % grid.cols)) ++index;
    if (index == cells || (!nearest.empty() && nearest[index] != unreached)) continue;
    std::vector<double> totals = surface_from(index);
    if (const std::int64_t reached = cells - std::ranges::count(totals, unreached);
        reached > most_reached) {
      most_reached = reached;
      nearest = std::move(totals);
    }
  }
  if (nearest.empty()) return nullptr;
  std::ranges::replace(nearest, unreached, -1);

  // No two cells are further apart than twice the farthest is from the probe.
  const double step = jumps.value * space.problem.moves.cell_size.width;
  const double unit = 2 * std::max(std::ranges::max(nearest), step) / (INT16_MAX - 1);
  Landmarks landmarks{jumps.rows, unit / step, Buffer<Landmarks::Distances>(cells)};
  for (int k = 0; k < Landmarks::count; ++k) {
    const std::vector<double> totals =
        surface_from(std::ranges::max_element(nearest) - nearest.begin());
    for (std::int64_t index = 0; index < cells; ++index) {
      const bool reached = totals[index] != unreached;
      landmarks.by_cell[index][k] = static_cast<std::int16_t>(reached ? totals[index] / unit : 0);
      if (reached)
        nearest[index] = k == 0 ? totals[index] : std::min(nearest[index], totals[index]);
    }
  }
  return std::make_shared<const Landmarks>(std::move(landmarks));
}

}  // namespace gridwalk::detail
