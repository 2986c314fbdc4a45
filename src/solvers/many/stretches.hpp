// Z-normalises the stretches of a series, as many at a time as each is long.
//
// The stretches of such a block all hold one frame, the pivot. Sums of the differences from it run
// outwards to either side, so that a stretch's mean and deviation come from its own frames alone.
// Nothing is carried along the series, and no offset or earlier spike costs any digits.
#pragma once

#include <vector>

#include "cells/sequence.hpp"
#include "solvers/warp/envelopes.hpp"

namespace gridwalk::detail {

class StretchBlock {
 public:
  StretchBlock(const Sequence& series, std::int64_t length);

  /// Takes the stretches that begin at these frames, which are no more than `length`.
  void move_to(Interval firsts);

  /// The block's stretch `p`, normalised.
  [[nodiscard]] Sequence sequence(std::int64_t p, std::string name) const;

  /// Writes the block in floats, with variances for the scales. Returns false if floats lack the
  /// range.
  [[nodiscard]] bool round(const Stretches& to) const;

 private:
  const Sequence& series_;
  std::int64_t length_;
  double zoom_;  // a power of two, under which squares neither overflow nor vanish
  std::int64_t count_ = 0;
  // Each of these has a row for each feature.
  std::vector<double> gaps_;  // from the pivot
  std::vector<double> sums_;  // of the gaps from each frame to the pivot
  std::vector<double> squares_;
};

}  // namespace gridwalk::detail
