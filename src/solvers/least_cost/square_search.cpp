// The order in which the squares are relaxed. They wait in a heap, keyed by the least total that
// they have accepted since their last visit.
//
// No later offer is below the least key. So a square whose totals are all at most that is final,
// and gives up its totals. If an offer then comes to a cell that it never reached, it starts afresh
// from there. Its settled cells get totals again, but worse ones, which change nothing. Under A*, a
// key includes the estimate, and no square gives up its totals.
#include "solvers/least_cost/square_search.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <deque>

#include "base/threads.hpp"
#include "cells/cells.hpp"
#include "cells/squares.hpp"
#include "solvers/least_cost/districts.hpp"
#include "solvers/least_cost/heuristic.hpp"
#include "solvers/least_cost/square_kernels.hpp"
#include "solvers/least_cost/square_table.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {
namespace {

bool has_knights(const MoveTable& moves) {
  return std::ranges::any_of(moves, &Offset::is_knights, &Move::offset);
}

double least_step_cost(const SearchSpace& space) {
  const MoveTable& moves = space.problem.moves;
  double least = std::numeric_limits<double>::infinity();
  for (const Move& move : moves)
    least =
        std::min(least, move.factor * space.least_value * moves.least_pace(move) + move.penalty);
  return least;
}

template <class T, int Rim>
class SquareSearch final : public SearchBySquares {
 public:
  SquareSearch(const SearchSpace& space, const Job& job, bool a_star)
      : table_(space.problem),
        space_(space),
        problem_(space.problem),
        job_(job),
        sign_(problem_.goal() == Goal::min ? 1 : -1),
        kernel_(square_kernel<T>(job.target)),
        credit_per_cell_(job.tuning.square_credit > 0
                             ? job.tuning.square_credit
                             : usual_credit * (problem_.moves.slopes ? 1.5 : 1)),
        credit_(credit_per_cell_ *
                std::clamp(static_cast<double>(problem_.kept.count()) / 32, 2e3, 4e4)) {
    workers_.emplace_back(space, job.target);
    if (a_star) heuristic_.emplace(space);
  }

  bool run(const Query& query, Progress& progress) override {
    query_ = &query;
    if (query.routes) safe_total_ = least_step_cost(space_) / std::numeric_limits<T>::epsilon();
    if (query.ends.rows.empty() && !query.each_end && safe_total_ > 0 &&
        problem_.kept.count() >= job_.tuning.district_search_cells)
      districts_.divide(job_.tuning.district_squares);
    if (query.each_end) end_totals_.assign(query.each_end->scores().size(), infinity);
    const double limit = query.limit ? sign_ * *query.limit : infinity;
    query.starts.for_each([&](Cell cell) {
      progress.busy(1);
      if (!is_open(problem_, cell)) return;
      const T total = problem_.moves.start_cost(sign_ * stored_value<T>(problem_.grid, cell));
      if (std::isnan(total) || (total < 0 && problem_.moves.semiring.accumulates()))
        refuse_changed_cells();
      accept(cell, total, by_starting, total);
    });
    if (districts_.are_divided()) {
      run_in_rounds(limit, progress);
    } else if (!districts_.active().empty()) {
      visit_up_to(limit, *districts_.active()[0], workers_[0], progress);
      close_accounts(*districts_.active()[0]);
    }
    if (has_given_up()) return false;
    if (best_ < infinity && !query.each_end) score = problem_.score(sign_ * best_ + 0);
    for_each_district(districts_.active(), 1, progress,
                      [&](District<T>& district, Worker& worker, Progress&) {
                        for (auto* heap : {&district.visited, &district.waiting}) {
                          for (; !heap->empty(); heap->pop())
                            settle(*heap->top().square, std::min<double>(best_, limit), worker);
                        }
                      });
    must_run_in_order =
        districts_.are_divided() && std::ranges::any_of(workers_, [&](const Worker& worker) {
          return worker.greatest >= safe_total_;
        });
    return !must_run_in_order;
  }

  [[nodiscard]] int last_move(Cell cell) const override {
    std::uint8_t move = 0;
    table_.read_last_moves(cell, {&move, 1});
    return move;
  }

  void read_last_moves(std::int64_t row, std::span<std::uint8_t> moves) const override {
    std::int64_t col = 0;
    for (; moves.size() >= own_side; col += own_side, moves = moves.subspan(own_side))
      table_.read_last_moves(cell_at(row, col), moves.first(own_side));
    if (!moves.empty()) table_.read_last_moves(cell_at(row, col), moves);
  }

 private:
  using Squares = SquareTable<T, Rim>;
  static constexpr int own_side = Squares::own_side;
  static constexpr T infinity = Squares::infinity;
  // In sweeps. A search that uses it all takes about as long as Dijkstra's, on open ground.
  static constexpr double usual_credit = 0.42 * Rim;
  static constexpr double visit_cost = 6;  // of all but the sweeps

  struct Worker {
    Worker(const SearchSpace& space, Target target) : stager(space.problem, space.kept, target) {}

    SquareStager<T> stager;
    SquarePools<T> pools;
    double greatest = 0;  // of the totals that it has settled
  };

  [[nodiscard]] bool has_given_up(double more_credit = 0, std::int64_t more_cells = 0) const {
    return credit_ + more_credit < 0 || gained_ + more_cells > query_->patience;
  }

  void close_accounts(District<T>& district) {
    credit_ += std::exchange(district.credit, 0);
    gained_ += std::exchange(district.gained, 0);
  }

  void run_in_rounds(double limit, Progress& progress) {
    const int most_threads = thread_count(job_.threads, INT32_MAX);
    for (std::int64_t visits = 0; !has_given_up(); visits = districts_.end_round()) {
      const auto* const round = districts_.begin_round(limit);
      if (!round) return;
      floor_ = round->floor;
      const auto threads =
          std::clamp<std::int64_t>(visits / job_.tuning.visits_per_thread, 1, most_threads);
      for_each_district(round->due, static_cast<int>(threads), progress,
                        [&](District<T>& district, Worker& worker, Progress& own) {
                          settle_final_squares(district, worker);
                          visit_up_to(round->last_key, district, worker, own);
                        });
      for (District<T>* const district : round->due) {
        close_accounts(*district);
        deliver_offers(*district);
      }
    }
  }

  template <class Work>
  void for_each_district(const std::vector<District<T>*>& districts, int threads,
                         Progress& progress, const Work& work) {
    while (std::ssize(workers_) < threads) workers_.emplace_back(space_, job_.target);
    std::atomic<int> hired = 0;
    parallel_for(threads, std::ssize(districts), progress, [&](Tasks& tasks, Progress& own) {
      Worker& worker = workers_[hired++];
      while (const auto k = tasks.next()) work(*districts[*k], worker, own);
    });
  }

  void visit_up_to(double last_key, District<T>& district, Worker& worker, Progress& progress) {
    while (district.least_key() < best_ && district.least_key() <= last_key &&
           !has_given_up(district.credit, district.gained)) {
      Square<T>& square = *district.waiting.top().square;
      district.waiting.pop();
      if (!districts_.are_divided() && !heuristic_) {
        floor_ = square.key;
        settle_final_squares(district, worker);
      }
      visit(square, worker, progress);
      if (!districts_.are_divided()) deliver_offers(district);
    }
  }

  void settle_final_squares(District<T>& district, Worker& worker) {
    for (auto& heap = district.visited; !heap.empty() && heap.top().total <= floor_; heap.pop()) {
      const auto [greatest, done] = heap.top();
      if (done->key == infinity && done->greatest == greatest) settle(*done, greatest, worker);
    }
  }

  void settle(Square<T>& square, double bound, Worker& worker) {
    if (square.totals)
      worker.greatest = std::max(worker.greatest, std::min<double>(square.greatest, bound));
    table_.settle(square, bound, *query_, sign_, worker.pools);
  }

  // Without its `district`, only one thread may be at work.
  Square<T>& square_at(std::int64_t entry, District<T>* district, Worker& worker) {
    Square<T>*& square = table_[entry];
    if (square) return *square;
    const Cell position = table_.position_of(entry);
    unsigned foreign = 0;
    for_each_neighbour([&](int drow, int dcol) {
      const Cell other = position + Offset{drow, dcol};
      if (!table_.has_position(other) ||
          districts_.position_of(other) != districts_.position_of(position))
        foreign |= bit_towards(drow, dcol);
    });
    if (!district) district = &districts_.holding(position);
    *(square = worker.pools.squares.take()) = {
        {},       nullptr, district,
        infinity, 0,       static_cast<std::int32_t>(entry),
        0,        0,       static_cast<std::uint16_t>(foreign),
        false};
    return *square;
  }

  // Under A*, a bound on the score of any route on from here. The margin is for the rounding of
  // 2^31 steps.
  [[nodiscard]] T key_of(T total, Cell cell) const {
    if (!heuristic_) return total;
    return (total + heuristic_->from(cell, query_->ends)) * static_cast<T>(1 - 0x1p-20);
  }

  void accept(Cell cell, T total, std::uint8_t last_move, T key) {
    const int place = Squares::place_of(cell);
    if (total >= table_.totals_at(table_.entry_of(cell))[place]) return;
    Square<T>& square = square_at(table_.entry_of(cell), nullptr, workers_[0]);
    if (square.last_moves[place] >= settled) return;
    table_.improve(square, place, total, last_move, workers_[0].pools);
    districts_.wake(square, key);
  }

  [[nodiscard]] bool wraps_round(Cell corner) const {
    return problem_.moves.has(Feature::wrap) &&
           (corner.col < 0 || corner.col + square_side > problem_.grid.cols);
  }

  GRIDWALK_NO_INLINE void visit(Square<T>& square, Worker& worker, Progress& progress) {
    District<T>& district = *square.district;
    const Region own = table_.cells_of(square);
    for (int at = 0; at < square_cells; at += 64 / sizeof(T)) prefetch(&(*square.totals)[at]);
    const Cell corner = Squares::corner_of(own);
    worker.stager.stage(corner, wraps_round(corner) ? Rim : 0);
    for_each_neighbour([&](int drow, int dcol) GRIDWALK_INLINE_LAMBDA {
      if ((square.foreign & bit_towards(drow, dcol)) == 0)
        table_.prefetch_neighbour(square, drow, dcol);
    });

    if (!district.waiting.empty())
      worker.stager.prefetch(Squares::corner_of(table_.cells_of(*district.waiting.top().square)));
    const Relaxed<T> relaxed =
        kernel_(problem_.moves.semiring.kind, worker.stager.costs(), square.totals->data(),
                query_->routes ? square.last_moves.data() : nullptr, by_first_step);
    const int gained =
        std::max(relaxed.reached - square.reached, 0) * (own_side * own_side) / square_cells;
    square.reached = std::max(square.reached, static_cast<std::int16_t>(relaxed.reached));
    district.credit += credit_per_cell_ * gained - relaxed.sweeps - visit_cost;
    district.gained += gained;
    districts_.count_visit(square);
    square.key = infinity;

    district.visited.push({square.greatest = relaxed.greatest, &square});
    for_each_neighbour([&](int drow, int dcol) GRIDWALK_INLINE_LAMBDA {
      if ((square.foreign & bit_towards(drow, dcol)) == 0)
        offer_rim(square, corner, drow, dcol, &district, worker);
    });
    if (square.foreign != 0 || wraps_round(corner)) district.offering.push_back(&square);
    query_->each_end ? look_at_each_end(square, own) : look_at_ends(square, own);
    progress.advance(gained);
    progress.busy(std::int64_t{relaxed.sweeps} * square_side);
  }

  GRIDWALK_INLINE void offer_rim(const Square<T>& square, Cell corner, int drow, int dcol,
                                 District<T>* district, Worker& worker) {
    unsigned better = table_.better_on_rim(square, drow, dcol);
    if (better == 0) return;
    const auto side = Squares::side_towards(drow, dcol);
    Square<T>& other = square_at(table_.entry_towards(square, drow, dcol), district, worker);
    T least = infinity;
    for (; better != 0; better &= better - 1) {
      const int at = side.place(std::countr_zero(better));
      if (other.last_moves[at + side.shift] >= settled) continue;
      const T total = (*square.totals)[at];
      table_.improve(other, at + side.shift, total, square.last_moves[at], worker.pools);
      least = std::min(least, key_of(total, corner + Offset{at / square_side, at % square_side}));
    }
    districts_.wake(other, least);
  }

  void deliver_offers(District<T>& district) {
    for (const Square<T>* const square : district.offering) {
      const Cell position = table_.position_of(square->entry);
      const Cell corner = Squares::corner_of(table_.cells_of(*square));
      for_each_neighbour([&](int drow, int dcol) GRIDWALK_INLINE_LAMBDA {
        if ((square->foreign & bit_towards(drow, dcol)) != 0 &&
            table_.has_position(position + Offset{drow, dcol}))
          offer_rim(*square, corner, drow, dcol, nullptr, workers_[0]);
      });
      for (int at = 0; wraps_round(corner) && at < square_cells; ++at) {
        const Cell past = corner + Offset{at / square_side, at % square_side};
        const Cell cell = problem_.around(past);
        const T total = (*square->totals)[at];
        if (cell != past && total < infinity && square->last_moves[at] < settled)
          accept(cell, total, square->last_moves[at], key_of(total, cell));
      }
    }
    district.offering.clear();
  }

  void look_at_ends(const Square<T>& square, const Region& own) {
    const Interval rows = own.rows.within(query_->ends.rows);
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      query_->ends.for_each_in(row, own.cols, [&](std::int64_t col) {
        const T total = (*square.totals)[Squares::place_of(cell_at(row, col))];
        if (total >= best_) return;
        best_ = total;
        end = cell_at(row, col);
      });
    }
  }

  // Once all are reached, the search need not pass the worst of them.
  void look_at_each_end(const Square<T>& square, const Region& own) {
    EachEnd& ends = *query_->each_end;
    ends.for_each_in(own, [&](std::int64_t which, Cell cell) {
      const T total = (*square.totals)[Squares::place_of(cell)];
      if (total >= end_totals_[which]) return;
      end_totals_[which] = total;
      ends.reach(which, problem_.score(sign_ * total + 0));
    });
    if (!ends.are_all_reached() || --visits_to_next_bound_ > 0) return;
    best_ = std::ranges::max(end_totals_);
    visits_to_next_bound_ = std::ssize(end_totals_) / 64;
  }

  Squares table_;
  const SearchSpace& space_;
  const Problem& problem_;
  const Job job_;
  const Query* query_ = nullptr;
  T sign_;  // The squares minimise, so under max every value and total is negated.
  std::optional<Heuristic<T>> heuristic_;
  SquareKernel<T> kernel_;
  std::deque<Worker> workers_;
  Districts<T> districts_;
  double safe_total_ = infinity;  // Below it, rounding makes no step free.
  T floor_ = 0;                   // No later offer is below it.
  T best_ = infinity;             // of an end
  std::vector<T> end_totals_;
  std::int64_t visits_to_next_bound_ = 0;
  std::int64_t gained_ = 0;
  double credit_per_cell_;
  double credit_;
};

}  // namespace

bool suits_squares(const SearchSpace& space, const Query& query, const Job& job) {
  const Problem& problem = space.problem;
  const MoveTable& moves = problem.moves;
  // Integers are summed in doubles, and an overflow must not pass for a cell that is not reached.
  return job.target != Target::scalar && problem.kept.count() >= job.tuning.square_search_cells &&
         (std::min(problem.grid.rows, problem.grid.cols) >= square_side / 2 - 1 ||
          job.tuning.square_search_cells == 0) &&
         // A square must not hold a cell twice.
         (!moves.has(Feature::wrap) || problem.grid.cols >= square_side) &&
         space.has_small_totals() && supported::squares.covers(moves.features) &&
         // Where most totals tie, the squares' routes would wander. Dijkstra's are breadth first.
         (moves.semiring.accumulates() || !query.routes) &&
         std::ranges::all_of(moves, [&](const Move& move) {
           return (move.offset.is_short() || move.offset.is_knights()) &&
                  std::ranges::count(moves, move.offset, &Move::offset) == 1;
         });
}

std::unique_ptr<SearchBySquares> make_square_search(const SearchSpace& space, const Job& job,
                                                    bool a_star) {
  const auto make = [&]<class T>(T) -> std::unique_ptr<SearchBySquares> {
    if (has_knights(space.problem.moves))
      return std::make_unique<SquareSearch<T, 2>>(space, job, a_star);
    return std::make_unique<SquareSearch<T, 1>>(space, job, a_star);
  };
  return space.problem.sum == Sum::float32 ? make(float{}) : make(double{});
}

}  // namespace gridwalk::detail
