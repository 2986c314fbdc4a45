// Finds each query's nearest series in three stages, each on what the one before has left: LB_Keogh
// on the rough copies, warping of those with early abandoning, and then of the sequences
// themselves.
//
// A query takes its candidates in the order of their bounds. The lanes are filled from different
// queries in turn, so that each pair meets a cut-off that is up to date.
#include <algorithm>

#include "base/threads.hpp"
#include "solvers/many/pair_bundle.hpp"
#include "solvers/many/screen.hpp"
#include "solvers/many/shortlists.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::int64_t queries_per_task = 64;

// A series with its bound or rough score. The bits of a float of 0 or more sort as it does.
class Candidate {
 public:
  Candidate(float score, std::int64_t series)
      : bits_(std::uint64_t{std::bit_cast<std::uint32_t>(score)} << 32 | series) {}
  [[nodiscard]] float score() const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits_ >> 32));
  }
  [[nodiscard]] std::int64_t series() const { return static_cast<std::uint32_t>(bits_); }
  friend auto operator<=>(Candidate, Candidate) = default;

 private:
  std::uint64_t bits_;
};

constexpr float taken = std::numeric_limits<float>::infinity();

// Keeps the lowest `most` entries, with the highest of them first.
template <class Entry>
void push_bounded(std::vector<Entry>& heap, Entry entry, std::int64_t most) {
  heap.push_back(entry);
  std::ranges::push_heap(heap);
  if (std::ssize(heap) <= most) return;
  std::ranges::pop_heap(heap);
  heap.pop_back();
}

struct NearestJob {
  SequenceSet queries;
  SequenceSet series;
  bool among_themselves;
  std::int64_t k;
  const Rules& rules;
  const MoveTable& moves;
  const Screen& screen;
  Shortlists& lists;
  bool suits_lanes;
};

// One thread's part.
template <class T>
class Finder {
 public:
  Finder(const NearestJob& search, const Job& job, Progress& progress)
      : search_(search),
        screen_(search.screen),
        job_(job),
        progress_(progress),
        features_(search.queries[0].features()),
        measure_{screen_.metric, features_, search.moves.semiring.accumulates(),
                 screen_.equal_lengths},
        envelopes_(*envelope_loops(job.target)),
        rough_(job.target, {search.rules, screen_.steps, screen_.metric, features_}, progress),
        exact_(job.target,
               {search.rules, warp_steps(search.moves).value_or(WarpSteps{}),
                search.queries[0].metric(), features_},
               progress),
        rooms_(2 * exact_.lanes()) {
    if (screen_.is_faithful || !search.suits_lanes) return;
    bundle_.emplace(search.rules, search.moves, false, job.target);
    bundle_size_ = lane_kernels<T>(job.target)->lanes;
  }

  void run(Interval queries, Interval series) {
    queries_.resize(queries.size());
    find_bounds(queries, series);
    const auto firsts =
        std::max({search_.k, static_cast<std::int64_t>(bundle_size_),
                  divide_up(static_cast<std::int64_t>(rough_.lanes()), queries.size())});
    for (std::int64_t k = 0; k < queries.size(); ++k)
      begin(queries_[k], queries.begin + k, series, firsts);
    warp_in_turn();  // The likeliest few give each query a cut-off, past which nothing needs
                     // sorting.
    for (Query& query : queries_) line_up_the_rest(query, series);
    warp_in_turn();
    for (Query& query : queries_) {
      for (const Candidate finalist : query.finalists) {
        if (finalist.score() <= query.rough_cutoff) confirm(query, finalist.series());
      }
    }
    flush_exact();
  }

 private:
  struct Query {
    std::int64_t index = 0;
    double cutoff = 0;  // k series are known to score at most this
    double rough_cutoff = 0;
    std::vector<double> ceilings;  // a heap: what the k best so far score at most
    std::vector<Candidate> waiting;
    std::size_t next = 0;
    std::vector<float> bounds;  // of each series in the task, or `taken`
    std::vector<Candidate> finalists;
  };
  using Entry = std::pair<Query*, std::int64_t>;

  void lower_cutoff(Query& query, double cutoff) const {
    query.cutoff = std::min(cutoff, search_.lists.cutoff(query.index));
    query.rough_cutoff = screen_.roughly(query.cutoff, query.index);
  }

  // A few series at a time meet every query, while they are in the cache.
  void find_bounds(Interval queries, Interval series) {
    for (Query& query : queries_) query.bounds.resize(series.size());
    const std::int64_t size = screen_.query(queries.begin).size;
    const std::int64_t run = divide_up(4096, size * features_);
    for (std::int64_t first = 0; first < series.size(); first += run) {
      const auto some =
          screen_.series(Interval{first, first + run}.shifted(series.begin).within(series));
      for (std::int64_t k = 0; k < queries.size(); ++k) {
        envelopes_.bounds(measure_, some, screen_.query(queries.begin + k),
                          &queries_[k].bounds[first]);
        progress_.busy(run * size);
      }
    }
  }

  void begin(Query& query, std::int64_t index, Interval series, std::int64_t firsts) {
    query.index = index;
    query.next = 0;
    query.ceilings.clear();
    query.finalists.clear();
    lower_cutoff(query, Neighbour{}.score);
    if (search_.among_themselves && series.contains(index))
      query.bounds[index - series.begin] = taken;

    std::vector<Candidate>& heap = query.waiting;
    heap.clear();
    float worst = taken;
    for (std::int64_t s = 0; s < series.size(); ++s) {
      if (query.bounds[s] >= worst) continue;
      push_bounded(heap, {query.bounds[s], series.begin + s}, firsts);
      if (std::ssize(heap) == firsts) worst = heap.front().score();
    }
    std::ranges::sort_heap(heap);
    for (const Candidate each : heap) query.bounds[each.series() - series.begin] = taken;
  }

  static void line_up_the_rest(Query& query, Interval series) {
    const auto limit =
        static_cast<float>(std::min<double>(query.rough_cutoff, std::numeric_limits<float>::max()));
    query.waiting.resize(series.size(), {0, 0});
    std::size_t count = 0;
    for (std::int64_t s = 0; s < series.size(); ++s) {
      query.waiting[count] = {query.bounds[s], series.begin + s};
      count += query.bounds[s] <= limit ? 1 : 0;
    }
    query.waiting.resize(count, {0, 0});
    std::ranges::sort(query.waiting);
    query.next = 0;
  }

  // Takes the query's next series that the bound in the other direction does not rule out either.
  std::optional<std::int64_t> take_next(Query& query) const {
    while (query.next < query.waiting.size() &&
           query.waiting[query.next].score() <= query.rough_cutoff) {
      const std::int64_t s = query.waiting[query.next++].series();
      float bound = 0;
      envelopes_.bounds(measure_, {&screen_.query(query.index), 1}, screen_.series(s), &bound);
      if (bound <= query.rough_cutoff) return s;
    }
    return std::nullopt;
  }

  void warp_in_turn() {
    for (bool any = true; any;) {
      any = false;
      for (Query& query : queries_) {
        const std::optional<std::int64_t> s = take_next(query);
        if (!s) continue;
        any = true;
        rough_entries_.emplace_back(&query, *s);
        rough_pairs_.push_back(
            {screen_.query(query.index), screen_.series(*s), query.rough_cutoff});
        if (rough_pairs_.size() == rough_.lanes()) flush_rough();
      }
    }
    flush_rough();
    for (Query& query : queries_) {
      if (!screen_.is_faithful) solve_finalists(query);
    }
  }

  void flush_rough() {
    if (rough_pairs_.empty()) return;
    const std::span<const float> scores = rough_.solve(rough_pairs_);
    if (job_.tuning.on_warps) job_.tuning.on_warps(std::ssize(scores));
    for (std::size_t lane = 0; lane < scores.size(); ++lane) {
      const auto [query, s] = rough_entries_[lane];
      if (std::isfinite(scores[lane]) && scores[lane] <= query->rough_cutoff)
        admit(*query, {scores[lane], s});
    }
    rough_entries_.clear();
    rough_pairs_.clear();
  }

  void admit(Query& query, Candidate candidate) {
    query.finalists.push_back(candidate);
    if (!screen_.is_faithful) {  // Only an exact score can lower the cut-off.
      if (query.finalists.size() >= 4 * bundle_size_) solve_finalists(query);
      return;
    }
    std::vector<double>& heap = query.ceilings;
    push_bounded(heap, screen_.exactly(candidate.score(), query.index), search_.k);
    if (std::ssize(heap) == search_.k) lower_cutoff(query, heap.front());
  }

  // For steps that a Warper does not have. The likeliest go first, a bundle at a time.
  void solve_finalists(Query& query) {
    const Sequence& single = search_.queries[query.index];
    std::ranges::sort(query.finalists);
    std::vector<const Sequence*> members;
    for (auto next = query.finalists.begin();; lower_cutoff(query, query.cutoff)) {
      members.clear();
      for (; next != query.finalists.end() && next->score() <= query.rough_cutoff &&
             members.size() < bundle_size_;
           ++next)
        members.push_back(&search_.series[next->series()]);
      if (members.empty()) break;
      const bool in_lanes = bundle_ && 8 * members.size() >= bundle_size_;
      if (in_lanes) bundle_->set_members(members);
      bool solved = false;
      progress_.count_as(0, [&] { solved = in_lanes && bundle_->solve(single, progress_); });
      for (std::size_t lane = 0; lane < members.size(); ++lane) {
        const std::int64_t s = members[lane] - search_.series.data();
        if (solved) {
          search_.lists.offer(query.index, {bundle_->score(lane), s});
        } else if (const auto best = solve_pair(single, *members[lane], search_.rules,
                                                search_.moves, job_, progress_)) {
          search_.lists.offer(query.index, {std::get<double>(best->score), s});
        }
      }
    }
    query.finalists.clear();
  }

  void confirm(Query& query, std::int64_t s) {
    const std::size_t lane = exact_pairs_.size();
    exact_entries_.emplace_back(&query, s);
    exact_pairs_.push_back({track_of(search_.queries[query.index], rooms_[2 * lane]),
                            track_of(search_.series[s], rooms_[2 * lane + 1]), query.cutoff});
    if (exact_pairs_.size() == exact_.lanes()) flush_exact();
  }

  void flush_exact() {
    if (exact_pairs_.empty()) return;
    const std::span<const T> scores = exact_.solve(exact_pairs_);
    for (std::size_t lane = 0; lane < scores.size(); ++lane)
      search_.lists.offer(exact_entries_[lane].first->index,
                          {scores[lane], exact_entries_[lane].second});
    exact_entries_.clear();
    exact_pairs_.clear();
  }

  const NearestJob& search_;
  const Screen& screen_;
  const Job& job_;
  Progress& progress_;
  std::int64_t features_;
  Measure measure_;
  const EnvelopeLoops& envelopes_;
  Warper<float> rough_;
  Warper<T> exact_;
  std::optional<PairBundle<T>> bundle_;
  std::size_t bundle_size_ = 1;
  std::vector<Query> queries_;
  std::vector<Entry> rough_entries_, exact_entries_;
  std::vector<WarpPair<float>> rough_pairs_;
  std::vector<WarpPair<T>> exact_pairs_;
  std::vector<std::vector<T>> rooms_;
};

// Returns false, with nothing done, where pruning is not valid or cannot pay.
template <class T>
bool find_pruned(SequenceSet queries, std::optional<SequenceSet> others, std::int64_t k,
                 const Rules& rules, const Options& options, const Tuning& tuning,
                 Shortlists& lists) {
  const SequenceSet series = others.value_or(queries);
  if (!warp_loops<T>(target_of(tuning)) || std::ssize(series) < tuning.series_per_neighbour * k)
    return false;
  const MoveTable moves = compile(rules, queries[0].given_metric());
  check_sets<T>(queries, series);
  const std::int64_t rows = queries[0].size();
  if (!window_fits(rules, rows)) return false;
  const std::int64_t cells = KeptCells(rules, rows, series[series.size() / 2].size()).count();
  Call call(options, tuning,
            static_cast<double>(cells) * static_cast<double>(queries.size() * series.size()),
            queries[0].effort());
  const std::optional<Screen> screen = Screen::make<T>(queries, others, rules, moves, call);
  if (!screen) return false;

  const int threads = call.threads();
  const std::int64_t height = std::min(queries_per_task, divide_up(std::ssize(queries), threads));
  const std::int64_t groups = divide_up(std::ssize(queries), height);
  const std::int64_t width =
      std::min(tuning.series_per_task, divide_up(std::ssize(series), divide_up(threads, groups)));
  const std::int64_t tasks = groups * divide_up(std::ssize(series), width);
  call.job.route = false;
  call.job.threads = 1;
  const bool suits_lanes =
      supported::lane_kernels.covers(moves.features) && moves.one_way.contains({}) &&
      std::ranges::all_of(
          series, [&](const Sequence& each) { return suits_a_lane(each, screen->reach, tuning); });
  const NearestJob search{queries, series, !others, k, rules, moves, *screen, lists, suits_lanes};
  parallel_for(threads, tasks, call.progress, [&](Tasks& turns, Progress& own) {
    Finder<T> finder(search, call.job, own);
    while (const auto turn = turns.next()) {
      const std::int64_t task = *turn;
      const Interval some =
          Interval{0, height}.shifted(task % groups * height).within({0, std::ssize(queries)});
      const Interval among =
          Interval{0, width}.shifted(task / groups * width).within({0, std::ssize(series)});
      finder.run(some, among);
      own.advance(some.size() * among.size() * cells);
    }
  });
  return true;
}

}  // namespace

std::vector<Neighbour> nearest(SequenceSet queries, std::optional<SequenceSet> series,
                               std::int64_t k, const Rules& given, const Options& options,
                               const Tuning& tuning) {
  const Rules rules = with_precision_for(given, queries, series.value_or(queries));
  if (k < 1 || k > INT32_MAX)
    fail("k, the number of neighbours, must be from 1 to ", INT32_MAX, ", not ", k);
  if (rules.goal != Goal::min)
    fail("the nearest series has the lowest score, so the goal must be min");
  Call call(options, tuning, 1);
  Shortlists lists(queries.size(), k, call.progress);
  const auto prune =
      rules.precision == Precision::float32 ? find_pruned<float> : find_pruned<double>;
  if (queries.empty() || (series && series->empty()) ||
      !prune(queries, series, k, rules, options, tuning, lists)) {
    for_all_pairs(queries, series, rules, options, tuning,
                  {[&](std::int64_t i, std::int64_t j, double score) {
                     if (series || i != j) lists.offer(i, {score, j});
                   },
                   [&](std::int64_t i) { return lists.cutoff(i); }});
  }
  const Options at_the_end = part_of(options, 1, 1);
  Call sorting(at_the_end, tuning, 1);
  return lists.finish(sorting.progress);
}

}  // namespace gridwalk::detail
