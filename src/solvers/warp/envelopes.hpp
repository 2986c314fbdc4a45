// LB_Keogh, the lower bound for time warping: each frame of one track meets some value within the
// other's envelope. Bounds need no exact bits, so they are all in floats. There are no vector types
// here.
#pragma once

#include <gridwalk/sequences.hpp>
#include <span>
#include <vector>

#include "base/target.hpp"
#include "solvers/warp/track.hpp"

namespace gridwalk::detail {

/// How frames are compared. The metric is not `cosine`.
struct Measure {
  Metric metric;
  std::int64_t features;
  bool accumulates = true;  ///< As the semiring does. If not, a bound is its largest frame's.
  bool equal_lengths = true;
};

/// How many frames before and after its own position a frame can meet.
struct Reach {
  std::int64_t behind;
  std::int64_t ahead;
};

/// The stretches of a run of frames, which have a track's layout. Feature f of frame i of stretch p
/// is `(frames.values[f * stride + p + i] - means[f * stride + p]) * scales[f * stride + p]`.
struct Stretches {
  Track<float> frames;
  float* means;
  float* scales;
  std::int64_t count;
};

struct EnvelopeLoops {
  /// Fills in the envelope. First frames always meet, and so do the last ones of `equal_lengths`,
  /// so there it is the value itself.
  void (*make)(const Track<float>& track, std::int64_t features, Reach reach, bool equal_lengths,
               std::vector<float>& scratch);
  /// The bound of each of `tracks` against one envelope.
  void (*bounds)(const Measure&, std::span<const Track<float>> tracks, const Track<float>& envelope,
                 float* out);
  /// Each of the track's frames' part of one bound, up to a whole vector.
  void (*terms)(const Measure&, const Track<float>& track, const Track<float>& envelope,
                float* out);
  /// Raises each of `bounds`, up to a multiple of `track_unit`, to that of its stretch against the
  /// query's envelope, or with `of_query` the other way round. Frames are taken in the given
  /// `order`, until the bound passes `cutoff`. Returns whether any is still within it.
  bool (*raise_bounds)(const Measure&, const Stretches&, const Track<float>& query, bool of_query,
                       const std::int32_t* order, float cutoff, float* bounds);
  /// Turns variances into scales, up to a multiple of `track_unit`; 0 stays 0.
  void (*invert_roots)(float* values, std::int64_t count);
};

/// Null if the target has no vectors.
const EnvelopeLoops* envelope_loops(Target target);

}  // namespace gridwalk::detail
