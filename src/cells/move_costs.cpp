#include "cells/move_costs.hpp"

#include <cassert>
#include <tuple>

#include "base/vector_targets.hpp"
#include "cells/staging.hpp"
#include "model/grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cells/move_costs.cpp"
#include <hwy/foreach_target.h>

#include "model/vector_semiring.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

// Replaces each vector of costs with `update(place among the values, the costs so far)`.
template <class T, class Update>
HWY_INLINE void update_costs(const CostRows<T> rows, const Update& update) {
  const Tag<T> d;
  for (std::ptrdiff_t r = 0; r < rows.rows; ++r) {
    T* const costs = rows.costs + r * rows.cost_stride;
    const std::ptrdiff_t first = r * rows.value_stride;
    HWY_UNROLL(4)
    for (std::ptrdiff_t x = 0; x < rows.cols; x += lanes_of<T>)
      hn::Store(update(first + x, hn::Load(d, costs + x)), d, costs + x);
  }
}

// A known `Count` of terms keeps their places and weights in registers; 0 stands for any number.
template <class S, int Count, class T, bool Unweighted = false>
void pay_for_cells(const MoveCosts<T>& move, const CostRows<T>& rows, T factor, T penalty) {
  std::array<typename MoveCosts<T>::Term, std::max(Count, 1)> copies{};
  for (int i = 0; i < Count; ++i) copies[i] = move.terms[i];
  const auto* const terms = Count > 0 ? copies.data() : move.terms.data();
  const int count = Count > 0 ? Count : static_cast<int>(move.terms.size());
  const T* const values = rows.values;
  const auto cells = [&](std::ptrdiff_t at, Vector<T>) GRIDWALK_VECTOR_LAMBDA {
    return MoveCost::of_cells<S, Vector<T>>(
        count, [&](int i) GRIDWALK_VECTOR_LAMBDA { return Unweighted ? T{1} : terms[i].weight; },
        [&](int i)
            GRIDWALK_VECTOR_LAMBDA { return hn::LoadU(Tag<T>(), values + at - terms[i].back); });
  };
  if (!S::accumulates || (factor == 1 && penalty == 0)) return update_costs(rows, cells);
  update_costs(rows, [&](std::ptrdiff_t at, Vector<T> unused) GRIDWALK_VECTOR_LAMBDA {
    return MoveCost::of(factor, cells(at, unused), penalty);
  });
}

// The formulas are scalar functions, in loops that the compiler vectorises.
template <class Formula>
void find_paces(const Formula& pace_at, double* slopes, std::ptrdiff_t count) {
  for (std::ptrdiff_t at = 0; at < count; ++at) slopes[at] = pace_at(slopes[at]);
}

// A table's look-ups go one by one, so only they are left out of the loops that are vectorised.
void find_paces(const PaceTable& table, double* slopes, std::ptrdiff_t count) {
  const Tag<double> d;
  constexpr int n = lanes_of<double>;
  std::array<int, square_cells> buckets;
  std::array<const PaceTable::Segment*, square_cells> segments;
  std::array<double, square_cells> within;
  for (std::ptrdiff_t at = 0; at < count; ++at)
    buckets[at] = table.bucket_of(within[at] = table.clamped(slopes[at]));
  for (std::ptrdiff_t at = 0; at < count; ++at)
    segments[at] = table.segment_of(within[at], buckets[at]);
  for (std::ptrdiff_t at = 0; at < count; at += n) {
    const auto part = [&](double PaceTable::Segment::* member) GRIDWALK_VECTOR_LAMBDA {
      alignas(64) std::array<double, n> lanes;
      for_each_index<n>([&](auto k)
                            GRIDWALK_VECTOR_LAMBDA { lanes[k] = segments[at + k]->*member; });
      return hn::Load(d, lanes.data());
    };
    using Segment = PaceTable::Segment;
    const auto slope = hn::LoadU(d, &within[at]);
    const auto share = hn::Div(hn::Sub(slope, part(&Segment::slope)), part(&Segment::width));
    const auto pace = hn::Add(part(&Segment::pace), hn::Mul(share, part(&Segment::rise)));
    hn::Store(hn::IfThenElse(hn::Eq(slope, hn::Load(d, slopes + at)), pace, hn::Set(d, too_steep)),
              d, slopes + at);
  }
}

// Calls `visitor` with the function from a place among the values to the move's lengths there.
template <class T, class Visitor>
HWY_INLINE void visit_runs(const MoveCosts<T>& move, const CostRows<T>& rows,
                           const Visitor& visitor) {
  const Tag<T> d;
  const T* const runs = rows.runs;
  const auto run = static_cast<T>(move.price.move->run);
  if (!runs) return visitor([=](std::size_t) GRIDWALK_VECTOR_LAMBDA { return hn::Set(d, run); });
  if (rows.transposed)
    return visitor([=](std::size_t at)
                       GRIDWALK_VECTOR_LAMBDA { return hn::LoadU(d, runs + at % square_side); });
  visitor([=](std::size_t at)
              GRIDWALK_VECTOR_LAMBDA { return hn::Set(d, runs[at / square_side]); });
}

template <class T>
void pay_for_runs(const MoveCosts<T>& move, const CostRows<T>& rows) {
  const Price<T> price = move.price;
  visit_runs(move, rows, [&](const auto run_at) GRIDWALK_VECTOR_LAMBDA {
    update_costs(rows, [&](std::ptrdiff_t at, Vector<T> cells) GRIDWALK_VECTOR_LAMBDA {
      return MoveCost::of(price.factor, cells, run_at(at), price.penalty);
    });
  });
}

// Slopes::pace, for a row of cells.
void find_mean_paces(const MoveCosts<double>& move, const CostRows<double>& rows, double* paces) {
  const Tag<double> d;
  const std::ptrdiff_t count = rows.cols;
  const auto pieces = static_cast<double>(move.cuts.size() + 1);
  const auto pace_between = [&](const double* from, const double* to, double* out) HWY_ATTR {
    visit_runs(move, rows, [&](const auto run_at) GRIDWALK_VECTOR_LAMBDA {
      const auto piece = hn::Set(d, 1 / pieces);  // Exact, as a square's steps have one or two.
      for (std::ptrdiff_t at = 0; at < count; at += lanes_of<double>) {
        const auto rise = hn::Sub(hn::LoadU(d, to + at), hn::LoadU(d, from + at));
        hn::Store(hn::Div(rise, hn::Mul(run_at(at), piece)), d, out + at);
      }
    });
    move.moves->slopes->visit_pace([&](const auto& pace_at)
                                       HWY_ATTR { find_paces(pace_at, out, count); });
  };
  const double* const entered = rows.heights;
  if (move.cuts.empty()) return pace_between(entered - move.back, entered, paces);
  assert(move.cuts.size() == 1);
  const auto [cut, one, other] = move.cuts[0];
  alignas(64) std::array<double, square_cells> middle;
  alignas(64) std::array<double, square_cells> second;
  for (std::ptrdiff_t at = 0; at < count; ++at)
    middle[at] = cut.height(entered[at - one], entered[at - other]);
  pace_between(entered - move.back, middle.data(), paces);
  pace_between(middle.data(), entered, second.data());
  for (std::ptrdiff_t at = 0; at < count; ++at) paces[at] = (paces[at] + second[at]) / 2;
}

void pay_for_slopes(const MoveCosts<double>& move, const CostRows<double>& rows) {
  const Tag<double> d;
  const auto wall = hn::Set(d, too_steep);
  const Price<double> price = move.price;
  alignas(64) std::array<double, square_cells> paces;
  assert(rows.rows == 1 && rows.cols <= square_cells);
  find_mean_paces(move, rows, paces.data());
  if (rows.runs) {
    visit_runs(move, rows, [&](const auto run_at) GRIDWALK_VECTOR_LAMBDA {
      for (std::ptrdiff_t at = 0; at < rows.cols; at += lanes_of<double>)
        hn::Store(hn::Mul(hn::Load(d, &paces[at]), run_at(at)), d, &paces[at]);
    });
  }
  update_costs(rows, [&](std::ptrdiff_t at, Vector<double> cells) GRIDWALK_VECTOR_LAMBDA {
    const auto pace = hn::Load(d, &paces[at]);
    return hn::IfThenElse(hn::Lt(pace, wall),
                          MoveCost::of(price.factor, cells, pace, price.penalty), wall);
  });
}

template <class T>
void stage(const MoveCosts<T>& move, const CostRows<T>& rows) {
  const Tag<T> d;
  const MoveTable& moves = *move.moves;
  const auto choose = [&]<class S>(S) {
    using Additive = BestSum<Goal::min>;  // It extends totals as that of the other goal does.
    if constexpr (!S::accumulates) return &pay_for_cells<S, 0, T>;
    constexpr std::array by_count{&pay_for_cells<Additive, 0, T>, &pay_for_cells<Additive, 1, T>,
                                  &pay_for_cells<Additive, 2, T>, &pay_for_cells<Additive, 3, T>,
                                  &pay_for_cells<Additive, 4, T>};
    if (move.price.pays == Pays::both_ends) return &pay_for_cells<Additive, 2, T, true>;
    return by_count[move.terms.size() < by_count.size() ? move.terms.size() : 0];
  };
  const auto [kind, goal] = move.semiring;
  const auto pay = goal == Goal::max ? Policies::visit_semiring<Goal::max>(kind, choose)
                                     : Policies::visit_semiring<Goal::min>(kind, choose);
  if (!moves.slopes && !rows.runs) {
    pay(move, rows, move.price.factor, move.price.penalty);
  } else if (!moves.slopes) {
    pay(move, rows, 1, 0);
    pay_for_runs(move, rows);
  } else if constexpr (std::is_same_v<T, double>) {
    pay(move, rows, 1, 0);
    pay_for_slopes(move, rows);
  }

  const auto wall = hn::Set(d, static_cast<T>(worst_infinity(goal)));
  if (move.has_zero_weight) {  // A weight of 0 has made NaN of a wall.
    update_costs(rows, [&](std::ptrdiff_t, Vector<T> cost) GRIDWALK_VECTOR_LAMBDA {
      return hn::IfThenElse(hn::Eq(cost, cost), cost, wall);
    });
  }
  const auto one_closes = hn::FirstN(d, moves.diagonals == Diagonals::both_open ? lanes_of<T> : 0);
  const T* const values = rows.values;
  for (const std::array<std::ptrdiff_t, 2> sides : move.corners) {
    update_costs(rows, [&](std::ptrdiff_t at, Vector<T> cost) GRIDWALK_VECTOR_LAMBDA {
      const auto one = hn::Eq(hn::LoadU(d, values + at - sides[0]), wall);
      const auto other = hn::Eq(hn::LoadU(d, values + at - sides[1]), wall);
      return hn::IfThenElse(hn::Or(hn::And(one, other), hn::And(hn::Or(one, other), one_closes)),
                            wall, cost);
    });
  }
}

template <class T>
void stage_edits(const MoveCosts<T>& move, const CostRows<T>& request, const EditRows<T>& edits) {
  const Tag<T> d;
  const CostRows<T> rows = request;
  const auto wall = hn::Set(d, -std::numeric_limits<T>::infinity());
  const auto penalty = hn::Set(d, -move.price.penalty);
  const auto stiffness = hn::Set(d, static_cast<T>(move.moves->stiffness));
  const std::ptrdiff_t back = move.back;
  for (std::ptrdiff_t r = 0; r < rows.rows; ++r) {
    const T* const values = rows.values + r * rows.value_stride;
    const auto write = [&](const auto cost_at) GRIDWALK_VECTOR_LAMBDA {
      T* const costs = rows.costs + r * rows.cost_stride;
      for (std::ptrdiff_t at = 0; at < rows.cols; at += lanes_of<T>)
        hn::Store(cost_at(at, hn::LoadU(d, values + at)), d, costs + at);
    };
    const auto write_straight = [&](const auto cost_at) GRIDWALK_VECTOR_LAMBDA {
      write([=](std::ptrdiff_t at, Vector<T> value) GRIDWALK_VECTOR_LAMBDA {
        return hn::IfThenElse(hn::Eq(value, wall), wall, hn::Neg(hn::Add(cost_at(at), penalty)));
      });
    };
    const std::ptrdiff_t shear = r * edits.skew;
    const T* const y = edits.y - shear;
    const T* const changes = edits.step.drow > 0 ? edits.changes + r : edits.changes - shear;
    const auto x = hn::Set(d, edits.x[r]);
    const auto change = hn::Set(d, *changes);
    if (!edits.step.is_straight() && !edits.drifts) {
      write([](std::ptrdiff_t, Vector<T> value) GRIDWALK_VECTOR_LAMBDA { return value; });
    } else if (!edits.step.is_straight()) {
      write([=, drifts = edits.drifts - shear - r](std::ptrdiff_t at, Vector<T> value)
                GRIDWALK_VECTOR_LAMBDA {
                  return EditCost::twe_diagonal(value, hn::LoadU(d, values + at - back),
                                                hn::Neg(hn::LoadU(d, drifts + at)));
                });
    } else if (edits.drifts && edits.step.drow > 0) {
      write_straight([=](std::ptrdiff_t) GRIDWALK_VECTOR_LAMBDA {
        return EditCost::twe_straight(change, stiffness);
      });
    } else if (edits.drifts) {
      write_straight([=](std::ptrdiff_t at) GRIDWALK_VECTOR_LAMBDA {
        return EditCost::twe_straight(hn::LoadU(d, changes + at), stiffness);
      });
    } else if (edits.step.drow > 0) {
      write_straight([=](std::ptrdiff_t at) GRIDWALK_VECTOR_LAMBDA {
        return EditCost::msm_straight(change, hn::Sub(x, hn::LoadU(d, y + at)), hn::Zero(d));
      });
    } else {
      write_straight([=](std::ptrdiff_t at) GRIDWALK_VECTOR_LAMBDA {
        return EditCost::msm_straight(hn::LoadU(d, changes + at), hn::Sub(hn::LoadU(d, y + at), x),
                                      hn::Zero(d));
      });
    }
  }
}

constexpr std::tuple cost_loop_set{
    CostLoops<float>{stage<float>, stage_edits<float>, transpose<float>},
    CostLoops<double>{stage<double>, stage_edits<double>, transpose<double>}};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

template <class T>
const CostLoops<T>& cost_loops(Target target) {
  const std::tuple<CostLoops<float>, CostLoops<double>>* const compiled =
      GRIDWALK_FOR_TARGET(target, cost_loop_set);
  if (!compiled) throw std::logic_error("costs are staged only for vectors");
  return std::get<CostLoops<T>>(*compiled);
}

template const CostLoops<float>& cost_loops(Target);
template const CostLoops<double>& cost_loops(Target);

}  // namespace gridwalk::detail
#endif
