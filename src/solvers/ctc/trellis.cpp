#include "solvers/ctc/trellis.hpp"

#include <algorithm>

#include "solvers/ctc/row_kernel.hpp"

namespace gridwalk::detail {

Trellis::Trellis(const Emissions& emissions, std::span<const std::int64_t> tokens, std::span<const std::int64_t> gaps, Target target)
    : emissions_(emissions),
      gaps_(gaps),
      target_(target),
      skips_(tokens.size() + 1, unreached),
      last_frames_(skips_.size(), emissions.frames()),
      values_(skips_.size(), unreached),
      room_(4 * (skips_.size() + 1), unreached) {
  const std::int64_t count = std::ssize(tokens);
  for (std::int64_t k = 1; k < count; ++k) skips_[k] = tokens[k] != tokens[k - 1] ? 0 : unreached;
  for (const std::int64_t gap : gaps) skips_[gap] = unreached;
  for (std::int64_t k = count - 1; gaps.empty() && k >= 0; --k)
    last_frames_[k] = last_frames_[k + 1] - (k + 1 < count && skips_[k + 1] != 0 ? 2 : 1);
  const auto part = [&](int k) { return &room_[k * (skips_.size() + 1) + 1]; };
  now_ = {part(0), part(1)};
  next_ = {part(2), part(3)};
}

void Trellis::restart() {
  frame_ = -1;
  slots_ = has_gaps() ? all_slots() : Interval{0, 1};
  std::fill_n(now_.pauses, slots_.end, unreached);
  std::fill_n(now_.tokens, slots_.end, unreached);
  now_.pauses[0] = 0;
  for (const std::int64_t gap : gaps_) now_.pauses[gap] = 0;
}

void Trellis::save(SavedRow& row) const {
  row.frame = frame_;
  row.slots = slots_;
  row.totals.resize(2 * slots_.size());
  std::copy_n(now_.pauses + slots_.begin, slots_.size(), row.totals.begin());
  std::copy_n(now_.tokens + slots_.begin, slots_.size(), row.totals.begin() + slots_.size());
}

void Trellis::restore(const SavedRow& row, Interval kept) {
  frame_ = row.frame;
  slots_ = row.slots.within(kept);
  const double* const first = row.totals.data() + (slots_.begin - row.slots.begin);
  std::copy_n(first, slots_.size(), now_.pauses + slots_.begin);
  std::copy_n(first + row.slots.size(), slots_.size(), now_.tokens + slots_.begin);
}

void Trellis::advance(Interval kept) {
  ++frame_;
  if (slots_.empty()) return;
  // A route gains one slot a frame at most, unless it enters a gap.
  kept = kept.within({slots_.begin, has_gaps() ? all_slots().end : std::min(slots_.end + 1, all_slots().end)});
  while (!kept.empty() && last_frames_[kept.begin] < frame_) ++kept.begin;
  now_.tokens[slots_.begin - 1] = unreached;
  for (std::int64_t k = slots_.end; k < kept.end; ++k) now_.pauses[k] = now_.tokens[k] = unreached;

  const std::int64_t first = kept.begin;
  emissions_.read_tokens(frame_, kept.within({0, all_slots().end - 1}), values_.data());
  advance_ctc_row(target_, {now_.pauses + first, now_.tokens + first, skips_.data() + first, values_.data() + first,
                            emissions_[frame_].blank, kept.size(), next_.pauses + first, next_.tokens + first});
  if (has_gaps()) fill_gaps(kept, emissions_[frame_].gap);
  std::swap(now_, next_);
  slots_ = kept;
}

void Trellis::fill_gaps(Interval slots, double value) {
  double best = unreached;
  for (auto gap = std::ranges::lower_bound(gaps_, slots.begin); gap != gaps_.end() && *gap < slots.end; ++gap) {
    best = std::max(best, std::max(now_.pauses[*gap], now_.tokens[*gap - 1]));
    next_.pauses[*gap] = best + value;
  }
}

// Among ties, the earliest gap wins, and then staying in it.
State Trellis::best_way_into_gap(std::int64_t slot, const SavedRow& row) const {
  State best{slot};
  for (auto gap = std::ranges::upper_bound(gaps_, slot); gap != gaps_.begin() && gap[-1] >= row.slots.begin; --gap) {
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
  if (!state.is_token && std::ranges::binary_search(gaps_, state.slot)) return best_way_into_gap(state.slot, row);
  State best = state;
  const auto offer = [&](State other) { best = row.at(other) > row.at(best) ? other : best; };
  if (state.is_token) offer({state.slot});
  if (!state.is_token || skips_[state.slot] == 0) offer({state.slot - 1, true});
  return best;
}

}  // namespace gridwalk::detail
