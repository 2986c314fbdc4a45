// Judges an answer: replays its route, then compares it with the best.
#include "api/verify.hpp"

#include <limits>

#include "api/replay.hpp"
#include "base/message.hpp"
#include "model/problem.hpp"

namespace gridwalk {
namespace detail {
namespace {

bool same_score(const Problem& problem, const Score& claimed, const Score& actual, double slack) {
  const double number = as_double(claimed);
  if (problem.sum == Sum::int64 && slack == 0 && std::holds_alternative<std::int64_t>(claimed))
    return claimed == actual;
  const double rounded = problem.sum == Sum::float32 ? static_cast<float>(number) : number;
  return std::abs(rounded - as_double(actual)) <= slack;
}

bool allows_rounding(const Problem& problem) {
  if (!problem.moves.semiring.accumulates()) return false;
  return problem.sum == Sum::float64 ||
         (problem.sum == Sum::float32 && problem.method == Method::collect);
}

// How far two sums of the route's costs can differ, whatever their order.
double rounding_slack(const Problem& problem, const Replay& replayed) {
  const double epsilon = problem.sum == Sum::float32 ? std::numeric_limits<float>::epsilon()
                                                     : std::numeric_limits<double>::epsilon();
  const bool all_count =
      !problem.moves.has(Feature::free_start) && problem.method != Method::collect;
  const double slack =
      static_cast<double>(replayed.counted - (all_count ? 0 : 1)) * epsilon * replayed.magnitude;
  return std::isfinite(slack) && allows_rounding(problem) ? slack : 0;
}

// The reason to reject the answer, or nothing. Scores may differ by `slack`.
std::string fault_of(const Problem& problem, const Result& answer,
                     const std::optional<Result>& best, double slack) {
  const bool has_route = !answer.route.empty();
  const Replay replayed = has_route ? replay(problem, answer.route) : Replay{"", answer.score};
  if (!replayed.fault.empty()) return replayed.fault;
  if (!best) return concat("the answer is ", to_string(answer.score), ", but there is no route");
  // 69.0 is 69, but only where a double tells neighbouring integers apart.
  if (problem.sum == Sum::int64 && slack == 0 && std::holds_alternative<double>(answer.score) &&
      std::abs(as_double(answer.score)) >= 0x1p53) {
    return concat("the answer is the float ", to_string(answer.score),
                  ", which is too large to stand for one integer; the best is ",
                  to_string(best->score));
  }
  // Collect adds in an order of its own, so the answer's cells count too.
  if (problem.method == Method::collect) slack = std::max(slack, rounding_slack(problem, replayed));
  if (has_route && !same_score(problem, answer.score, replayed.total, slack)) {
    return concat("the answer is ", to_string(answer.score), ", but its route scores ",
                  to_string(replayed.total));
  }
  if (same_score(problem, replayed.total, best->score, slack)) return "";
  return concat(has_route ? "the route is legal and scores " : "the answer is ",
                to_string(replayed.total), ", but the best is ", to_string(best->score));
}

}  // namespace

double rounding_allowance(const GridView& grid, const Rules& rules, Options options) {
  refuse_soft(rules, "verify");
  const Problem problem = make_problem(grid, rules);
  if (!allows_rounding(problem)) return 0;
  options.route = true;
  const std::optional<Result> best = gridwalk::solve(grid, rules, options);
  return best ? rounding_slack(problem, replay(problem, best->route)) : 0;
}

Verdict verify(const GridView& grid, const Rules& rules, const std::optional<Result>& answer,
               const Options& options, Tolerance tolerance) {
  refuse_soft(rules, "verify");
  const Problem problem = make_problem(grid, rules);
  Options solving = options;
  solving.route = false;
  const std::optional<Result> best = gridwalk::solve(grid, rules, solving);
  if (!answer) {
    if (!best) return {true, ""};
    return {false, concat("the answer is none, but a route scores ", to_string(best->score))};
  }
  const double slack = best ? tolerance.around(as_double(best->score)) : 0;
  std::string fault = fault_of(problem, *answer, best, slack);
  // The allowance takes the solver's route, which most answers can do without.
  if (!fault.empty() && best && allows_rounding(problem)) {
    fault =
        fault_of(problem, *answer, best, std::max(slack, rounding_allowance(grid, rules, options)));
  }
  return {fault.empty(), fault};
}

}  // namespace detail

Verdict verify(const GridView& grid, const Rules& rules, const std::optional<Result>& answer,
               const Options& options) {
  return detail::verify(grid, rules, answer, options, {});
}

}  // namespace gridwalk
