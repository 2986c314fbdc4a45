// DTW barycentre averaging (Petitjean, Ketterlin and Gançarski, 2011).
#include <algorithm>
#include <deque>

#include "base/threads.hpp"
#include "solvers/many/first_fault.hpp"
#include "solvers/many/gradients.hpp"
#include "solvers/many/pairs.hpp"
#include "solvers/many/sequences.hpp"

namespace gridwalk::detail {
namespace {

// The series with the least sum of scores against all. The matrix is taken a block at a time.
const Sequence& medoid(SequenceSet xs, const Rules& rules, const Options& options,
                       const Tuning& tuning) {
  const bool symmetric = is_symmetric(rules, compile(rules));
  const auto side = static_cast<std::size_t>(divide_up(tuning.series_per_task, 2));
  const auto blocks =
      static_cast<double>(divide_up(std::ssize(xs), static_cast<std::int64_t>(side)));
  const double share = 1 / (symmetric ? blocks * (blocks + 1) / 2 : blocks * blocks);
  double done = 0;
  std::vector<double> sums(xs.size());
  for (std::size_t top = 0; top < xs.size(); top += side) {
    const SequenceSet rows = xs.subspan(top, std::min(side, xs.size() - top));
    for (std::size_t left = symmetric ? top : 0; left < xs.size(); left += side, done += share) {
      const SequenceSet cols = xs.subspan(left, std::min(side, xs.size() - left));
      const std::vector<double> scores =
          all_pairs(rows, left == top ? std::nullopt : std::optional(cols), rules,
                    part_of(options, done, done + share), tuning);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t j = 0; j < cols.size(); ++j) {
          sums[top + i] += scores[i * cols.size() + j];
          if (symmetric && left != top) sums[left + j] += scores[i * cols.size() + j];
        }
      }
    }
  }
  return xs[std::ranges::min_element(sums) - sums.begin()];
}

// For each frame of the average: how many frames were aligned with it, and then their sums.
class FrameSums {
 public:
  explicit FrameSums(const Sequence& average)
      : features_(average.features()), entries_(average.size() * (features_ + 1)) {}

  void add(const Sequence& series, std::span<const Cell> route, double weight) {
    series.visit_values([&](const auto* values) {
      if (features_ == 1) {
        for (const Cell cell : route) {
          const double value = values[cell.col];
          double* const entry = &entries_[std::ptrdiff_t{2} * cell.row];
          entry[0] += weight;
          entry[1] += weight * value;
        }
        return;
      }
      for (const Cell cell : route) {
        double* const entry = &entries_[cell.row * (features_ + 1)];
        entry[0] += weight;
        for (std::int64_t f = 0; f < features_; ++f)
          entry[1 + f] += weight * values[cell.col * features_ + f];
      }
    });
  }

  // The derivative by a frame is twice its marginals' sum of `frame - other frame`.
  void add(std::span<const double> frames, const SoftItem& found, double weight) {
    for (std::int64_t frame = 0; frame < found.grid.rows; ++frame) {
      double* const entry = &entries_[frame * (features_ + 1)];
      const double met = found.row_sums[frame];
      entry[0] += weight * met;
      for (std::int64_t f = 0, at = frame * features_; f < features_; ++f, ++at)
        entry[1 + f] += weight * (met * frames[at] - found.gradients[0][at] / 2);
    }
  }

  void add(const FrameSums& other) {
    std::ranges::transform(entries_, other.entries_, entries_.begin(), std::plus{});
  }

  // A frame that every route has stepped over stays as it is.
  void move(std::vector<double>& frames) const {
    for (std::int64_t at = 0; at < std::ssize(frames); ++at) {
      const double* const entry = &entries_[at / features_ * (features_ + 1)];
      if (entry[0] > 0) frames[at] = entry[1 + at % features_] / entry[0];
      if (!std::isfinite(frames[at]))
        fail("the sum of the frames that meet frame ", at / features_,
             " of the average overflows float64");
    }
  }

 private:
  std::int64_t features_;
  std::vector<double> entries_;
};

// Finds the routes of one thread's series, from the end to the start.
template <class T>
class Aligner {
 public:
  Aligner(const Sequence& average, const Rules& rules, const MoveTable& moves, bool in_lanes,
          const Job& job, Progress& progress)
      : average_(average), rules_(rules), moves_(moves), job_(job), progress_(progress) {
    if (in_lanes) {
      warper_.emplace(job.target,
                      WarpTask{rules, warp_steps(moves).value_or(WarpSteps{}), Metric::sqeuclidean,
                               average.features(), true},
                      progress);
      track_ = track_of(average, room_);
    }
    rooms_.resize(at_a_time());
  }

  [[nodiscard]] std::size_t at_a_time() const { return warper_ ? warper_->lanes() : 1; }

  std::span<const std::span<const Cell>> align(SequenceSet some) {
    if (!warper_) {
      auto best = solve_pair(average_, some[0], rules_, moves_, job_, progress_);
      route_ = best ? std::move(best->route) : Route{};
      std::ranges::reverse(route_);
      return {&(only_route_ = route_), 1};
    }
    pairs_.clear();
    for (const Sequence& each : some)
      pairs_.push_back({track_, track_of(each, rooms_[pairs_.size()])});
    warper_->solve(pairs_);
    return warper_->trace();
  }

 private:
  const Sequence& average_;
  const Rules& rules_;
  const MoveTable& moves_;
  const Job& job_;
  Progress& progress_;
  std::optional<Warper<T>> warper_;
  std::vector<T> room_;
  Track<T> track_;
  std::vector<std::vector<T>> rooms_;
  std::vector<WarpPair<T>> pairs_;
  Route route_;
  std::span<const Cell> only_route_;
};

// Sums are taken over fixed runs of series, and then over the runs, so no thread changes a bit.
template <class T>
FrameSums one_round(const Sequence& average, SequenceSet xs, std::span<const double> weights,
                    const Rules& rules, const Options& options, const Tuning& tuning) {
  check_sets<T>(xs, {&average, 1});
  const MoveTable moves = compile(rules);
  Extent extent;
  extent.add(xs);
  const std::int64_t cells = average.size() * (extent.lengths.end - 1);
  const std::int64_t table =
      round_up(average.size(), track_unit) * (round_up(extent.lengths.end - 1, track_unit) + 1);
  extent.add({&average, 1});
  Call call(options, tuning, static_cast<double>(cells) * static_cast<double>(xs.size()),
            average.effort());
  const bool in_lanes = warp_loops<T>(call.job.target) && table <= tuning.table_cells &&
                        warp_steps(moves) && joins_corners(rules) &&
                        window_fits(rules, average.size()) &&
                        extent.suits_warper<T>(Metric::sqeuclidean, average.features(), moves);

  const std::int64_t run =
      std::max<std::int64_t>(cells > (1 << 17) ? 1 : 16, round_up(std::ssize(xs) / 64, 16));
  std::vector<FrameSums> tallies(divide_up(std::ssize(xs), run), FrameSums(average));
  const int threads = thread_count(call.threads(), std::ssize(tallies));
  call.job.route = true;
  if (threads > 1) call.job.threads = 1;
  FirstFault fault;
  fault.watch(call.shared);
  parallel_for(threads, std::ssize(tallies), call.progress, [&](Tasks& tasks, Progress& own) {
    Aligner<T> aligner(average, rules, moves, in_lanes, call.job, own);
    const auto step = static_cast<std::int64_t>(aligner.at_a_time());
    while (const auto claimed = tasks.next()) {
      const std::int64_t task = *claimed;
      const std::int64_t end = std::min<std::int64_t>((task + 1) * run, std::ssize(xs));
      for (std::int64_t first = task * run; first < end; first += step) {
        const SequenceSet some = xs.subspan(first, std::min(step, end - first));
        std::span<const std::span<const Cell>> routes;
        fault.attempt(first, [&] { routes = aligner.align(some); });
        for (std::int64_t k = 0; k < std::min(std::ssize(some), std::ssize(routes)); ++k) {
          if (routes[k].empty()) fault.attempt(first + k, [] { fail("there is no route"); });
          tallies[task].add(some[k], routes[k], weights.empty() ? 1 : weights[first + k]);
        }
        own.advance(cells * std::ssize(some));
      }
    }
  });
  fault.rethrow(
      [&](std::int64_t index) { return concat("the average against ", xs[index].name()); });
  for (const FrameSums& later : std::span(tallies).subspan(1)) tallies[0].add(later);
  return std::move(tallies[0]);
}

FrameSums soft_round(const Sequence& average, SequenceSet xs, std::span<const double> weights,
                     const Rules& rules, const Options& options, const Tuning& tuning) {
  const std::int64_t values = average.size() * average.features();
  std::vector<double> frames(values);
  average.copy_frames({0, average.size()}, frames.data(), average.features(), 1);
  Extent extent;
  extent.add(xs);
  Call call(options, tuning,
            static_cast<double>(KeptCells(rules, average.size(), extent.lengths.end - 1).count()) *
                static_cast<double>(xs.size()),
            average.effort() + 2 * soft_effort);
  call.job.threads = call.threads();
  const MoveTable moves = compile(rules);
  FrameSums sums(average);
  const std::int64_t run = std::max<std::int64_t>(call.job.threads, (1 << 21) / values);
  for (std::int64_t first = 0; first < std::ssize(xs); first += run) {
    const SequenceSet some = xs.subspan(first, std::min<std::int64_t>(run, std::ssize(xs) - first));
    std::vector<double> room(some.size() * (values + average.size()));
    std::deque<PairSource> pairs;
    std::vector<SoftItem> items;
    for (const Sequence& each : some) {
      double* const own = &room[items.size() * (values + average.size())];
      items.push_back({.grid = pairs.emplace_back(average, each).view(),
                       .gradients = {own, nullptr},
                       .row_sums = own + values});
    }
    FirstFault fault;
    fault.watch(call.shared);
    const std::vector<double> scores =
        score_items(items, rules, moves, call.job, fault, call.progress);
    for (std::int64_t k = 0; k < std::ssize(some); ++k) {
      if (std::isinf(scores[k])) fault.attempt(k, [] { fail("there is no route"); });
      sums.add(frames, items[k], weights.empty() ? 1 : weights[first + k]);
    }
    fault.rethrow([&](std::int64_t k) { return concat("the average against ", some[k].name()); });
  }
  return sums;
}

}  // namespace

std::vector<double> average(SequenceSet xs, const Sequence* initial, std::int64_t iterations,
                            const Rules& given, const Options& options, const Tuning& tuning,
                            std::span<const double> weights) {
  const Rules rules = with_precision_for(given, xs, {initial, initial ? 1U : 0U});
  if (xs.empty()) fail("there are no sequences to average");
  if (!weights.empty() && weights.size() != xs.size())
    fail("there are ", weights.size(), " weights for ", xs.size(), " sequences");
  if (iterations < 0) fail("the number of iterations is negative (", iterations, ")");
  if (!compile(rules, Metric::sqeuclidean).semiring.accumulates() || rules.goal != Goal::min)
    fail("an average lowers a sum of distances, so it needs the goal min and no bottleneck");
  // The medoid takes about as long as a round for each ten series.
  const double medoid_rounds = initial ? 0 : static_cast<double>(xs.size()) / 10;
  const auto share_after = [&](std::int64_t rounds) {
    return (medoid_rounds + static_cast<double>(rounds)) /
           (medoid_rounds + static_cast<double>(iterations));
  };
  Rules plain = rules;
  plain.gamma = 0;
  const Sequence& start =
      initial ? *initial : medoid(xs, plain, part_of(options, 0, share_after(0)), tuning);
  check_sets<double>(xs, {&start, 1});
  std::vector<double> frames(start.size() * start.features());
  start.copy_frames({0, start.size()}, frames.data(), start.features(), 1);
  const auto sums_of_a_round = rules.gamma > 0                         ? soft_round
                               : rules.precision == Precision::float32 ? one_round<float>
                                                                       : one_round<double>;
  for (std::int64_t round = 0; round < iterations; ++round) {
    const Sequence before({frames.data(), start.size(), start.features()}, Metric::sqeuclidean,
                          "the average");
    const Options part = part_of(options, share_after(round), share_after(round + 1));
    std::vector<double> moved = frames;
    sums_of_a_round(before, xs, weights, rules, part, tuning).move(moved);
    if (std::exchange(frames, moved) == moved) break;
    if (part.progress && !part.progress(1)) throw Cancelled();
  }
  return frames;
}

}  // namespace gridwalk::detail
