// A tile owns 14 x 14 cells. Its frame adds a rim of the neighbours' cells, so a route that leaves
// the tile shows as a total on the rim, which is then offered to the neighbour that owns the cell.
// Tiles wait in a heap, keyed by the least total that they have accepted since their last visit.
//
// No later offer is below the heap's least key. So a tile whose totals are all at most that is
// final, and gives up its totals. If an offer then comes to a cell that it never reached, it starts
// afresh from there. Its settled cells get totals again, but worse ones, which change nothing.
#include "solvers/least_cost/tile_search.hpp"

#include <algorithm>
#include <queue>

#include "base/pool.hpp"
#include "cells/cells.hpp"
#include "cells/squares.hpp"
#include "solvers/least_cost/tile_kernels.hpp"

namespace gridwalk::detail {
namespace {

static_assert(frame_side == square_side);
constexpr int tile_side = frame_side - 2;

template <class T>
Compass<T> compass_of(const Problem& problem) {
  Compass<T> compass{
      .costs = {}, .marks = {}, .geometric = problem.geometric, .corners = problem.diagonals};
  for (auto& row : compass.costs) row.fill({.penalty = std::numeric_limits<T>::infinity()});
  for (std::size_t k = 0; k < problem.steps.size(); ++k) {
    const Step step = problem.steps[k];
    compass.costs[step.drow + 1][step.dcol + 1] = step_cost<T>(problem, k);
    compass.marks[step.drow + 1][step.dcol + 1] = static_cast<std::uint8_t>(by_first_step + k);
    compass.has_diagonals |= !is_straight(step);
  }
  return compass;
}

template <class T>
class TileSearch final : public Search {
 public:
  TileSearch(const SearchSpace& space, const Job& job)
      : space_(space),
        problem_(space.problem),
        compass_(compass_of<T>(problem_)),
        kernel_(tile_kernel<T>(job.target)),
        across_(divide_up(problem_.grid.cols, tile_side) + 2),
        directory_((divide_up(problem_.grid.rows, tile_side) + 2) * across_),
        credit_per_cell_(job.tuning.tile_credit > 0 ? job.tuning.tile_credit : usual_credit),
        credit_(credit_per_cell_ *
                std::clamp(static_cast<double>(problem_.kept.count()) / 16, 1e3, 1e5)) {
    unreached_.fill(infinity);
  }

  bool run(const Query& query, Progress& progress) override {
    query_ = &query;
    query.starts.for_each([&](Cell cell) {
      progress.busy(1);
      if (!is_open(problem_, cell)) return;
      accept(tile_at(entry_of(cell)), place_of(cell),
             start_cost(problem_, stored_value<T>(problem_.grid, cell)), by_starting);
    });
    while (!waiting_.empty() && waiting_.top().total < best_ &&
           waiting_.top().total <= query.limit) {
      const auto [key, tile] = waiting_.top();
      waiting_.pop();
      if (key != tile->key) continue;
      for (; !visited_.empty() && visited_.top().total <= key; visited_.pop()) {
        const auto [greatest, done] = visited_.top();
        if (done->key == infinity && done->greatest == greatest) settle(*done, greatest);
      }
      visit(*tile, progress);
      if (credit_ < 0) return false;
    }
    if (best_ < infinity) score = problem_.score(best_);
    for (auto* heap : {&visited_, &waiting_}) {
      for (; !heap->empty(); heap->pop())
        settle(*heap->top().tile, std::min<double>(best_, query.limit));
    }
    return true;
  }

  [[nodiscard]] int last_move(Cell cell) const override {
    const Tile* const tile = directory_[entry_of(cell)];
    return tile ? std::max(tile->last_moves[place_of(cell)] - settled, 0) : 0;
  }

 private:
  static constexpr T infinity = std::numeric_limits<T>::infinity();
  // In sweeps. A search that uses it all takes about as long as Dijkstra's, on open ground.
  static constexpr double usual_credit = 0.5;
  static constexpr double visit_cost = 6;  // of all but the sweeps

  using Totals = std::array<T, frame_cells>;

  struct Tile {
    std::array<std::uint8_t, frame_cells> last_moves;
    Totals* totals;  // null while it has none
    T key;           // infinite unless it is waiting
    T greatest;      // of its finite totals
    std::int32_t entry;
    std::int32_t reached;
  };

  struct Ranked {
    T total;
    Tile* tile;

    bool operator<(const Ranked& other) const { return total > other.total; }
  };

  // The directory has a rim too, so that every tile has eight neighbours.
  [[nodiscard]] std::int64_t entry_of(Cell cell) const {
    return (cell.row / tile_side + 1) * across_ + cell.col / tile_side + 1;
  }

  static int place_of(Cell cell) {
    return (cell.row % tile_side + 1) * frame_side + cell.col % tile_side + 1;
  }

  [[nodiscard]] Region cells_of(const Tile& tile) const {
    const Interval side{-tile_side, 0};
    return {side.shifted(tile.entry / across_ * tile_side).within({0, problem_.grid.rows}),
            side.shifted(tile.entry % across_ * tile_side).within({0, problem_.grid.cols})};
  }

  Tile& tile_at(std::int64_t entry) {
    Tile*& tile = directory_[entry];
    if (!tile)
      *(tile = tiles_.take()) = {{}, nullptr, infinity, 0, static_cast<std::int32_t>(entry), 0};
    return *tile;
  }

  void improve(Tile& tile, int place, T total, std::uint8_t last_move) {
    if (!tile.totals) *(tile.totals = totals_.take()) = unreached_;
    (*tile.totals)[place] = total;
    tile.last_moves[place] = last_move;
  }

  void wake(Tile& tile, T key) {
    if (key < tile.key) waiting_.push({tile.key = key, &tile});
  }

  void accept(Tile& tile, int place, T total, std::uint8_t last_move) {
    improve(tile, place, total, last_move);
    wake(tile, total);
  }

  void visit(Tile& tile, Progress& progress) {
    const Region own = cells_of(tile);
    T* const values = &values_[frame_side];
    stage_square(problem_.grid, space_.kept, own.rows.begin - 1, own.cols.begin - 1, values);
    const Relaxed<T> relaxed = kernel_(
        compass_, {values, tile.totals->data(), query_->routes ? tile.last_moves.data() : nullptr});
    const int gained =
        std::max(relaxed.reached - tile.reached, 0) * (tile_side * tile_side) / frame_cells;
    tile.reached = std::max(tile.reached, relaxed.reached);
    credit_ += credit_per_cell_ * gained - relaxed.sweeps - visit_cost;
    tile.key = infinity;
    visited_.push({tile.greatest = relaxed.greatest, &tile});
    for (int drow = -1; drow <= 1; ++drow) {
      for (int dcol = -1; dcol <= 1; ++dcol) {
        if (drow != 0 || dcol != 0) offer_rim(tile, drow, dcol);
      }
    }
    look_at_ends(tile, own);
    progress.advance(gained);
    progress.busy(std::int64_t{relaxed.sweeps} * frame_side);
  }

  void offer_rim(const Tile& tile, int drow, int dcol) {
    const auto first = [](int way) { return way < 0 ? 0 : way == 0 ? 1 : frame_side - 1; };
    const int count = drow != 0 && dcol != 0 ? 1 : tile_side;
    const int stride = drow == 0 ? frame_side : 1;
    const int shift = -tile_side * (drow * frame_side + dcol);  // to the same cell in their frame
    const std::int64_t entry = tile.entry + drow * across_ + dcol;
    Tile* other = directory_[entry];
    const Totals& ours = *tile.totals;
    const Totals& theirs = other && other->totals ? *other->totals : unreached_;
    T least = infinity;
    for (int k = 0, at = first(drow) * frame_side + first(dcol); k < count; ++k, at += stride) {
      if (ours[at] >= theirs[at + shift]) continue;
      if (!other) other = &tile_at(entry);
      if (other->last_moves[at + shift] >= settled) continue;
      improve(*other, at + shift, ours[at], tile.last_moves[at]);
      least = std::min(least, ours[at]);
    }
    if (other) wake(*other, least);
  }

  void look_at_ends(const Tile& tile, const Region& own) {
    const Interval rows = own.rows.within(query_->ends.rows);
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      query_->ends.for_each_in(row, own.cols, [&](std::int64_t col) {
        const T total = (*tile.totals)[place_of(cell_at(row, col))];
        if (total >= best_) return;
        best_ = total;
        end = cell_at(row, col);
      });
    }
  }

  // Settles the cells whose total is at most `bound`, and frees the totals.
  void settle(Tile& tile, double bound) {
    if (!tile.totals) return;
    bound = std::min<double>(bound, std::numeric_limits<T>::max());
    const Region own = cells_of(tile);
    const auto cols = static_cast<int>(own.cols.size());
    for (std::int64_t row = own.rows.begin, at = frame_side + 1; row < own.rows.end;
         ++row, at += frame_side) {
      const T* const totals = &(*tile.totals)[at];
      std::uint8_t* const last_moves = &tile.last_moves[at];
      if (query_->totals) {
        double* const out = query_->totals + (row * problem_.grid.cols + own.cols.begin);
        for (int k = 0; k < cols; ++k) out[k] = std::min<double>(out[k], totals[k]);
      }
      for (int k = 0; k < cols; ++k) last_moves[k] |= totals[k] <= bound ? settled : 0;
    }
    totals_.give_back(std::exchange(tile.totals, nullptr));
  }

  alignas(64) std::array<T, frame_cells + 2 * frame_side> values_{};
  Totals unreached_;
  const SearchSpace& space_;
  const Problem& problem_;
  const Query* query_ = nullptr;
  Compass<T> compass_;
  TileKernel<T> kernel_;
  std::int64_t across_;
  Directory<Tile> directory_;
  Pool<Tile> tiles_;
  Pool<Totals> totals_;
  std::priority_queue<Ranked> waiting_;  // by key
  std::priority_queue<Ranked> visited_;  // by greatest total
  T best_ = infinity;                    // of an end
  double credit_per_cell_;
  double credit_;
};

}  // namespace

bool suits_tiles(const SearchSpace& space, const Job& job) {
  const Problem& problem = space.problem;
  // Integers are summed in doubles, and an overflow must not pass for a cell that is not reached.
  const double most = problem.sum == Sum::int64     ? 0x1p53
                      : problem.sum == Sum::float32 ? 0x1p126
                                                    : 0x1p1022;
  const auto is_alone = [&](Step step) {
    return std::ranges::count_if(problem.steps, [&](Step other) {
             return other.drow == step.drow && other.dcol == step.dcol;
           }) == 1;
  };
  return job.target != Target::scalar && problem.kept.count() >= job.tuning.tile_search_cells &&
         (std::min(problem.grid.rows, problem.grid.cols) >= tile_side / 2 ||
          job.tuning.tile_search_cells == 0) &&
         space.largest_total < most && AllowedSteps(problem).everywhere() &&
         problem.portals.empty() && std::ranges::all_of(problem.steps, is_short) &&
         std::ranges::all_of(problem.steps, is_alone);
}

std::unique_ptr<Search> make_tile_search(const SearchSpace& space, const Job& job) {
  if (space.problem.sum == Sum::float32) return std::make_unique<TileSearch<float>>(space, job);
  return std::make_unique<TileSearch<double>>(space, job);
}

}  // namespace gridwalk::detail
