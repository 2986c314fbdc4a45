// Uses every public name that release 0.2.0 added. It must print program.cpp.out, unedited.
#include <gridwalk/gridwalk.hpp>
#include <iostream>
#include <vector>

namespace {

using namespace gridwalk;

void show(const std::optional<Result>& best) {
  std::cout << (best ? to_string(best->score) : "none") << '\n';
}

template <class T>
void show(const std::vector<T>& values) {
  for (const T value : values) std::cout << value << ' ';
  std::cout << '\n';
}

void sequences() {
  const std::vector<double> values{1, 2, 3, 3, 5, 1, 3, 5};
  const std::vector<GridView> both{{values.data(), 5, 1}, {&values[5], 3, 1}};
  Rules rules = Rules::dtw();
  rules.window = Window(1);
  rules.penalty = {0.5};
  rules.count_start = false;
  show(solve(Pair(both[0], both[1], Metric::sqeuclidean).view(), rules));
  rules.window = Window({0, 0, 1, 1, 2}, {0, 1, 1, 2, 2});
  show(dtw(both[0], both[1], Metric::cityblock, rules));
  show(dtw_pairwise(both));
  show(dtw_pairwise(both, both, Metric::cosine));
  for (const Result& match : dtw_search(both[1], both[0], 2, 9, Metric::euclidean)) show(match);
}

void speech() {
  const std::vector<float> log_probs{-3, -1, -2, -1, -2, -3, -2, -3, -1};
  const std::vector<std::int64_t> targets{1, 2};
  const std::vector<Utterance> batch{{.log_probs = {log_probs.data(), 3, 3}, .targets = targets}};
  const Alignment aligned = forced_align(batch, 0)[0].value_or(Alignment{});
  show(aligned.labels);
  for (const TokenSpan span : merge_tokens(aligned.labels, aligned.scores, 0))
    std::cout << span.token << ' ' << span.start << ' ' << span.end << ' ' << span.score << '\n';
}

void maps() {
  const Grid land = load("land.asc", {.format = Format::asc, .nodata = 8});
  if (land.check_file) land.check_file();
  Rules rules = Rules::octile();
  rules.diagonals = Diagonals::both_open;
  rules.cell_size = CellSize{.height = 2, .width = 3};
  const Map map(land.view(), rules);
  const std::vector<Cell> corners{{0, 0}, {3, 4}};
  const std::vector<Cell> ends{{3, 0}, {1, 1}};
  show(map.solve(corners[0], Place::bottom_left));
  for (const auto& best : map.solve_many(corners, ends)) show(best);
  const Field field = map.field(Place(corners), 8);
  show(field.totals());
  show(field.source());
  show(field.route_to({0, 1}));
  std::cout << map.view().rows << ' ' << (land.format == Format::map) << '\n';
}

}  // namespace

int main() {
  sequences();
  speech();
  maps();
  const Grid table = parse("7,1,2\n8,2,4\n", {.labels = true});
  std::cout << count_routes(table.view(), table.rules, true, 7) << '\n';
}
