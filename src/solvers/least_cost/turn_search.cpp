#include "solvers/least_cost/turn_search.hpp"

#include <algorithm>
#include <bit>

#include "cells/cells.hpp"
#include "solvers/least_cost/estimate.hpp"
#include "solvers/least_cost/pages.hpp"
#include "solvers/least_cost/radix_heap.hpp"

namespace gridwalk::detail {
namespace {

// Totals are never negative, so their bits order them. Integers are unsigned, as in dijkstra.cpp.
template <class T>
class TurnSearch final : public Search {
 public:
  TurnSearch(const SearchSpace& space, bool a_star)
      : space_(space),
        problem_(space.problem),
        grid_(problem_.grid),
        starting_(problem_.moves.size()),
        states_(grid_.rows * grid_.cols * (starting_ + 1)),
        cells_(grid_.rows * grid_.cols) {
    if (a_star) estimate_.emplace(space);
    const MoveTable& moves = problem_.moves;
    for (int k = 0; k < starting_; ++k) prices_.push_back(price_of<T>(moves, k));
    for (int heading = 0; heading <= starting_; ++heading) {
      for (const Move& move : moves)
        turns_.push_back(Price<T>::in_type(moves.turn_cost(
            heading == starting_ ? moves.facing : moves[heading].offset, move.offset)));
    }
  }

  bool run(const Query& query, Progress& progress) override {
    states_.clear();
    cells_.clear();
    heap_.clear();
    order_.clear();
    score.reset();
    ends_ = &query.ends;
    query.starts.for_each([&](Cell cell) {
      progress.busy(1);
      if (is_open(problem_, cell))
        offer(cell, starting_, problem_.moves.start_cost(stored_value<T>(grid_, cell)), starting_);
    });
    while (!heap_.empty()) {
      const Cell entry = heap_.pop().cell;
      const State state{static_cast<std::uint32_t>(entry.row), entry.col};
      std::uint8_t& mark =
          states_.find(number_of(state))->headings_before[number_of(state) % page_cells];
      if (std::exchange(mark, mark | settled) >= settled) continue;
      const auto total = std::bit_cast<T>(key_of(state));
      if (query.limit && static_cast<double>(total) > *query.limit) break;
      progress.busy(starting_);
      CellFacts& facts = cells_.enter(state.position).facts[state.position % page_cells];
      if (facts.best < 0) {
        facts = {moves_from(cell_of(state)), static_cast<std::int8_t>(state.heading)};
        progress.advance(1);
        if (query.totals) query.totals[state.position] = real_total(state);
        if (query.ends.contains(cell_of(state))) {
          score = problem_.score(total);
          end = cell_of(state);
          break;
        }
      }
      if (query.routes && query.ends.rows.empty()) order_.push_back(state);
      expand(state, total, facts.moves);
    }
    return true;
  }

  [[nodiscard]] int last_move(Cell cell) const override {
    const int heading = best_state(position_of(cell)).heading;
    return heading < 0 ? not_reached : heading == starting_ ? by_starting : by_first_step + heading;
  }

  [[nodiscard]] bool begins_routes(Cell start) const override {
    return last_move(start) != not_reached;
  }

  [[nodiscard]] Route trace(const Problem& /*problem*/, Cell cell,
                            std::int64_t limit) const override {
    Route route;
    for (State state = best_state(position_of(cell));; state = state_before(state)) {
      extend_route(route, cell_of(state), limit);
      if (state.heading == starting_) break;
    }
    std::ranges::reverse(route);
    return route;
  }

  void fill_totals(const Problem& /*problem*/, double* totals, Progress& progress) const override {
    for (std::uint32_t position = 0; position < grid_.rows * grid_.cols; ++position) {
      if (const State state = best_state(position); state.heading >= 0)
        totals[position] = real_total(state);
      progress.advance(1);
    }
  }

  // A cell's states may come from different starts.
  void fill_sources(const Problem& /*problem*/, std::int64_t* sources,
                    Progress& progress) const override {
    const Zeros<std::int64_t> by_state(grid_.rows * grid_.cols * (starting_ + 1));
    for (const State state : order_) {
      if (state.heading == starting_) by_state[number_of(state)] = sources[state.position];
    }
    for (const State state : order_) {
      const std::int64_t source = by_state[number_of(state)] =
          by_state[number_of(state.heading == starting_ ? state : state_before(state))];
      if (best_state(state.position).heading == state.heading) sources[state.position] = source;
      progress.busy(4);
    }
  }

 private:
  using Key = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

  struct State {
    std::uint32_t position;
    std::int32_t heading;  // a move, or `starting_`
  };

  struct StatePage {
    std::array<Key, page_cells> keys;
    std::array<std::uint8_t, page_cells> headings_before;  // plus `settled`, once it is
    void clear() {
      keys.fill(~Key{0});
      headings_before.fill(0);
    }
  };

  struct CellFacts {
    std::uint32_t moves = 0;
    std::int8_t best = -1;  // the heading of its first state to be settled
  };

  struct CellPage {
    std::array<CellFacts, page_cells> facts;
    void clear() { facts.fill({}); }
  };

  [[nodiscard]] std::uint32_t position_of(Cell cell) const {
    return static_cast<std::uint32_t>(index_of(grid_, cell));
  }
  [[nodiscard]] Cell cell_of(State state) const {
    const auto cols = static_cast<std::uint32_t>(grid_.cols);
    return cell_at(state.position / cols, state.position % cols);
  }
  [[nodiscard]] std::uint32_t number_of(State state) const {
    return state.position * (starting_ + 1) + state.heading;
  }
  [[nodiscard]] Key key_of(State state) const {
    const StatePage* const page = states_.find(number_of(state));
    return page ? page->keys[number_of(state) % page_cells] : ~Key{0};
  }

  [[nodiscard]] double real_total(State state) const {
    const auto total = std::bit_cast<T>(key_of(state));
    if (is_infinite(total)) problem_.refuse_overflow();
    return static_cast<double>(total);
  }

  [[nodiscard]] State best_state(std::uint32_t position) const {
    const CellPage* const page = cells_.find(position);
    return {position, page ? page->facts[position % page_cells].best : -1};
  }

  [[nodiscard]] State state_before(State state) const {
    return {
        position_of(cell_of(state) - problem_.moves[state.heading].offset),
        states_.find(number_of(state))->headings_before[number_of(state) % page_cells] - settled};
  }

  [[nodiscard]] std::uint32_t moves_from(Cell cell) const {
    if (space_.moves && !problem_.moves.heights) return (*space_.moves)[index_of(grid_, cell)];
    std::uint32_t moves = 0;
    for (int k = 0; k < starting_; ++k) moves |= std::uint32_t{may_leave(problem_, k, cell)} << k;
    return moves;
  }

  void offer(Cell cell, int heading, T total, int heading_before) {
    const State state{position_of(cell), heading};
    StatePage& page = states_.enter(number_of(state));
    const std::uint32_t place = number_of(state) % page_cells;
    if (std::bit_cast<Key>(total) >= page.keys[place] || page.headings_before[place] >= settled)
      return;
    page.keys[place] = std::bit_cast<Key>(total);
    page.headings_before[place] = static_cast<std::uint8_t>(heading_before);
    const auto key = std::bit_cast<Key>(estimate_ ? total + estimate_->from(cell, *ends_) : total);
    // Rounding under A*, or a cell that another thread has changed, may give a key that is too low.
    heap_.push({std::max<std::uint64_t>(key, heap_.last_key()),
                {static_cast<std::int32_t>(state.position), heading}});
  }

  // A move's own cost is the same from each heading, so it needs working out only if the heading
  // that the cell was first settled in, with its own turn, has not done as well already.
  void expand(State state, T total, std::uint32_t moves) {
    const Cell cell = cell_of(state);
    const State first = best_state(state.position);
    const auto least = std::bit_cast<T>(key_of(first));
    for (; moves != 0; moves &= moves - 1) {
      const int k = std::countr_zero(moves);
      const T turn = turns_[state.heading * starting_ + k];
      if (state.heading != first.heading &&
          least + turns_[first.heading * starting_ + k] <= total + turn)
        continue;
      const Cell to = cell + problem_.moves[k].offset;
      offer(to, k, total + turn + cost_into(problem_, prices_[k], to, stored_value<T>(grid_, to)),
            state.heading);
    }
  }

  const SearchSpace& space_;
  const Problem& problem_;
  const GridView grid_;
  std::int32_t starting_;  // the heading of a start, which is also the number of moves
  std::vector<Price<T>> prices_;
  std::vector<T> turns_;  // by heading, and then by move
  std::optional<Estimate<T>> estimate_;
  const Region* ends_ = nullptr;
  Pages<StatePage> states_;
  Pages<CellPage> cells_;
  RadixHeap heap_;
  std::vector<State> order_;  // for a Field: in which the states were settled
};

}  // namespace

std::unique_ptr<Search> make_turn_search(const SearchSpace& space, bool a_star) {
  return visit_sum(space.problem.sum, [&]<class Total>(Total) -> std::unique_ptr<Search> {
    return std::make_unique<
        TurnSearch<std::conditional_t<std::is_integral_v<Total>, std::uint64_t, Total>>>(space,
                                                                                         a_star);
  });
}

}  // namespace gridwalk::detail
