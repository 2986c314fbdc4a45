// A square owns 14 x 14 cells, and has a rim of its neighbours' cells around those. For knight's
// moves it owns 12 x 12, and the rim is two cells wide. A route that leaves the square shows as a
// total on the rim, which is then offered to the neighbour that owns the cell. Squares wait in a
// heap, keyed by the least total that they have accepted since their last visit.
//
// No later offer is below the heap's least key. So a square whose totals are all at most that is
// final, and gives up its totals. If an offer then comes to a cell that it never reached, it starts
// afresh from there. Its settled cells get totals again, but worse ones, which change nothing.
//
// Under A*, a key includes the estimate, and no square gives up its totals.
#include "solvers/least_cost/square_search.hpp"

#include <algorithm>
#include <bit>
#include <queue>

#include "base/builtins.hpp"
#include "base/pool.hpp"
#include "cells/cells.hpp"
#include "cells/squares.hpp"
#include "solvers/least_cost/heuristic.hpp"
#include "solvers/least_cost/square_kernels.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {
namespace {

bool has_knights(const MoveTable& moves) {
  return std::ranges::any_of(moves, &Offset::is_knights, &Move::offset);
}

template <class T, int Rim>
class SquareSearch final : public Search {
 public:
  SquareSearch(const SearchSpace& space, const Job& job, bool a_star)
      : stager_(space.problem, space.kept, job.target),
        problem_(space.problem),
        sign_(problem_.goal() == Goal::min ? 1 : -1),
        kernel_(square_kernel<T>(job.target)),
        across_(divide_up(problem_.grid.cols, own_side) + 2),
        directory_((divide_up(problem_.grid.rows, own_side) + 2) * across_),
        credit_per_cell_(job.tuning.square_credit > 0
                             ? job.tuning.square_credit
                             : usual_credit * (problem_.moves.slopes ? 1.5 : 1)),
        credit_(credit_per_cell_ *
                std::clamp(static_cast<double>(problem_.kept.count()) / 32, 2e3, 4e4)) {
    unreached_.fill(infinity);
    if (a_star) heuristic_.emplace(space);
  }

  bool run(const Query& query, Progress& progress) override {
    query_ = &query;
    const double limit = query.limit ? sign_ * *query.limit : infinity;
    query.starts.for_each([&](Cell cell) {
      progress.busy(1);
      if (!is_open(problem_, cell)) return;
      const T total = problem_.moves.start_cost(sign_ * stored_value<T>(problem_.grid, cell));
      if (std::isnan(total) || (total < 0 && problem_.moves.semiring.accumulates()))
        refuse_changed_cells();
      accept(square_at(entry_of(cell)), place_of(cell), total, by_starting);
    });
    while (!waiting_.empty() && waiting_.top().total < best_ && waiting_.top().total <= limit) {
      const auto [key, square] = waiting_.top();
      waiting_.pop();
      if (key != square->key) continue;
      for (; !heuristic_ && !visited_.empty() && visited_.top().total <= key; visited_.pop()) {
        const auto [greatest, done] = visited_.top();
        if (done->key == infinity && done->greatest == greatest) settle(*done, greatest);
      }
      visit(*square, progress);
      if (credit_ < 0) return false;
    }
    if (best_ < infinity) score = problem_.score(sign_ * best_ + 0);
    for (auto* heap : {&visited_, &waiting_}) {
      for (; !heap->empty(); heap->pop())
        settle(*heap->top().square, std::min<double>(best_, limit));
    }
    return true;
  }

  [[nodiscard]] int last_move(Cell cell) const override {
    const Square* const square = directory_[entry_of(cell)];
    return square ? std::max(square->last_moves[place_of(cell)] - settled, 0) : 0;
  }

 private:
  static constexpr int own_side = square_side - 2 * Rim;
  static constexpr T infinity = std::numeric_limits<T>::infinity();
  // In sweeps. A search that uses it all takes about as long as Dijkstra's, on open ground.
  static constexpr double usual_credit = 0.42 * Rim;
  static constexpr double visit_cost = 6;  // of all but the sweeps

  using Totals = std::array<T, square_cells>;

  struct Square {
    std::array<std::uint8_t, square_cells> last_moves;
    Totals* totals;  // null while it has none
    T key;           // infinite unless it is waiting
    T greatest;      // of its finite totals
    std::int32_t entry;
    std::int16_t reached;
    bool was_settled;
  };

  struct Ranked {
    T total;
    Square* square;

    bool operator<(const Ranked& other) const { return total > other.total; }
  };

  // The directory has a rim too, so that every square has eight neighbours.
  [[nodiscard]] std::int64_t entry_of(Cell cell) const {
    return (cell.row / own_side + 1) * across_ + cell.col / own_side + 1;
  }

  static int place_of(Cell cell) {
    return (cell.row % own_side + Rim) * square_side + cell.col % own_side + Rim;
  }

  [[nodiscard]] Region cells_of(const Square& square) const {
    const Interval side{-own_side, 0};
    return {side.shifted(square.entry / across_ * own_side).within({0, problem_.grid.rows}),
            side.shifted(square.entry % across_ * own_side).within({0, problem_.grid.cols})};
  }

  static Cell corner_of(const Region& own) {
    return cell_at(own.rows.begin - Rim, own.cols.begin - Rim);
  }

  Square& square_at(std::int64_t entry) {
    Square*& square = directory_[entry];
    if (!square)
      *(square = squares_.take()) = {{}, nullptr, infinity, 0, static_cast<std::int32_t>(entry),
                                     0,  false};
    return *square;
  }

  void improve(Square& square, int place, T total, std::uint8_t last_move) {
    if (!square.totals) *(square.totals = totals_.take()) = unreached_;
    (*square.totals)[place] = total;
    square.last_moves[place] = last_move;
  }

  // A bound on the score of any route on from here. The margin is for the rounding of 2^31 steps.
  [[nodiscard]] T key_of(T total, Cell cell) const {
    return (total + heuristic_->from(cell, query_->ends)) * static_cast<T>(1 - 0x1p-20);
  }

  void wake(Square& square, T key) {
    if (key < square.key) waiting_.push({square.key = key, &square});
  }

  void accept(Square& square, int place, T total, std::uint8_t last_move) {
    improve(square, place, total, last_move);
    wake(square, total);
  }

  GRIDWALK_NO_INLINE void visit(Square& square, Progress& progress) {
    const Region own = cells_of(square);
    for (int at = 0; at < square_cells; at += 64 / sizeof(T)) prefetch(&(*square.totals)[at]);
    const Cell corner = corner_of(own);
    stager_.stage(corner);
    for_each_neighbour([&](int drow, int dcol)
                           GRIDWALK_INLINE_LAMBDA { prefetch_neighbour(square, drow, dcol); });

    if (!waiting_.empty()) stager_.prefetch(corner_of(cells_of(*waiting_.top().square)));
    const Relaxed<T> relaxed =
        kernel_(problem_.moves.semiring.kind, stager_.costs(), square.totals->data(),
                query_->routes ? square.last_moves.data() : nullptr, by_first_step);
    const int gained =
        std::max(relaxed.reached - square.reached, 0) * (own_side * own_side) / square_cells;
    square.reached = std::max(square.reached, static_cast<std::int16_t>(relaxed.reached));
    credit_ += credit_per_cell_ * gained - relaxed.sweeps - visit_cost;
    square.key = infinity;

    visited_.push({square.greatest = relaxed.greatest, &square});
    for_each_neighbour([&](int drow, int dcol)
                           GRIDWALK_INLINE_LAMBDA { offer_rim(square, corner, drow, dcol); });
    look_at_ends(square, own);
    progress.advance(gained);
    progress.busy(std::int64_t{relaxed.sweeps} * square_side);
  }

  // The part of the rim that belongs to one neighbour.
  struct Side {
    int first;
    int rows;
    int cols;
    int shift;  // to the same cell in the neighbour's square

    [[nodiscard]] constexpr int place(int k) const {
      return first + k / cols * square_side + k % cols;
    }
  };

  static constexpr Side side_towards(int drow, int dcol) {
    const auto first = [](int way) { return way < 0 ? 0 : way == 0 ? Rim : square_side - Rim; };
    return {first(drow) * square_side + first(dcol), drow == 0 ? own_side : Rim,
            dcol == 0 ? own_side : Rim, -own_side * (drow * square_side + dcol)};
  }

  [[nodiscard]] const Totals& totals_of(const Square* square) const {
    return square && square->totals ? *square->totals : unreached_;
  }

  GRIDWALK_INLINE void prefetch_neighbour(const Square& square, int drow, int dcol) const {
    const Side side = side_towards(drow, dcol);
    const Totals& theirs = totals_of(directory_[square.entry + drow * across_ + dcol]);
    for (int row = 0; row < side.rows; ++row) {
      for (int col = 0; col < side.cols; col += 7)
        prefetch(&theirs[side.first + side.shift + row * square_side + col]);
    }
  }

  GRIDWALK_INLINE void offer_rim(const Square& square, Cell corner, int drow, int dcol) {
    const Side side = side_towards(drow, dcol);
    const int shift = side.shift;
    const std::int64_t entry = square.entry + drow * across_ + dcol;
    const Totals& ours = *square.totals;
    const Totals& theirs = totals_of(directory_[entry]);
    unsigned better = 0;  // a bit for each cell: a branch for each would be mispredicted
    for (int row = 0, k = 0; row < side.rows; ++row) {
      for (int col = 0, at = side.first + row * square_side; col < side.cols; ++col, ++at, ++k)
        better |= unsigned{ours[at] < theirs[at + shift]} << k;
    }
    if (better == 0) return;
    Square& other = square_at(entry);
    T least = infinity;
    for (; better != 0; better &= better - 1) {
      const int at = side.place(std::countr_zero(better));
      if (other.last_moves[at + shift] >= settled) continue;
      improve(other, at + shift, ours[at], square.last_moves[at]);
      least = std::min(least, heuristic_ ? key_of(ours[at], cell_at(corner.row + at / square_side,
                                                                    corner.col + at % square_side))
                                         : ours[at]);
    }
    wake(other, least);
  }

  template <class Visit>
  GRIDWALK_INLINE static void for_each_neighbour(const Visit& visit) {
    visit(-1, -1), visit(-1, 0), visit(-1, 1), visit(0, -1);
    visit(0, 1), visit(1, -1), visit(1, 0), visit(1, 1);
  }

  void look_at_ends(const Square& square, const Region& own) {
    const Interval rows = own.rows.within(query_->ends.rows);
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      query_->ends.for_each_in(row, own.cols, [&](std::int64_t col) {
        const T total = (*square.totals)[place_of(cell_at(row, col))];
        if (total >= best_) return;
        best_ = total;
        end = cell_at(row, col);
      });
    }
  }

  // Settles the cells whose total is at most `bound`, and frees the totals.
  GRIDWALK_NO_INLINE void settle(Square& square, double bound) {
    if (!square.totals) return;
    bound = std::min<double>(bound, std::numeric_limits<T>::max());
    const Region own = cells_of(square);
    const auto cols = static_cast<int>(own.cols.size());
    const Table table = query_->table;
    const auto row_of_table = [&](std::int64_t row) {
      return table.totals + ((row - table.rows.begin) * problem_.grid.cols + own.cols.begin);
    };
    const Interval wanted = own.rows.within(table.rows);
    for (std::int64_t row = wanted.begin; row < wanted.end; ++row) {
      for (const int k : {0, own_side / 2, own_side - 1})
        prefetch(row_of_table(row), k * std::ptrdiff_t{sizeof(double)});
    }
    const double sign = sign_;
    for (std::int64_t row = own.rows.begin, at = Rim * (square_side + 1); row < own.rows.end;
         ++row, at += square_side) {
      const T* const totals = &(*square.totals)[at];
      std::uint8_t* const last_moves = &square.last_moves[at];
      if (wanted.contains(row)) {
        double* const out = row_of_table(row);
        // The table may hold better totals of this square, or those of cells that are not kept.
        if (!square.was_settled && problem_.kept.keeps_all() && sign_ > 0) {
          std::copy_n(totals, cols, out);
        } else {
          for (int k = 0; k < cols; ++k)
            out[k] = sign * std::min<double>(sign * out[k], totals[k]) + 0;
        }
      }
      for (int k = 0; k < cols; ++k) last_moves[k] |= totals[k] <= bound ? settled : 0;
    }

    square.was_settled = true;
    totals_.give_back(std::exchange(square.totals, nullptr));
  }

  SquareStager<T> stager_;
  Totals unreached_;

  const Problem& problem_;
  const Query* query_ = nullptr;
  T sign_;  // The squares minimise, so under max every value and total is negated.
  std::optional<Heuristic<T>> heuristic_;
  SquareKernel<T> kernel_;
  std::int64_t across_;
  Zeros<Square*> directory_;
  Pool<Square> squares_;
  Pool<Totals> totals_;
  std::priority_queue<Ranked> waiting_;  // by key
  std::priority_queue<Ranked> visited_;  // by greatest total
  T best_ = infinity;                    // of an end
  double credit_per_cell_;
  double credit_;
};

}  // namespace

bool suits_squares(const SearchSpace& space, const Query& query, const Job& job) {
  const Problem& problem = space.problem;
  const MoveTable& moves = problem.moves;
  // Integers are summed in doubles, and an overflow must not pass for a cell that is not reached.
  const double most = problem.sum == Sum::int64     ? 0x1p53
                      : problem.sum == Sum::float32 ? 0x1p126
                                                    : 0x1p1022;
  return job.target != Target::scalar && problem.kept.count() >= job.tuning.square_search_cells &&
         (std::min(problem.grid.rows, problem.grid.cols) >= square_side / 2 - 1 ||
          job.tuning.square_search_cells == 0) &&
         space.largest_total < most && supported::squares.covers(moves.features) &&
         // Where most totals tie, the squares' routes would wander. Dijkstra's are breadth first.
         (moves.semiring.accumulates() || !query.routes) &&
         std::ranges::all_of(
             moves,
             [&](const Move& move) {
               return (move.offset.is_short() || move.offset.is_knights()) &&
                      std::ranges::count(moves, move.offset, &Move::offset) == 1;
             });
}

std::unique_ptr<Search> make_square_search(const SearchSpace& space, const Job& job, bool a_star) {
  const auto make = [&]<class T>(T) -> std::unique_ptr<Search> {
    if (has_knights(space.problem.moves))
      return std::make_unique<SquareSearch<T, 2>>(space, job, a_star);
    return std::make_unique<SquareSearch<T, 1>>(space, job, a_star);
  };
  return space.problem.sum == Sum::float32 ? make(float{}) : make(double{});
}

}  // namespace gridwalk::detail
