#include "solvers/batch/lane_kernels.hpp"

#include <algorithm>
#include <tuple>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/batch/lane_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"
#include "solvers/vector_costs.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

template <class T, bool Weighted>
void any_moves(const LaneRow<T>& request) {
  const LaneRow<T> row = request;
  const auto reads = reads_of<T>(row.moves, [](const LaneMove<T>& move) { return move.back; });
  for (std::ptrdiff_t x = 0; x < row.cols * lanes_in_flight<T>; x += lanes_in_flight<T>) {
    const auto best = best_totals<Weighted, vectors_in_flight<T>>(row.totals + x, reads,
                                                                  row.values + x, row.starts + x);
    for (int k = 0; k < vectors_in_flight<T>; ++k) {
      hn::Store(best[k], Tag<T>(), row.totals + x + k * lanes_of<T>);
    }
  }
}

// Right, down and down-right, in a row without starts. Two of the three stay in registers.
template <bool Weighted, class T, class Values>
HWY_INLINE void from_neighbours(const Values& value_at, StepCost<T> right, StepCost<T> down,
                                StepCost<T> diagonal, const T* above, T* totals,
                                std::int64_t cols) {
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
      const auto best = hn::Max(hn::Max(after_step<Weighted>(corner[k], diagonal, value),
                                        after_step<Weighted>(up, down, value)),
                                after_step<Weighted>(left[k], right, value));
      left[k] = entered<Weighted>(best, value);
      corner[k] = up;
      hn::Store(left[k], d, totals + x + k * n);
    }
  }
}

template <class T, bool Weighted>
void three_neighbours(const LaneRow<T>& row) {
  const LaneMove<T> down = *find_move(row.moves, 1, 0);
  from_neighbours<Weighted>(
      [values = row.values](std::ptrdiff_t at) HWY_ATTR { return hn::Load(Tag<T>(), values + at); },
      find_move(row.moves, 0, 1)->cost, down.cost, find_move(row.moves, 1, 1)->cost,
      row.totals - down.back, row.totals, row.cols);
}

template <class T>
void over_gaps(Gaps<T> gaps, const T* above, T* totals, std::int64_t cols) {
  const auto fixed = hn::Set(Tag<T>(), *gaps.fixed);
  const auto run = [&](auto squared) HWY_ATTR {
    const auto value_at = [&](std::ptrdiff_t at) HWY_ATTR {
      return gap_value<decltype(squared)::value>(fixed, hn::Load(Tag<T>(), gaps.moving + at));
    };
    from_neighbours<false, T>(value_at, {}, {}, {}, above, totals, cols);
  };
  gaps.squared ? run(std::true_type{}) : run(std::false_type{});
}

template <class T>
typename LaneKernels<T>::Kernel choose(std::span<const LaneMove<T>> moves, bool weighted,
                                       bool has_starts) {
  if (!has_starts && are_three_neighbours(moves)) {
    return weighted ? three_neighbours<T, true> : three_neighbours<T, false>;
  }
  return weighted ? any_moves<T, true> : any_moves<T, false>;
}

constexpr std::tuple lane_kernel_set{
    LaneKernels<float>{lanes_in_flight<float>, choose<float>, over_gaps<float>},
    LaneKernels<double>{lanes_in_flight<double>, choose<double>, over_gaps<double>}};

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
