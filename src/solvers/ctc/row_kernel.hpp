#pragma once

#include <cstdint>

#include "base/target.hpp"

namespace gridwalk::detail {

/// One frame of a Trellis, in place, without its gaps.
struct CtcRow {
  double* blanks;  ///< This and the next three point at the first slot.
  double* tokens;
  const double* skips;
  const std::uint32_t* places;  ///< In `values`.
  const double* values;
  double blank;
  std::int64_t count;
};

void advance_ctc_row(Target target, const CtcRow& row);

}  // namespace gridwalk::detail
