// The loops that compute distances with vectors, in the bits of `distance`. No vector types here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwalk/sequences.hpp>

#include "base/interval.hpp"
#include "base/target.hpp"

namespace gridwalk::detail {

/// Distances from one frame to many, a group of `Distances::group` at a time.
template <class T>
struct FrameToMany {
  const T* frame;
  const T* many;  ///< Feature f of group g begins at `g * group_stride + f * feature_stride`.
  std::ptrdiff_t group_stride;
  std::ptrdiff_t feature_stride;
  std::int64_t features;
  std::int64_t groups;
  bool negate;
  T* out;
};

/// Distances along fronts.
template <class T>
struct FrontDistances {
  const T* strip;  ///< The frames of the strip's rows: for each feature, laid out as a front.
  const T*
      cols;  ///< Feature 0 of the columns' frames, in an order that makes each vector one load.
  std::ptrdiff_t feature_stride;  ///< In `cols`.
  std::int64_t features;
  /// Vector k of front x loads its columns from `cols + offsets[x - k * skew]`. One more is read.
  const std::ptrdiff_t* offsets;
  int skew;
  std::int64_t fronts;
  bool negate;
  T* out;
};

inline constexpr int frames_at_a_time = 6;

/// Distances from a strip's rows to whole frames, which is the fast way for many features.
template <class T>
struct StripToFrames {
  const T* strip;   ///< For each feature, a group of rows.
  const T* frames;  ///< One after another.
  std::int64_t features;
  std::int64_t count;  ///< A multiple of frames_at_a_time.
  bool negate;
  T* out;  ///< For each frame, a group of rows.
};

template <class T>
struct Distances {
  int group;  ///< The lanes of a front, and of the kernels that solve a grid in each.
  void (*to_many)(const FrameToMany<T>&);
  void (*along_fronts)(const FrontDistances<T>&);
  void (*to_frames)(const StripToFrames<T>&);
  /// Puts `none` into each lane of front x, unless begins[lane] <= x < ends[lane].
  void (*clip_fronts)(const T* begins, const T* ends, Interval fronts, T none, T* out);
};

/// The target has vectors.
template <class T>
Distances<T> vector_distances(Target target, Metric metric, std::int64_t features);

}  // namespace gridwalk::detail
