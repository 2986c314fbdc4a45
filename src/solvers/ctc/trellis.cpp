#include "solvers/ctc/trellis.hpp"

#include <algorithm>

#include "solvers/ctc/row_kernel.hpp"

namespace gridwalk::detail {

Trellis::Trellis(Emissions& emissions, std::span<const std::int64_t> tokens,
                 std::span<const std::int64_t> gaps, Target target)
    : emissions_(emissions),
      gaps_(gaps),
      target_(target),
      skips_(tokens.size() + 1, unreached),
      last_frames_(skips_.size(), emissions.frames()),
      gap_totals_(gaps.size()),
      room_(2 * std::ssize(skips_) + 1),
      pauses_(room_.data()),
      tokens_(pauses_ + skips_.size() + 1) {
  const std::int64_t count = std::ssize(tokens);
  for (std::int64_t k = 1; k < count; ++k) skips_[k] = tokens[k] != tokens[k - 1] ? 0 : unreached;
  for (const std::int64_t gap : gaps) skips_[gap] = unreached;
  for (std::int64_t k = count - 1; gaps.empty() && k >= 0; --k)
    last_frames_[k] = last_frames_[k + 1] - (k + 1 < count && skips_[k + 1] != 0 ? 2 : 1);
}

void Trellis::restart() {
  frame_ = -1;
  slots_ = has_gaps() ? all_slots() : Interval{0, 1};
  std::fill_n(pauses_, slots_.end, unreached);
  std::fill_n(tokens_, slots_.end, unreached);
  pauses_[0] = 0;
  for (const std::int64_t gap : gaps_) pauses_[gap] = 0;
}

void Trellis::save(SavedRow& row) const {
  row.frame = frame_;
  row.slots = slots_;
  row.totals.resize(2 * slots_.size());
  std::copy_n(pauses_ + slots_.begin, slots_.size(), row.totals.begin());
  std::copy_n(tokens_ + slots_.begin, slots_.size(), row.totals.begin() + slots_.size());
}

void Trellis::restore(const SavedRow& row, Interval kept) {
  frame_ = row.frame;
  slots_ = row.slots.within(kept);
  const double* const first = row.totals.data() + (slots_.begin - row.slots.begin);
  std::copy_n(first, slots_.size(), pauses_ + slots_.begin);
  std::copy_n(first + row.slots.size(), slots_.size(), tokens_ + slots_.begin);
}

void Trellis::advance(Interval kept) {
  ++frame_;
  if (slots_.empty()) return;
  // A route gains one slot a frame at most, unless it enters a gap.
  kept = kept.within(
      {slots_.begin, has_gaps() ? all_slots().end : std::min(slots_.end + 1, all_slots().end)});
  while (!kept.empty() && last_frames_[kept.begin] < frame_) ++kept.begin;
  tokens_[slots_.begin - 1] = unreached;
  for (std::int64_t k = slots_.end; k < kept.end; ++k) pauses_[k] = tokens_[k] = unreached;

  const auto gap_at = [&](std::int64_t slot) {
    return std::ranges::lower_bound(gaps_, slot) - gaps_.begin();
  };
  const Interval gaps{gap_at(kept.begin), gap_at(kept.end)};
  double best = unreached;
  for (std::int64_t k = gaps.begin; k < gaps.end; ++k) {
    best = std::max({pauses_[gaps_[k]], tokens_[gaps_[k] - 1], best});
    gap_totals_[k] = best + emissions_[frame_].gap;
  }
  const std::int64_t first = kept.begin;
  const auto [values, places] = emissions_.read(frame_, kept);
  advance_ctc_row(target_, {pauses_ + first, tokens_ + first, skips_.data() + first, places + first,
                            values, emissions_[frame_].blank, kept.size()});
  for (std::int64_t k = gaps.begin; k < gaps.end; ++k) pauses_[gaps_[k]] = gap_totals_[k];
  slots_ = kept;
}

// Among ties, the earliest gap wins, and then staying in it.
State Trellis::best_way_into_gap(std::int64_t slot, const SavedRow& row) const {
  State best{slot};
  for (auto gap = std::ranges::upper_bound(gaps_, slot);
       gap != gaps_.begin() && gap[-1] >= row.slots.begin; --gap) {
    for (const State state : {State{gap[-1] - 1, true}, State{gap[-1]}}) {
      if (row.at(state) >= row.at(best)) best = state;
    }
  }
  return best;
}

State Trellis::best_end(const SavedRow& row) const {
  const std::int64_t last = all_slots().end - 1;
  const State pause = has_gaps() ? best_way_into_gap(last, row) : State{last};
  const State token{pause.slot - 1, true};
  return !pause.is_token && row.at(token) >= row.at(pause) ? token : pause;
}

State Trellis::before(State state, const SavedRow& row) const {
  if (!state.is_token && std::ranges::binary_search(gaps_, state.slot))
    return best_way_into_gap(state.slot, row);
  State best = state;
  const auto offer = [&](State other) { best = row.at(other) > row.at(best) ? other : best; };
  if (state.is_token) offer({state.slot});
  if (!state.is_token || skips_[state.slot] == 0) offer({state.slot - 1, true});
  return best;
}

}  // namespace gridwalk::detail
