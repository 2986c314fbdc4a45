// A narrow beam first finds some route. A state whose total falls short of that route's, even with
// the best class in every later frame, lies on no best route, so the exact pass drops it.
//
// That pass saves a row now and then. The traceback computes the rows after the last one again, for
// just the slots that can lead to the state in hand and its total, and saves those more densely.
#include "solvers/ctc/viterbi.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::int64_t frames_per_cut = 8;

[[noreturn]] void refuse_overflow() { fail("the best total overflows float64"); }

class Viterbi {
 public:
  Viterbi(const Emissions& emissions, Trellis& trellis, const Tuning& tuning, Progress& progress)
      : emissions_(emissions),
        trellis_(trellis),
        tuning_(tuning),
        progress_(progress),
        last_(emissions.frames() - 1),
        prunes_(trellis.all_slots().size() > tuning.unpruned_tokens),
        floors_(emissions.frames(), unreached) {}

  StateRoute solve() {
    const Interval all = trellis_.all_slots();
    measure();
    find_floors(prunes_ ? beam() : unreached, {0, last_ + 1});
    trellis_.restart();
    push();
    run_to(last_, [&](std::int64_t) {
      progress_.advance(all.size());
      return all;
    });
    trellis_.save(end_);
    State state = trellis_.best_end(end_);
    StateRoute route{trellis_.total_on_leaving(state, end_), {}};
    if (route.score != unreached) {
      route.states = trace(state, trellis_.total(state, end_));
      if (trellis_.has_gaps()) route.score = trellis_.score_of(route.states);
    }
    if (tuning_.on_slots) tuning_.on_slots(computed_);
    return route;
  }

 private:
  void advance(Interval kept) {
    trellis_.advance(kept);
    computed_ += trellis_.slots().size();
    progress_.busy(trellis_.slots().size() + 16);
  }

  // A gap ahead is never below one behind, so with gaps only the slots behind can go.
  void drop_below(double floor) {
    Interval kept = trellis_.slots();
    while (!kept.empty() && trellis_.best_in(kept.begin) < floor) ++kept.begin;
    while (!kept.empty() && !trellis_.has_gaps() && trellis_.best_in(kept.end - 1) < floor)
      --kept.end;
    trellis_.cut(kept);
  }

  // The total of a route that keeps near each row's best slot. With gaps it looks further ahead,
  // for the speech that follows some text that was left out.
  double beam() {
    const std::int64_t slots = trellis_.all_slots().size();
    const std::int64_t radius = trellis_.has_gaps() ? std::clamp<std::int64_t>(slots / 16, 4, 1024)
                                                    : std::clamp<std::int64_t>(slots / 64, 4, 64);
    constexpr double margin = 200;  // far more than a few wrong words cost
    trellis_.restart();
    Interval kept{0, radius};
    while (trellis_.frame() < last_ && !trellis_.slots().empty()) {
      if (trellis_.frame() % frames_per_cut == 0) {
        const Interval held = trellis_.slots();
        std::int64_t best = held.begin;
        double highest = unreached;
        for (std::int64_t slot = held.begin; slot < held.end; ++slot) {
          if (trellis_.best_in(slot) > highest) highest = trellis_.best_in(best = slot);
        }
        kept = {best - radius, best + radius + frames_per_cut};
        drop_below(highest - margin);
      }
      if (!trellis_.has_gaps()) kept.end = slots;  // It may have to hurry to the end.
      advance(kept);
      if (!trellis_.has_gaps() && trellis_.slots().size() > 2 * radius + frames_per_cut)
        trellis_.cut({0, trellis_.slots().end - 1});
    }
    trellis_.save(end_);
    return trellis_.frame() < last_ ? unreached
                                    : trellis_.total_on_leaving(trellis_.best_end(end_), end_);
  }

  void measure() {
    double gains = 0;
    for (std::int64_t frame = 0; frame <= last_; ++frame) {
      magnitude_ += std::abs(emissions_[frame].best);
      gains += std::max(emissions_[frame].best, 0.0);
    }
    if (std::isinf(gains)) refuse_overflow();
  }

  // The least total in each of these frames that can lead to `known` in the last of them, less what
  // rounding can do.
  void find_floors(double known, Interval frames) {
    const double slack =
        0x1p-50 * static_cast<double>(frames.size() + 1) * (std::abs(known) + 2 * magnitude_);
    double floor = known - slack;
    for (std::int64_t frame = frames.end - 1;
         frame >= frames.begin && prunes_ && std::isfinite(slack); --frame) {
      floors_[frame] = floor;
      floor -= emissions_[frame].best;
    }
  }

  void push() {
    if (saved_ == rows_.size()) rows_.emplace_back();
    trellis_.save(rows_[saved_++]);
  }

  // Goes from the last saved row to frame `to`. It saves every row of a short run, and of a long
  // one as many as its memory allows. `slots_in(frame)` are those that are wanted.
  template <class Slots>
  void run_to(std::int64_t to, const Slots& slots_in) {
    const std::int64_t length = to - trellis_.frame();
    std::int64_t since_saved = 0;
    while (trellis_.frame() < to) {
      advance(slots_in(trellis_.frame() + 1));
      if (trellis_.frame() % frames_per_cut == 0) drop_below(floors_[trellis_.frame()]);
      const double bytes = 2.0 * sizeof(double) * static_cast<double>(trellis_.slots().size()) *
                           static_cast<double>(length);
      ++since_saved;
      const bool due = since_saved >= tuning_.dense_frames &&
                       static_cast<double>(since_saved) * tuning_.checkpoint_bytes >= bytes;
      if (length <= tuning_.dense_frames || due || 2 * since_saved >= length) {
        push();
        since_saved = 0;
      }
    }
  }

  std::vector<State> trace(State state, double total) {
    std::vector<State> states(last_ + 1);
    for (std::int64_t frame = last_; frame >= 0; --frame) {
      while (rows_[saved_ - 1].frame >= frame) --saved_;
      const auto leading_here = [&](std::int64_t earlier) {
        return Interval{trellis_.has_gaps() ? 0 : state.slot - (frame - earlier), state.slot + 1};
      };
      while (rows_[saved_ - 1].frame < frame - 1) {
        const std::int64_t from = rows_[saved_ - 1].frame;
        trellis_.restore(rows_[saved_ - 1], leading_here(from));
        find_floors(total, {std::max<std::int64_t>(from, 0), frame + 1});
        if (from >= 0) drop_below(floors_[from]);
        run_to(frame - 1, leading_here);
      }
      states[frame] = state;
      state = trellis_.before(states[frame], rows_[saved_ - 1]);
      total = trellis_.total(state, rows_[saved_ - 1]);
    }
    return states;
  }

  const Emissions& emissions_;
  Trellis& trellis_;
  const Tuning& tuning_;
  Progress& progress_;
  std::int64_t last_;
  bool prunes_;
  double magnitude_ = 0;  // of the frames' best values together
  std::vector<double> floors_;
  std::vector<SavedRow> rows_;  // a stack, whose memory is kept for reuse
  std::size_t saved_ = 0;
  SavedRow end_;
  std::int64_t computed_ = 0;
};

}  // namespace

StateRoute viterbi(Emissions emissions, std::span<const std::int64_t> tokens,
                   std::span<const Boundary> boundaries, const Job& job, Progress& progress) {
  Trellis trellis(emissions, tokens, boundaries, job.target);
  StateRoute best = Viterbi(emissions, trellis, job.tuning, progress).solve();
  if (best.score != unreached) return best;
  // A total that has sunk to -infinity must not pass for the lack of a route.
  emissions.flatten();
  progress.count_as(0, [&] {
    if (Viterbi(emissions, trellis, job.tuning, progress).solve().score != unreached)
      refuse_overflow();
  });
  return best;
}

}  // namespace gridwalk::detail
