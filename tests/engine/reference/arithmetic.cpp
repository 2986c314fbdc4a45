#include "reference/arithmetic.hpp"

#include <cmath>

namespace gridwalk::test {

double to_double(const Score& score) {
  const auto* whole = std::get_if<std::int64_t>(&score);
  return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(score);
}

Arithmetic::Arithmetic(const Problem& problem)
    : problem_(&problem), weighted_(problem.rules.geometric || !problem.rules.count_start) {
  const Rules& rules = problem.rules;
  bool fractional = rules.geometric;
  for (const Step& step : rules.steps) {
    weighted_ = weighted_ || (step == chain_link ? !rules.bottleneck : step.times != 1);
    fractional = fractional || step.times != std::floor(step.times);
  }
  for (const double penalty : rules.penalty) {
    weighted_ = weighted_ || penalty != 0;
    fractional = fractional || penalty != std::floor(penalty);
  }
  if (is_floating(problem.type)) {
    sum_ = sums_in_float32(problem) ? Type::float32 : Type::float64;
  } else if (fractional) {
    sum_ = Type::float64;
  }
}

bool Arithmetic::beats(const Score& a, const Score& b) const {
  return problem_->rules.goal == Goal::max ? a > b : a < b;
}

Score Arithmetic::converted(const Score& number) const {
  if (is_exact()) {
    const auto* real = std::get_if<double>(&number);
    return real != nullptr ? Score{static_cast<std::int64_t>(*real)} : number;
  }
  const double real = to_double(number);
  return sum_ == Type::float32 ? double{static_cast<float>(real)} : real;
}

// A double has over twice the digits of a float, so rounding its sum or product of two floats
// gives just what float arithmetic gives.
Score Arithmetic::add(const Score& a, const Score& b) const {
  if (is_exact()) {
    return std::get<std::int64_t>(a) + std::get<std::int64_t>(b);
  }
  return converted(std::get<double>(a) + std::get<double>(b));
}

Score Arithmetic::multiply(const Score& a, const Score& b) const {
  if (is_exact()) {
    return std::get<std::int64_t>(a) * std::get<std::int64_t>(b);
  }
  return converted(std::get<double>(a) * std::get<double>(b));
}

Score Arithmetic::value(Cell cell) const {
  return converted(problem_->values[problem_->index(problem_->around(cell))]);
}

Score Arithmetic::at_start(Cell cell) const {
  return problem_->rules.geometric || !problem_->rules.count_start ? zero()
                                                                   : add(zero(), value(cell));
}

Score Arithmetic::compared(const Score& total, const Move& move) const {
  if (weighted_) {
    return after(total, move);
  }
  Score worst = total;
  for (const Cell cell : move.parts.size() > 1 ? move.cells() : Route{}) {
    worst = cell != move.to && beats(worst, value(cell)) ? value(cell) : worst;
  }
  return worst;
}

Score Arithmetic::after(const Score& total, const Move& move) const {
  const Rules& rules = problem_->rules;
  if (rules.bottleneck) {
    const Score before = compared(total, move);
    return add(zero(), beats(before, value(move.to)) ? value(move.to) : before);
  }

  // A single part's K is a factor of its sum, and a chain's go into the weights of its cells.
  double factor = 1;
  std::vector<std::pair<Cell, double>> terms;
  Cell at = move.from;
  for (const Step& part : move.parts) {
    const Cell next{at.row + part.drow, at.col + part.dcol};
    double times = part.times;
    std::vector<std::pair<Cell, double>> line{{next, 1}};
    if (rules.geometric) {
      const double drow = part.drow * rules.cell_size.height;
      const double dcol = part.dcol * rules.cell_size.width;
      const double first_share = 0.5 / std::max(std::abs(part.drow), std::abs(part.dcol));
      times = times * std::sqrt((drow * drow) + (dcol * dcol)) * first_share;
      line = line_between(at, next);
    }
    if (move.parts.size() == 1) {
      std::swap(factor, times);
    }
    for (const auto& [cell, length] : line) {
      if (terms.empty() || terms.back().first != cell) {
        terms.emplace_back(cell, 0);
      }
      terms.back().second += times * length;
    }
    at = next;
  }

  const auto cost_in = [&](double unit) {
    Score sum = zero();
    for (const auto& [cell, weight] : terms) {
      sum = add(sum, multiply(converted(weight), multiply(converted(1 / unit), value(cell))));
    }
    return multiply(multiply(converted(factor), sum), converted(unit));
  };
  Score cost = cost_in(1);
  if (terms.size() > 1 && !std::isfinite(to_double(cost))) {
    cost = cost_in(256);  // A sum of cells can overflow where the step's cost does not.
  }
  const Score penalty = converted(rules.goal == Goal::min ? move.penalty : -move.penalty);
  const Score sum = add(total, add(cost, penalty));
  // Where overflows of both signs meet, the route is the best, so that it is refused.
  return std::isnan(to_double(sum)) ? -worst_infinity(rules.goal) : sum;
}

}  // namespace gridwalk::test
