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
#include "cells/pair.hpp"
#include "solvers/call.hpp"
#include "solvers/many/sequences.hpp"
#include "solvers/many/shape_search.hpp"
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
    fill(&totals_[cols.begin]);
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

// A sweep over some columns of the series, from which routes can still be traced.
struct Part {
  Part(const Sequence& query, const Sequence& series, Interval cols, const Rules& rules)
      : first(cols.begin),
        source(query, series, cols),
        problem(make_problem(source.view(), rules)) {}

  std::int64_t first;
  PairSource source;
  Problem problem;
  std::unique_ptr<Sweep> sweep;
};

class Matcher {
 public:
  Matcher(const Sequence& query, const Sequence& series, Rules rules, Call& call)
      : query_(query),
        series_(series),
        rules_(std::move(rules)),
        call_(call),
        ends_(series.size(), rules_.goal) {
    rules_.start = Place::top;
    rules_.end = Place::bottom;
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
    auto part = std::make_shared<Part>(query_, series_, cols, rules_);
    ends_.replace(cols, [&](double* totals) {
      part->sweep = run_sweep(part->problem, call_.job, call_.progress,
                              {totals, {query_.size() - 1, query_.size()}});
    });
    if (!parts_.empty()) parts_.emplace(cols.end, std::prev(parts_.upper_bound(cols.end))->second);
    parts_.erase(parts_.lower_bound(cols.begin), parts_.lower_bound(cols.end));
    parts_.emplace(cols.begin, part);
    return part;
  }

  // Empty if the sweep that gave the end's total has been let go.
  Route route_to(std::int64_t end) {
    const std::shared_ptr<Part> part = std::prev(parts_.upper_bound(end))->second.lock();
    if (!part) return {};
    Route route =
        part->sweep->route_to(cell_at(query_.size() - 1, end - part->first), call_.progress);
    for (Cell& cell : route) cell.col += static_cast<std::int32_t>(part->first);
    return route;
  }

  const Sequence& query_;
  const Sequence& series_;
  Rules rules_;
  Call& call_;
  EndTotals ends_;
  std::map<std::int64_t, std::int64_t> closed_;        // matches and gaps: begin, and end
  std::map<std::int64_t, std::weak_ptr<Part>> parts_;  // which gave the totals from each column on
  std::shared_ptr<Part> whole_;
  std::deque<std::shared_ptr<Part>> recent_;
};

}  // namespace

void check_search_rules(const Rules& rules, bool normalize, bool named_places) {
  if (normalize) {
    if (named_places || !joins_corners(rules))
      fail("a normalised search goes from corner to corner, so it takes no start or end");
    return;
  }
  if (rules.band || rules.window) {
    fail("a ", rules.band ? "band" : "window",
         " follows the diagonal, so a search cannot use one; ",
         "to bound the warping, use slope-limited steps such as 1:1,1:2,2:1");
  }
  const bool has_edges = rules.start == Place::top && rules.end == Place::bottom;
  if (!has_edges && (named_places || !joins_corners(rules))) {
    fail("a search goes from the top row to the bottom one, so it takes no start or end");
  }
  if (std::ranges::any_of(rules.steps, [](Step step) { return step.drow < 0 || step.dcol < 0; })) {
    fail("a search needs steps that go neither up nor left");
  }
}

std::vector<Result> search(const Sequence& query, const Sequence& series,
                           const SearchRequest& request, const Rules& rules, const Options& options,
                           const Tuning& tuning) {
  const auto [most, limit, normalize] = request;
  check_search_rules(rules, normalize);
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
