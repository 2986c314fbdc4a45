// Uses every public name of release 0.1.0. It must compile, and print program.cpp.out, unedited.
#include <gridwalk/gridwalk.hpp>
#include <iostream>
#include <limits>

namespace {

namespace gw = gridwalk;

void show(const std::optional<gw::Result>& best) {
  if (!best) {
    std::cout << "none\n";
    return;
  }
  const auto& [score, route] = *best;
  std::cout << gw::to_string(score) << (std::holds_alternative<double>(score) ? " real" : " whole");
  for (const auto [row, col] : route) std::cout << ' ' << row << ',' << col;
  std::cout << '\n';
}

void show_rules(const gw::GridView& view) {
  for (const gw::Rules& rules :
       {gw::Rules::cow_solitaire(), gw::Rules::marbles(), gw::Rules::lattice(),
        gw::Rules::triangle(), gw::Rules::dtw(), gw::Rules::monotonic(), gw::Rules::seam()}) {
    show(gw::solve(view, rules));
  }
  show(gw::solve(view, gw::Rules::terrain(), {.route = false}));
  const gw::Rules in_order{gw::Goal::min,
                           gw::parse_steps("down-right*2,right,1:0"),
                           gw::parse_place("top"),
                           gw::Cell{2, 3},
                           1,
                           false,
                           gw::Precision::float32};
  show(gw::solve(view, in_order, {true, 1, [](double) { return true; }}));
  const gw::Rules named{.steps = {{0, 1}, {1, 0, 3}},
                        .start = gw::Place(std::vector<gw::Cell>{{0, 1}, {1, 0}}),
                        .end = gw::Place::any};
  show(gw::solve(view, named));
  const auto [drow, dcol, times] = named.steps[1];
  std::cout << drow << dcol << times << (gw::Rules::preset("dtw") == gw::Rules::dtw()) << '\n';
}

void show_views() {
  const std::vector<std::int16_t> whole{1, 2, 2, 4, 2, 1, 2, 1, 7, 2, 1, 1};
  const std::vector<double> real{0.1, 0.2, 0.7, 0.4, 0.3, 0.1, 0.2, 0.9, 0.7, 0.6, 0.1, 0.3};
  const std::vector<gw::GridView> views{{whole.data(), 3, 4}, {real.data(), 3, 4}};
  for (const gw::GridView& view : views) show_rules(view);
  for (const auto& best : gw::solve_batch(views, gw::Rules::seam())) show(best);
  std::cout << gw::solve_batch({}, gw::Rules::dtw()).size() << '\n';
  for (const double total : gw::totals(views[0], gw::Rules::triangle())) std::cout << total << ' ';
  const auto [accepted, reason] = gw::verify(views[0], {}, gw::Result{std::int64_t{3}});
  std::cout << accepted << reason << '\n';

  const std::vector<std::uint8_t> mask{0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0};
  const gw::Board board{.legend = {gw::Tile{"."}, {"L", {{0, -1}}, false}},
                        .tiles = {0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                        .portals = {gw::Portal{{2, 3}, {0, 2}}}};
  gw::GridView view;
  view.data = whole.data();
  view.type = gw::type_of<std::int16_t>();
  view.rows = 4;
  view.cols = 3;
  view.row_stride = 2;
  view.col_stride = 8;
  view.walls = gw::Walls{mask.data(), 1, 4};
  show(gw::solve(view, gw::Rules::lattice()));
  view = views[0];
  view.board = &board;
  show(gw::solve(view, gw::Rules::marbles(), {.route = false}));
}

void show_reading(const char* path) {
  const gw::Grid hand = gw::load(path, {.format = gw::Format::cards, .strict = true});
  show(gw::solve(hand.view(), hand.rules));
  std::cout << hand.batch << hand.suits[0] << hand.views.size() << '\n';
  const gw::LoadOptions options{std::nullopt, std::nullopt, "dtw", {}, {}, false};
  const gw::Grid table = gw::parse("a,b\n1,2\n3,4\n", options, "table");
  std::cout << table.warnings.at(0) << '\n';
  std::cout << gw::MarbleCollectionGame{}.collectMarble({"264", "3LL"}) << '\n';
}

void show_failures() {
  const std::vector<float> cells(4'000'000, 1);
  try {
    gw::solve({cells.data(), 2000, 2000}, {},
              {.threads = 1, .progress = [](double) { return false; }});
  } catch (const gw::Cancelled& stop) {
    std::cout << stop.what() << '\n';
  }
  const double gap = std::numeric_limits<double>::quiet_NaN();
  try {
    gw::solve({&gap, 1, 1}, {});
  } catch (const gw::Error& error) {
    std::cout << error.what() << '\n';
  }
}

}  // namespace

int main(int /*argc*/, char** argv) {
  show_views();
  show_reading(argv[1]);
  show_failures();
}
