#include "solvers/least_cost/dijkstra.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>

#include "cells/cells.hpp"
#include "model/gates.hpp"
#include "model/limits.hpp"
#include "solvers/least_cost/heuristic.hpp"
#include "solvers/least_cost/radix_heap.hpp"
#include "solvers/least_cost/states.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {
namespace {

using LeastSum = BestSum<Goal::min>;

// `Ring` is LeastSum, or a Semiring in which no move improves a total. For sums of integers `T` is
// unsigned, because a step back into a settled cell is priced too, and may pass the bound that
// holds for routes. `States` is a policy from states.hpp.
template <class T, class Ring, class States>
class Dijkstra final : public States {
 public:
  Dijkstra(const SearchSpace& space, Ring ring, bool a_star)
      : States(space),
        problem_(space.problem),
        grid_(problem_.grid),
        allowed_(problem_),
        ring_(ring) {
    const bool known = supported::inline_gates.covers(features_);
    for (int k = 0; k < problem_.moves.size(); ++k) {
      const Offset step = problem_.moves[k].offset;
      moves_[k] = {step, space.position_of(Cell{} + step), StoredCell::offset(grid_, step),
                   step.drow * grid_.walls.row_stride + step.dcol * grid_.walls.col_stride,
                   price_of<T>(problem_.moves, k)};
      margin_ = std::max({margin_, std::abs(step.drow), std::abs(step.dcol)});
      if (!known || is_guarded(problem_, k) || problem_.moves[k].pays == Pays::several)
        guarded_ |= 1U << k;
    }
    if (a_star) heuristic_.emplace(space);
  }

  bool run(const Query& asked, Progress& progress) override {
    const Query query = asked;  // A store to a page might alias the original.
    States::begin(query);
    heap_.clear();
    level_.clear();
    this->portal_into.clear();
    this->score.reset();
    ends_ = &query.ends;
    seed(query, progress);
    for (std::int64_t patience = query.patience; !heap_.empty() || (!is_sum && !level_.empty());) {
      auto [key, entry] = take_next();
      const SearchState state = States::unpacked(entry);
      const Cell cell = state.cell;
      auto& page = *labels_.find(States::number_of(state));
      const std::uint32_t place = States::number_of(state) % page_cells;
      if constexpr (keeps_totals) {
        if (page.links[place] >= settled) continue;
        key = page.keys[place];
      }
      const T total = total_of(static_cast<HeapKey<T>>(key));
      if (query.limit && semiring_.beats(*query.limit, static_cast<double>(total))) break;
      page.links[place] |= settled;
      if (States::settle(state, query)) {
        if (query.table.rows.contains(cell.row)) {
          if (is_infinite(total)) problem_.refuse_overflow();
          query.table.totals[(cell.row - query.table.rows.begin) * grid_.cols + cell.col] =
              static_cast<double>(total);
        }
        if (query.each_end) {
          if (const auto which = query.each_end->find(cell))
            query.each_end->reach(*which, problem_.score(total));
          if (query.each_end->are_all_reached()) break;
        } else if (query.ends.contains(cell)) {
          this->score = problem_.score(total);
          this->end = cell;
          break;
        }
        if (--patience < 0) return false;
        progress.advance(1);
      }
      if (States::has_headings) progress.busy(step_count_);
      if (!States::has_headings && heap_.empty()) look_ahead(state, page.links[place] - settled);
      expand(state, total);
    }
    return true;
  }

 private:
  using States::keeps_totals;
  using States::labels_;
  using States::space_;
  using Key = HeapKey<T>;
  static constexpr bool is_sum = std::is_same_v<Ring, LeastSum>;
  static constexpr Key sign_bit = Key{1} << (8 * sizeof(T) - 1);

  // A move, with its distances in memory.
  struct Stride {
    Offset step;
    std::uint32_t offset = 0;  // to be added to a position, modulo 2^32
    std::ptrdiff_t bytes = 0;
    std::ptrdiff_t wall_bytes = 0;
    Price<T> cost;
  };

  // Better totals have lower keys. Sums are never negative, so their own bits order them.
  [[nodiscard]] Key key_of(T total) const {
    auto key = std::bit_cast<Key>(total);
    if constexpr (is_sum) return key;
    key = std::is_floating_point_v<T> && key >= sign_bit ? ~key : key ^ sign_bit;
    return semiring_.goal == Goal::max ? ~key : key;
  }

  [[nodiscard]] T total_of(Key key) const {
    if constexpr (!is_sum) {
      if (semiring_.goal == Goal::max) key = ~key;
      key = std::is_floating_point_v<T> && key < sign_bit ? ~key : key ^ sign_bit;
    }
    return std::bit_cast<T>(key);
  }

  GRIDWALK_INLINE RadixHeap::Entry take_next() {
    if (is_sum || level_.empty()) return heap_.pop();
    const Cell cell = level_.front();
    level_.pop_front();
    return {heap_.last_key(), cell};
  }

  // As OpenMoves has them, but for the walls that are infinite values.
  [[nodiscard]] GRIDWALK_INLINE std::uint32_t steps_from(Cell cell) const {
    if (space_.moves) return (*space_.moves)[index_of(grid_, cell)];
    std::uint32_t steps = allowed_.from(index_of(grid_, cell));
    const Walls& walls = grid_.walls;
    if (cell.row < margin_ || cell.row >= grid_.rows - margin_ || cell.col < margin_ ||
        cell.col >= grid_.cols - margin_ || !space_.kept.empty()) {
      steps = passing(steps, [&](int k) {
        const std::int64_t row = std::int64_t{cell.row} + moves_[k].step.drow;
        const std::int64_t col = std::int64_t{cell.col} + moves_[k].step.dcol;
        return is_on_grid(grid_, row, col) &&
               (space_.kept.empty() || space_.kept[row].contains(col)) &&
               !is_masked(walls, row, col);
      });
    } else if (walls.data) {
      const std::uint8_t* const here =
          walls.data + (cell.row * walls.row_stride + cell.col * walls.col_stride);
      std::uint32_t open = 0;
      for (int k = step_count_ - 1; k >= 0; --k)
        open = 2 * open + (here[moves_[k].wall_bytes] == 0 ? 1 : 0);
      steps &= open;
    }
    if (guarded_ == 0) return steps;
    return (steps & ~guarded_) | passing(steps & guarded_, [&](int k) {
             return may_enter(problem_, k, cell + moves_[k].step);
           });
  }

  GRIDWALK_INLINE bool offer(Cell cell, std::uint32_t position, T total, int last_move,
                             SearchState before) {
    const SearchState state{cell, position, States::heading_after(last_move)};
    auto& page = labels_.enter(States::number_of(state));
    const std::uint32_t place = States::number_of(state) % page_cells;
    auto key = key_of(total);
    if constexpr (keeps_totals) {
      if (key >= page.keys[place] || page.links[place] >= settled) return false;
      page.keys[place] = key;
      if (heuristic_) key = key_of(total + heuristic_->from(cell, *ends_));
    } else if (page.links[place] != not_reached) {
      return false;
    }
    page.links[place] = static_cast<std::uint8_t>(States::link_of(last_move, before));
    if (!is_sum && key == heap_.last_key()) {
      level_.push_back(States::packed(state));
      return true;
    }
    // Rounding under A*, or a cell that another thread has changed, may give a key that is too low.
    heap_.push({std::max<std::uint64_t>(key, heap_.last_key()), States::packed(state)});
    return true;
  }

  // Where every cell is a start, and no step enters a cell for less than starting there, a best
  // route can be cut down to its last two cells. Leaving out the other starts keeps the heap small.
  [[nodiscard]] bool is_by_an_end(Cell cell) const {
    return ends_->contains(cell) || !problem_.portals_from(cell).empty() ||
           passing(steps_from(cell),
                   [&](int k) { return ends_->contains(cell + moves_[k].step); }) != 0;
  }

  void seed(const Query& query, Progress& progress) {
    const bool anywhere = supported::shortening.covers(features_) &&
                          query.starts.covers(grid_.rows, grid_.cols) && !query.ends.rows.empty() &&
                          std::ranges::all_of(problem_.moves, [](const Move& move) {
                            return move.last_part.times >= 1;
                          });
    std::optional<T> best_single;  // of the routes that are one cell long
    query.starts.for_each([&](Cell cell) {
      progress.busy(1);
      if ((anywhere && !is_by_an_end(cell)) || !is_open(problem_, cell)) return;
      const T total = problem_.moves.start_cost(stored_value<T>(grid_, cell));
      if (!States::has_headings && best_single && !semiring_.beats(total, *best_single)) return;
      if (query.ends.contains(cell)) best_single = total;
      offer(cell, space_.position_of(cell), total, by_starting, {});
    });
  }

  // In a corridor nothing else is going on, so each cell would wait for its memory in turn.
  void look_ahead(SearchState state, int last_move) const {
    constexpr int lead = 6;
    const Cell cell = state.cell;
    if (last_move < by_first_step) return;
    const Stride& move = moves_[last_move - by_first_step];
    prefetch(address_of(grid_, cell.row, cell.col), lead * move.bytes);
    prefetch(grid_.walls.data, cell.row * grid_.walls.row_stride +
                                   cell.col * grid_.walls.col_stride + lead * move.wall_bytes);
    const std::uint32_t ahead = state.position + lead * move.offset;
    const auto* const page = ahead < space_.positions ? labels_.find(ahead) : nullptr;
    if (!page) return;
    prefetch(&page->links[ahead % page_cells]);
    if constexpr (keeps_totals) prefetch(&page->keys[ahead % page_cells]);
  }

  GRIDWALK_INLINE void expand(SearchState state, T total) {
    const Cell cell = state.cell;
    const StoredCell here(grid_, cell);
    const T value = keeps_totals ? here.value<T>() : 0;
    const auto open = [&]() GRIDWALK_INLINE_LAMBDA { return steps_from(cell); };
    for (std::uint32_t rest = States::moves_from(state, total, open); rest != 0; rest &= rest - 1) {
      const int k = std::countr_zero(rest);
      const Stride& move = moves_[k];
      const std::uint32_t next = state.position + move.offset;
      if constexpr (!keeps_totals) {
        if (labels_.enter(next).links[next % page_cells] != not_reached) continue;
      }
      T cost = here.value<T>(move.bytes);
      if (is_infinite(cost) || (cost == 0 && features_.has(Feature::zero_walls))) continue;
      if constexpr (keeps_totals) {
        if (prices_inline_ && move.cost.pays != Pays::several) {
          cost = move.cost(value, cost);
        } else {
          cost = cost_into(problem_, move.cost, cell + move.step, cost);
          if (!std::isfinite(static_cast<double>(cost)) &&
              !may_enter(problem_, k, cell + move.step))
            continue;
        }
      }
      offer(cell + move.step, next, ring_.times(States::before_move(state, total, k), cost),
            by_first_step + k, state);
    }
    if (!problem_.portals.empty()) take_portals(state, total);
    if (features_.has(Feature::wrap) && (cell.col < margin_ || cell.col >= grid_.cols - margin_))
      wrap_round(state, total);
  }

  GRIDWALK_NO_INLINE void wrap_round(SearchState state, T total) {
    for_each_wrapping_move(problem_, state.cell, [&](int k, Cell to) {
      const T cost = cost_into(problem_, moves_[k].cost, to, stored_value<T>(grid_, to));
      offer(to, space_.position_of(to), ring_.times(States::before_move(state, total, k), cost),
            by_first_step + k, state);
    });
  }

  GRIDWALK_NO_INLINE void take_portals(SearchState state, T total) {
    for (const Portal& portal : problem_.portals_from(state.cell)) {
      if (is_open(problem_, portal.to) &&
          offer(portal.to, space_.position_of(portal.to),
                ring_.times(total, stored_value<T>(grid_, portal.to)), by_portal, state)) {
        this->portal_into[portal.to] = state.cell;
      }
    }
  }

  const Problem& problem_;
  const GridView grid_;
  const AllowedSteps allowed_;
  const Ring ring_;
  const Semiring semiring_ = problem_.moves.semiring;
  const Features features_ = problem_.moves.features;
  const bool prices_inline_ = supported::inline_prices.covers(features_);
  std::array<Stride, max_steps> moves_{};
  int step_count_ = problem_.moves.size();
  std::int32_t margin_ = 0;    // no step leaves the grid from this far inside it
  std::uint32_t guarded_ = 0;  // a bit for each move that `may_enter` must be asked about
  std::optional<Heuristic<T>> heuristic_;
  const Region* ends_ = nullptr;

  RadixHeap heap_;
  // The cells that are no worse than the one in hand. To take them breadth first avoids detours.
  std::deque<Cell> level_;
};

}  // namespace

std::unique_ptr<Search> make_dijkstra(const SearchSpace& space, bool a_star) {
  const MoveTable& moves = space.problem.moves;
  return visit_sum(space.problem.sum, [&]<class Total>(Total) -> std::unique_ptr<Search> {
    if (!moves.semiring.accumulates())
      return std::make_unique<Dijkstra<Total, Semiring, CellStates<Total, false>>>(
          space, moves.semiring, false);
    using T = Wrapping<Total>;
    const auto over = [&]<class States>(std::type_identity<States>) -> std::unique_ptr<Search> {
      return std::make_unique<Dijkstra<T, LeastSum, States>>(space, LeastSum{}, a_star);
    };
    if (moves.has(Feature::turns)) return over(std::type_identity<HeadingStates<T>>{});
    if (a_star || moves.is_weighted()) return over(std::type_identity<CellStates<T, true>>{});
    return over(std::type_identity<CellStates<T, false>>{});
  });
}

}  // namespace gridwalk::detail
