// The search among z-normalised stretches, after the UCR Suite (Rakthanmanon et al., 2012):
// LB_Keogh against the query's envelope, then against the stretch's, and then warping with early
// abandoning. All of that is in floats, and only what it leaves is scored exactly.
#include "solvers/many/shape_search.hpp"

#include <algorithm>
#include <numeric>

#include "base/threads.hpp"
#include "solvers/many/hits.hpp"
#include "solvers/many/pairs.hpp"
#include "solvers/many/stretches.hpp"
#include "solvers/warp/slack.hpp"

namespace gridwalk::detail {
namespace {

struct ShapeQuery {
  const Sequence& query;  // normalised
  const Sequence& series;
  const Rules& rules;
  const MoveTable& moves;
  Hits& hits;
  Hits& ceilings;  // what stretches are known to score at most, for a cut-off
  double sign;     // turns a score into a cost
};

Hit hit_at(double cost, Interval block, std::int64_t p) {
  return {cost, static_cast<std::int32_t>(block.begin + p), static_cast<std::int32_t>(block.begin)};
}

Sequence stretch_of(const ShapeQuery& shape, Hit hit) {
  return normalised_stretch(
      shape.series, shape.query.size(), hit.block, hit.first,
      concat("the stretch at frame ", hit.first, " of ", shape.series.name()));
}

// Gives stretches their exact scores. By itself, it serves rules that have no bounds.
class ExactScan {
 public:
  ExactScan(const ShapeQuery& shape, const Job& job, Progress& progress)
      : shape_(shape), job_(job), progress_(progress) {}

  void scan(Interval firsts) {
    for (std::int64_t p = firsts.size() - 1; p >= 0; --p) add(hit_at(0, firsts, p));
  }

  void add(Hit hit) {
    stretches_.push_back(stretch_of(shape_, hit));
    waiting_.push_back(hit);
    if (stretches_.size() == 64) finish();
  }

  /// Every constant stretch is normalised to zeros, so all have one score.
  void add_constant(Hit hit) {
    if (!constant_cost_) {
      const auto best = solve_pair(shape_.query, stretch_of(shape_, hit), shape_.rules,
                                   shape_.moves, job_, progress_);
      constant_cost_ = best ? shape_.sign * std::get<double>(best->score)
                            : std::numeric_limits<double>::infinity();
    }
    hit.cost = *constant_cost_;
    shape_.hits.offer(hit, progress_);
  }

  void finish() {
    if (waiting_.empty()) return;
    const auto still_wanted = [&](double) {
      progress_.busy(progress_.shared().interval());
      return true;
    };
    const std::vector<double> scores = all_pairs({&shape_.query, 1}, stretches_, shape_.rules,
                                                 {false, 1, still_wanted}, job_.tuning);
    for (std::size_t k = 0; k < scores.size(); ++k) {
      waiting_[k].cost = shape_.sign * scores[k];
      shape_.hits.offer(waiting_[k], progress_);
    }
    progress_.busy(std::ssize(scores) * cells_per_call);
    stretches_.clear();
    waiting_.clear();
  }

 private:
  const ShapeQuery& shape_;
  const Job& job_;
  Progress& progress_;

  std::optional<double> constant_cost_;
  std::vector<Sequence> stretches_;
  std::vector<Hit> waiting_;
};

// The order in which LB_Keogh takes a query's frames: the likeliest to miss a stretch come first,
// so that the sum can be abandoned early. Normalised values lie around 0.
std::vector<std::int32_t> abandoning_order(const Track<float>& query, std::int64_t features) {
  std::vector<float> remoteness(query.size);
  for (std::ptrdiff_t row = 0; row < features * query.stride; row += query.stride) {
    for (std::int64_t i = 0; i < query.size; ++i)
      remoteness[i] += std::max(query.lower[row + i], -query.upper[row + i]);
  }
  remoteness.front() = remoteness.back() = std::numeric_limits<float>::infinity();
  std::vector<std::int32_t> order(query.size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::int32_t i) { return std::pair(-remoteness[i], i); });
  return order;
}

// Rules most stretches out in floats, and hands on the others.
class PrunedScan {
 public:
  PrunedScan(const ShapeQuery& shape, const Job& job, Progress& progress)
      : shape_(shape),
        job_(job),
        progress_(progress),
        length_(shape.query.size()),
        measure_{shape.query.metric(), shape.query.features(), shape.moves.semiring.accumulates()},
        reach_(reach_of(shape.rules, {length_, length_ + 1})),
        steps_(warp_steps(shape.moves)),
        slack_(measure_.metric, static_cast<double>(measure_.features),
               2 * static_cast<double>(length_),
               2 * static_cast<double>(length_) * shape.moves.largest_weight,
               2 * underflow_of<float>(measure_.metric)),
        envelopes_(*envelope_loops(job.target)),
        warper_(job.target,
                {shape.rules, bounding_steps(shape.moves), measure_.metric, measure_.features},
                progress),
        exact_(shape, job, progress),

        bounds_(round_up(length_, track_unit)) {
    query_ = new_track(length_);
    shape.query.copy_frames({0, length_}, query_.values, 1, query_.stride);
    envelopes_.make(query_, measure_.features, {reach_, reach_}, true, scratch_);
    order_ = abandoning_order(query_, measure_.features);
    const Track<float> moments = new_track(2 * length_ + track_unit);
    rough_ = {new_track(moments.size), moments.lower, moments.upper, 0};
    while (tracks_.size() < warper_.lanes()) tracks_.push_back(new_track(length_));
  }

  void scan(Interval firsts) {
    rough_.count = firsts.size();
    rough_.frames.size = length_ - 1 + firsts.size();
    if (!round_stretches(shape_.series, length_, firsts.begin, rough_, deviations_)) {
      exact_.scan(firsts);
      return;
    }
    for (std::int64_t f = 0; f < measure_.features; ++f)
      envelopes_.invert_roots(rough_.scales + f * rough_.frames.stride, rough_.count);
    float cutoff = rough_cutoff();
    std::fill(std::fill_n(bounds_.begin(), rough_.count, 0), bounds_.end(),
              std::numeric_limits<float>::infinity());
    if (!envelopes_.raise_bounds(measure_, rough_, query_, false, order_.data(), cutoff,
                                 bounds_.data()))
      return;
    envelopes_.make(rough_.frames, measure_.features, {reach_, reach_}, false, scratch_);
    if (!envelopes_.raise_bounds(measure_, rough_, query_, true, order_.data(), cutoff,
                                 bounds_.data()))
      return;
    for (std::int64_t p = 0; p < firsts.size(); ++p) {
      if (bounds_[p] > cutoff) continue;
      if (is_constant(p)) {
        exact_.add_constant(hit_at(0, firsts, p));
        continue;
      }
      pairs_.push_back({query_, normalised(p, tracks_[pairs_.size()]), cutoff});
      waiting_.push_back(hit_at(0, firsts, p));
      if (pairs_.size() < warper_.lanes()) continue;
      warp();
      cutoff = rough_cutoff();
    }
  }

  void finish() {
    warp();
    confirm();
  }

 private:
  Track<float> new_track(std::int64_t size) {
    const Buffer<float>& room = rooms_.emplace_back(track_room(size, measure_.features, true));
    return place_track(room.data(), size, measure_.features, true);
  }

  // No normalised value is larger than the root of the length, but it has been rounded several
  // times.
  [[nodiscard]] double widen(double total) const {
    return slack_.widen(std::max(total, 0.0), 2 * std::sqrt(static_cast<double>(length_)));
  }

  [[nodiscard]] bool is_constant(std::int64_t p) const {
    for (std::int64_t f = 0; f < measure_.features; ++f) {
      if (rough_.scales[f * rough_.frames.stride + p] != 0) return false;
    }
    return true;
  }

  [[nodiscard]] float rough_cutoff() const {
    const double cutoff = widen(std::min(shape_.hits.cutoff(), shape_.ceilings.cutoff()));
    return static_cast<float>(std::min<double>(cutoff, std::numeric_limits<float>::max()));
  }

  // Its envelope is cut from the block's, which is a little wider near the ends.
  [[nodiscard]] Track<float> normalised(std::int64_t p, Track<float> to) const {
    const std::int64_t length = length_;
    for (std::int64_t f = 0; f < measure_.features; ++f) {
      const std::ptrdiff_t at = f * rough_.frames.stride + p;
      const float mean = rough_.means[at];
      const float scale = rough_.scales[at];
      for (const auto part : {&Track<float>::values, &Track<float>::lower, &Track<float>::upper}) {
        const float* const from = rough_.frames.*part + at;
        float* const out = to.*part + f * to.stride;
        for (std::int64_t i = 0; i < length; ++i) out[i] = (from[i] - mean) * scale;
        for (const std::int64_t corner : {std::int64_t{0}, length - 1})
          out[corner] = to.values[f * to.stride + corner];
      }
    }
    return to;
  }

  void warp() {
    if (pairs_.empty()) return;
    const std::span<const float> scores = warper_.solve(pairs_);
    if (job_.tuning.on_warps) job_.tuning.on_warps(std::ssize(scores));
    for (std::size_t lane = 0; lane < scores.size(); ++lane) {
      if (std::isinf(scores[lane])) continue;
      Hit hit = waiting_[lane];
      hit.cost = scores[lane];
      finalists_.push_back(hit);
      hit.cost = widen(hit.cost);
      if (steps_) shape_.ceilings.offer(hit, progress_);
    }
    pairs_.clear();
    waiting_.clear();
    // Under other steps than the Warper's, only an exact score can lower the cut-off.
    if (finalists_.size() >= (steps_ ? 4096 : 1)) confirm();
  }

  void confirm() {
    const float cutoff = rough_cutoff();
    for (; !finalists_.empty(); finalists_.pop_back()) {
      if (finalists_.back().cost <= cutoff) exact_.add(finalists_.back());
    }
    exact_.finish();
  }

  const ShapeQuery& shape_;
  const Job& job_;
  Progress& progress_;
  std::int64_t length_;
  Measure measure_;
  std::int64_t reach_;
  std::optional<WarpSteps> steps_;
  Slack slack_;
  const EnvelopeLoops& envelopes_;
  Warper<float> warper_;
  ExactScan exact_;
  std::vector<double> deviations_;
  std::vector<Buffer<float>> rooms_;
  std::vector<float> scratch_;
  Track<float> query_;
  std::vector<std::int32_t> order_;
  Stretches rough_{};
  std::vector<float> bounds_;
  std::vector<Track<float>> tracks_;  // one for each lane
  std::vector<WarpPair<float>> pairs_;
  std::vector<Hit> waiting_;
  std::vector<Hit> finalists_;  // with their rough scores
};

// Runs of first frames, none of whose stretches meets a gap. Each but the last before a gap is a
// whole number of blocks.
std::vector<Interval> make_tasks(const Sequence& series, std::int64_t length,
                                 const Tuning& tuning) {
  std::vector<Interval> gaps = series.gap_list();
  gaps.push_back({series.size(), series.size()});
  const std::int64_t size = round_up(tuning.stretches_per_task, length);
  std::vector<Interval> tasks;
  std::int64_t first = 0;
  for (const Interval gap : gaps) {
    for (const std::int64_t end = gap.begin - length + 1; first < end; first += size)
      tasks.push_back({first, std::min(first + size, end)});
    first = gap.end;
  }
  return tasks;
}

template <class Scan>
void scan_all(const ShapeQuery& shape, Call& call, std::int64_t cells) {
  const std::int64_t length = shape.query.size();
  const std::vector<Interval> tasks = make_tasks(shape.series, length, call.job.tuning);
  Job alone = call.job;
  alone.route = false;
  alone.threads = 1;
  parallel_for(call.threads(), std::ssize(tasks), call.progress, [&](Tasks& turns, Progress& own) {
    Scan scan(shape, alone, own);
    while (const auto turn = turns.next()) {
      const Interval task = tasks[*turn];
      for (std::int64_t first = task.begin; first < task.end; first += length) {
        const Interval firsts = task.within({first, first + length});
        scan.scan(firsts);
        own.advance(firsts.size() * cells);
      }
    }
    scan.finish();
  });
}

}  // namespace

std::vector<Result> search_shape(const Sequence& query, const Sequence& series, std::int64_t k,
                                 std::optional<double> limit, const Rules& rules,
                                 const Options& options, const Tuning& tuning) {
  if (query.metric() == Metric::cosine)
    fail(
        "a normalised stretch can have frames of zeros, which have no cosine distance; use another "
        "metric");
  check_features(query, series);
  const std::int64_t length = query.size();
  const Sequence normalised = normalised_stretch(query, length, 0, 0, query.name());
  const MoveTable moves = compile(rules);
  const std::int64_t cells =
      make_problem(PairSource(normalised, normalised).view(), rules, moves).kept.count();
  Call call(options, tuning, static_cast<double>(cells) * static_cast<double>(series.size()),
            query.effort());
  if (k == 0 || length > series.size()) return {};

  const double sign = rules.goal == Goal::min ? 1 : -1;
  Hits hits(k, length, sign * limit.value_or(worst_infinity(rules.goal)));
  Hits ceilings(k, length, hits.cutoff());
  const ShapeQuery shape{normalised, series, rules, moves, hits, ceilings, sign};
  const Extent extent{{length, length + 1}, std::sqrt(static_cast<double>(length))};
  if (!warp_loops<float>(call.job.target) || !costs_at_least_plain_warping(moves) ||
      !extent.suits_warper<float>(query.metric(), query.features(), moves)) {
    scan_all<ExactScan>(shape, call, cells);
  } else {
    scan_all<PrunedScan>(shape, call, cells);
  }

  call.job.route = true;

  std::vector<Result> matches;
  for (const Hit& hit : hits.matches(call.progress)) {
    const Sequence stretch = stretch_of(shape, hit);
    if (auto match = solve_pair(normalised, stretch, rules, moves, call.job, call.progress)) {
      for (Cell& cell : match->route) cell.col += hit.first;
      matches.push_back(std::move(*match));
    }
  }
  return matches;
}

}  // namespace gridwalk::detail
