// Maps under random edits, with jump points and landmarks, against the plain reference.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "api/map_versions.hpp"
#include "reference/replay.hpp"
#include "support/maps.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

Cell any_cell(Random& random, const Problem& problem) {
  return {random.between(0, problem.rows - 1), random.between(0, problem.cols - 1)};
}

// Makes the same edit to the reference's problem.
detail::Edit random_edit(Random& random, Problem& problem, std::initializer_list<int> values) {
  detail::Edit edit;
  for (int left = random.pick({1, 1, 4, 60}); left > 0; --left) {
    const Cell cell = edit.cells.emplace_back(any_cell(random, problem));
    const int value = random.pick(values);
    edit.values.push_back(value < 0 ? worst_infinity(problem.rules.goal) : value);
    put_wall(problem, cell);
    if (value < 0) continue;
    problem.mask[problem.index(cell)] = 0;
    problem.values[problem.index(cell)] =
        is_floating(problem.type) ? Score{1.0 * value} : Score{std::int64_t{value}};
  }
  return edit;
}

bool check_query(Random& random, Problem problem, const detail::MapState& map) {
  problem.rules.start = any_cell(random, problem);
  const std::vector<std::optional<Score>> totals = least_totals(problem);
  bool found = false;
  for (int turn = 0; turn < 8; ++turn) {
    const Cell end = any_cell(random, problem);
    problem.rules.end = end;
    const std::optional<Score>& expected = totals[problem.index(end)];
    const std::optional<Result> best = map.solve(problem.rules.start, end, {});
    EXPECT_EQ(best.has_value(), expected.has_value()) << describe(problem);
    if (!best || !expected) continue;
    found = true;
    EXPECT_NEAR(to_double(best->score), to_double(*expected),
                std::abs(to_double(*expected)) * 1e-13)
        << describe(problem);
    EXPECT_EQ(replay(problem, best->route), best->score) << describe(problem);
  }
  return found;
}

TEST(Edits, QueriesFollowThemAndFieldsKeepWhatTheyHad) {
  for_seeds(82'000'000, 120, [](Random& random) {
    Problem problem = random_map(random, 24);
    for (Score& value : problem.values) {
      value = is_floating(problem.type) ? Score{1.0 * random.between(2, 5)}
                                        : Score{random.between<std::int64_t>(2, 5)};
    }
    detail::MapVersions map(detail::make_map(Storage(problem, random).view(), problem.rules, {},
                                             square_tuning(random)));
    std::vector<std::pair<Field, std::optional<std::vector<double>>>> fields;
    bool found = false;
    for (int turn = 0; turn < 8; ++turn) {
      if (random.chance(50))
        fields.emplace_back(map.newest()->field(problem.rules.start, std::nullopt, {}),
                            expected_totals(problem));
      map.apply(random_edit(random, problem, {-1, -1, 0, 1, 3, 100}));
      found |= check_query(random, problem, *map.newest());
      for (const auto& [field, totals] : fields) EXPECT_EQ(field.totals(), totals);
      if (!fields.empty() && random.chance(40)) fields.erase(fields.begin());
    }
    return found;
  });
}

TEST(Jumps, AgreeWithTheReferenceUnderEditsPreparedOrNot) {
  std::array<int, 2> searches{};
  for_seeds(83'000'000, 40, [&](Random& random) {
    const int cols = random.pick({4, 20, 63, 64, 65, 130});
    const int rows = random.between(4, 1000 / cols);
    Problem problem = filled(Rules::octile(), rows, cols, std::int64_t{2});
    if (random.chance(30)) problem.rules.cell_size = {0.3, 0.3};
    random.shuffle(problem.rules.steps);
    const int walls = random.pick({0, 3, 10, 25});
    for (const Cell cell : all_cells(problem)) {
      if (random.chance(walls)) put_wall(problem, cell);
    }
    const detail::Tuning tuning{.diagonal_stride = random.pick({1, 3, 24}),
                                .on_jumps = [&](bool prepared) { ++searches[prepared ? 1 : 0]; }};
    detail::MapVersions map(
        detail::make_map(Storage(problem, random).view(), problem.rules, {}, tuning));
    bool found = false;
    for (int turn = 0; turn < 6; ++turn) {
      if (auto landmarks = random.chance(40) ? map.newest()->new_landmarks({}) : nullptr)
        map.apply({{}, {}, std::move(landmarks)});
      found |= check_query(random, problem, *map.newest());
      map.apply(random.chance(10)   ? random_edit(random, problem, {1})
                : random.chance(50) ? random_edit(random, problem, {-1, 0})
                                    : random_edit(random, problem, {-1, 2}));
    }
    return found;
  });
  EXPECT_GT(searches[0], 150);
  EXPECT_GT(searches[1], 150);
}

TEST(Edits, ABadValueChangesNothing) {
  const std::vector<std::uint8_t> ones(4, 1);
  Map map({ones.data(), 1, 4}, {.goal = Goal::min, .steps = parse_steps("four")});
  const std::vector<Cell> cells{{0, 1}, {0, 2}};
  for (const double bad : {-1.0, 0.5, 256.0, std::nan(""), worst_infinity(Goal::max)})
    EXPECT_TRUE(mentions(error_from([&] { map.set(cells, std::array{9.0, bad}); }), {"cell 0,2"}));
  EXPECT_TRUE(
      mentions(error_from([&] { map.set(std::array{cells[0], Cell{1, 0}}, std::array{9.0}); }),
               {"1,0", "off"}));
  EXPECT_TRUE(mentions(error_from([&] { map.set(cells, {}); }), {"0 values"}));
  EXPECT_EQ(map.solve(Place::top_left, Place::top_right).value_or(Result{}).score, Score{4});
}

TEST(Edits, SmallOnesCopyNothingOnceAVersionIsSpare) {
  const Problem problem = filled(Rules::terrain(), 40, 40, 1.0);
  Map map(Storage(problem).view(), problem.rules);
  const auto cells_after_edit = [&] {
    map.set(std::array{Cell{3, 3}}, std::array{2.0});
    return &map.view();
  };
  const GridView* const first = &map.view();
  EXPECT_EQ(cells_after_edit(), first);
  std::optional<Field> field = map.field(Cell{});
  const GridView* const second = cells_after_edit();
  EXPECT_NE(second, first);
  field = map.field(Cell{});
  EXPECT_EQ(cells_after_edit(), first);
}

// Each edit opens one of two doors and shuts the other, so half an edit would show as another
// score.
TEST(ThreadsEdits, AQuerySeesAllOfAnEditOrNone) {
  Problem problem = filled(Rules::octile(), 9, 70, std::int64_t{1});
  for (int row = 0; row < 9; ++row) put_wall(problem, {row, 35});
  Map map(Storage(problem).view(), problem.rules);
  const std::array doors{Cell{0, 35}, Cell{8, 35}};
  const auto score = [&] { return map.solve(Cell{0, 0}, Cell{0, 69}, {.route = false}); };
  std::array<std::optional<Result>, 2> scores;
  const auto open = [&](int door) { map.set(doors, std::array{1.0 - door, 1.0 * door}); };
  for (const int door : {0, 1}) {
    open(door);
    scores[door] = score();
  }
  std::atomic<int> working = 2;
  const auto ask = [&] {
    for (int turn = 0; turn < 300; ++turn) {
      const double total = turn % 2 == 0 ? to_double(score().value_or(Result{}).score)
                                         : map.field(Cell{}).totals()[69];
      EXPECT_TRUE(std::ranges::any_of(scores, [&](const auto& each) {
        return each && std::abs(to_double(each->score) - total) < 1e-9;
      }));
      if (turn % 100 == 0) map.prepare();
    }
    --working;
  };
  std::thread first(ask);
  std::thread second(ask);
  for (int turn = 0; working > 0; ++turn) open(turn % 2);
  first.join();
  second.join();
}

}  // namespace
}  // namespace gridwalk::test
