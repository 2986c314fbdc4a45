// Z-normalises the stretches of a series, as many at a time as each is long.
//
// The stretches of such a block all hold one frame, the pivot. Sums of the differences from it run
// outwards to either side, so that a stretch's mean and deviation come from its own frames alone.
// Nothing is carried along the series, and no offset or earlier spike costs any digits.
#pragma once

#include <string>
#include <vector>

#include "cells/sequence.hpp"
#include "solvers/warp/envelopes.hpp"

namespace gridwalk::detail {

/// The stretch of `length` frames from `first` on, normalised. `block` is the first frame of its
/// block.
Sequence normalised_stretch(const Sequence& series, std::int64_t length, std::int64_t block,
                            std::int64_t first, std::string name);

/// Writes the `to.count` stretches from `first` on in floats, with variances for the scales. They
/// are no more than `length`. Returns false if floats lack the range.
bool round_stretches(const Sequence& series, std::int64_t length, std::int64_t first,
                     const Stretches& to, std::vector<double>& scratch);

}  // namespace gridwalk::detail
