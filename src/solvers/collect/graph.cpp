#include "solvers/collect/graph.hpp"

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
}

}  // namespace gridwalk::detail
