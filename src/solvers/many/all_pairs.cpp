// Shares the pairs of a matrix among the threads, and the short ones among the lanes.
//
// One set's sequences go into the lanes, a bundle of similar lengths at a time, and the other's
// meet each bundle one by one. Both are taken from the shortest to the longest.
#include <algorithm>
#include <deque>
#include <numeric>

#include "base/threads.hpp"
#include "cells/pair.hpp"
#include "solvers/many/dispatch.hpp"
#include "solvers/many/first_fault.hpp"
#include "solvers/many/gradients.hpp"
#include "solvers/many/pair_bundle.hpp"
#include "solvers/many/pairs.hpp"
#include "solvers/many/sequences.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {
namespace {

using Sequences = std::vector<const Sequence*>;

// Against a bundle, a thread claims this many sequences at a time.
constexpr std::int64_t claim = 64;

Sequences by_length(SequenceSet set) {
  Sequences sorted(set.size());
  std::iota(sorted.begin(), sorted.end(), set.data());
  std::ranges::sort(sorted, {}, [](const Sequence* each) { return std::pair(each->size(), each); });
  return sorted;
}

// What is settled before the threads begin.
struct Matrix {
  SequenceSet xs;
  SequenceSet ys;
  const Rules& rules;
  const MoveTable& moves;
  bool half;                // each score stands for its mirror image too
  const ScoreSink* sink;    // null to fill `scores`
  bool transposed = false;  // the lanes hold xs, and not ys
  Sequences singles = {};
  Sequences bundled = {};
  std::vector<double> scores = {};

  [[nodiscard]] std::pair<const Sequence*, const Sequence*> pair(const Sequence* single,
                                                                 const Sequence* other) const {
    return transposed ? std::pair(other, single) : std::pair(single, other);
  }
  [[nodiscard]] Problem problem_of(const GridView& grid) const {
    return within_slope_limits(make_problem(grid, rules, moves));
  }

  [[nodiscard]] std::int64_t index(const Sequence* x, const Sequence* y) const {
    return (x - xs.data()) * std::ssize(ys) + (y - ys.data());
  }
};

// Some of `bundled`, which `singles` meet. The bundle has tasks up to `last_task`.
struct Bundle {
  Interval members;
  bool in_lanes;
  std::int64_t singles;
  std::int64_t last_task;
};

std::vector<Bundle> make_bundles(const Matrix& matrix, std::int64_t lanes, const Tuning& tuning) {
  const Interval lengths{
      std::min(matrix.singles.front()->size(), matrix.bundled.front()->size()),
      std::max(matrix.singles.back()->size(), matrix.bundled.back()->size()) + 1};
  const std::int64_t reach = reach_of(matrix.rules, lengths);
  const auto is_short = [&](const Sequence* each) { return suits_a_lane(*each, reach, tuning); };
  const std::int64_t short_ones = lanes == 0 ? 0 : std::ranges::count_if(matrix.bundled, is_short);
  std::vector<Bundle> bundles;
  std::int64_t tasks = 0;
  for (std::int64_t first = 0; first < std::ssize(matrix.bundled);) {
    // The bundle that is not full comes first, where it has the least to do.
    std::int64_t count = first < short_ones ? (short_ones - first - 1) % lanes + 1 : 1;
    const bool in_lanes = first < short_ones && 8 * count >= lanes;
    if (!in_lanes) count = 1;
    const std::int64_t singles = matrix.half ? first + count : std::ssize(matrix.singles);
    tasks += in_lanes ? divide_up(singles, claim) : singles;
    bundles.push_back({{first, first + count}, in_lanes, singles, tasks - 1});
    first += count;
  }
  return bundles;
}

// One thread's part.
template <class T>
class Worker {
 public:
  Worker(Matrix& matrix, const Job& job, FirstFault& fault, Progress& progress)
      : matrix_(matrix), job_(job), fault_(fault), progress_(progress) {}

  void run(const Bundle& bundle, std::int64_t tasks_left) {
    if (!bundle.in_lanes) {
      solve_alone(tasks_left, bundle.members.begin);
      return;
    }
    const auto members =
        std::span(matrix_.bundled).subspan(bundle.members.begin, bundle.members.size());
    const Interval singles =
        Interval{0, claim}.shifted(tasks_left * claim).within({0, bundle.singles});
    if (matrix_.moves.has(Feature::edits)) return warp(singles, bundle.members);
    if (matrix_.moves.has(Feature::soft)) return soften(singles, bundle.members);
    if (!lanes_) lanes_.emplace(matrix_.rules, matrix_.moves, matrix_.transposed, job_.target);
    lanes_->set_members(members);
    for (std::int64_t single = singles.begin; single < singles.end; ++single) {
      const bool fits = lanes_->solve(*matrix_.singles[single], progress_);
      if (fits && job_.tuning.on_lanes) job_.tuning.on_lanes(std::ssize(members));
      for (std::int64_t lane = 0; lane < std::ssize(members); ++lane) {
        const std::int64_t member = bundle.members.begin + lane;
        if (matrix_.half && member < single) continue;
        fits ? enter(single, member, lanes_->score(lane)) : solve_alone(single, member);
      }
    }
  }

 private:
  void soften(Interval singles, Interval members) {
    std::deque<PairSource> sources;
    std::vector<SoftItem> items;
    std::vector<std::array<std::int64_t, 2>> places;
    for (std::int64_t single = singles.begin; single < singles.end; ++single) {
      for (std::int64_t member = std::max(members.begin, matrix_.half ? single : 0);
           member < members.end; ++member) {
        items.push_back(
            {sources.emplace_back(*matrix_.singles[single], *matrix_.bundled[member]).view()});
        places.push_back({single, member});
      }
    }
    FirstFault fault;
    fault.watch(progress_.shared());
    const std::vector<double> scores =
        score_items(items, matrix_.rules, matrix_.moves, job_, fault, progress_);
    fault.pass_to(fault_,
                  [&](std::int64_t k) { return matrix_.index(&sources[k].x(), &sources[k].y()); });
    for (std::size_t k = 0; k < scores.size(); ++k) enter(places[k][0], places[k][1], scores[k]);
  }

  // Under msm and twe, whose steps only the Warper has. It also abandons early.
  void warp(Interval singles, Interval members) {
    const Sequence& any = matrix_.xs[0];
    if (!warper_)
      warper_.emplace(
          job_.target,
          WarpTask{matrix_.rules, edit_steps(matrix_.moves), any.metric(), any.features()},
          progress_);
    const auto lanes = static_cast<std::int64_t>(warper_->lanes());
    std::vector<std::vector<T>> rooms(members.size() + 1);
    std::vector<Track<T>> tracks;
    tracks.reserve(members.size());
    for (std::int64_t k = 0; k < members.size(); ++k)
      tracks.push_back(track_of(*matrix_.bundled[members.begin + k], rooms[k]));
    std::vector<WarpPair<T>> pairs;
    for (std::int64_t single = singles.begin; single < singles.end; ++single) {
      const Track<T> own = track_of(*matrix_.singles[single], rooms.back());
      for (std::int64_t first = std::max(members.begin, matrix_.half ? single : 0);
           first < members.end; first += lanes) {
        pairs.clear();
        for (std::int64_t member = first; member < std::min(first + lanes, members.end); ++member) {
          const Track<T>& other = tracks[member - members.begin];
          pairs.push_back({matrix_.transposed ? other : own, matrix_.transposed ? own : other,
                           cutoff_of(single, member)});
        }
        for (std::int64_t member = first; const T score : warper_->solve(pairs))
          enter(single, member++, score);
        if (job_.tuning.on_lanes) job_.tuning.on_lanes(std::ssize(pairs));
        progress_.advance(std::ssize(pairs) *
                          KeptCells(matrix_.rules, pairs[0].x.size, pairs[0].y.size).count());
      }
    }
  }

  [[nodiscard]] double cutoff_of(std::int64_t single, std::int64_t member) const {
    if (!matrix_.sink) return std::numeric_limits<double>::infinity();
    const auto [x, y] = matrix_.pair(matrix_.singles[single], matrix_.bundled[member]);
    const double cutoff = matrix_.sink->cutoff(x - matrix_.xs.data());
    return matrix_.half ? std::max(cutoff, matrix_.sink->cutoff(y - matrix_.ys.data())) : cutoff;
  }

  void solve_alone(std::int64_t single, std::int64_t member) {
    const auto pair = matrix_.pair(matrix_.singles[single], matrix_.bundled[member]);
    fault_.attempt(matrix_.index(pair.first, pair.second), [&] {
      const PairSource source(*pair.first, *pair.second);
      const auto best = run_solver(matrix_.problem_of(source.view()), job_, progress_);
      enter(single, member,
            best ? std::get<double>(best->score) : worst_infinity(matrix_.rules.goal));
    });
    progress_.busy(cells_per_call);
  }

  void enter(std::int64_t single, std::int64_t member, double score) {
    const auto [x, y] = matrix_.pair(matrix_.singles[single], matrix_.bundled[member]);
    if (matrix_.sink) {
      const std::int64_t i = x - matrix_.xs.data();
      const std::int64_t j = y - matrix_.ys.data();
      matrix_.sink->take(i, j, score);
      if (matrix_.half && i != j) matrix_.sink->take(j, i, score);
      return;
    }
    matrix_.scores[matrix_.index(x, y)] = score;
    if (matrix_.half) matrix_.scores[matrix_.index(y, x)] = score;
  }

  Matrix& matrix_;
  const Job& job_;
  FirstFault& fault_;
  Progress& progress_;
  std::optional<PairBundle<T>> lanes_;
  std::optional<Warper<T>> warper_;
};

// Picks the set that goes into the lanes. Returns how many lanes there are; 0 if the rules do not
// suit them.
template <class T>
std::int64_t choose_lanes(Matrix& matrix, Target target) {
  if (matrix.moves.has(Feature::soft)) return 16;
  const LaneKernels<T>* const kernels = lane_kernels<T>(target);
  const bool suits_lanes =
      matrix.moves.has(Feature::edits)
          ? extent_for_warper<T>(matrix.xs, matrix.ys, matrix.rules, matrix.moves).has_value()
          : supported::lane_kernels.covers(matrix.moves.features);
  if (!kernels || !suits_lanes) return 0;
  const bool upright = matrix.moves.one_way.contains({});
  const bool turned = matrix.moves.one_way.contains({.transposed = true});
  matrix.transposed = turned && (!upright || matrix.xs.size() > matrix.ys.size());
  return upright || turned ? kernels->lanes : 0;
}

// About how many cells are kept, going by a pair of middling lengths.
double work_of(const Matrix& matrix) {
  double work = matrix.half ? 0.5 : 1;
  for (const Sequences* set : {&matrix.singles, &matrix.bundled}) {
    work *= std::transform_reduce(
        set->begin(), set->end(), 0.0, std::plus{},
        [](const Sequence* each) { return static_cast<double>(each->size()); });
  }
  const auto [x, y] = matrix.pair(matrix.singles[matrix.singles.size() / 2],
                                  matrix.bundled[matrix.bundled.size() / 2]);
  try {
    const std::int64_t kept = matrix.problem_of(PairSource(*x, *y).view()).kept.count();
    return work * static_cast<double>(kept) / static_cast<double>(x->size() * y->size());
  } catch (const Error&) {
    return work;  // Solving the pairs names the first at fault.
  }
}

template <class T>
void fill(Matrix& matrix, const Options& options, const Tuning& tuning) {
  check_sets<T>(matrix.xs, matrix.ys);
  const std::int64_t lanes = choose_lanes<T>(matrix, target_of(tuning));
  matrix.singles = by_length(matrix.transposed ? matrix.ys : matrix.xs);
  matrix.bundled = by_length(matrix.transposed ? matrix.xs : matrix.ys);
  const std::vector<Bundle> bundles = make_bundles(matrix, lanes, tuning);
  const std::int64_t tasks = bundles.back().last_task + 1;

  Call call(options, tuning, work_of(matrix),
            matrix.xs.front().effort() + (matrix.moves.has(Feature::soft) ? soft_effort : 0));
  call.job.route = false;
  if (!matrix.sink)
    matrix.scores = filled_table(matrix.xs.size() * matrix.ys.size(), 0.0, call.progress);
  // A few long pairs get all the threads, one pair after another.
  const bool few = tasks < 2 * call.threads() && !bundles.back().in_lanes;
  const int threads = few ? 1 : thread_count(call.threads(), tasks);
  call.job.threads = few ? call.threads() : 1;
  FirstFault fault;
  fault.watch(call.shared);
  parallel_for(threads, tasks, call.progress, [&](Tasks& turns, Progress& own) {
    Worker<T> worker(matrix, call.job, fault, own);
    while (const auto turn = turns.next()) {
      const std::int64_t task =
          tasks - 1 - *turn;  // The longest come first, so that threads end together.
      const Bundle& bundle = *std::ranges::lower_bound(bundles, task, {}, &Bundle::last_task);
      worker.run(bundle, bundle.last_task - task);
    }
  });
  fault.rethrow([&](std::int64_t index) {
    const std::int64_t count = std::ssize(matrix.ys);
    return concat(matrix.xs[index / count].name(), " against ", matrix.ys[index % count].name());
  });
}

std::vector<double> compare(SequenceSet xs, std::optional<SequenceSet> ys, const Rules& given,
                            const Options& options, const Tuning& tuning, const ScoreSink* sink) {
  const Rules rules = with_precision_for(given, xs, ys.value_or(xs));
  const MoveTable moves =
      compile(rules, xs.empty() ? std::nullopt : std::optional(xs[0].given_metric()));
  Matrix matrix{xs, ys.value_or(xs), rules, moves, !ys && is_symmetric(rules, moves), sink};
  if (xs.empty() || matrix.ys.empty()) return {};
  (rules.precision == Precision::float32 ? fill<float> : fill<double>)(matrix, options, tuning);
  return std::move(matrix.scores);
}

}  // namespace

bool is_symmetric(const Rules& rules, const MoveTable& moves) {
  const auto on_diagonal = [](const Place& place) {
    return place == Place::top_left || place == Place::bottom_right || place == Place::any;
  };
  return supported::transposing.covers(moves.features) && (!rules.window || rules.window->radius) &&
         on_diagonal(rules.start) && on_diagonal(rules.end) && !moves.facing &&
         moves.is_symmetric();
}

Rules with_precision_for(Rules rules, SequenceSet xs, SequenceSet ys) {
  if (rules.gamma > 0) rules.precision = Precision::float64;
  if (rules.precision != Precision::input) return rules;
  const bool narrow = std::ranges::all_of(xs, &Sequence::has_narrow_floats) &&
                      std::ranges::all_of(ys, &Sequence::has_narrow_floats);
  rules.precision = narrow ? Precision::float32 : Precision::float64;
  return rules;
}

std::vector<double> all_pairs(SequenceSet xs, std::optional<SequenceSet> ys, const Rules& rules,
                              const Options& options, const Tuning& tuning) {
  return compare(xs, ys, rules, options, tuning, nullptr);
}

void for_all_pairs(SequenceSet xs, std::optional<SequenceSet> ys, const Rules& rules,
                   const Options& options, const Tuning& tuning, const ScoreSink& sink) {
  compare(xs, ys, rules, options, tuning, &sink);
}

}  // namespace gridwalk::detail
