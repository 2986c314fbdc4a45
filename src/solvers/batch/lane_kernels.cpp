#include "solvers/batch/lane_kernels.hpp"

#include <algorithm>
#include <tuple>

#include "base/vector_targets.hpp"
#include "model/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/batch/lane_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"
#include "solvers/vector_costs.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

template <class T>
constexpr int all_lanes = vectors_in_flight<T> * lanes_of<T>;

template <class T, bool Weighted>
void any_moves(const LaneRow<T>& request) {
  const LaneRow<T> row = request;
  const auto reads = reads_of<T>(row.moves, [](const LaneMove<T>& move) { return move.back; });
  for (std::ptrdiff_t x = 0; x < row.cols * all_lanes<T>; x += all_lanes<T>) {
    const auto best = best_totals<Weighted, vectors_in_flight<T>>(row.totals + x, reads,
                                                                  row.values + x, row.starts + x);
    for (int k = 0; k < vectors_in_flight<T>; ++k) {
      hn::Store(best[k], Tag<T>(), row.totals + x + k * lanes_of<T>);
    }
  }
}

template <class T>
const LaneMove<T>* find_move(std::span<const LaneMove<T>> moves, int drow, int dcol) {
  for (const LaneMove<T>& move : moves) {
    if (move.drow == drow && move.dcol == dcol) return &move;
  }
  return nullptr;
}

// Right, down and down-right, in a row without starts. Two of the three stay in registers.
template <class T, bool Weighted>
void three_neighbours(const LaneRow<T>& request) {
  constexpr int n = lanes_of<T>;
  const LaneRow<T> row = request;
  const Tag<T> d;
  const LaneMove<T> down = *find_move(row.moves, 1, 0);
  const StepCost<T> right = Weighted ? find_move(row.moves, 0, 1)->cost : StepCost<T>{};
  const StepCost<T> diagonal = Weighted ? find_move(row.moves, 1, 1)->cost : StepCost<T>{};
  const T* const above = row.totals - down.back;
  std::array<Vector<T>, vectors_in_flight<T>> left{};
  std::array<Vector<T>, vectors_in_flight<T>> corner{};
  HWY_UNROLL(4)
  for (int k = 0; k < vectors_in_flight<T>; ++k) {
    left[k] = hn::Load(d, row.totals - all_lanes<T> + k * n);
    corner[k] = hn::Load(d, above - all_lanes<T> + k * n);
  }
  for (std::ptrdiff_t x = 0; x < row.cols * all_lanes<T>; x += all_lanes<T>) {
    HWY_UNROLL(4)
    for (int k = 0; k < vectors_in_flight<T>; ++k) {
      const auto value = hn::Load(d, row.values + x + k * n);
      const auto up = hn::Load(d, above + x + k * n);
      const auto best = hn::Max(hn::Max(after_step<Weighted>(corner[k], diagonal, value),
                                        after_step<Weighted>(up, down.cost, value)),
                                after_step<Weighted>(left[k], right, value));
      left[k] = entered<Weighted>(best, value);
      corner[k] = up;
      hn::Store(left[k], d, row.totals + x + k * n);
    }
  }
}

template <class T>
typename LaneKernels<T>::Kernel choose(std::span<const LaneMove<T>> moves, bool weighted,
                                       bool has_starts) {
  if (!has_starts && moves.size() == 3 && find_move(moves, 0, 1) && find_move(moves, 1, 0) &&
      find_move(moves, 1, 1)) {
    return weighted ? three_neighbours<T, true> : three_neighbours<T, false>;
  }
  return weighted ? any_moves<T, true> : any_moves<T, false>;
}

constexpr std::tuple lane_kernel_set{LaneKernels<float>{all_lanes<float>, choose<float>},
                                     LaneKernels<double>{all_lanes<double>, choose<double>}};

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
