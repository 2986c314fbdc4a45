// Judges an answer: replays its route, then compares it with the best.
#include <cmath>
#include <gridwalk/solve.hpp>
#include <limits>

#include "api/replay.hpp"
#include "base/message.hpp"
#include "model/problem.hpp"

namespace gridwalk {
namespace detail {
namespace {

bool same_score(const Problem& problem, const Score& claimed, const Score& actual, double slack) {
  const double number = as_double(claimed);
  if (problem.sum == Sum::int64) {
    if (std::holds_alternative<std::int64_t>(claimed)) return claimed == actual;
    return number == as_double(actual);
  }
  const double rounded = problem.sum == Sum::float32 ? static_cast<float>(number) : number;
  return std::abs(rounded - as_double(actual)) <= slack;
}

// How far two sums of the route's cells can differ, whatever their order.
double rounding_slack(const Problem& problem, const Replay& replayed) {
  const double epsilon = problem.sum == Sum::float32 ? std::numeric_limits<float>::epsilon()
                                                     : std::numeric_limits<double>::epsilon();
  const double slack = static_cast<double>(replayed.counted - 1) * epsilon * replayed.magnitude;
  return std::isfinite(slack) ? slack : 0;
}

// The reason to reject the answer, or nothing. Scores must be equal, unless `rounding` is given.
std::string fault_of(const Problem& problem, const Result& answer,
                     const std::optional<Result>& best, std::optional<double> rounding) {
  const bool has_route = !answer.route.empty();
  const Replay replayed = has_route ? replay(problem, answer.route) : Replay{"", answer.score};
  if (!replayed.fault.empty()) return replayed.fault;
  if (!best) return concat("the answer is ", to_string(answer.score), ", but there is no route");
  // 69.0 is 69, but only where a double tells neighbouring integers apart.
  if (problem.sum == Sum::int64 && std::holds_alternative<double>(answer.score) &&
      std::abs(as_double(answer.score)) >= 0x1p53) {
    return concat("the answer is the float ", to_string(answer.score),
                  ", which is too large to stand for one integer; the best is ",
                  to_string(best->score));
  }
  const double slack = rounding ? std::max(*rounding, rounding_slack(problem, replayed)) : 0;
  if (has_route && !same_score(problem, answer.score, replayed.total, slack)) {
    return concat("the answer is ", to_string(answer.score), ", but its route scores ",
                  to_string(replayed.total));
  }
  if (same_score(problem, replayed.total, best->score, slack)) return "";
  return concat(has_route ? "the route is legal and scores " : "the answer is ",
                to_string(replayed.total), ", but the best is ", to_string(best->score));
}

}  // namespace
}  // namespace detail

Verdict verify(const GridView& grid, const Rules& rules, const std::optional<Result>& answer,
               const Options& options) {
  using namespace detail;
  const Problem problem = make_problem(grid, rules);
  Options solving = options;
  solving.route = false;
  const std::optional<Result> best = solve(grid, rules, solving);
  if (!answer) {
    if (!best) return {true, ""};
    return {false, concat("the answer is none, but a route scores ", to_string(best->score))};
  }
  std::string fault = fault_of(problem, *answer, best, std::nullopt);
  if (!fault.empty() && best && problem.method == Method::collect && problem.sum != Sum::int64) {
    // Collect adds floats in an order of its own. Its route shows how much that can matter.
    solving.route = true;
    const Replay own = replay(problem, solve(grid, rules, solving).value_or(*best).route);
    fault = fault_of(problem, *answer, best, rounding_slack(problem, own));
  }
  return {fault.empty(), fault};
}

}  // namespace gridwalk
