// Where every way into a cell costs the same, the first neighbour to be settled is the best one to
// come from. A cell then enters the heap once, and needs only the byte that records that step.
// Where steps are weighted, a later neighbour may do better, so each cell keeps its total too.
#include "solvers/least_cost/dijkstra.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "base/buffer.hpp"
#include "cells/stored.hpp"
#include "cells/stored_survey.hpp"
#include "model/limits.hpp"
#include "model/steps.hpp"
#include "solvers/least_cost/radix_heap.hpp"

namespace gridwalk::detail {
namespace {

// How a cell was reached. The first two are what the survey writes.
enum Arrival : std::uint8_t { closed, not_yet, by_starting, by_portal, by_first_step };

// Totals are never negative, so their bits order them. `T` is unsigned for integers, because a
// step back into a settled cell is priced too, and may pass the bound that holds for routes.
template <class T>
using Key = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T, bool Weighted>
class Search {
 public:
  Search(const Problem& problem, Progress& progress)
      : problem_(problem),
        grid_(problem.grid),
        allowed_(problem),
        progress_(progress),
        arrivals_(grid_.rows * grid_.cols) {
    survey_stored(problem, progress, arrivals_.data());
    if constexpr (Weighted) {
      keys_ = Buffer<Key<T>>(grid_.rows * grid_.cols);
      for (std::int64_t index = 0; index < grid_.rows * grid_.cols; ++index) {
        keys_[index] = arrivals_[index] == closed ? 0 : ~Key<T>{0};
      }
    }
    for (std::size_t k = 0; k < problem.steps.size(); ++k) {
      const Step step = problem.steps[k];
      moves_[k] = {step, step.drow * grid_.cols + step.dcol, StoredCell::offset(grid_, step),
                   step_cost<T>(problem, k)};
      margin_ = std::max({margin_, std::abs(step.drow), std::abs(step.dcol)});
    }
  }

  std::optional<Result> run(const Job& job) {
    const bool is_terrain = problem_.geometric && problem_.largest_penalty == 0;
    seed();
    while (!heap_.empty()) {
      const auto [key, cell] = heap_.pop();
      if (Weighted && key != keys_[index_of(grid_, cell)]) continue;
      const auto total = std::bit_cast<T>(static_cast<Key<T>>(key));
      if (problem_.ends.contains(cell)) {
        return Result{problem_.score(total),
                      job.route ? trace(cell, job.tuning.route_cells) : Route{}};
      }
      is_terrain ? expand<Weighted>(cell, total) : expand<false>(cell, total);
      progress_.advance(1);
    }
    return std::nullopt;
  }

 private:
  struct Move {
    Step step;
    std::int64_t index = 0;
    std::ptrdiff_t bytes = 0;
    StepCost<T> cost;
  };

  [[nodiscard]] std::uint32_t steps_from(Cell cell) const {
    std::uint32_t steps = allowed_.from(index_of(grid_, cell));
    if (cell.row >= margin_ && cell.row < grid_.rows - margin_ && cell.col >= margin_ &&
        cell.col < grid_.cols - margin_) {
      return steps;
    }
    for (std::size_t k = 0; k < problem_.steps.size(); ++k) {
      const Step step = moves_[k].step;
      if (!is_on_grid(grid_, std::int64_t{cell.row} + step.drow,
                      std::int64_t{cell.col} + step.dcol)) {
        steps &= ~(1U << k);
      }
    }
    return steps;
  }

  bool offer(Cell cell, std::int64_t index, T total, int arrival) {
    const auto key = std::bit_cast<Key<T>>(total);
    if constexpr (Weighted) {
      if (key >= keys_[index]) return false;
      keys_[index] = key;
    } else if (arrivals_[index] != not_yet) {
      return false;
    }
    arrivals_[index] = static_cast<std::uint8_t>(arrival);
    heap_.push({key, cell});
    return true;
  }

  // Where every cell is a start, and no step enters a cell for less than starting there, a best
  // route can be cut down to its last two cells. Leaving out the other starts keeps the heap small.
  [[nodiscard]] bool is_by_an_end(Cell cell) const {
    bool near = problem_.ends.contains(cell) || !problem_.portals_from(cell).empty();
    for (std::uint32_t rest = steps_from(cell); rest != 0 && !near; rest &= rest - 1) {
      const Step step = moves_[std::countr_zero(rest)].step;
      near = problem_.ends.contains({cell.row + step.drow, cell.col + step.dcol});
    }
    return near;
  }

  void seed() {
    const bool anywhere =
        problem_.starts.covers(grid_.rows, grid_.cols) &&
        std::ranges::all_of(problem_.steps, [](Step step) { return step.times >= 1; });
    std::optional<T> best_single;  // of the routes that are one cell long
    problem_.starts.for_each([&](Cell cell) {
      progress_.busy(1);
      if (arrivals_[index_of(grid_, cell)] == closed || (anywhere && !is_by_an_end(cell))) return;
      const T total = start_cost(problem_, stored_value<T>(grid_, cell));
      if (best_single && total >= *best_single) return;
      if (problem_.ends.contains(cell)) best_single = total;
      offer(cell, index_of(grid_, cell), total, by_starting);
    });
  }

  // Terrain, which is geometric with no penalty, is common enough to have that known in its loop.
  template <bool Terrain>
  void expand(Cell cell, T total) {
    const std::int64_t index = index_of(grid_, cell);
    const StoredCell here(grid_, cell);
    const T value = Weighted ? here.value<T>() : 0;
    for (std::uint32_t rest = steps_from(cell); rest != 0; rest &= rest - 1) {
      const int k = std::countr_zero(rest);
      const Move& move = moves_[k];
      if (!Weighted && arrivals_[index + move.index] != not_yet) continue;
      const T entered = here.value<T>(move.bytes);
      const StepCost<T> cost =
          Terrain ? StepCost<T>{.factor = move.cost.factor, .geometric = true} : move.cost;
      offer({cell.row + move.step.drow, cell.col + move.step.dcol}, index + move.index,
            total + (Weighted ? cost(value, entered) : entered), by_first_step + k);
    }
    if (problem_.portals.empty()) return;
    for (const Portal& portal : problem_.portals_from(cell)) {
      if (offer(portal.to, index_of(grid_, portal.to),
                total + StepCost<T>{}(value, stored_value<T>(grid_, portal.to)), by_portal)) {
        portal_taken_[portal.to] = cell;
      }
    }
  }

  [[nodiscard]] Route trace(Cell cell, std::int64_t limit) const {
    Route route;
    while (true) {
      extend_route(route, cell, limit);
      const int arrival = arrivals_[index_of(grid_, cell)];
      if (arrival == by_starting) break;
      if (arrival == by_portal) {
        cell = portal_taken_.at(cell);
      } else {
        const Step step = moves_[arrival - by_first_step].step;
        cell = {cell.row - step.drow, cell.col - step.dcol};
      }
    }
    std::ranges::reverse(route);
    return route;
  }

  const Problem& problem_;
  const GridView grid_;
  const AllowedSteps allowed_;
  Progress& progress_;
  Buffer<std::uint8_t> arrivals_;
  Buffer<Key<T>> keys_;  // 0 on a closed cell, which nothing can then improve
  std::array<Move, max_steps> moves_{};
  std::int32_t margin_ = 0;  // no step leaves the grid from this far inside it
  std::map<Cell, Cell> portal_taken_;
  RadixHeap heap_;
};

}  // namespace

std::optional<Result> dijkstra(const Problem& problem, const Job& job, Progress& progress) {
  return visit_sum(problem.sum, [&]<class Total>(Total) {
    using T = std::conditional_t<std::is_integral_v<Total>, std::uint64_t, Total>;
    return problem.weighted ? Search<T, true>(problem, progress).run(job)
                            : Search<T, false>(problem, progress).run(job);
  });
}

}  // namespace gridwalk::detail
