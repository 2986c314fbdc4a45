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

template <class T, Form How>
void any_moves(const LaneRow<T>& request) {
  const LaneRow<T> row = request;
  const auto reads = reads_of<T>(row.moves, [](const LaneMove<T>& move) { return move.back; });
  for (std::ptrdiff_t x = 0; x < row.cols * lanes_in_flight<T>; x += lanes_in_flight<T>) {
    const auto best = best_totals<How, vectors_in_flight<T>>(row.totals + x, reads, row.values + x,
                                                             row.starts + x);
    for (int k = 0; k < vectors_in_flight<T>; ++k) {
      hn::Store(best[k], Tag<T>(), row.totals + x + k * lanes_of<T>);
    }
  }
}

// Right, down and down-right, in a row without starts. Two of the three stay in registers.
template <Form How, class T, class Values>
HWY_INLINE void from_neighbours(const Values& value_at, Price<T> right, Price<T> down,
                                Price<T> diagonal, const T* above, T* totals, std::int64_t cols) {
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
      const auto best = hn::Max(
          hn::Max(after_move<How>(corner[k], diagonal, value), after_move<How>(up, down, value)),
          after_move<How>(left[k], right, value));
      left[k] = entered<How>(best, value);
      corner[k] = up;
      hn::Store(left[k], d, totals + x + k * n);
    }
  }
}

template <class T, Form How>
void three_neighbours(const LaneRow<T>& row) {
  const LaneMove<T> down = *find_move(row.moves, 1, 0);
  from_neighbours<How>(
      [values = row.values](std::ptrdiff_t at) HWY_ATTR { return hn::Load(Tag<T>(), values + at); },
      find_move(row.moves, 0, 1)->cost, down.cost, find_move(row.moves, 1, 1)->cost,
      row.totals - down.back, row.totals, row.cols);
}

template <class T>
void over_gaps(Form form, Gaps<T> gaps, const T* above, T* totals, std::int64_t cols) {
  const auto fixed = hn::Set(Tag<T>(), *gaps.fixed);
  const auto run = [&](auto squared) HWY_ATTR {
    const auto value_at = [&](std::ptrdiff_t at) HWY_ATTR {
      return gap_value<decltype(squared)::value>(fixed, hn::Load(Tag<T>(), gaps.moving + at));
    };
    form == Form::bottleneck
        ? from_neighbours<Form::bottleneck, T>(value_at, {}, {}, {}, above, totals, cols)
        : from_neighbours<Form::plain, T>(value_at, {}, {}, {}, above, totals, cols);
  };
  gaps.squared ? run(std::true_type{}) : run(std::false_type{});
}

template <class T>
typename LaneKernels<T>::Kernel choose(std::span<const LaneMove<T>> moves, Form form,
                                       bool has_starts) {
  const bool neighbours = !has_starts && are_three_neighbours(moves);
  return visit_form<T>(form, [&](auto how) {
    return neighbours ? &three_neighbours<T, how()> : &any_moves<T, how()>;
  });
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
