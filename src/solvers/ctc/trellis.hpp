// The states of a CTC alignment, and how their totals go from one frame to the next.
//
// Slot k has two states: token k, and the blank before it. One more slot holds the last blank. In
// each frame a route stays, advances a state, or skips the blank between two different tokens.
//
// A rough transcript also has a gap before each word, and one after the last. A route may go from a
// word's last token, or from a gap, to any later gap or word, which leaves the words between out.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/target.hpp"
#include "cells/emissions.hpp"

namespace gridwalk::detail {

inline constexpr double unreached = -std::numeric_limits<double>::infinity();

/// A place where a run of words may begin or end.
struct Boundary {
  std::int64_t slot;
  double cut_cost;  ///< What a run pays to do so.
  bool is_inside;   ///< Of a segment, so that a run may also go on across it.
};

struct State {
  enum Kind : std::uint8_t { blank, token, gap };

  std::int64_t slot = 0;
  Kind kind = blank;
  bool begins_run = false;  ///< In a route.
};

/// The totals of some slots after one frame. No route is on the others.
struct SavedRow {
  std::int64_t frame = -1;
  Interval slots;
  std::vector<double> totals;  ///< Of the blanks, then of the tokens, and then of the gaps.
};

class Trellis {
 public:
  /// The boundaries are in order. A forced alignment has none.
  Trellis(Emissions& emissions, std::span<const std::int64_t> tokens,
          std::span<const Boundary> boundaries, Target target);

  [[nodiscard]] Interval all_slots() const { return {0, std::ssize(skips_)}; }
  [[nodiscard]] bool has_gaps() const { return !boundaries_.empty(); }

  // It holds one row, which may be cut to fewer slots at any time.
  [[nodiscard]] std::int64_t frame() const { return frame_; }
  [[nodiscard]] Interval slots() const { return slots_; }
  [[nodiscard]] double best_in(std::int64_t slot) const {
    const Interval gap = boundaries_in({slot, slot + 1});
    return std::max({blanks_[slot], tokens_[slot], gap.empty() ? unreached : gaps_[gap.begin]});
  }
  void cut(Interval kept) { slots_ = slots_.within(kept); }

  /// Goes to before the first frame.
  void restart();
  void save(SavedRow& row) const;
  void restore(const SavedRow& row, Interval kept);

  /// Computes the next frame's row, as far as `kept` and without the slots that have too few frames
  /// left.
  void advance(Interval kept);

  [[nodiscard]] double total(State state, const SavedRow& row) const;

  /// The best state to end in, in the last frame's row. Its total may be `unreached`.
  [[nodiscard]] State best_end(const SavedRow& row) const;
  /// The total of a route that ends in this state.
  [[nodiscard]] double total_on_leaving(State state, const SavedRow& row) const;

  /// The best state of `row` from which to enter this one, which is marked if it begins a run. Ties
  /// are decided here.
  [[nodiscard]] State before(State& state, const SavedRow& row) const;

  /// Adds a route up anew, without the small cost that breaks ties.
  [[nodiscard]] double score_of(std::span<const State> route) const;

 private:
  [[nodiscard]] Interval boundaries_in(Interval slots) const {
    return has_gaps() && !slots.empty() ? Interval{earlier_[slots.begin], earlier_[slots.end]}
                                        : Interval{};
  }
  [[nodiscard]] double cut_cost(std::int64_t slot) const {
    return has_gaps() ? boundaries_[earlier_[slot]].cut_cost : 0;
  }
  [[nodiscard]] State best_way_out(std::int64_t slot, const SavedRow& row) const;

  Emissions& emissions_;
  std::span<const Boundary> boundaries_;
  Target target_;
  std::vector<double>
      skips_;  // 0 where a token can follow the one before at once, else `unreached`
  std::vector<std::int64_t> last_frames_;    // in which a slot can be on a route that ends in time
  std::vector<std::int32_t> earlier_;        // how many boundaries lie before each slot
  std::vector<std::int64_t> segment_slots_;  // of the boundaries that are inside no segment
  double run_cost_ = 0;
  std::vector<double> gaps_;
  Buffer<double> room_;
  double* blanks_;
  double* tokens_;  // with an entry before the first
  std::int64_t frame_ = -1;
  Interval slots_;
};

}  // namespace gridwalk::detail
