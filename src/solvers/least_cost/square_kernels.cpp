// A sweep takes the steps from each row to the next, a whole row at a time. The square is swept
// down and up, then transposed, so that the same code sweeps it right and left.
#include "solvers/least_cost/square_kernels.hpp"

#include <limits>
#include <tuple>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/least_cost/square_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

template <class T>
constexpr T infinity = std::numeric_limits<T>::infinity();

template <class T>
constexpr int row_vectors = square_side / lanes_of<T>;

// The kinds of step that a sweep takes: rows on, and columns to the right.
constexpr std::array<Offset, 5> kinds{{{1, 0}, {1, 1}, {1, -1}, {2, 1}, {2, -1}}};

// The steps into each row, in one of the four directions.
template <class T>
struct Steps {
  // What it costs to enter each cell, by each kind.
  alignas(64) std::array<std::array<T, square_cells>, kinds.size()> costs;
  std::array<T, kinds.size()> marks;
  std::ptrdiff_t first;  // the row that is left first
  std::ptrdiff_t stride;
};

// Multiplies the costs of entering some cells by MoveTable::pace_into, and adds the penalty. The
// paces come from the scalar functions, in loops that the compiler vectorises.
void add_slopes(const Pace& pace, const Price<double>& price, const double* heights,
                std::ptrdiff_t back, double* costs) {
  constexpr int count = square_cells - square_side;
  const Tag<double> d;
  alignas(64) std::array<double, count> paces;
  const auto find = [&, run = price.move->run](const auto& pace_of) GRIDWALK_VECTOR_LAMBDA {
    for (int at = 0; at < count; ++at)
      paces[at] = pace_of((heights[at] - heights[at - back]) / run);
  };
  if (pace.kind == Pace::tobler)
    find([](double slope) GRIDWALK_VECTOR_LAMBDA { return tobler_pace(slope); });
  if (pace.kind == Pace::langmuir)
    find([](double slope) GRIDWALK_VECTOR_LAMBDA { return langmuir_pace(slope); });
  if (pace.kind == Pace::table)
    find([&](double slope) GRIDWALK_VECTOR_LAMBDA { return table_pace(pace, slope); });
  const auto wall = hn::Set(d, too_steep);
  for (int at = 0; at < count; at += lanes_of<double>) {
    const auto factor = hn::Load(d, &paces[at]);
    const auto cost = hn::Add(hn::Mul(hn::Load(d, costs + at), factor), hn::Set(d, price.penalty));
    hn::Store(hn::IfThenElse(hn::Lt(factor, wall), cost, wall), d, costs + at);
  }
}

// Price<T> for a whole square. `way` is 1 for down and -1 for up. A square takes about ten sweeps,
// which share this work.
template <class T>
void price(const Compass<T>& compass, const T* values, const T* heights, bool transposed, int way,
           bool diagonals, Steps<T>& steps) {
  const Tag<T> d;
  const auto wall = hn::Set(d, infinity<T>);
  const auto counts_earlier = hn::FirstN(d, compass.pays_for_earlier ? lanes_of<T> : 0);
  const std::ptrdiff_t stride = steps.stride = std::ptrdiff_t{way} * square_side;
  steps.first = way > 0 ? 0 : square_cells - square_side;
  const std::ptrdiff_t begin = way > 0 ? square_side : 0;
  const std::ptrdiff_t end = begin + square_cells - square_side;
  for (int k = 0; k < (compass.has_knights ? 5 : 3); ++k) {
    const auto [rows_on, dcol] = kinds[k];
    if (rows_on == 1 && dcol != 0 && !diagonals) continue;
    const Offset step = Orientation{.transposed = transposed}.apply({way * rows_on, dcol});
    steps.marks[k] = compass.marks[step.drow + 2][step.dcol + 2];
    const Price<T>& own = compass.prices[step.drow + 2][step.dcol + 2];
    const bool sloped = compass.pace && own.move;
    const auto factor = hn::Set(d, own.factor);
    const auto penalty = hn::Set(d, sloped ? 0 : own.penalty);
    const std::ptrdiff_t back = rows_on * stride + dcol;
    T* const costs = steps.costs[k].data();
    const auto fill = [&](const auto& earlier) GRIDWALK_VECTOR_LAMBDA {
      HWY_UNROLL(4)
      for (std::ptrdiff_t at = begin; at < end; at += lanes_of<T>) {
        const auto sum = hn::Add(hn::IfThenElseZero(counts_earlier, earlier(values + at - stride)),
                                 hn::Load(d, values + at));
        hn::Store(hn::Add(hn::Mul(factor, sum), penalty), d, costs + at);
      }
      if constexpr (std::is_same_v<T, double>) {
        if (sloped) add_slopes(*compass.pace, own, heights + begin, back, costs + begin);
      }
    };
    if (rows_on == 2) {
      fill([&, across = dcol](const T* above) GRIDWALK_VECTOR_LAMBDA {
        return hn::Add(hn::Add(hn::LoadU(d, above - stride - across), hn::LoadU(d, above - across)),
                       hn::Load(d, above));
      });
      continue;
    }
    fill([&, across = dcol](const T* above)
             GRIDWALK_VECTOR_LAMBDA { return hn::LoadU(d, above - across); });
    if (dcol == 0 || compass.corners == Diagonals::always) continue;
    const bool needs_both = compass.corners == Diagonals::both_open;
    for (std::ptrdiff_t at = begin; at < end; at += lanes_of<T>) {
      const auto one = hn::Load(d, values + at - stride);
      const auto other = hn::LoadU(d, values + at - dcol);
      const auto blocked = hn::Eq(needs_both ? hn::Max(one, other) : hn::Min(one, other), wall);
      hn::Store(hn::IfThenElse(blocked, wall, hn::Load(d, costs + at)), d, costs + at);
    }
  }
}

template <class T>
void transpose(const T* from, T* to) {
  constexpr int n = lanes_of<T>;
  for (std::ptrdiff_t row = 0; row < square_side; row += n) {
    for (std::ptrdiff_t col = 0; col < square_side; col += n) {
      LaneMatrix<T> square{};
      for_each_index<n>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
        square[k] = hn::Load(Tag<T>(), from + (row + k) * square_side + col);
      });
      store_transposed<T>(square, to + col * square_side + row, square_side);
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

// Returns whether some total improved.
template <class T, bool Diagonal, bool Knights, bool Marking>
bool sweep(const Steps<T>& steps, T* totals, T* marks) {
  constexpr int n = lanes_of<T>;
  const Tag<T> d;
  const std::ptrdiff_t stride = steps.stride;
  std::ptrdiff_t at = steps.first;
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
        total = hn::Add(total, hn::Load(d, steps.costs[step].data() + place));
        if constexpr (Marking)
          mark = hn::IfThenElse(hn::Lt(total, best), hn::Set(d, steps.marks[step]), mark);
        best = hn::Min(best, total);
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
  auto greatest = hn::Zero(d);
  auto reached = hn::Zero(d);
  for (int at = 0; at < square_cells; at += lanes_of<T>) {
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
  for (int at = 0; at < square_cells; ++at) {
    const auto mark = static_cast<std::uint8_t>(static_cast<int>(marks[at]));
    last_moves[at] = ((mark != 0) & (last_moves[at] < 128)) ? mark : last_moves[at];
  }
}

template <class T, bool Knights, bool Marking>
Relaxed<T> relax_with(const Compass<T>& compass, const SquareCells<T>& cells) {
  // The second of each pair is for the transposed square.
  constexpr int padding = Knights ? 2 * square_side : 0;
  alignas(64) std::array<T, square_cells + 2 * padding> padded;
  T* const turned = padded.data() + padding;
  std::fill_n(padded.data(), padding, 0);
  std::fill_n(turned + square_cells, padding, 0);
  alignas(64) std::array<std::array<T, square_cells>, 2> marks;
  const std::array<T*, 2> totals{cells.totals, turned};
  // Taking the diagonals again when transposed saves a third of the sweeps, but costs more.
  const std::array<bool, 2> diagonal{compass.has_diagonals, false};
  std::array<Steps<T>, 4> steps;
  transpose(cells.values, turned);
  alignas(64) std::array<T, square_cells + 2 * padding> padded_heights;
  T* const turned_heights = padded_heights.data() + padding;
  if (compass.pace) {
    std::fill_n(padded_heights.data(), padding, 0);
    std::fill_n(turned_heights + square_cells, padding, 0);
    transpose(cells.heights, turned_heights);
  }
  for (int k = 0; k < 4; ++k) {
    price(compass, k < 2 ? cells.values : turned, k < 2 ? cells.heights : turned_heights, k >= 2,
          k % 2 == 0 ? 1 : -1, diagonal[k / 2], steps[k]);
  }
  if constexpr (Marking) marks[0].fill(0);
  Relaxed<T> relaxed;
  bool other_is_stale = true;
  const auto turn_from = [&](int side) HWY_ATTR {
    if (!std::exchange(other_is_stale, false)) return;
    transpose(totals[side], totals[1 - side]);
    if constexpr (Marking) transpose(marks[side].data(), marks[1 - side].data());
  };
  // The totals are final once all four sweeps have had their turn since the last change. The sweep
  // that made that change would make no other, so it counts as one of them.
  int side = 0;
  for (int quiet = 0; quiet < 4; ++relaxed.sweeps) {
    if (relaxed.sweeps > 0 && relaxed.sweeps % 2 == 0) turn_from(std::exchange(side, 1 - side));
    const bool changed =
        (diagonal[side] ? sweep<T, true, Knights, Marking>
                        : sweep<T, false, Knights, Marking>)(steps[relaxed.sweeps % 4],
                                                             totals[side], marks[side].data());
    other_is_stale |= changed;
    quiet = changed ? 1 : quiet + 1;
  }
  if (side == 1) turn_from(1);
  if constexpr (Marking) record(marks[0].data(), cells.last_moves);
  summarise(cells.totals, relaxed);
  return relaxed;
}

template <class T>
Relaxed<T> relax(const Compass<T>& compass, const SquareCells<T>& cells) {
  if (compass.has_knights)
    return (cells.last_moves ? relax_with<T, true, true> : relax_with<T, true, false>)(compass,
                                                                                       cells);
  return (cells.last_moves ? relax_with<T, false, true> : relax_with<T, false, false>)(compass,
                                                                                       cells);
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
