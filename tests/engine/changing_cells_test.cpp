// Cells that change during a solve, as another thread might change them. The progress callback does
// it here, so that each case can be repeated.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/checks.hpp"

namespace gridwalk::test {
namespace {

template <class T>
void expect_an_error_or_a_route_on_the_grid(std::uint64_t seed, std::initializer_list<T> junk) {
  for_seeds(seed, 300, [&](Random& random) {
    const int rows = random.pick({3, 40, 90});
    const int cols = random.pick({3, 40, 90});
    std::vector<T> cells(static_cast<std::size_t>(rows) * cols);
    std::ranges::generate(cells, [&] { return static_cast<T>(random.between(0, 9)); });
    std::vector<std::uint8_t> walls(cells.size());
    GridView view(cells.data(), rows, cols);
    if (random.chance(40)) view.walls = {walls.data(), cols};
    Rules rules{
        .goal = random.pick({Goal::min, Goal::max}),
        .steps = parse_steps(random.pick({"down-right,right,down", "down-right*2,right,down",
                                          "down,down-left,down-right", "right,down,2:1",
                                          "right,down,3:-5", "four", "eight", "four,1:2"})),
        .end = random.pick({Place::bottom_right, Place::any, Place::bottom})};
    rules.geometric = rules.goal == Goal::min && random.chance(20);
    detail::Tuning tuning = tiny_partition(random);
    const std::vector<detail::Target> targets = detail::usable_targets();
    tuning.target = targets[random.next() % targets.size()];
    tuning.cells_per_report = 50;
    tuning.square_search_cells = 0;
    int reports = 0;
    const auto solve_with = [&](const std::function<bool(double)>& callback) {
      return detail::solve(view, rules, {true, 1, callback}, tuning);
    };
    solve_with([&](double) { return ++reports > 0; });
    int due = random.between(0, reports);
    std::optional<Result> best;
    const std::optional<std::string> error = error_from([&] {
      best = solve_with([&](double) {
        --due;
        if (due > 0 || (due < 0 && !random.chance(5))) return true;
        const std::ptrdiff_t first = std::ptrdiff_t{random.between(0, rows - 1)} * cols;
        const std::ptrdiff_t count = std::min<std::ptrdiff_t>(
            std::ptrdiff_t{random.between(1, 20)} * cols, std::ssize(cells) - first);
        std::fill_n(cells.begin() + first, count, random.pick(junk));
        if (random.chance(30)) std::fill_n(walls.begin() + first, count / 2, 1);
        return true;
      });
    });
    const auto is_on_grid = [&](Cell cell) {
      return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
    };
    EXPECT_TRUE(!best ||
                (std::ranges::all_of(best->route, is_on_grid) && best->route.front() == Cell{}));
    return best || error;
  });
}

TEST(ChangingCells, Floats) {
  expect_an_error_or_a_route_on_the_grid<double>(70'000'000,
                                                 {NAN, HUGE_VAL, -HUGE_VAL, 1e308, -5, 0});
}

TEST(ChangingCells, Integers) {
  expect_an_error_or_a_route_on_the_grid<std::int64_t>(
      71'000'000,
      {std::int64_t{1} << 62, -(std::int64_t{1} << 62), INT64_MAX, INT64_MIN, 1 << 29, -5});
}

}  // namespace
}  // namespace gridwalk::test
