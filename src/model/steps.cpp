#include "model/steps.hpp"

#include "base/message.hpp"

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
  if (!problem.counts_start && !problem.geometric) words.rule += " The start is not counted.";
  if (problem.cell_size != CellSize{}) {
    words.rule += concat(" A cell is ", problem.cell_size.height, " high and ",
                         problem.cell_size.width, " wide.");
  }
  if (problem.diagonals != Diagonals::always) {
    words.rule += concat(" A diagonal step needs ",
                         problem.diagonals == Diagonals::one_open ? "one of the" : "both",
                         " cells beside it to be open.");
  }
  if (penalised) {
    words.rule += " A step's cost includes its penalty.";
    words.extra = multiplied ? "for *K and the penalty" : "for the penalty";
  }
  return words;
}

}  // namespace gridwalk::detail
