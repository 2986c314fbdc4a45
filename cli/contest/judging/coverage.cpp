#include "coverage.hpp"

#include <algorithm>

#include "api/replay.hpp"
#include "base/message.hpp"
#include "cells/cells.hpp"
#include "explain/render/wording.hpp"

namespace gridwalk::cli {

using detail::concat;

void Coverage::Extremes::add(const Score& number) {
  if (!both) both.emplace(number, number);
  if (detail::as_double(number) < detail::as_double(both->first)) both->first = number;
  if (detail::as_double(number) > detail::as_double(both->second)) both->second = number;
}

std::string Coverage::Extremes::words() const {
  if (!both) return "none";
  const auto& [least, most] = *both;
  return least == most ? to_string(least) : concat(to_string(least), "..", to_string(most));
}

void Coverage::add(std::string_view input) {
  if (!game_.grid) return;
  for (const Grid& grid : read_input(game_, input)) add(grid);
}

void Coverage::add(const Grid& grid) {
  const detail::Problem problem = detail::make_problem(grid.view(), grid.rules);
  rows_.add(problem.grid.rows);
  cols_.add(problem.grid.cols);
  detail::all_cells(problem.grid).for_each([&](Cell cell) {
    ++cells_;
    walls_ += detail::is_masked(problem.grid.walls, cell.row, cell.col) ? 1 : 0;
    if (is_open(problem, cell)) values_.add(value_of(problem, cell));
  });
  blocked_ +=
      has_open_cell(problem, problem.starts) && has_open_cell(problem, problem.ends) ? 0 : 1;
  if (const auto counting = game_.counting(); counting && counting->mod && !modulus_mattered_)
    modulus_mattered_ = plain_count(problem.grid, grid.rules, counting->best) >= *counting->mod;
}

std::string Coverage::words() const {
  if (cells_ == 0) return "";
  const auto counting = game_.counting();
  return concat(
      " They had ", rows_.words(), " rows, ", cols_.words(), " columns, values ", values_.words(),
      " and ",
      walls_ == 0 ? "no walls"
                  : concat(std::max<std::int64_t>((100 * walls_ + cells_ / 2) / cells_, 1),
                           "% walls; ", blocked_, " had the start or the end blocked"),
      '.', counting && counting->mod && !modulus_mattered_ ? " No count reached the modulus." : "");
}

}  // namespace gridwalk::cli
