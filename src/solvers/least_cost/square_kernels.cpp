// A sweep takes the steps from each row to the next, a whole row at a time. The square is swept
// down and up, then transposed, so that the same code sweeps it right and left.
#include "solvers/least_cost/square_kernels.hpp"

#include <limits>
#include <tuple>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/least_cost/square_kernels.cpp"
#include <hwy/foreach_target.h>

#include "model/vector_semiring.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

template <class T>
constexpr T infinity = std::numeric_limits<T>::infinity();

template <class T>
constexpr int row_vectors = square_side / lanes_of<T>;

// A row's totals, moved `By` columns to the right. Loading them from memory instead would stall on
// the stores just made.
template <int By, class T>
HWY_INLINE auto shifted(const std::array<Vector<T>, row_vectors<T>>& row) {
  constexpr int n = lanes_of<T>;
  const Tag<T> d;
  const hn::RebindToSigned<Tag<T>> integers;
  const auto sources = hn::And(hn::Iota(integers, n - By), hn::Set(integers, n - 1));
  const auto rotation = hn::IndicesFromVec(d, sources);
  const auto wrapped = hn::Eq(hn::Iota(d, 0), hn::Set(d, By > 0 ? 0 : n - 1));
  std::array<Vector<T>, row_vectors<T>> result{};
  for_each_index<row_vectors<T>>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
    auto beside = hn::Set(d, infinity<T>);
    if constexpr (k - By >= 0 && k - By < row_vectors<T>)
      beside = hn::TableLookupLanes(row[k - By], rotation);
    result[k] = hn::IfThenElse(wrapped, beside, hn::TableLookupLanes(row[k], rotation));
  });
  return result;
}

// Returns whether some total improved.
template <class T, class S, bool Diagonal, bool Knights, bool Marking>
bool sweep(const typename SquareCosts<T>::Pass& pass, bool downwards, int first_mark, T* totals,
           T* marks) {
  constexpr int n = lanes_of<T>;
  const Tag<T> d;
  const std::ptrdiff_t stride = downwards ? square_side : -square_side;
  std::ptrdiff_t at = downwards ? 0 : square_cells - square_side;
  const std::array costs = pass.costs;
  std::array<T, pass_steps.size()> step_marks{};
  for (std::size_t k = 0; Marking && k < step_marks.size(); ++k)
    step_marks[k] = static_cast<T>(first_mark + pass.moves[k]);
  std::array<Vector<T>, row_vectors<T>> last{};
  for_each_index<row_vectors<T>>(
      [&](auto k) GRIDWALK_VECTOR_LAMBDA { last[k] = hn::Load(d, totals + at + k * n); });
  // The row before the last, shifted each way.
  std::array<Vector<T>, row_vectors<T>> far_left{};
  std::array<Vector<T>, row_vectors<T>> far_right{};
  for_each_index<row_vectors<T>>(
      [&](auto k) GRIDWALK_VECTOR_LAMBDA { far_left[k] = far_right[k] = hn::Set(d, infinity<T>); });
  auto changes = hn::Zero(d);
  for (int row = 1; row < square_side; ++row) {
    at += stride;
    const auto from_left = shifted<1, T>(last);
    const auto from_right = shifted<-1, T>(last);
    for_each_index<row_vectors<T>>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
      const std::ptrdiff_t place = at + k * n;
      const auto before = hn::Load(d, totals + place);
      auto best = before;
      auto mark = Marking ? hn::Load(d, marks + place) : hn::Zero(d);
      const auto offer = [&](Vector<T> total, int step) GRIDWALK_VECTOR_LAMBDA {
        total = S::times(total, hn::Load(d, costs[step] + place));
        if constexpr (Marking)
          mark = hn::IfThenElse(hn::Lt(total, best), hn::Set(d, step_marks[step]), mark);
        best = S::plus(best, total);
      };
      if constexpr (Knights) {
        offer(far_left[k], 3);
        offer(far_right[k], 4);
        far_left[k] = from_left[k];
        far_right[k] = from_right[k];
      }
      offer(last[k], 0);
      if constexpr (Diagonal) {
        offer(from_left[k], 1);
        offer(from_right[k], 2);
      }
      changes = hn::Or(changes, hn::Xor(best, before));
      hn::Store(last[k] = best, d, totals + place);
      if constexpr (Marking) hn::Store(mark, d, marks + place);
    });
  }
  const hn::RebindToSigned<Tag<T>> integers;
  return !hn::AllTrue(integers, hn::Eq(hn::BitCast(integers, changes), hn::Zero(integers)));
}

template <class T>
void summarise(const T* totals, Relaxed<T>& relaxed) {
  const Tag<T> d;
  auto greatest = hn::Set(d, std::numeric_limits<T>::lowest());
  auto reached = hn::Zero(d);
  for (int at = 0; at < square_cells; at += lanes_of<T>) {
    const auto total = hn::Load(d, totals + at);
    const auto finite = hn::Lt(total, hn::Set(d, infinity<T>));
    greatest = hn::Max(greatest, hn::IfThenElse(finite, total, hn::Neg(total)));
    reached = hn::Add(reached, hn::IfThenElseZero(finite, hn::Set(d, 1)));
  }
  relaxed.greatest = hn::GetLane(hn::MaxOfLanes(d, greatest));
  relaxed.reached = static_cast<int>(hn::GetLane(hn::SumOfLanes(d, reached)));
}

template <class T>
void record(const T* __restrict marks, std::uint8_t* __restrict last_moves) {
  for (int at = 0; at < square_cells; ++at) {
    const auto mark = static_cast<std::uint8_t>(static_cast<int>(marks[at]));
    last_moves[at] = ((mark != 0) & (last_moves[at] < 128)) ? mark : last_moves[at];
  }
}

template <class T>
HWY_NOINLINE void transpose_square(const T* from, T* to) {
  transpose(from, square_side, square_side, square_side, to, square_side);
}

template <class T, class S, bool Knights, bool Marking>
Relaxed<T> relax_with(const SquareCosts<T>& costs, T* own, std::uint8_t* last_moves,
                      int first_mark) {
  // The second of each pair is for the transposed square.
  alignas(64) std::array<T, square_cells> turned;
  alignas(64) std::array<std::array<T, square_cells>, 2> marks;
  const std::array<T*, 2> totals{own, turned.data()};
  if constexpr (Marking) marks[0].fill(0);
  Relaxed<T> relaxed;
  bool other_is_stale = true;
  const auto turn_from = [&](int side) HWY_ATTR {
    if (!std::exchange(other_is_stale, false)) return;
    transpose_square(totals[side], totals[1 - side]);
    if constexpr (Marking) transpose_square(marks[side].data(), marks[1 - side].data());
  };
  // The totals are final once all four sweeps have had their turn since the last change. The sweep
  // that made that change would make no other, so it counts as one of them.
  int side = 0;
  for (int quiet = 0; quiet < 4; ++relaxed.sweeps) {
    if (relaxed.sweeps > 0 && relaxed.sweeps % 2 == 0) turn_from(std::exchange(side, 1 - side));
    const auto pass = side == 0 && costs.has_diagonals ? sweep<T, S, true, Knights, Marking>
                                                       : sweep<T, S, false, Knights, Marking>;
    const bool changed = pass(costs.passes[relaxed.sweeps % 4], relaxed.sweeps % 2 == 0, first_mark,
                              totals[side], marks[side].data());
    other_is_stale |= changed;
    quiet = changed ? 1 : quiet + 1;
  }
  if (side == 1) turn_from(1);
  if constexpr (Marking) record(marks[0].data(), last_moves);
  summarise(own, relaxed);
  return relaxed;
}

template <class T>
Relaxed<T> relax(SemiringKind kind, const SquareCosts<T>& costs, T* totals,
                 std::uint8_t* last_moves, int first_mark) {
  return Policies::visit_semiring<Goal::min>(kind, [&]<class S>(S) {
    if constexpr (S::accumulates) {
      if (last_moves)
        return costs.has_knights ? relax_with<T, S, true, true> : relax_with<T, S, false, true>;
    }
    return costs.has_knights ? relax_with<T, S, true, false> : relax_with<T, S, false, false>;
  })(costs, totals, last_moves, first_mark);
}

constexpr std::tuple square_kernel_set{&relax<float>, &relax<double>};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

template <class T>
SquareKernel<T> square_kernel(Target target) {
  const std::tuple<SquareKernel<float>, SquareKernel<double>>* const compiled =
      GRIDWALK_FOR_TARGET(target, square_kernel_set);
  return compiled ? std::get<SquareKernel<T>>(*compiled) : nullptr;
}

template SquareKernel<float> square_kernel(Target);
template SquareKernel<double> square_kernel(Target);

}  // namespace gridwalk::detail
#endif
