// Finds matches that do not overlap, for little more than the price of one sweep.
//
// That sweep gives the best total at each end. Closing a match's columns can only make totals
// worse, so the old ones remain bounds. If the route to the best of them meets no closed column, it
// is also the route that a new sweep would find. Otherwise the columns just after the closed ones
// are swept again, and their totals replace the bounds.
#include <algorithm>
#include <deque>
#include <map>
#include <queue>

#include "base/message.hpp"
#include "cells/cells.hpp"
#include "cells/pair.hpp"
#include "solvers/call.hpp"
#include "solvers/least_cost/least_cost.hpp"
#include "solvers/many/sequences.hpp"
#include "solvers/many/shape_search.hpp"
#include "solvers/supported.hpp"
#include "solvers/sweep/sweep.hpp"
#include "solvers/warp/steps.hpp"

namespace gridwalk::detail {
namespace {

// The totals along the bottom row, and the best of them. Among equals, the first is the best.
class EndTotals {
 public:
  EndTotals(std::int64_t cols, Goal goal)
      : totals_(cols), worst_(worst_infinity(goal)), sign_(goal == Goal::min ? 1 : -1) {}

  // Empties these columns, and lets `fill` enter their totals.
  template <class Fill>
  void replace(Interval cols, const Fill& fill) {
    std::fill_n(&totals_[cols.begin], cols.size(), worst_);
    fill(totals_.data());
    for (std::int64_t first = cols.begin / run * run; first < cols.end; first += run) {
      std::int64_t best = first;
      for (std::int64_t col = first; col < std::min<std::int64_t>(first + run, std::ssize(totals_));
           ++col) {
        if (sign_ * totals_[col] < sign_ * totals_[best]) best = col;
      }
      if (totals_[best] != worst_) leaders_.emplace(sign_ * totals_[best], best);
    }
  }

  std::optional<std::int64_t> best() {
    for (; !leaders_.empty(); leaders_.pop()) {
      const auto [total, col] = leaders_.top();
      if (total == sign_ * totals_[col]) return col;
    }
    return std::nullopt;
  }

  [[nodiscard]] double at(std::int64_t col) const { return totals_[col]; }
  [[nodiscard]] bool is_worse(std::int64_t col, double limit) const {
    return sign_ * totals_[col] > sign_ * limit;
  }

 private:
  static constexpr std::int64_t run = 128;
  using Leader = std::pair<double, std::int64_t>;

  std::vector<double> totals_;
  double worst_;
  double sign_;
  // The best of each run of columns, among others that have been replaced since.
  std::priority_queue<Leader, std::vector<Leader>, std::greater<>> leaders_;
};

// The best routes within some columns of the series, which can still be traced.
class Part {
 public:
  // `whole` is the problem on all of the series. `totals` gets the bottom row's, from column 0 on.
  Part(const PairSource& pair, const Problem& whole, const Rules& rules, Interval cols, Call& call,
       double* totals)
      : first_(whole.method == Method::sweep ? cols.begin : 0),
        source_(pair.x(), pair.y(), cols),
        problem_(whole.method == Method::sweep ? make_problem(source_.view(), rules) : whole) {
    const Table table{totals + first_, {pair.x().size() - 1, pair.x().size()}};
    if (problem_.method == Method::sweep) {
      sweep_ = run_sweep(problem_, call.job, call.progress, table);
      return;
    }
    // The other solver's rules may belong to cells of the whole grid, so it gets a window on that.
    problem_.kept = KeptCells(std::vector(pair.x().size(), cols), pair.y().size());
    problem_.starts.cols = cols;
    space_.emplace(stored_.emplace(problem_, call.progress).get(), call.progress);
    const Region no_ends;
    tree_ = explore(*space_, {.starts = problem_.starts, .ends = no_ends, .table = table}, call.job,
                    call.progress);
  }

  Route route_to(std::int64_t end, Call& call) {
    const Cell cell = cell_at(problem_.grid.rows - 1, end - first_);
    if (tree_) return tree_->trace(problem_, cell, call.job.tuning.route_cells);
    Route route = sweep_->route_to(cell, call.progress);
    for (Cell& each : route) each.col += static_cast<std::int32_t>(first_);
    return route;
  }

 private:
  std::int64_t first_;  // the frame of the series that is the problem's column 0
  PairSource source_;
  Problem problem_;
  std::unique_ptr<Sweep> sweep_;
  std::optional<StoredProblem> stored_;  // these three stand in for a sweep
  std::optional<SearchSpace> space_;
  std::unique_ptr<RouteTree> tree_;
};

Rules from_top_to_bottom(Rules rules) {
  rules.start = Place::top;
  rules.end = Place::bottom;
  return rules;
}

class Matcher {
 public:
  Matcher(const Sequence& query, const Sequence& series, Rules rules, Call& call)
      : query_(query),
        series_(series),
        rules_(from_top_to_bottom(std::move(rules))),
        pair_(query, series),
        problem_(make_problem(pair_.view(), rules_)),
        call_(call),
        ends_(series.size(), rules_.goal) {
    whole_ = sweep_again({0, series.size()});
    for (const Interval gap : series.gap_list()) close(gap);
  }

  std::optional<Result> next(std::optional<double> limit) {
    while (const std::optional<std::int64_t> end = ends_.best()) {
      call_.progress.busy(cells_per_call);
      if (limit && ends_.is_worse(*end, *limit)) break;
      const auto after = closed_.upper_bound(*end);
      const Interval open{after == closed_.begin() ? 0 : std::prev(after)->second,
                          after == closed_.end() ? series_.size() : after->first};
      if (Route route = route_to(*end); !route.empty() && route.front().col >= open.begin) {
        Result match{ends_.at(*end), std::move(route)};
        close({match.route.front().col, *end + 1});
        return match;
      }
      // Doubling the length bounds the work where routes are long.
      recent_.push_back(sweep_again(open.within({0, 2 * *end - open.begin + query_.size()})));
      if (recent_.size() > most_recent) recent_.pop_front();
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t most_recent = 32;

  void close(Interval cols) {
    closed_.emplace(cols.begin, cols.end);
    ends_.replace(cols, [](double*) {});
  }

  std::shared_ptr<Part> sweep_again(Interval cols) {
    std::shared_ptr<Part> part;
    ends_.replace(cols, [&](double* totals) {
      part = std::make_shared<Part>(pair_, problem_, rules_, cols, call_, totals);
    });
    if (!parts_.empty()) parts_.emplace(cols.end, std::prev(parts_.upper_bound(cols.end))->second);
    parts_.erase(parts_.lower_bound(cols.begin), parts_.lower_bound(cols.end));
    parts_.emplace(cols.begin, part);
    return part;
  }

  // Empty if the sweep that gave the end's total has been let go.
  Route route_to(std::int64_t end) {
    const std::shared_ptr<Part> part = std::prev(parts_.upper_bound(end))->second.lock();
    return part ? part->route_to(end, call_) : Route{};
  }

  const Sequence& query_;
  const Sequence& series_;
  Rules rules_;
  PairSource pair_;
  Problem problem_;
  Call& call_;
  EndTotals ends_;
  std::map<std::int64_t, std::int64_t> closed_;        // matches and gaps: begin, and end
  std::map<std::int64_t, std::weak_ptr<Part>> parts_;  // which gave the totals from each column on
  std::shared_ptr<Part> whole_;
  std::deque<std::shared_ptr<Part>> recent_;
};

void check_search_rules(const Rules& rules, bool normalize) {
  if (normalize) {
    if (!joins_corners(rules))
      fail("a normalised search goes from corner to corner, so it takes no start or end");
    return;
  }
  if (rules.band || rules.window) {
    fail("a ", rules.band ? "band" : "window",
         " follows the diagonal, so a search cannot use one; ",
         "to bound the warping, use slope-limited steps such as 1:1,1:2,2:1");
  }
  const bool has_edges = rules.start == Place::top && rules.end == Place::bottom;
  if (!has_edges && !joins_corners(rules)) {
    fail("a search goes from the top row to the bottom one, so it takes no start or end");
  }
  if (std::ranges::any_of(rules.steps, [](Step step) { return step.drow < 0 || step.dcol < 0; })) {
    fail("a search needs steps that go neither up nor left");
  }
}

}  // namespace

std::vector<Result> search(const Sequence& query, const Sequence& series,
                           const SearchRequest& request, const Rules& given, const Options& options,
                           const Tuning& tuning) {
  const Rules rules = with_precision_for(given, {&query, 1}, {&series, 1});
  const auto [most, limit, normalize] = request;
  refuse_soft(rules, "a search");
  check_search_rules(rules, normalize);
  if (has_edit_costs(query.given_metric()))
    fail("the metrics msm and twe compare whole sequences, so a search cannot use them");
  const MoveTable moves = compile(rules, query.metric());
  if (!normalize && !supported::search.covers(moves.features))
    fail("a match is a run of the series' frames, so a search cannot ",
         moves.has(Feature::wrap) ? "wrap" : "use these rules");
  const std::int64_t k = most.value_or(limit ? INT64_MAX : 1);
  if (k < 0) fail("the number of matches is negative (", k, ")");
  if (limit && std::isnan(*limit)) fail("the limit is NaN");
  if (normalize) return search_shape(query, series, k, limit, rules, options, tuning);
  Call call(options, tuning, static_cast<double>(query.size() * series.size()), query.effort());
  call.job.route = true;
  Matcher matcher(query, series, rules, call);
  std::vector<Result> matches;
  while (std::ssize(matches) < k) {
    std::optional<Result> match = matcher.next(limit);
    if (!match) break;
    matches.push_back(std::move(*match));
  }
  return matches;
}

}  // namespace gridwalk::detail
