// The check of every cell that counts, before totals are added without further checks.
#pragma once

#include <cstdint>

#include "monitor.hpp"
#include "problem.hpp"

namespace gridwalk::detail {

/// Throws at the first cell, in row-major order, that the problem's method cannot take, and if
/// an integer total could overflow. Returns the largest magnitude of an open cell.
/// If `open` is given, it gets 1 for each open cell and 0 for each other, row by row.
double survey(const Problem& problem, Meter& meter, std::uint8_t* open = nullptr);

}  // namespace gridwalk::detail
