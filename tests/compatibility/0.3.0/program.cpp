// Uses every public name that release 0.3.0 added. It must print program.cpp.out, unedited.
#include <gridwalk/gridwalk.hpp>
#include <iostream>
#include <limits>
#include <vector>

namespace {

using namespace gridwalk;

void show(const std::optional<Result>& best) {
  std::visit([](auto score) { std::cout << score << '\n'; }, best.value().score);
}

void reading() {
  const Grid log = load("log.csv", {.columns = {"ay", "ax"}, .decimal = ','});
  show(solve(log.view(), log.rules));
  std::cout << load("set.csv", {.by_column = true}).views.size() << '\n';
  std::cout << Rules::triangle().triangular << Rules::octile().zero_is_wall << Tile{}.water << '\n';
}

void sequences() {
  const std::vector<double> values{1, 2, 3, 3, 5, 1, 3, 5, 4};
  const std::vector<GridView> both{{values.data(), 5, 1}, {&values[5], 4, 1}};
  Rules rules = Rules::dtw();
  rules.steps = {{1, 1, 2}, chain_link, {0, 1}, {1, 1, 2}, {1, 1, 2}, chain_link, {1, 0}};
  std::cout << (rules.steps == parse_steps("symmetricP1")) << '\n';
  show(solve(Pair(both[0], both[1], Metric::euclidean, {.threads = 1}), rules));
  rules = Rules::dtw();
  rules.bottleneck = true;
  show(dtw(both[0], both[1], Metric::euclidean, rules));
  for (const Neighbour& near : dtw_nearest(both, both, 2))
    std::cout << near.index << ':' << near.score << '\n';
  for (const double mean : dtw_average(both, both[1], 5)) std::cout << mean << '\n';
  const GridView shape(values.data(), 3, 1);
  std::cout << dtw_search(shape, {values.data(), 9, 1}, std::nullopt, 1e-6, Metric::euclidean,
                          Rules::dtw(), {}, true)
                   .size()
            << '\n';
}

void speech() {
  const std::vector<double> log_probs{-9, 0, -9, 0, -9, -9, 0, -9, -9};
  const std::vector<std::vector<std::int64_t>> segments{{1}, {2}};
  const TranscriptAlignment found = align_transcript({log_probs.data(), 3, 3}, segments, 0, 2);
  std::cout << found.score << ' ' << found.segments[0].has_value() << found.segments[1].has_value()
            << '\n';
}

void maps() {
  const std::vector<double> ones(6, 1);
  const GridView ground(ones.data(), 2, 3);
  Rules rules = Rules::terrain();
  rules.heights = Heights(load("hills.asc").view());
  rules.cell_size = {50, 50};
  for (const Pace& pace : {Pace(Pace::tobler), Pace(Pace::langmuir), Pace({-1, 1}, {1, 3})}) {
    rules.pace = pace;
    show(solve(ground, rules));
  }
  rules = Rules::octile();
  rules.turn_penalty = 10;
  rules.facing = Step{1, 0};
  show(solve(ground, rules));

  Map map(ground, Rules::octile());
  map.prepare();
  map.set(std::vector<Cell>{{0, 1}, {0, 2}}, std::vector{std::numeric_limits<double>::infinity()});
  show(map.solve(Cell{0, 0}, Cell{1, 2}));
  const Field field = map.field(Cell{0, 0});
  for (const std::int8_t step : field.step()) std::cout << +step << ' ';
  std::cout << field.steps().size() << '\n';
}

}  // namespace

int main() {
  reading();
  sequences();
  speech();
  maps();
}
