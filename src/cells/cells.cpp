#include "cells/cells.hpp"

#include <cmath>

#include "base/message.hpp"
#include "cells/masked_stagers.hpp"
#include "cells/stored_stagers.hpp"
#include "cells/stored_survey.hpp"

namespace gridwalk::detail {
namespace {

// Calls `visit(cell)` for each kept cell that is under no mask, in row-major order.
template <class Visit>
void for_each_kept(const Problem& problem, Progress& progress, const Visit& visit) {
  for (std::int64_t row = 0; row < problem.grid.rows; ++row) {
    const Interval cols = problem.kept.cols_of(row);
    for (std::int64_t col = cols.begin; col < cols.end; ++col) {
      if (!is_masked(problem.grid.walls, row, col)) visit(cell_at(row, col));
    }
    progress.busy(16 * cols.size());  // A cell at a time is so much slower than a sweep.
  }
}

template <class T>
double survey_computed(const Problem& problem, Progress& progress) {
  const ComputedCells<T>& cells = source_of(problem.grid)->in(T{});
  if (std::isfinite(cells.magnitude())) return cells.magnitude();
  T largest = 0;
  for_each_kept(problem, progress, [&](Cell cell) {
    const T value = std::abs(cells.value(cell));
    if (!std::isfinite(value)) fail("cell ", cell, " overflows ", name_of(problem.sum));
    largest = std::max(largest, value);
  });
  return largest;
}

}  // namespace

bool has_open_cell(const Problem& problem, const Region& region) {
  bool found = false;
  for (std::int64_t row = region.rows.begin; row < region.rows.end && !found; ++row) {
    region.for_each_in(row, problem.kept.cols_of(row), [&](std::int64_t col) {
      found = found || is_open(problem, cell_at(row, col));
    });
  }
  return found;
}

bool may_enter(const Problem& problem, int k, Cell entered) {
  const Move& move = problem.moves[k];
  const auto is_water = [&](Cell cell) {
    return problem.moves.has(Feature::water) && tile_at(problem.grid, problem.around(cell)).water;
  };
  bool passes = problem.moves.pace_into(move, entered) < too_steep;
  move.for_each_crossing([&](Offset from_back, Offset to_back) {
    const Cell from = entered - from_back;
    const Cell to = entered - to_back;
    passes = passes && (to == entered || is_open(problem, problem.around(to))) &&
             (is_water(from) || !is_water(to));
    if (!passes || !move.has_corners || (from_back - to_back).is_straight()) return;
    // A step that stays on land, or on water, takes the other for a wall.
    const auto is_clear = [&](Cell side) {
      return is_open(problem, problem.around(side)) &&
             (is_water(from) != is_water(to) || is_water(side) == is_water(to));
    };
    passes =
        passes_corners(problem.moves, is_clear({from.row, to.col}), is_clear({to.row, from.col}));
  });
  return passes;
}

double survey(const Problem& problem, Progress& progress) {
  if (!source_of(problem.grid)) return survey_stored(problem, progress).largest;
  return problem.sum == Sum::float32 ? survey_computed<float>(problem, progress)
                                     : survey_computed<double>(problem, progress);
}

MemoryOrder memory_order(const GridView& grid, Orientation orientation) {
  if (source_of(grid))  // Only a mask lies in memory.
    return {!grid.walls.data
                ? 0
                : (orientation.transposed ? grid.walls.row_stride : grid.walls.col_stride) *
                      (orientation.flip_cols ? -1 : 1)};
  const GridView turned = oriented(grid, orientation);
  const std::ptrdiff_t size = size_of(grid.type);
  return {turned.col_stride,
          std::abs(turned.row_stride) == size && std::abs(turned.col_stride) > size};
}

template <class T>
bool may_fit(const Problem& problem, Lanes<T> lanes) {
  if constexpr (std::is_floating_point_v<T>) {
    if (source_of(problem.grid)) return source_of(problem.grid)->in(T{}).magnitude() <= lanes.limit;
  }
  return lanes.limit >= 0;
}

bool pair_cannot_overflow(const Problem& problem) {
  return problem.sum == Sum::float32 ? may_fit(problem, fast_lanes<float>(problem))
                                     : may_fit(problem, fast_lanes<double>(problem));
}

template <class T>
bool loads_with_vectors(const Problem& problem, const Staging<T>& staging) {
  if (source_of(problem.grid)) return staging.target != Target::scalar;
  return stored_loads_with_vectors(problem.grid, staging);
}

template <class T>
Stagers<RowStager<T>> row_stagers(const Problem& problem, const Staging<T>& staging) {
  Stagers<RowStager<T>> stagers = [&problem, staging] {
    return stored_row_stager(problem.grid, staging);
  };
  if constexpr (std::is_floating_point_v<T>) {
    if (const Source* const source = source_of(problem.grid)) {
      stagers = with_walls<MaskedRows<T>>(source->in(T{}).row_stagers(staging), problem.grid.walls,
                                          staging);
    }
  }
  if (!problem.moves.has(Feature::zero_walls)) return stagers;
  return [stagers, none = staging.lanes.none] {
    return std::make_unique<RowsWithoutZeros<T>>(stagers(), none);
  };
}

template <class T>
Stagers<FrontStager<T>> front_stagers(const Problem& problem, const Staging<T>& staging) {
  Stagers<FrontStager<T>> stagers = [&problem, staging] {
    return stored_front_stager(problem.grid, staging);
  };
  if constexpr (std::is_floating_point_v<T>) {
    if (const Source* const source = source_of(problem.grid)) {
      stagers = with_walls<MaskedFronts<T>>(source->in(T{}).front_stagers(staging),
                                            problem.grid.walls, staging);
    }
  }
  if (!problem.moves.has(Feature::zero_walls)) return stagers;
  return [stagers, staging] { return std::make_unique<FrontsWithoutZeros<T>>(stagers(), staging); };
}

StoredProblem::StoredProblem(const Problem& problem, Progress& progress) : original_(problem) {
  const GridView& grid = problem.grid;
  if (!source_of(grid)) return;
  survey(problem, progress);
  const std::int64_t pitch = problem.kept.pitch();
  const std::int64_t size = problem.kept.packed_size();
  constexpr std::int64_t part = 1 << 16;
  values_ = Buffer<double>(size);
  for (std::int64_t first = 0; first < size; first += part) {
    std::fill_n(&values_[first], std::min(part, size - first), 0);
    progress.busy(part);
  }
  for_each_kept(problem, progress, [&](Cell cell) {
    values_[cell.row * pitch + cell.col] = value_at<double>(problem, cell);
  });
  copy_ = problem;
  copy_->grid = GridView(values_.data(), grid.rows, grid.cols);
  copy_->grid.row_stride = static_cast<std::ptrdiff_t>(pitch * sizeof(double));
  copy_->grid.walls = grid.walls;
  copy_->grid.board = grid.board;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define GRIDWALK_INSTANTIATE(T)                                                  \
  template bool may_fit(const Problem&, Lanes<T>);                               \
  template bool loads_with_vectors(const Problem&, const Staging<T>&);           \
  template Stagers<RowStager<T>> row_stagers(const Problem&, const Staging<T>&); \
  template Stagers<FrontStager<T>> front_stagers(const Problem&, const Staging<T>&);
// NOLINTEND(bugprone-macro-parentheses)
GRIDWALK_FOR_EACH_LANE_TYPE(GRIDWALK_INSTANTIATE)
#undef GRIDWALK_INSTANTIATE

}  // namespace gridwalk::detail
