// Rough copies of two sets of sequences, on which most pairs can be ruled out at twice the speed.
//
// They are floats, centred and scaled. Under `cosine` they are compared by `sqeuclidean`, which on
// frames of length 1 is twice that distance.
#pragma once

#include <optional>

#include "solvers/many/pairs.hpp"
#include "solvers/many/sequences.hpp"
#include "solvers/warp/slack.hpp"

namespace gridwalk::detail {

class Screen {
 public:
  /// Nothing if the rules give no lower bounds, or the numbers are too large. T is the precision.
  template <class T>
  static std::optional<Screen> make(SequenceSet queries, std::optional<SequenceSet> series,
                                    const Rules& rules, const MoveTable& moves, Call& call);

  [[nodiscard]] const Track<float>& query(std::int64_t index) const { return tracks_[index]; }
  [[nodiscard]] const Track<float>& series(std::int64_t index) const {
    return tracks_[first_series_ + index];
  }

  [[nodiscard]] std::span<const Track<float>> series(Interval some) const {
    return std::span(tracks_).subspan(first_series_ + some.begin, some.size());
  }

  /// No pair of this query with an exact score of at most `score` has a higher rough one than this.
  [[nodiscard]] double roughly(double score, std::int64_t query) const {
    return slack_.widen(score * unit_, magnitudes_[query]);
  }

  /// The other way round. It holds only if `is_faithful`.
  [[nodiscard]] double exactly(double rough, std::int64_t query) const {
    return slack_.widen(rough, magnitudes_[query]) / unit_;
  }

  Metric metric;
  WarpSteps steps;
  std::int64_t reach = 0;  ///< Of the envelopes.
  bool equal_lengths = false;
  bool is_faithful = false;  ///< `steps` are the rules' own, and not just no dearer.

 private:
  Screen(Metric rough, double unit, const Slack& slack)
      : metric(rough), unit_(unit), slack_(slack) {}

  double unit_;  // a rough score over an exact one
  Slack slack_;
  std::int64_t first_series_ = 0;
  Buffer<float> room_;
  std::vector<Track<float>> tracks_;
  std::vector<float> magnitudes_;
};

}  // namespace gridwalk::detail
