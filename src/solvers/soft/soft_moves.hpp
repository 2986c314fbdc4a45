// The table of moves as the soft sweep reads it.
#pragma once

#include <vector>

#include "solvers/soft/fronts.hpp"

namespace gridwalk::detail {

/// A *layer* is a front's worth of the cells that lie a certain offset before its own. Layer 0 is
/// the front itself.
struct SoftMoves {
  struct Term {
    std::size_t layer;
    double weight;
    friend bool operator==(const Term&, const Term&) = default;
  };

  struct Cost {
    std::vector<Term> terms;
    std::vector<std::array<std::size_t, 2>> gates = {};  ///< One of the two layers must be open.
    double penalty = 0;
    friend bool operator==(const Cost&, const Cost&) = default;
  };

  struct Way {
    FrontShift shift;
    std::size_t cost;
  };

  SoftMoves(const MoveTable& table, const Fronts& fronts) {
    std::vector<Offset> backs{{}};
    const auto index_in = [](auto& list, const auto& entry) {
      const std::size_t index = std::ranges::find(list, entry) - list.begin();
      if (index == list.size()) list.push_back(entry);
      return index;
    };
    for (const Move& move : table) {
      Cost cost{.terms = {}, .penalty = move.penalty};
      move.for_each_paid_cell(
          [&](Offset back, double times) { cost.terms.push_back({index_in(backs, back), times}); });
      move.for_each_corner([&](Offset one, Offset other) {
        const std::size_t a = index_in(backs, one);
        const std::size_t b = index_in(backs, other);
        const bool needs_both = table.diagonals == Diagonals::both_open;
        cost.gates.push_back({a, needs_both ? a : b});
        if (needs_both) cost.gates.push_back({b, b});
      });
      ways.push_back({fronts.shift_of(move.offset), index_in(costs, cost)});
    }
    is_plain = costs == std::vector{Cost{{{0, 1}}}} && (ways.size() == 2 || ways.size() == 3);
    ways.push_back({{}, index_in(costs, Cost{{{0, table.start_cost(1.0)}}})});
    for (const Offset back : backs) layers.push_back(fronts.shift_of(back));
  }

  std::vector<FrontShift> layers;
  std::vector<Cost> costs;  ///< Moves that cost the same share one.
  std::vector<Way> ways;    ///< Into a cell: by each move, and last by starting there.
  bool is_plain = false;    ///< Two or three moves each cost the cell entered.
};

}  // namespace gridwalk::detail
