#pragma once

#include <cstdint>

#include "base/target.hpp"

namespace gridwalk::detail {

/// One frame of a Trellis, with every pause taken for a blank. Each array points at the first slot.
struct CtcRow {
  const double* pauses;
  const double* tokens;
  const double* skips;
  const double* values;
  double blank;
  std::int64_t count;
  double* next_pauses;
  double* next_tokens;
};

void advance_ctc_row(Target target, const CtcRow& row);

}  // namespace gridwalk::detail
