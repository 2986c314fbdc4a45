#include "solvers/least_cost/search.hpp"

#include <algorithm>

#include "base/buffer.hpp"
#include "cells/stored.hpp"
#include "cells/stored_survey.hpp"
#include "model/steps.hpp"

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

SearchSpace::SearchSpace(const Problem& posed, Progress& progress, bool many_searches)
    : problem(posed) {
  const GridView& grid = problem.grid;
  Buffer<std::uint8_t> open;
  if (many_searches) open = Buffer<std::uint8_t>(grid.rows * grid.cols);
  const double largest = survey_stored(problem, progress, open.data()).largest;
  double dearest = 2 * largest;  // The sum of two cells must not overflow either.
  for (std::size_t k = 0; k < problem.steps.size(); ++k) {
    dearest = std::max(dearest, step_cost<double>(problem, k)(largest, largest));
  }
  largest_total = dearest * static_cast<double>(grid.rows * grid.cols + 1);
  if (!problem.kept.keeps_all()) {
    kept.resize(grid.rows);
    for (std::int64_t row = 0; row < grid.rows; ++row) kept[row] = problem.kept.cols_of(row);
  }
  if (!many_searches) return;
  moves.emplace(problem, open.data(), progress);
  least_value = least_open_value(grid, open.data(), progress);
}

}  // namespace gridwalk::detail
