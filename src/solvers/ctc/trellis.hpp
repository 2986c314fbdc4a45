// The states of a CTC alignment, and how their totals go from one frame to the next.
//
// Slot k has two states: token k, and the pause before it. One more slot holds the last pause. A
// pause is a blank, or a gap where a segment begins and at the end of a transcript of segments. In
// each frame a route stays, advances a state, or skips the blank between two different tokens. It
// may also enter a gap from any earlier gap or segment's end, which leaves the segments between
// them out.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/target.hpp"
#include "cells/emissions.hpp"

namespace gridwalk::detail {

inline constexpr double unreached = -std::numeric_limits<double>::infinity();

struct State {
  std::int64_t slot = 0;
  bool is_token = false;
};

/// The totals of some slots after one frame. No route is on the others.
struct SavedRow {
  std::int64_t frame = -1;
  Interval slots;
  std::vector<double> totals;  ///< Of the pauses, and then of the tokens.

  [[nodiscard]] double at(State state) const {
    if (!slots.contains(state.slot)) return unreached;
    return totals[(state.is_token ? slots.size() : 0) + state.slot - slots.begin];
  }
};

class Trellis {
 public:
  /// `gaps` are the slots that have one, in order; none for a forced alignment.
  Trellis(Emissions& emissions, std::span<const std::int64_t> tokens,
          std::span<const std::int64_t> gaps, Target target);

  [[nodiscard]] Interval all_slots() const { return {0, std::ssize(skips_)}; }
  [[nodiscard]] bool has_gaps() const { return !gaps_.empty(); }

  // It holds one row, which may be cut to fewer slots at any time.
  [[nodiscard]] std::int64_t frame() const { return frame_; }
  [[nodiscard]] Interval slots() const { return slots_; }
  [[nodiscard]] double best_in(std::int64_t slot) const {
    return std::max(pauses_[slot], tokens_[slot]);
  }
  void cut(Interval kept) { slots_ = slots_.within(kept); }

  /// Goes to before the first frame.
  void restart();
  void save(SavedRow& row) const;
  void restore(const SavedRow& row, Interval kept);

  /// Computes the next frame's row, as far as `kept` and without the slots that have too few frames
  /// left.
  void advance(Interval kept);

  /// The best state to end in, in the last frame's row.
  [[nodiscard]] State best_end(const SavedRow& row) const;

  /// The best state of `row` from which to enter this one. Ties are decided here.
  [[nodiscard]] State before(State state, const SavedRow& row) const;

 private:
  [[nodiscard]] State best_way_into_gap(std::int64_t slot, const SavedRow& row) const;

  Emissions& emissions_;
  std::span<const std::int64_t> gaps_;
  Target target_;
  std::vector<double>
      skips_;  // 0 where a token can follow the one before at once, else `unreached`
  std::vector<std::int64_t> last_frames_;  // in which a slot can be on a route that ends in time
  std::vector<double> gap_totals_;         // in the next frame
  Buffer<double> room_;
  double* pauses_;
  double* tokens_;  // with an entry before the first
  std::int64_t frame_ = -1;
  Interval slots_;
};

}  // namespace gridwalk::detail
