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
    weighted_ = weighted_ || step.times != 1;
    fractional = fractional || step.times != std::floor(step.times);
  }
  for (const double penalty : rules.penalty) {
    weighted_ = weighted_ || penalty != 0;
    fractional = fractional || penalty != std::floor(penalty);
  }
  if (is_floating(problem.type)) {
    sum_ = rules.precision == Precision::float32 ? Type::float32 : Type::float64;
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
  return converted(problem_->values[problem_->index(cell)]);
}

Score Arithmetic::at_start(Cell cell) const {
  return problem_->rules.geometric || !problem_->rules.count_start ? zero()
                                                                   : add(zero(), value(cell));
}

Score Arithmetic::after(const Score& total, const Move& move) const {
  const Score penalty = converted(problem_->rules.goal == Goal::min ? move.penalty : -move.penalty);
  if (!problem_->rules.geometric) {
    return add(total, add(multiply(converted(move.times), value(move.to)), penalty));
  }
  const double drow = (move.to.row - move.from.row) * problem_->rules.cell_size.height;
  const double dcol = (move.to.col - move.from.col) * problem_->rules.cell_size.width;
  const double length = std::sqrt((drow * drow) + (dcol * dcol));
  const Score weight = converted(move.times * length * 0.5);
  const Score sum = add(value(move.from), value(move.to));
  const Score mean = add(multiply(0.5, value(move.from)), multiply(0.5, value(move.to)));
  const Score cost =
      std::isinf(to_double(sum)) ? multiply(2.0, multiply(weight, mean)) : multiply(weight, sum);
  return add(total, add(cost, penalty));
}

}  // namespace gridwalk::test
