#include <utility>

#include "api/replay.hpp"
#include "api/with_tuning.hpp"
#include "plain_loops.hpp"
#include "race.hpp"

namespace bench {
namespace {

using gridwalk::Goal;
using gridwalk::GridView;
using gridwalk::Rules;

Rules mirrored(Rules rules) {
  for (gridwalk::Step& step : rules.steps) step.dcol = -step.dcol;
  if (rules.start == gridwalk::Place::top_left) rules.start = gridwalk::Place::top_right;
  if (rules.end == gridwalk::Place::bottom_right) rules.end = gridwalk::Place::bottom_left;
  return rules;
}

Rules in_float32(Rules rules) {
  rules.precision = gridwalk::Precision::float32;
  return rules;
}

// Adds the same call on each narrower instruction set that has vectors.
void add_targets(std::vector<Contender>& contenders, const GridView& view, const Rules& rules) {
  using namespace gridwalk::detail;
  for (const Target target : usable_targets()) {
    if (target == Target::scalar || target == default_target()) continue;
    contenders.push_back({"gridwalk, " + std::string(target_name(target)), [=] {
                            const auto best =
                                solve(view, rules, {.threads = 1}, {.target = target});
                            return as_double(best.value().score);
                          }});
  }
}

template <class T>
void race_against(const std::string& title, const Matrix<T>& grid, const Rules& rules,
                  std::vector<Contender> peers) {
  peers.insert(peers.begin(), ours("gridwalk", grid.view(), rules));
  add_targets(peers, grid.view(), rules);
  peers.push_back(ours("gridwalk, score only", grid.view(), rules, {.route = false, .threads = 1}));
  peers.push_back(ours("gridwalk, two threads", grid.view(), rules, {.threads = 2}));
  peers.push_back(one_read(grid));
  peers.push_back(one_read(grid, true));
  race(title, grid.rows * grid.cols, peers);
}

template <class T>
void race_layouts(const std::string& title, const Rules& rules, std::int64_t side,
                  std::int64_t power_of_two) {
  if (!wanted(title)) return;
  const Matrix<T> grid(side, side, 0, 100);
  const Matrix<T> aligned(power_of_two, power_of_two, 0, 100);
  const Matrix<std::uint8_t> mask(side, side, 0, 1.05);
  mask.values[0] = mask.values[side * side - 1] = 0;
  GridView walled = grid.view();
  walled.walls = {mask.values.data(), side, 1};
  race(title, side * side,
       {ours("plain", grid.view(), rules),
        variant("Fortran order", in_fortran_order(grid.view()), rules),
        variant("mirrored steps", grid.view(), mirrored(rules)), variant("5% walls", walled, rules),
        variant(std::to_string(power_of_two) + " columns", aligned.view(), rules)});
}

void race_batch(int items) {
  const std::string title = "monotonic, float32, " + std::to_string(items) + " x 200 x 800";
  if (!wanted(title)) return;
  const Matrix<float> stack(items * 200, 800, -1, 0);
  std::vector<GridView> views;
  views.reserve(items);
  for (int item = 0; item < items; ++item) {
    views.emplace_back(&stack.values[item * 200 * 800], 200, 800);
  }
  const auto on = [&](int threads) {
    return [&views, threads] {
      const auto results = solve_batch(views, Rules::monotonic(), {.threads = threads});
      return std::get<double>(results.back().value().score);
    };
  };
  race(title, stack.rows * stack.cols,
       {{"gridwalk", on(1)},
        {"gridwalk, two threads", on(2)},
        one_read(stack),
        one_read(stack, true)});
}

void race_scale() {
  const std::string title = "scale and band: dtw, float64";
  if (!wanted(title)) return;
  const Matrix<double> small(2000, 2000, 0, 1);
  const Matrix<double> medium(6325, 6325, 0, 1);
  const Matrix<double> large(20000, 20000, 0, 1);
  Rules banded = Rules::dtw();
  banded.band = 200;
  race(title, 0,
       {ours("20000 x 20000", large.view(), Rules::dtw()),
        ours("20000 x 20000, score only", large.view(), Rules::dtw(),
             {.route = false, .threads = 1}),
        ours("20000 x 20000, two threads", large.view(), Rules::dtw(), {.threads = 2}),
        variant("20000 x 20000, band 200", large.view(), banded),
        variant("6325 x 6325", medium.view(), Rules::dtw()),
        variant("2000 x 2000", small.view(), Rules::dtw())});
}

}  // namespace

void race_sweeps() {
  if (const std::string title = "cards, 4000 x 4000"; wanted(title)) {
    const Matrix<std::int8_t> hand(4000, 4000, 1, 14);
    race_against(title, hand, Rules::cow_solitaire(),
                 {scalar_loop<std::int32_t, Goal::max, false>(hand, true)});
  }
  for (const auto& [rows, cols] : {std::pair{4000, 4000}, {1000, 1000}, {200, 1500}}) {
    const std::string title =
        "dtw, float64, " + std::to_string(rows) + " x " + std::to_string(cols);
    if (!wanted(title)) continue;
    const Matrix<double> cost(rows, cols, 0, 1);
    race_against(title, cost, Rules::dtw(), {scalar_loop<double, Goal::min, true>(cost)});
  }
  if (const std::string title = "seam, float32, 4000 x 4000"; wanted(title)) {
    race_against(title, Matrix<float>(4000, 4000, 0, 1), in_float32(Rules::seam()), {});
  }
  if (const std::string title = "lattice, int32, 8000 x 8000"; wanted(title)) {
    const Matrix<std::int32_t> grid(8000, 8000, 0, 1000);
    race_against(title, grid, Rules::lattice(),
                 {scalar_loop<std::int32_t, Goal::max, false>(grid)});
  }
  // At a byte a cell, memory does not hold two threads back.
  if (const std::string title = "cards, 16000 x 16000"; wanted(title)) {
    race_against(title, Matrix<std::int8_t>(16000, 16000, 1, 14), Rules::cow_solitaire(), {});
  }
  race_batch(32);
  race_batch(320);
  race_layouts<double>("layouts: dtw, float64", Rules::dtw(), 4000, 4096);
  race_layouts<std::int32_t>("layouts: lattice, int32", Rules::lattice(), 8000, 8192);
  race_layouts<float>("layouts: seam, float32", in_float32(Rules::seam()), 4000, 4096);
  race_scale();
}

}  // namespace bench
