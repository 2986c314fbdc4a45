// Last-passage percolation. On n x n independent exponential weights of mean 1, the heaviest route
// by steps right and down weighs about 4n (Rost, 1981). Johansson (2000) gave the next term: the
// excess over 4n, in units of 2^(4/3) n^(1/3), tends to the Tracy-Widom law, whose mean is -1.77
// and whose standard deviation is 0.90.
//
// Exits with 1 if a score lies more than five standard deviations from that.
#include <cmath>
#include <cstdio>
#include <gridwalk/gridwalk.hpp>
#include <random>
#include <vector>

int main() {
  std::mt19937_64 random(1);
  std::exponential_distribution<double> exponential(1);
  bool as_predicted = true;
  std::puts("    n  score/n  predicted");
  for (const std::int64_t n : {10, 100, 1000, 4000}) {
    std::vector<double> weights(n * n);
    for (double& weight : weights) weight = exponential(random);

    const gridwalk::GridView grid(weights.data(), n, n);
    const auto best = gridwalk::solve(grid, gridwalk::Rules::lattice(), {.route = false});
    const auto side = static_cast<double>(n);
    const double ratio = std::get<double>(best->score) / side;

    const double unit = std::cbrt(16 * side) / side;
    const double predicted = 4 - 1.77 * unit;
    std::printf("%5.0f  %7.3f  %9.3f\n", side, ratio, predicted);
    as_predicted &= std::abs(ratio - predicted) < 5 * 0.90 * unit;
  }
  return as_predicted ? 0 : 1;
}
