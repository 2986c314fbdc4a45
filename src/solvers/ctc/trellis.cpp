#include "solvers/ctc/trellis.hpp"

#include <cmath>

#include "solvers/ctc/row_kernel.hpp"

namespace gridwalk::detail {
namespace {

// So that a tie goes to fewer runs, each costs a few units in the last place of a large total.
double cost_of_a_run(const Emissions& emissions) {
  double magnitude = 1;
  for (std::int64_t frame = 0; frame < emissions.frames(); ++frame) {
    const Emissions::Frame& each = emissions[frame];
    if (std::isfinite(each.best))
      magnitude += std::abs(each.best) + std::min(each.best - each.gap, 64.0);
  }
  return std::isfinite(magnitude) ? std::ldexp(1, std::ilogb(magnitude) - 50) : 0;
}

}  // namespace

Trellis::Trellis(Emissions& emissions, std::span<const std::int64_t> tokens,
                 std::span<const Boundary> boundaries, Target target)
    : emissions_(emissions),
      boundaries_(boundaries),
      target_(target),
      skips_(tokens.size() + 1, unreached),
      last_frames_(skips_.size(), emissions.frames()),
      gaps_(boundaries.size()),
      room_(2 * std::ssize(skips_) + 1),
      blanks_(room_.data()),
      tokens_(blanks_ + skips_.size() + 1) {
  const std::int64_t count = std::ssize(tokens);
  for (std::int64_t k = 1; k < count; ++k) skips_[k] = tokens[k] != tokens[k - 1] ? 0 : unreached;
  for (std::int64_t k = count - 1; !has_gaps() && k >= 0; --k)
    last_frames_[k] = last_frames_[k + 1] - (k + 1 < count && skips_[k + 1] != 0 ? 2 : 1);
  if (!has_gaps()) return;
  run_cost_ = cost_of_a_run(emissions);
  for (std::int32_t k = 0; const Boundary& boundary : boundaries) {
    earlier_.resize(boundary.slot + 1, k++);
    if (boundary.is_inside) continue;
    skips_[boundary.slot] = unreached;
    segment_slots_.push_back(boundary.slot);
  }
  earlier_.push_back(static_cast<std::int32_t>(boundaries.size()));
}

void Trellis::restart() {
  frame_ = -1;
  slots_ = has_gaps() ? all_slots() : Interval{0, 1};
  std::fill_n(blanks_, slots_.end, unreached);
  std::fill_n(tokens_, slots_.end, unreached);
  std::ranges::fill(gaps_, 0);
  if (!has_gaps()) blanks_[0] = 0;
}

void Trellis::save(SavedRow& row) const {
  const Interval gaps = boundaries_in(slots_);
  row.frame = frame_;
  row.slots = slots_;
  row.totals.resize(2 * slots_.size() + gaps.size());
  auto out = std::copy_n(blanks_ + slots_.begin, slots_.size(), row.totals.begin());
  out = std::copy_n(tokens_ + slots_.begin, slots_.size(), out);
  std::copy_n(gaps_.begin() + gaps.begin, gaps.size(), out);
}

void Trellis::restore(const SavedRow& row, Interval kept) {
  frame_ = row.frame;
  slots_ = row.slots.within(kept);
  if (slots_.empty()) return;
  const double* const first = row.totals.data() + (slots_.begin - row.slots.begin);
  std::copy_n(first, slots_.size(), blanks_ + slots_.begin);
  std::copy_n(first + row.slots.size(), slots_.size(), tokens_ + slots_.begin);
  const Interval gaps = boundaries_in(slots_);
  std::copy_n(
      row.totals.data() + 2 * row.slots.size() + (gaps.begin - boundaries_in(row.slots).begin),
      gaps.size(), gaps_.begin() + gaps.begin);
}

void Trellis::advance(Interval kept) {
  ++frame_;
  if (slots_.empty()) return;
  // A route gains one slot a frame at most, unless it leaves words out.
  kept = kept.within(
      {slots_.begin, has_gaps() ? all_slots().end : std::min(slots_.end + 1, all_slots().end)});
  while (!kept.empty() && last_frames_[kept.begin] < frame_) ++kept.begin;
  tokens_[slots_.begin - 1] = unreached;
  for (std::int64_t k = slots_.end; k < kept.end; ++k) blanks_[k] = tokens_[k] = unreached;
  const Interval fresh = boundaries_in({slots_.end, kept.end});
  const Interval held = boundaries_in(slots_);
  // A gap is never below an earlier one.
  std::fill_n(gaps_.begin() + fresh.begin, fresh.size(),
              held.empty() ? unreached : gaps_[held.end - 1]);

  // A run enters its first token by way of the blank before it, which the kernel then reads.
  const Interval gaps = boundaries_in(kept);
  const double gap = emissions_[frame_].gap;
  const double run_cost = run_cost_;
  double left = unreached;  // the best total of a run that has just ended
  for (std::int64_t k = gaps.begin; k < gaps.end; ++k) {
    const auto [slot, cut, is_inside] = boundaries_[k];
    left = std::max(left, tokens_[slot - 1] - cut);
    const double outside = std::max(left, gaps_[k]);
    gaps_[k] = outside + gap;
    blanks_[slot] = std::max(blanks_[slot], outside - cut - run_cost);
  }
  const std::int64_t first = kept.begin;
  const auto [values, places] = emissions_.read(frame_, kept);
  advance_ctc_row(target_, {blanks_ + first, tokens_ + first, skips_.data() + first, places + first,
                            values, emissions_[frame_].blank, kept.size()});
  for (auto slot = std::ranges::lower_bound(segment_slots_, first);
       slot != segment_slots_.end() && *slot < kept.end; ++slot)
    blanks_[*slot] = unreached;
  slots_ = kept;
}

double Trellis::total(State state, const SavedRow& row) const {
  if (!row.slots.contains(state.slot)) return unreached;
  return row.totals[state.kind * row.slots.size() +
                    (state.kind == State::gap ? earlier_[state.slot] - earlier_[row.slots.begin]
                                              : state.slot - row.slots.begin)];
}

double Trellis::total_on_leaving(State state, const SavedRow& row) const {
  const bool cuts = state.kind == State::token && state.slot >= 0;
  return total(state, row) - (cuts ? cut_cost(state.slot + 1) : 0);
}

// The best gap, or last token of a word, up to this slot. Among ties the earliest wins, and then a
// gap.
State Trellis::best_way_out(std::int64_t slot, const SavedRow& row) const {
  State best{slot, State::gap};
  double highest = unreached;
  const Interval some = boundaries_in({row.slots.begin, slot + 1});
  for (std::int64_t k = some.end - 1; k >= some.begin; --k) {
    const std::int64_t at = boundaries_[k].slot;
    for (const State state : {State{at - 1, State::token}, State{at, State::gap}}) {
      if (const double offer = total_on_leaving(state, row); offer >= highest) {
        best = state;
        highest = offer;
      }
    }
  }
  return best;
}

State Trellis::best_end(const SavedRow& row) const {
  const std::int64_t last = all_slots().end - 1;
  const State pause = has_gaps() ? best_way_out(last, row) : State{last};
  const State token{pause.slot - 1, State::token};
  return pause.kind != State::token && total_on_leaving(token, row) >= total(pause, row) ? token
                                                                                         : pause;
}

State Trellis::before(State& state, const SavedRow& row) const {
  if (state.kind == State::gap) return best_way_out(state.slot, row);
  State best{state.slot, state.kind};
  const auto offer = [&](State other) {
    best = total(other, row) > total(best, row) ? other : best;
  };
  if (state.kind == State::token) offer({state.slot});
  if (state.kind == State::blank || skips_[state.slot] == 0) offer({state.slot - 1, State::token});
  if (boundaries_in({state.slot, state.slot + 1}).empty()) return best;
  const State outside = best_way_out(state.slot, row);
  state.begins_run =
      total_on_leaving(outside, row) - cut_cost(state.slot) - run_cost_ > total(best, row);
  return state.begins_run ? outside : best;
}

double Trellis::score_of(std::span<const State> route) const {
  double score = 0;
  for (std::int64_t frame = 0; frame < std::ssize(route); ++frame) {
    const auto [slot, kind, begins_run] = route[frame];
    if (begins_run) score -= cut_cost(slot);
    if (kind != State::token) {
      score += kind == State::gap ? emissions_[frame].gap : emissions_[frame].blank;
      continue;
    }
    const auto [values, places] = emissions_.read(frame, {slot, slot + 1});
    score += values[places[slot]];
    if (frame + 1 == std::ssize(route) || route[frame + 1].kind == State::gap ||
        route[frame + 1].begins_run)
      score -= cut_cost(slot + 1);
  }
  return score;
}

}  // namespace gridwalk::detail
