// Uses every public name that release 0.4.0 added. It must print program.cpp.out, unedited.
#include <gridwalk/gridwalk.hpp>
#include <iostream>
#include <vector>

namespace {

using namespace gridwalk;

void show(const std::optional<Result>& best) {
  std::visit([](auto score) { std::cout << score << '\n'; }, best.value().score);
}

void show(const std::vector<double>& values) {
  for (const double value : values) std::cout << value << ' ';
  std::cout << '\n';
}

}  // namespace

int main() {
  const std::vector<double> values{1, 2, 4, 3, 6, 5};
  const GridView ground(values.data(), 2, 3);
  Rules globe = Rules::terrain();
  globe.row_sizes = {{10, 20}, {10, 30}};
  globe.wrap = true;
  show(solve(ground, globe));
  const Map map(ground, globe);
  const std::vector<Cell> places{{0, 0}, {1, 2}};
  show(map.cost_matrix(places, places));
  globe.start = Place::edges;
  globe.precision = Precision::input;
  show(totals(ground, globe));
  LoadOptions options;
  options.degrees = true;
  std::cout << load("globe.asc", options).rules.row_sizes.size() << '\n';

  const std::vector<GridView> xs{{values.data(), 4, 1}};
  const std::vector<GridView> ys{{values.data() + 3, 3, 1}};
  Rules warping = Rules::dtw();
  show(dtw(xs[0], ys[0], Metric::msm, warping));
  warping.stiffness = 0.5;
  show(dtw(xs[0], ys[0], Metric::twe, warping));

  Rules soft = Rules::dtw();
  soft.gamma = 2;
  show(marginals(ground, soft));
  const Gradient gradient = dtw_gradient(xs, ys, Metric::sqeuclidean, soft).at(0);
  show({gradient.score, gradient.dx.at(0), gradient.dy.at(0)});

  const std::vector<double> log_probs{-9, 0, -9, 0, -9, -9};
  const std::vector<Segment> segments{{{1}, {2, 2}}};
  const WordAlignment found = align_words({log_probs.data(), 2, 3}, segments, 0, 2, 1);
  std::cout << found.score << ' ' << found.segments[0][0].has_value() << ' '
            << found.segments[0][1].has_value() << '\n';
}
