// Where every way into a cell costs the same, the first neighbour to be settled is the best one to
// come from. A cell then enters the heap once, and needs only the byte that records that step.
// Where steps are weighted, or under A*, a later neighbour may do better, so it keeps its total
// too.
#include "solvers/least_cost/dijkstra.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>

#include "base/wrapping.hpp"
#include "cells/cells.hpp"
#include "model/gates.hpp"
#include "model/limits.hpp"
#include "solvers/least_cost/estimate.hpp"
#include "solvers/least_cost/pages.hpp"
#include "solvers/least_cost/radix_heap.hpp"
#include "solvers/least_cost/turn_search.hpp"

namespace gridwalk::detail {
namespace {

enum class Mode : std::uint8_t { plain, weighted, a_star, bottleneck };

// `T` is unsigned for sums of integers, because a step back into a settled cell is priced too, and
// may pass the bound that holds for routes.
template <class T>
using Key = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T, Mode How>
class Dijkstra final : public Search {
 public:
  explicit Dijkstra(const SearchSpace& space)
      : space_(space),
        problem_(space.problem),
        grid_(problem_.grid),
        allowed_(problem_),
        pages_(grid_.rows * grid_.cols) {
    for (int k = 0; k < problem_.moves.size(); ++k) {
      const Offset step = problem_.moves[k].offset;
      moves_[k] = {step, position_of(Cell{} + step), StoredCell::offset(grid_, step),
                   step.drow * grid_.walls.row_stride + step.dcol * grid_.walls.col_stride,
                   price_of<T>(problem_.moves, k)};
      margin_ = std::max({margin_, std::abs(step.drow), std::abs(step.dcol)});
      if (is_guarded(problem_, k) || problem_.moves[k].pays == Pays::several) guarded_ |= 1U << k;
    }
    if constexpr (How == Mode::a_star) estimate_ = Estimate<T>(space);
  }

  bool run(const Query& asked, Progress& progress) override {
    const Query query = asked;  // A store to a page might alias the original.
    pages_.clear();
    heap_.clear();
    level_.clear();
    portal_into.clear();
    score.reset();
    ends_ = &query.ends;
    seed(query, progress);
    for (std::int64_t patience = query.patience; !heap_.empty() || !level_.empty();) {
      auto [key, cell] = take_next();
      const std::uint32_t index = position_of(cell);
      Page& page = *pages_.find(index);
      const std::uint32_t place = index % page_cells;
      if constexpr (keeps_totals) {
        if (page.last_moves[place] >= settled) continue;
        key = std::exchange(page.keys[place], 0);  // Nothing can improve on 0.
      }
      const auto total = total_of(static_cast<Key<T>>(key));
      if (query.limit && algebra_.beats(*query.limit, static_cast<double>(total))) break;
      page.last_moves[place] |= settled;
      if (query.totals) {
        if (is_infinite(total)) problem_.refuse_overflow();
        query.totals[index] = static_cast<double>(total);
      }
      if (query.ends.contains(cell)) {
        score = problem_.score(total);
        end = cell;
        break;
      }
      if (--patience < 0) return false;
      if (heap_.empty()) look_ahead(cell, index, page.last_moves[place] - settled);
      expand(cell, index, total);
      progress.advance(1);
    }
    return true;
  }

  [[nodiscard]] int last_move(Cell cell) const override {
    const Page* const page = pages_.find(position_of(cell));
    return page ? std::max(page->last_moves[position_of(cell) % page_cells] - settled, 0) : 0;
  }

 private:
  static constexpr bool keeps_totals = How == Mode::weighted || How == Mode::a_star;
  static constexpr Key<T> sign_bit = Key<T>{1} << (8 * sizeof(T) - 1);

  struct Page {
    std::array<Key<T>, keeps_totals ? page_cells : 0> keys;
    std::array<std::uint8_t, page_cells> last_moves;

    void clear() {
      keys.fill(~Key<T>{0});
      last_moves.fill(not_reached);
    }
  };

  // A move, with its distances in memory.
  struct Stride {
    Offset step;
    std::uint32_t offset = 0;  // to be added to a position, modulo 2^32
    std::ptrdiff_t bytes = 0;
    std::ptrdiff_t wall_bytes = 0;
    Price<T> cost;
  };

  // Better totals have lower keys. Sums are never negative, so their own bits order them.
  [[nodiscard]] Key<T> key_of(T total) const {
    auto key = std::bit_cast<Key<T>>(total);
    if constexpr (How != Mode::bottleneck) return key;
    key = std::is_floating_point_v<T> && key >= sign_bit ? ~key : key ^ sign_bit;
    return algebra_.goal == Goal::max ? ~key : key;
  }

  [[nodiscard]] T total_of(Key<T> key) const {
    if constexpr (How == Mode::bottleneck) {
      if (algebra_.goal == Goal::max) key = ~key;
      key = std::is_floating_point_v<T> && key < sign_bit ? ~key : key ^ sign_bit;
    }
    return std::bit_cast<T>(key);
  }

  [[nodiscard]] T extend(T total, T cost) const {
    return Algebra{algebra_.goal, How == Mode::bottleneck}.extend(total, cost);
  }

  GRIDWALK_INLINE RadixHeap::Entry take_next() {
    if (level_.empty()) return heap_.pop();
    const Cell cell = level_.front();
    level_.pop_front();
    return {heap_.last_key(), cell};
  }

  // Clears the bits of those steps from a cell that fail a test.
  template <class Test>
  std::uint32_t passing(std::uint32_t steps, const Test& test) const {
    for (std::uint32_t rest = steps; rest != 0; rest &= rest - 1) {
      const int k = std::countr_zero(rest);
      steps &= ~(std::uint32_t{!test(k)} << k);
    }
    return steps;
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

  [[nodiscard]] std::uint32_t position_of(Cell cell) const {
    return static_cast<std::uint32_t>(index_of(grid_, cell));
  }

  GRIDWALK_INLINE bool offer(Cell cell, std::uint32_t index, T total, int last_move) {
    Page& page = pages_.enter(index);
    const std::uint32_t place = index % page_cells;
    auto key = key_of(total);
    if constexpr (keeps_totals) {
      if (key >= page.keys[place]) return false;
      page.keys[place] = key;
    } else if (page.last_moves[place] != not_reached) {
      return false;
    }
    page.last_moves[place] = static_cast<std::uint8_t>(last_move);
    if constexpr (How == Mode::a_star)
      key = std::bit_cast<Key<T>>(total + estimate_.from(cell, *ends_));
    if (How == Mode::bottleneck && key == heap_.last_key()) {
      level_.push_back(cell);
      return true;
    }
    // Rounding under A*, or a cell that another thread has changed, may give a key that is too low.
    heap_.push({std::max<std::uint64_t>(key, heap_.last_key()), cell});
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
    const bool anywhere =
        !sloped_ && query.starts.covers(grid_.rows, grid_.cols) && !query.ends.rows.empty() &&
        std::ranges::all_of(problem_.moves,
                            [](const Move& move) { return move.last_part.times >= 1; });
    std::optional<T> best_single;  // of the routes that are one cell long
    query.starts.for_each([&](Cell cell) {
      progress.busy(1);
      if ((anywhere && !is_by_an_end(cell)) || !is_open(problem_, cell)) return;
      const T total = problem_.moves.start_cost(stored_value<T>(grid_, cell));
      if (best_single && !algebra_.beats(total, *best_single)) return;
      if (query.ends.contains(cell)) best_single = total;
      offer(cell, position_of(cell), total, by_starting);
    });
  }

  // In a corridor nothing else is going on, so each cell would wait for its memory in turn.
  void look_ahead(Cell cell, std::uint32_t index, int last_move) const {
    constexpr int lead = 6;
    if (last_move < by_first_step) return;
    const Stride& move = moves_[last_move - by_first_step];
    prefetch(address_of(grid_, cell.row, cell.col), lead * move.bytes);
    prefetch(grid_.walls.data, cell.row * grid_.walls.row_stride +
                                   cell.col * grid_.walls.col_stride + lead * move.wall_bytes);
    index += lead * move.offset;
    const Page* const page = index < grid_.rows * grid_.cols ? pages_.find(index) : nullptr;
    if (!page) return;
    prefetch(&page->last_moves[index % page_cells]);
    if constexpr (keeps_totals) prefetch(&page->keys[index % page_cells]);
  }

  GRIDWALK_INLINE void expand(Cell cell, std::uint32_t index, T total) {
    const StoredCell here(grid_, cell);
    const T value = keeps_totals ? here.value<T>() : 0;
    for (std::uint32_t rest = steps_from(cell); rest != 0; rest &= rest - 1) {
      const int k = std::countr_zero(rest);
      const Stride& move = moves_[k];
      if constexpr (!keeps_totals) {
        const std::uint32_t next = index + move.offset;
        if (pages_.enter(next).last_moves[next % page_cells] != not_reached) continue;
      }
      const T entered = here.value<T>(move.bytes);
      if (is_infinite(entered) || (entered == 0 && problem_.moves.zero_is_wall)) continue;
      const T cost = !keeps_totals ? entered
                     : move.cost.pays == Pays::several || sloped_
                         ? cost_into(problem_, move.cost, cell + move.step, entered)
                         : move.cost(value, entered);
      if (How != Mode::plain && sloped_ && !std::isfinite(static_cast<double>(cost)) &&
          !may_enter(problem_, k, cell + move.step))
        continue;
      offer(cell + move.step, index + move.offset, extend(total, cost), by_first_step + k);
    }
    if (!problem_.portals.empty()) take_portals(cell, total);
  }

  GRIDWALK_NO_INLINE void take_portals(Cell cell, T total) {
    for (const Portal& portal : problem_.portals_from(cell)) {
      if (is_open(problem_, portal.to) &&
          offer(portal.to, position_of(portal.to), extend(total, stored_value<T>(grid_, portal.to)),
                by_portal)) {
        portal_into[portal.to] = cell;
      }
    }
  }

  const SearchSpace& space_;
  const Problem& problem_;
  const GridView grid_;
  const AllowedSteps allowed_;
  const Algebra algebra_ = problem_.moves.algebra;
  const bool sloped_ = problem_.moves.heights != nullptr;
  std::array<Stride, max_steps> moves_{};
  int step_count_ = problem_.moves.size();
  std::int32_t margin_ = 0;    // no step leaves the grid from this far inside it
  std::uint32_t guarded_ = 0;  // a bit for each move that `may_enter` must be asked about
  Estimate<T> estimate_;
  const Region* ends_ = nullptr;
  Pages<Page> pages_;
  RadixHeap heap_;
  // The cells that are no worse than the one in hand. To take them breadth first avoids detours.
  std::deque<Cell> level_;
};

}  // namespace

std::unique_ptr<Search> make_dijkstra(const SearchSpace& space, bool a_star) {
  if (space.problem.moves.has_turns()) return make_turn_search(space, a_star);
  return visit_sum(space.problem.sum, [&]<class Total>(Total) -> std::unique_ptr<Search> {
    if (space.problem.moves.algebra.bottleneck)
      return std::make_unique<Dijkstra<Total, Mode::bottleneck>>(space);
    using T = std::conditional_t<std::is_integral_v<Total>, std::uint64_t, Total>;
    if constexpr (!std::is_same_v<T, float>) {
      if (a_star) return std::make_unique<Dijkstra<T, Mode::a_star>>(space);
    }
    if (space.problem.moves.weighted) return std::make_unique<Dijkstra<T, Mode::weighted>>(space);
    return std::make_unique<Dijkstra<T, Mode::plain>>(space);
  });
}

}  // namespace gridwalk::detail
