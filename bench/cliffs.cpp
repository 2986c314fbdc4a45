// Inputs that are far from a plain square, against such a square's time a cell.
#include <numeric>
#include <string>
#include <utility>

#include "api/with_tuning.hpp"
#include "race.hpp"

namespace bench {
namespace {

using gridwalk::GridView;
using gridwalk::Rules;

const gridwalk::Options score_only{.route = false, .threads = 1};

Rules dtw_with(const char* steps) {
  Rules rules = Rules::dtw();
  rules.steps = gridwalk::parse_steps(steps);
  return rules;
}

void race_steps() {
  const std::string title = "cliffs: steps, 4000 x 4000";
  if (!wanted(title)) return;
  const Matrix<double> square(4000, 4000, 0, 1);
  std::vector contenders{ours("the dtw preset", square.view(), Rules::dtw())};
  for (const char* steps :
       {"1:1,1:2,2:1", "right,down-right,2:1", "right,down,down-left", "1:1,0:1,1:0,1:2,2:1"}) {
    contenders.push_back(variant(steps, square.view(), dtw_with(steps)));
    contenders.push_back(
        variant("  in Fortran order", in_fortran_order(square.view()), dtw_with(steps)));
  }
  race(title, 0, contenders);
}

void race_thin() {
  const std::string title = "cliffs: thin grids";
  if (!wanted(title)) return;
  const Matrix<double> square(4000, 4000, 0, 1);
  std::vector contenders{ours("4000 x 4000", square.view(), Rules::dtw())};
  for (const auto& [rows, cols] :
       {std::pair{2'250'000, 4}, {4, 2'250'000}, {9'000'000, 1}, {225'000, 40}}) {
    const GridView view(square.values.data(), rows, cols);
    contenders.push_back(
        variant(std::to_string(rows) + " x " + std::to_string(cols), view, Rules::dtw()));
    contenders.push_back(variant("  score only", view, Rules::dtw(), score_only));
  }
  race(title, 0, contenders);
}

// Each row is the one above moved by a cell, so that the grid takes next to no memory.
void race_huge() {
  const std::string title = "cliffs: dtw, float64, 32000 x 32000";
  if (!wanted(title)) return;
  const Matrix<double> row(1, 64000, 0, 1);
  GridView view(row.values.data(), 32000, 32000);
  view.row_stride = sizeof(double);
  race(title, 0,
       {ours("gridwalk", view, Rules::dtw()), ours("score only", view, Rules::dtw(), score_only)});
}

void race_unprunable() {
  const std::string title = "cliffs: forced_align on 15,000 random frames";
  if (!wanted(title)) return;
  const Matrix<float> log_probs(15'000, 32, -9, 0);
  const Matrix<std::int64_t> targets(1, 4500, 1, 32);
  const auto with = [&](std::int64_t unpruned_tokens) {
    return [&, unpruned_tokens] {
      const gridwalk::Utterance utterance{log_probs.view(), {targets.values.data(), 4500}};
      const auto found = gridwalk::detail::forced_align({&utterance, 1}, 0, score_only,
                                                        {.unpruned_tokens = unpruned_tokens});
      const std::vector<double> scores = found[0].value_or(gridwalk::Alignment{}).scores;
      return std::accumulate(scores.begin(), scores.end(), 0.0);
    };
  };
  race(title, log_probs.rows * targets.cols,
       {{"gridwalk", with(0)}, {"without pruning", with(INT64_MAX)}});
}

}  // namespace

void race_cliffs() {
  race_unprunable();
  race_steps();
  race_thin();
  race_huge();
}

}  // namespace bench
