#include "model/steps.hpp"

namespace gridwalk::detail {

CostWords cost_words(const Problem& problem) {
  const bool penalised = problem.largest_penalty > 0;
  const bool multiplied =
      std::ranges::any_of(problem.steps, [](Step step) { return step.times != 1; });
  CostWords words;
  if (problem.geometric) {
    words.rule = " A step costs its length times the mean of its two cells.";
  } else if (multiplied) {
    words = {" A step marked *K counts the cell that it enters K times.", "for *K"};
  }
  if (penalised) {
    words.rule += " A step's cost includes its penalty.";
    words.extra = multiplied ? "for *K and the penalty" : "for the penalty";
  }
  return words;
}

}  // namespace gridwalk::detail
