// The order in which the squares are relaxed. They wait in a heap, keyed by the least total that
// they have accepted since their last visit.
//
// No later offer is below the least key. So a square whose totals are all at most that is final,
// and gives up its totals. If an offer then comes to a cell that it never reached, it starts afresh
// from there. Its settled cells get totals again, but worse ones, which change nothing. Under A*, a
// key includes the estimate, and no square gives up its totals.
//
// A large search with no end is delta-stepping. The squares are grouped into districts, each with a
// heap of its own. In a round, every district visits its squares up to one key, and offers cross
// between districts only after that. Threads share the districts, and so change no result. Where
// a step is free, two districts could each reach a cell through the other's, which would make a
// loop of last moves. So a search that keeps routes has districts only if no step is free.
#include "solvers/least_cost/square_search.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <deque>
#include <map>
#include <queue>

#include "base/threads.hpp"
#include "cells/cells.hpp"
#include "cells/squares.hpp"
#include "solvers/least_cost/heuristic.hpp"
#include "solvers/least_cost/square_kernels.hpp"
#include "solvers/least_cost/square_table.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {

template <class T>
struct alignas(64) District {
  struct Ranked {
    T total;
    Square<T>* square;

    bool operator<(const Ranked& other) const { return total > other.total; }
  };

  [[nodiscard]] T least_key() {
    while (!waiting.empty() && waiting.top().total != waiting.top().square->key) waiting.pop();
    return waiting.empty() ? std::numeric_limits<T>::infinity() : waiting.top().total;
  }

  std::priority_queue<Ranked> waiting;  // by key
  std::priority_queue<Ranked> visited;  // by greatest total
  Cell position;
  bool is_active = false;

  // Of the round in hand.
  std::vector<Square<T>*> offering;  // to other districts, or round the grid
  std::int64_t visits = 0;
  std::int64_t follow_ups = 0;  // visits to squares that were not waiting when the round began
  std::int64_t gained = 0;      // cells
  double credit = 0;
};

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
      district_side_ = job_.tuning.district_squares;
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
    if (has_districts()) {
      run_in_rounds(limit, progress);
    } else if (!active_.empty()) {
      visit_up_to(limit, *active_[0], workers_[0], progress);
      close_accounts(*active_[0]);
    }
    if (has_given_up()) return false;
    if (best_ < infinity && !query.each_end) score = problem_.score(sign_ * best_ + 0);
    for_each_district(active_, 1, progress, [&](District<T>& district, Worker& worker, Progress&) {
      for (auto* heap : {&district.visited, &district.waiting}) {
        for (; !heap->empty(); heap->pop())
          settle(*heap->top().square, std::min<double>(best_, limit), worker);
      }
    });
    must_run_in_order = has_districts() && std::ranges::any_of(workers_, [&](const Worker& worker) {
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

  [[nodiscard]] bool has_districts() const { return district_side_ < INT32_MAX; }

  [[nodiscard]] bool has_given_up(double more_credit = 0, std::int64_t more_cells = 0) const {
    return credit_ + more_credit < 0 || gained_ + more_cells > query_->patience;
  }

  void close_accounts(District<T>& district) {
    credit_ += std::exchange(district.credit, 0);
    gained_ += std::exchange(district.gained, 0);
  }

  // A district that runs far ahead of its neighbours must do its work again. So the rounds' width
  // is steered to keep most visits to squares that were already waiting.
  void run_in_rounds(double limit, Progress& progress) {
    const int most_threads = thread_count(job_.threads, INT32_MAX);
    std::vector<District<T>*> due;
    double width = 0;
    for (std::int64_t visits = 0; !has_given_up();) {
      const auto is_done = [](District<T>* district) {
        district->is_active = district->least_key() < infinity || !district->visited.empty();
        return !district->is_active;
      };
      std::erase_if(active_, is_done);
      T least = infinity;
      for (District<T>* const district : active_) least = std::min(least, district->least_key());
      if (least == infinity || least > limit) return;
      if (width == 0 && round_ > 0) width = least - floor_;
      floor_ = least;
      const double last_key = std::min(least + width, limit);
      due.clear();
      std::ranges::copy_if(active_, std::back_inserter(due), [&](District<T>* district) {
        return district->least_key() <= last_key ||
               (!district->visited.empty() && district->visited.top().total <= least);
      });
      ++round_;
      // The busiest come first, so that the threads end together.
      std::ranges::sort(due, {}, [](District<T>* one) {
        return std::pair(-std::ssize(one->waiting), one->position);
      });
      const auto threads =
          std::clamp<std::int64_t>(visits / job_.tuning.visits_per_thread, 1, most_threads);
      for_each_district(due, static_cast<int>(threads), progress,
                        [&](District<T>& district, Worker& worker, Progress& own) {
                          settle_final_squares(district, worker);
                          visit_up_to(last_key, district, worker, own);
                        });
      std::int64_t follow_ups = visits = 0;
      for (District<T>* const district : due) {
        visits += std::exchange(district->visits, 0);
        follow_ups += std::exchange(district->follow_ups, 0);
        close_accounts(*district);
        deliver_offers(*district);
      }
      width *= 2 * follow_ups > visits ? 0.6 : 1.25;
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
      if (!has_districts() && !heuristic_) {
        floor_ = square.key;
        settle_final_squares(district, worker);
      }
      visit(square, worker, progress);
      if (!has_districts()) deliver_offers(district);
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
    const auto district_of = [&](Cell at) {
      return Cell{at.row / district_side_, at.col / district_side_};
    };
    const Cell position = table_.position_of(entry);
    unsigned foreign = 0;
    for_each_neighbour([&](int drow, int dcol) {
      const Cell other = position + Offset{drow, dcol};
      if (!table_.has_position(other) || district_of(other) != district_of(position))
        foreign |= bit_towards(drow, dcol);
    });
    if (!district)
      (district = &districts_[district_of(position)])->position = district_of(position);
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

  void wake(Square<T>& square, T key) {
    if (key >= square.key) return;
    if (square.key == infinity) square.woken_in = round_;
    square.district->waiting.push({square.key = key, &square});
    if (!square.district->is_active) {
      square.district->is_active = true;
      active_.push_back(square.district);
    }
  }

  void accept(Cell cell, T total, std::uint8_t last_move, T key) {
    const int place = Squares::place_of(cell);
    if (total >= table_.totals_at(table_.entry_of(cell))[place]) return;
    Square<T>& square = square_at(table_.entry_of(cell), nullptr, workers_[0]);
    if (square.last_moves[place] >= settled) return;
    table_.improve(square, place, total, last_move, workers_[0].pools);
    wake(square, key);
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
    ++district.visits;
    district.follow_ups += square.woken_in == round_ ? 1 : 0;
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
    wake(other, least);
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
  std::int32_t district_side_ = INT32_MAX;  // in squares
  std::map<Cell, District<T>> districts_;
  std::vector<District<T>*> active_;  // those with a square that still has totals
  std::int32_t round_ = 0;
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
