#include "support/random_cells.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "reference/arithmetic.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

bool is_signed(Type type) {
  return type != Type::uint8 && type != Type::uint16 && type != Type::uint32 &&
         type != Type::uint64;
}

std::int64_t largest_integer(Type type) {
  const int bits = (8 * size_of(type)) - (is_signed(type) ? 1 : 0);
  return bits >= 63 ? INT64_MAX : (std::int64_t{1} << bits) - 1;
}

struct FloatFormat {
  int digits;
  int min_exponent;  ///< The smallest number is 2 to this power.
  int max_exponent;  ///< Every number is below 2 to this power.
};

FloatFormat format_of(Type type) {
  if (type == Type::float16) {
    return {11, -24, 16};
  }
  return type == Type::float32 ? FloatFormat{24, -149, 128} : FloatFormat{53, -1074, 1024};
}

double truncated(double value, FloatFormat format) {
  int exponent = 0;
  std::frexp(value, &exponent);
  const int unit = std::max(exponent - format.digits, format.min_exponent);
  return std::ldexp(std::trunc(std::ldexp(value, -unit)), unit);
}

/// The most cells that the overflow check may assume in a route.
std::int64_t most_cells(const Problem& problem) {
  const auto same_offset = [](const Step& a, const Step& b) {
    return a.drow == b.drow && a.dcol == b.dcol;
  };
  for (int orientation = 0; orientation < orientations && !problem.board; ++orientation) {
    const std::vector<Step> steps = oriented(problem.rules.steps, orientation);
    const auto is_like = [&](const Rules& preset) {
      return std::ranges::is_permutation(steps, preset.steps, same_offset);
    };
    if (is_like(Rules::lattice()) || is_like(Rules::dtw())) {
      return problem.rows + problem.cols - 1;
    }
    if (is_like(Rules::seam()) || is_like(Rules::triangle())) {
      return (orientation & 4) != 0 ? problem.cols : problem.rows;
    }
  }
  return static_cast<std::int64_t>(problem.size());
}

std::int64_t largest_times(const Problem& problem) {
  double times = problem.board ? 2 : 1;  // An exit may count double.
  for (const std::vector<Step>& parts : whole_steps(problem.rules.steps)) {
    double sum = 0;
    for (const Step& part : parts) sum += std::ceil(part.times);
    times = std::max(times, sum);
  }
  return static_cast<std::int64_t>(times);
}

/// A magnitude at which totals come near a limit of some lane type, or cross it.
std::int64_t critical_magnitude(Random& random, const Problem& problem) {
  const std::int64_t times = largest_times(problem);
  const std::int64_t largest_penalty = problem.rules.penalty.empty() ? 0 : 3;
  const std::int64_t safe = ((INT64_MAX / most_cells(problem)) - largest_penalty) / times;
  const int bits = random.pick({15, 24, 29, 29, 30, 31, 32, 53, 53, 54, 63, 63});
  const auto length = random.pick<std::int64_t>(
      {1, problem.rows, problem.cols, problem.rows + problem.cols - 1, most_cells(problem)});
  const std::int64_t near = (INT64_MAX >> (63 - bits)) / times / length;
  const std::int64_t nudged = std::min(near, INT64_MAX - 2) + random.between(0, 2);
  return std::min({nudged, safe, largest_integer(problem.type)});
}

void fill_integers(Random& random, Problem& problem, int negative_percent) {
  const std::int64_t top = random.chance(50) ? critical_magnitude(random, problem)
                                             : random.pick({0, 1, 1, 2, 9, 13, 127});
  const std::int64_t bottom = random.chance(50) ? 0 : std::max<std::int64_t>(top - 2, 0);
  // A few large cells make the need for wider lanes appear in the middle of the work.
  const int large_per_mille = random.pick({1000, 1000, 1000, 20, 1});
  for (Score& value : problem.values) {
    const bool large = random.between(0, 999) < large_per_mille;
    const auto size = large ? random.between(bottom, top) : random.between<std::int64_t>(0, 3);
    value = is_signed(problem.type) && random.chance(negative_percent) ? -size : size;
  }
}

void fill_quarters(Random& random, Problem& problem, int negative_percent) {
  const int top = random.pick({1, 2, 8, 400});
  for (Score& value : problem.values) {
    const double size = random.between(0, top) / 4.0;
    value = random.chance(negative_percent) ? -size : size;
  }
}

void fill_rough_floats(Random& random, Problem& problem, int negative_percent) {
  const FloatFormat format = format_of(problem.type);
  const bool narrowed = problem.type == Type::float64 &&  //
                        problem.rules.precision == Precision::float32;
  const FloatFormat range = narrowed ? format_of(Type::float32) : format;
  // The margin keeps a value that is rounded to float32 from becoming infinite.
  const double below_one = 1 - 0x1p-20;
  const int near_overflow = range.max_exponent - random.between(0, 8);
  const int exponent = random.pick({0, 0, 4, 15, range.min_exponent + 6, near_overflow});
  if (exponent == near_overflow && Arithmetic(problem).is_weighted()) {
    // Steps that overflow both ways would make a total NaN, which has no place in the order.
    negative_percent = negative_percent == 100 ? 100 : 0;
  }
  // Where small cells vanish in a large total, it matters just when totals are compared.
  const int spread = random.pick({0, 0, 30, 60});
  const bool tenths = random.chance(40);
  for (Score& value : problem.values) {
    const double digits = tenths ? random.between(0, 4) * 0.1 : random.fraction() * below_one;
    const double size = truncated(std::ldexp(digits, exponent - random.between(0, spread)), format);
    value = random.chance(negative_percent) ? -size : size;
  }
}

void fill_values(Random& random, Problem& problem, Values values) {
  int negative_percent = 0;
  if (values == Values::any) {
    negative_percent = random.pick({0, 0, 10, 50, 50, 100});
  } else if (values == Values::few_negative) {
    negative_percent = random.pick({2, 10, 30});
  }
  const bool may_round = values == Values::any || values == Values::non_negative;
  problem.values.resize(problem.size());
  if (!is_floating(problem.type)) {
    fill_integers(random, problem, negative_percent);
  } else if (may_round && random.chance(70)) {
    fill_rough_floats(random, problem, negative_percent);
  } else {
    fill_quarters(random, problem, negative_percent);
  }
}

void add_walls(Random& random, Problem& problem) {
  // Across a thin grid, a few walls are enough to close every route.
  const int room = std::min({problem.rows, problem.cols, 10});
  const int per_mille = room * random.pick({0, 1, 3, 10, 25});
  if (random.chance(45)) {
    problem.mask.resize(problem.size());
    for (std::uint8_t& flag : problem.mask) {
      flag = random.between(0, 999) < per_mille ? random.pick<std::uint8_t>({1, 2, 128, 255}) : 0;
    }
  }
  if (is_floating(problem.type) && random.chance(40)) {
    for (Score& value : problem.values) {
      if (random.between(0, 999) < per_mille) {
        value = worst_infinity(problem.rules.goal);
      }
    }
  }
}

/// Repeats the first row or column of a table, so that it can be stored with a stride of zero.
template <class T>
void repeat_line(const Problem& problem, std::vector<T>& table, bool row) {
  for (const Cell cell : all_cells(problem)) {
    table[problem.index(cell)] = table[problem.index(row ? Cell{0, cell.col} : Cell{cell.row, 0})];
  }
}

Score junk(Random& random, Type type) {
  if (is_floating(type)) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    const double huge = type == Type::float64 ? 1e300 : 65504;
    return random.pick({nan, nan, worst_infinity(Goal::min), worst_infinity(Goal::max), -huge});
  }
  // Stored in the type, these are its largest and its smallest number, in some order.
  const std::int64_t largest = largest_integer(type);
  return is_signed(type) ? random.pick({largest, -largest - 1}) : std::int64_t{-1};
}

}  // namespace

void choose_cells(Random& random, Problem& problem, Values values) {
  problem.type = random.chance(50)
                     ? random.pick({Type::int32, Type::int64, Type::float32, Type::float64})
                     : static_cast<Type>(random.between(0, static_cast<int>(Type::float64)));
  fill_values(random, problem, values);
  add_walls(random, problem);
  if (!problem.mask.empty() && random.chance(8)) {
    repeat_line(problem, problem.mask, random.chance(50));
  }
  if (random.chance(8)) {
    repeat_line(problem, problem.values, random.chance(50));
  } else if (random.chance(70)) {
    for (const Cell cell : all_cells(problem)) {
      if (is_ignored(problem, cell)) {
        problem.values[problem.index(cell)] = junk(random, problem.type);
      }
    }
  }
}

}  // namespace gridwalk::test
