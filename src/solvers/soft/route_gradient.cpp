#include "solvers/soft/route_gradient.hpp"

#include "cells/cells.hpp"

namespace gridwalk::detail {
namespace {

// The best way to take a route up to one of its cells.
struct Prefix {
  double total;
  const Move* last = nullptr;
  std::size_t from = 0;
};

// Several moves may join the same cells, so this finds the best ones.
std::vector<Prefix> moves_along(const Problem& problem, const Route& route) {
  const MoveTable& moves = problem.moves;
  std::vector<Prefix> prefixes(route.size(), {worst_infinity(problem.goal())});
  prefixes[0].total = 0;
  for (std::size_t at = 1; at < route.size(); ++at) {
    for (int k = 0; k < moves.size(); ++k) {
      std::size_t from = at - 1;
      bool fits = true;
      moves[k].for_each_stop_back(route[at], [&](Cell stop) {
        fits = fits && from > 0 && route[from] == stop;
        from -= fits ? 1 : 0;
      });
      if (!fits || route[from] != route[at] - moves[k].offset || !may_enter(problem, k, route[at]))
        continue;
      const double total =
          prefixes[from].total + cost_into(problem, price_of<double>(moves, k), route[at],
                                           value_at<double>(problem, route[at]));
      if (moves.semiring.beats(total, prefixes[at].total)) prefixes[at] = {total, &moves[k], from};
    }
  }
  return prefixes;
}

}  // namespace

void differentiate_route(const Problem& problem, const Route& route, const SoftItem& item,
                         Target target) {
  const Fronts fronts(problem);
  FrontCells cells(problem, fronts, soft_loops(target));
  cells.begin({&item, 1});
  const auto count = [&](Cell cell, double times) {
    const Cell image = fronts.mirror.mirrored(cell);
    const std::int64_t front = fronts.front_of(image);
    const std::array<double, soft_padding> derivatives{times};
    cells.add_derivatives(front, Interval{0, 1}.shifted(image.row - fronts.rows(front).begin),
                          derivatives.data());
  };
  const std::vector<Prefix> prefixes = moves_along(problem, route);
  for (std::size_t at = route.size() - 1; at > 0; at = prefixes[at].from) {
    const Move* const move = prefixes[at].last;
    if (!move) refuse_changed_cells();
    move->for_each_paid_cell([&](Offset back, double times) { count(route[at] - back, times); });
  }
  count(route[0], problem.moves.start_cost(1.0));
  cells.finish();
}

}  // namespace gridwalk::detail
