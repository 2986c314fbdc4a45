// The policies for Dijkstra's search: what one of its states is, and how routes are read from them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "cells/cells.hpp"
#include "solvers/least_cost/pages.hpp"
#include "solvers/least_cost/search.hpp"

namespace gridwalk::detail {

/// The heap orders totals of type T by keys of this type.
template <class T>
using HeapKey = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

struct SearchState {
  Cell cell;
  std::uint32_t position;  ///< See SearchSpace::position_of.
  int heading = 0;
};

/// A page of states. A link says how the best route comes to one, plus `settled` once it is final.
template <class T, bool KeepsTotals>
struct Labels {
  std::array<HeapKey<T>, KeepsTotals ? page_cells : 0> keys;
  std::array<std::uint8_t, page_cells> links;

  void clear() {
    keys.fill(~HeapKey<T>{0});
    links.fill(not_reached);
  }
};

/// A state is a cell, and its link is its LastMove.
///
/// Where every way into a cell costs the same, the first neighbour to be settled is the best one to
/// come from. A cell then enters the heap once, and needs only its link. Where steps are weighted,
/// or under A*, a later neighbour may do better, so the cell keeps its total too.
template <class T, bool KeepsTotals>
class CellStates : public Search {
 public:
  static constexpr bool keeps_totals = KeepsTotals;
  static constexpr bool has_headings = false;

  explicit CellStates(const SearchSpace& space) : space_(space), labels_(space.positions) {}

  [[nodiscard]] int last_move(Cell cell) const override {
    const std::uint32_t position = space_.position_of(cell);
    const auto* const page = space_.keeps(cell) ? labels_.find(position) : nullptr;
    return page ? std::max(page->links[position % page_cells] - settled, 0) : 0;
  }

 protected:
  void begin(const Query& /*query*/) { labels_.clear(); }

  static std::uint32_t number_of(SearchState state) { return state.position; }
  static Cell packed(SearchState state) { return state.cell; }
  [[nodiscard]] SearchState unpacked(Cell cell) const { return {cell, space_.position_of(cell)}; }

  static int heading_after(int /*last_move*/) { return 0; }
  static int link_of(int last_move, SearchState /*before*/) { return last_move; }

  /// Notes that the state is final. Returns whether it is its cell's best.
  static bool settle(SearchState /*state*/, const Query& /*query*/) { return true; }

  /// The moves that are worth trying from a settled state, among those that `open()` gives.
  static std::uint32_t moves_from(SearchState /*state*/, T /*total*/, const auto& open) {
    return open();
  }

  /// The total that move k extends.
  static T before_move(SearchState /*state*/, T total, int /*k*/) { return total; }

  const SearchSpace& space_;
  Pages<Labels<T, KeepsTotals>> labels_;
};

/// Where turns cost, a state is a cell together with its heading: the move that has entered it. Its
/// link is the heading before. A cell's last move and total are those of its best state. Totals are
/// sums, so a key is the bits of one.
template <class T>
class HeadingStates : public Search {
 public:
  static constexpr bool keeps_totals = true;
  static constexpr bool has_headings = true;

  explicit HeadingStates(const SearchSpace& space)
      : space_(space),
        starting_(space.problem.moves.size()),
        labels_(space.positions * (starting_ + 1)),
        cells_(space.positions) {
    const MoveTable& moves = space.problem.moves;
    for (const Move& before : moves) {
      for (const Move& move : moves)
        turns_.push_back(Price<T>::in_type(moves.turn_cost(before.offset, move.offset)));
    }
    turns_.resize(turns_.size() + moves.size());  // Each query sets the turns from a start.
  }

  [[nodiscard]] int last_move(Cell cell) const override {
    const int heading = best_state(cell).heading;
    return heading < 0 ? not_reached : heading == starting_ ? by_starting : by_first_step + heading;
  }

  [[nodiscard]] bool begins_routes(Cell start) const override {
    return last_move(start) != not_reached;
  }

  [[nodiscard]] Route trace(const Problem& /*problem*/, Cell cell,
                            std::int64_t limit) const override {
    Route route;
    for (SearchState state = best_state(cell);; state = state_before(state)) {
      extend_route(route, state.cell, limit);
      if (state.heading == starting_) break;
    }
    std::ranges::reverse(route);
    return route;
  }

  void fill_totals(const Problem& problem, double* totals, Progress& progress) const override {
    all_cells(problem.grid).for_each([&](Cell cell) {
      progress.advance(1);
      const SearchState state = best_state(cell);
      if (state.heading < 0) return;
      if (is_infinite(total_of(state))) problem.refuse_overflow();
      totals[index_of(problem.grid, cell)] = static_cast<double>(total_of(state));
    });
  }

  // A cell's states may come from different starts.
  void fill_sources(const Problem& problem, Sources sources, Progress& progress) const override {
    std::visit(
        [&]<class Source>(Source* by_cell) {
          const Zeros<Source> by_state(space_.positions * (starting_ + 1));
          for (const Cell entry : order_) {
            if (const SearchState state = unpacked(entry); state.heading == starting_)
              by_state[number_of(state)] = by_cell[index_of(problem.grid, state.cell)];
          }
          for (const Cell entry : order_) {
            const SearchState state = unpacked(entry);
            const Source source = by_state[number_of(state)] =
                by_state[number_of(state.heading == starting_ ? state : state_before(state))];
            if (best_state(state.cell).heading == state.heading)
              by_cell[index_of(problem.grid, state.cell)] = source;
            progress.busy(4);
          }
        },
        sources);
  }

 protected:
  void begin(const Query& query) {
    const MoveTable& moves = space_.problem.moves;
    for (int k = 0; k < starting_; ++k)
      turns_[starting_ * starting_ + k] = Price<T>::in_type(
          moves.turn_cost(query.facing ? query.facing : moves.facing, moves[k].offset));
    labels_.clear();
    cells_.clear();
    order_.clear();
  }

  [[nodiscard]] std::uint32_t number_of(SearchState state) const {
    return state.position * (starting_ + 1) + state.heading;
  }
  [[nodiscard]] Cell packed(SearchState state) const {
    return {state.cell.row, static_cast<std::int32_t>(number_of(state))};
  }
  [[nodiscard]] SearchState unpacked(Cell entry) const {
    const std::int32_t position = entry.col / (starting_ + 1);
    return {cell_at(entry.row, position - entry.row * space_.pitch),
            static_cast<std::uint32_t>(position), entry.col % (starting_ + 1)};
  }

  [[nodiscard]] int heading_after(int last_move) const {
    return last_move == by_starting ? starting_ : last_move - by_first_step;
  }
  static int link_of(int /*last_move*/, SearchState before) { return before.heading; }

  bool settle(SearchState state, const Query& query) {
    if (query.routes && query.ends.rows.empty() && !query.each_end) order_.push_back(packed(state));
    CellFacts& facts = cells_.enter(state.position).facts[state.position % page_cells];
    if (facts.best >= 0) return false;
    facts.best = static_cast<std::int8_t>(state.heading);
    return true;
  }

  // A move's own cost is the same from each heading, so it is worth trying only if the cell's best
  // state, with its own turn, has not done as well already.
  std::uint32_t moves_from(SearchState state, T total, const auto& open) {
    CellFacts& facts = cells_.enter(state.position).facts[state.position % page_cells];
    if (facts.best == state.heading) return facts.moves = open();
    const SearchState best{state.cell, state.position, facts.best};
    const T least = total_of(best);
    return passing(facts.moves, [&](int k) {
      return before_move(state, total, k) < before_move(best, least, k);
    });
  }

  [[nodiscard]] T before_move(SearchState state, T total, int k) const {
    return total + turns_[state.heading * starting_ + k];
  }

  const SearchSpace& space_;
  std::int32_t starting_;  // the heading of a start, which is also the number of moves
  Pages<Labels<T, true>> labels_;

 private:
  struct CellFacts {
    std::uint32_t moves = 0;
    std::int8_t best = -1;  // the heading of its first state to be settled
  };

  struct CellPage {
    std::array<CellFacts, page_cells> facts;
    void clear() { facts.fill({}); }
  };

  [[nodiscard]] T total_of(SearchState state) const {
    return std::bit_cast<T>(labels_.find(number_of(state))->keys[number_of(state) % page_cells]);
  }

  [[nodiscard]] SearchState best_state(Cell cell) const {
    const std::uint32_t position = space_.position_of(cell);
    const CellPage* const page = space_.keeps(cell) ? cells_.find(position) : nullptr;
    return {cell, position, page ? page->facts[position % page_cells].best : -1};
  }

  [[nodiscard]] SearchState state_before(SearchState state) const {
    const Cell cell =
        space_.problem.around(state.cell - space_.problem.moves[state.heading].offset);
    return {cell, space_.position_of(cell),
            labels_.find(number_of(state))->links[number_of(state) % page_cells] - settled};
  }

  std::vector<T> turns_;  // by heading, and then by move
  Pages<CellPage> cells_;
  std::vector<Cell> order_;  // for a Field: the states, packed, in the order of their settling
};

}  // namespace gridwalk::detail
