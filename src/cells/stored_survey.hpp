// The check of every stored cell that is kept, before totals are added without further checks.
#pragma once

#include <cstdint>

#include "base/progress.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

/// Of the open cells.
struct Surveyed {
  double largest = 0;  ///< In magnitude.
  bool has_negative = false;
  double least = 0;  ///< Infinite if there are none.
};

/// Throws as `survey` does.
/// If `open` is given, it gets 1 for each open cell and 0 for each other, row by row.
Surveyed survey_stored(const Problem& problem, Progress& progress, std::uint8_t* open = nullptr);

}  // namespace gridwalk::detail
