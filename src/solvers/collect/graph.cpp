#include "solvers/collect/graph.hpp"

#include "cells/cells.hpp"
#include "cells/stored_survey.hpp"

namespace gridwalk::detail {

Graph::Graph(const Problem& problem, Progress& progress) {
  const Indexer cells(problem.grid);
  const Buffer<std::uint8_t> open(cells.size());
  const Surveyed surveyed = survey_stored(problem, progress, open.data());
  largest_sum_ = surveyed.largest * cells.size();
  has_negative_cells_ = surveyed.has_negative;
  moves_ = OpenMoves(problem, open.data(), progress);
  for (int k = 0; k < problem.moves.size(); ++k) {
    offsets_[k] = cells.index(Cell{} + problem.moves[k].offset);
  }
  for (const Portal& portal : problem.portals) {
    const Jump jump{cells.index(portal.from), cells.index(portal.to)};
    if (open[jump.from] && open[jump.to]) jumps_.push_back(jump);
  }
  if (!problem.moves.has(Feature::wrap)) return;
  const Interval cols{0, problem.grid.cols};
  for_each_side(cols, {max_offset, cols.end - max_offset}, [&](Interval side) {
    Region{{0, problem.grid.rows}, side}.for_each([&](Cell from) {
      progress.busy(problem.moves.size());
      if (!open[cells.index(from)]) return;
      for_each_wrapping_move(problem, from, [&](int /*k*/, Cell to) {
        if (to != from) jumps_.push_back({cells.index(from), cells.index(to)});
      });
    });
  });
  std::ranges::sort(jumps_, {}, [](Jump jump) { return std::pair(jump.from, jump.to); });
}

}  // namespace gridwalk::detail
