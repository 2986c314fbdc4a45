#include "solvers/batch/lane_kernels.hpp"

#include <algorithm>
#include <tuple>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/batch/lane_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"
#include "solvers/vector_moves.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

template <class T, class R>
void any_moves(const LaneRow<T>& request) {
  const LaneRow<T> row = request;
  const auto reads =
      reads_of<T>(row.moves, row.plane_size, [](const LaneMove<T>& move) { return move.back; });
  for (std::ptrdiff_t x = 0; x < row.cols * lanes_in_flight<T>; x += lanes_in_flight<T>) {
    const auto best = best_totals<R, vectors_in_flight<T>>(row.totals + x, reads, row.values + x,
                                                           row.starts ? row.starts + x : nullptr);
    for (int k = 0; k < vectors_in_flight<T>; ++k) {
      hn::Store(best[k], Tag<T>(), row.totals + x + k * lanes_of<T>);
    }
  }
}

// Right, down and down-right, in a row without starts. Two of the three stay in registers.
template <class R, class T, class Values>
HWY_INLINE void from_neighbours(const LaneRow<T>& row, const Values& value_at) {
  const LaneMove<T> down = *find_move(row.moves, 1, 0);
  const std::array prices{find_move(row.moves, 1, 1)->cost, down.cost,
                          find_move(row.moves, 0, 1)->cost};
  T* const totals = row.totals;
  const T* const above = totals - down.back;
  const std::int64_t cols = row.cols;
  constexpr int n = lanes_of<T>;
  const Tag<T> d;
  std::array<Vector<T>, vectors_in_flight<T>> left{};
  std::array<Vector<T>, vectors_in_flight<T>> corner{};
  HWY_UNROLL(4)
  for (int k = 0; k < vectors_in_flight<T>; ++k) {
    left[k] = hn::Load(d, totals - lanes_in_flight<T> + k * n);
    corner[k] = hn::Load(d, above - lanes_in_flight<T> + k * n);
  }
  for (std::ptrdiff_t x = 0; x < cols * lanes_in_flight<T>; x += lanes_in_flight<T>) {
    HWY_UNROLL(4)
    for (int k = 0; k < vectors_in_flight<T>; ++k) {
      const auto value = value_at(x + k * n);
      const auto up = hn::Load(d, above + x + k * n);
      left[k] = R::by_three_steps(corner[k], up, left[k], prices, value);
      corner[k] = up;
      hn::Store(left[k], d, totals + x + k * n);
    }
  }
}

template <class T, class R>
void three_neighbours(const LaneRow<T>& row) {
  const Tag<T> d;
  if (!row.differences) {
    from_neighbours<R>(row, [&, values = row.values](std::ptrdiff_t at)
                                GRIDWALK_VECTOR_LAMBDA { return hn::Load(d, values + at); });
    return;
  }
  const auto fixed = hn::Set(d, *row.differences->fixed);
  const auto run = [&, moving = row.differences->moving](auto squared) GRIDWALK_VECTOR_LAMBDA {
    from_neighbours<R>(row, [&](std::ptrdiff_t at) GRIDWALK_VECTOR_LAMBDA {
      return difference_value<decltype(squared)::value>(fixed, hn::Load(d, moving + at));
    });
  };
  row.differences->squared ? run(std::true_type{}) : run(std::false_type{});
}

template <class T>
typename LaneKernels<T>::Kernel choose(SemiringKind semiring, Pricing pricing, bool neighbours) {
  if (neighbours) {
    return Policies::visit_relaxation<T, Goal::max, Pricing::symmetric>(
        semiring, pricing, []<class R>(R) { return &three_neighbours<T, R>; });
  }
  return Policies::visit_relaxation<T, Goal::max, Pricing::staged>(
      semiring, pricing, []<class R>(R) { return &any_moves<T, R>; });
}

constexpr std::tuple lane_kernel_set{LaneKernels<float>{lanes_in_flight<float>, choose<float>},
                                     LaneKernels<double>{lanes_in_flight<double>, choose<double>}};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

template <class T>
const LaneKernels<T>* lane_kernels(Target target) {
  const std::tuple<LaneKernels<float>, LaneKernels<double>>* const compiled =
      GRIDWALK_FOR_TARGET(target, lane_kernel_set);
  return compiled ? &std::get<LaneKernels<T>>(*compiled) : nullptr;
}

template const LaneKernels<float>* lane_kernels(Target);
template const LaneKernels<double>* lane_kernels(Target);

}  // namespace gridwalk::detail
#endif
