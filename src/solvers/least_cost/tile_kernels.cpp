// A sweep takes the steps from each row to the next, a whole row at a time. The square is swept
// down and up, then transposed, so that the same code sweeps it right and left.
#include "solvers/least_cost/tile_kernels.hpp"

#include <limits>
#include <numeric>
#include <tuple>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/least_cost/tile_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

template <class T>
constexpr T infinity = std::numeric_limits<T>::infinity();

template <class T>
constexpr int row_vectors = frame_side / lanes_of<T>;

enum class Shape : std::uint8_t { straight, diagonals, corners };

// The square in one of its two orientations.
template <class T>
struct Side {
  const T* values;
  T* totals;
  T* marks;  // null unless they are wanted
  bool transposed;
};

template <class T>
void transpose(const T* from, T* to) {
  constexpr int n = lanes_of<T>;
  for (std::ptrdiff_t row = 0; row < frame_side; row += n) {
    for (std::ptrdiff_t col = 0; col < frame_side; col += n) {
      Square<T> square{};
      for_each_index<n>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
        square[k] = hn::Load(Tag<T>(), from + (row + k) * frame_side + col);
      });
      store_transposed<T>(square, to + col * frame_side + row, frame_side);
    }
  }
}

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

// `way` is 1 for down and -1 for up. Returns whether some total improved.
template <class T, Shape Steps, bool Marks>
bool sweep(const Compass<T>& compass, const Side<T> side, int way) {
  constexpr int n = lanes_of<T>;
  const Tag<T> d;
  const auto wall = hn::Set(d, infinity<T>);
  const auto counts_left = hn::FirstN(d, compass.geometric ? n : 0);
  const bool needs_both = compass.corners == Diagonals::both_open;
  std::array<StepCost<T>, 3> costs;
  std::array<T, 3> marks{};
  for (int x = 0; x < 3; ++x) {
    costs[x] = side.transposed ? compass.costs[x][way + 1] : compass.costs[way + 1][x];
    marks[x] = side.transposed ? compass.marks[x][way + 1] : compass.marks[way + 1][x];
  }
  const std::ptrdiff_t stride = std::ptrdiff_t{way} * frame_side;
  std::ptrdiff_t at = way > 0 ? 0 : frame_cells - frame_side;
  std::array<Vector<T>, row_vectors<T>> last{};
  for_each_index<row_vectors<T>>(
      [&](auto k) GRIDWALK_VECTOR_LAMBDA { last[k] = hn::Load(d, side.totals + at + k * n); });
  auto changes = hn::Zero(d);
  for (int row = 1; row < frame_side; ++row) {
    at += stride;
    const auto from_left = shifted<1, T>(last);
    const auto from_right = shifted<-1, T>(last);
    for_each_index<row_vectors<T>>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
      const T* const values = side.values + at + k * n;
      const auto entered = hn::Load(d, values);
      const auto before = hn::Load(d, side.totals + at + k * n);
      auto best = before;
      auto mark = Marks ? hn::Load(d, side.marks + at + k * n) : hn::Zero(d);
      const auto offer = [&](Vector<T> total, int dcol) GRIDWALK_VECTOR_LAMBDA {
        const auto left = hn::IfThenElseZero(counts_left, hn::LoadU(d, values - stride - dcol));
        auto cost = hn::Add(hn::Mul(hn::Set(d, costs[dcol + 1].factor), hn::Add(left, entered)),
                            hn::Set(d, costs[dcol + 1].penalty));
        if (Steps == Shape::corners && dcol != 0) {
          const auto one = hn::Load(d, values - stride);
          const auto other = hn::LoadU(d, values - dcol);
          const auto deciding = needs_both ? hn::Max(one, other) : hn::Min(one, other);
          cost = hn::Max(cost, hn::IfThenElseZero(hn::Eq(deciding, wall), wall));
        }
        total = hn::Add(total, cost);
        if constexpr (Marks)
          mark = hn::IfThenElse(hn::Lt(total, best), hn::Set(d, marks[dcol + 1]), mark);
        best = hn::Min(best, total);
      };
      offer(last[k], 0);
      if constexpr (Steps != Shape::straight) {
        offer(from_left[k], 1);
        offer(from_right[k], -1);
      }
      changes = hn::Or(changes, hn::Xor(best, before));
      hn::Store(last[k] = best, d, side.totals + at + k * n);
      if constexpr (Marks) hn::Store(mark, d, side.marks + at + k * n);
    });
  }
  const hn::RebindToSigned<Tag<T>> integers;
  return !hn::AllTrue(integers, hn::Eq(hn::BitCast(integers, changes), hn::Zero(integers)));
}

template <class T, bool Marks>
auto sweep_for(const Compass<T>& compass) {
  return !compass.has_diagonals                 ? sweep<T, Shape::straight, Marks>
         : compass.corners == Diagonals::always ? sweep<T, Shape::diagonals, Marks>
                                                : sweep<T, Shape::corners, Marks>;
}

template <class T>
void summarise(const T* totals, Relaxed<T>& relaxed) {
  const Tag<T> d;
  auto greatest = hn::Zero(d);
  auto reached = hn::Zero(d);
  for (int at = 0; at < frame_cells; at += lanes_of<T>) {
    const auto total = hn::Load(d, totals + at);
    const auto finite = hn::Lt(total, hn::Set(d, infinity<T>));
    greatest = hn::Max(greatest, hn::IfThenElseZero(finite, total));
    reached = hn::Add(reached, hn::IfThenElseZero(finite, hn::Set(d, 1)));
  }
  relaxed.greatest = hn::GetLane(hn::MaxOfLanes(d, greatest));
  relaxed.reached = static_cast<int>(hn::GetLane(hn::SumOfLanes(d, reached)));
}

template <class T>
void record(const T* __restrict marks, std::uint8_t* __restrict last_moves) {
  for (int at = 0; at < frame_cells; ++at) {
    const auto mark = static_cast<std::uint8_t>(static_cast<int>(marks[at]));
    last_moves[at] = (mark != 0) & (last_moves[at] < 128) ? mark : last_moves[at];
  }
}

template <class T>
Relaxed<T> relax(const Compass<T>& compass, const Frame<T>& frame) {
  // The turned values lie between two others, as the frame's do.
  alignas(64) std::array<T, frame_cells + 2 * frame_side> turned_values;
  alignas(64) std::array<std::array<T, frame_cells>, 3> scratch;
  turned_values[frame_side - 1] = turned_values[frame_side + frame_cells] = 0;
  transpose(frame.values, &turned_values[frame_side]);
  const bool marking = frame.last_moves != nullptr;
  if (marking) scratch[0].fill(0);
  const std::array<Side<T>, 2> sides{
      {{frame.values, frame.totals, scratch[0].data(), false},
       {&turned_values[frame_side], scratch[1].data(), scratch[2].data(), true}}};
  const auto run = marking ? sweep_for<T, true>(compass) : sweep_for<T, false>(compass);
  Relaxed<T> relaxed;
  bool other_is_stale = true;
  const auto turn_from = [&](int side) HWY_ATTR {
    if (!std::exchange(other_is_stale, false)) return;
    transpose(sides[side].totals, sides[1 - side].totals);
    if (marking) transpose(sides[side].marks, sides[1 - side].marks);
  };
  // The totals are final once all four sweeps have had their turn since the last change. The sweep
  // that made that change would make no other, so it counts as one of them.
  int side = 0;
  for (int quiet = 0; quiet < 4; ++relaxed.sweeps) {
    if (relaxed.sweeps > 0 && relaxed.sweeps % 2 == 0) turn_from(std::exchange(side, 1 - side));
    const bool changed = run(compass, sides[side], relaxed.sweeps % 2 == 0 ? 1 : -1);
    other_is_stale |= changed;
    quiet = changed ? 1 : quiet + 1;
  }
  if (side == 1) turn_from(1);
  if (marking) record(sides[0].marks, frame.last_moves);
  summarise(frame.totals, relaxed);
  return relaxed;
}

constexpr std::tuple tile_kernel_set{&relax<float>, &relax<double>};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

template <class T>
TileKernel<T> tile_kernel(Target target) {
  const std::tuple<TileKernel<float>, TileKernel<double>>* const compiled =
      GRIDWALK_FOR_TARGET(target, tile_kernel_set);
  return compiled ? std::get<TileKernel<T>>(*compiled) : nullptr;
}

template TileKernel<float> tile_kernel(Target);
template TileKernel<double> tile_kernel(Target);

}  // namespace gridwalk::detail
#endif
