// The sweep's vector kernels.
#include <algorithm>
#include <cassert>
#include <cstring>
#include <tuple>

#include "base/vector_targets.hpp"
#include "solvers/sweep/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/sweep/vector_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"
#include "solvers/vector_moves.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

/// Integers always take the starts into account: those are at least `none`, which keeps the totals
/// behind walls from sinking until they wrap.
template <class T>
constexpr bool always_reads_starts = std::is_integral_v<T>;

/// The fronts that are staged together.
template <class T>
constexpr int chunk_fronts = chunk_bytes / sizeof(T) / lanes_in_flight<T>;

/// Moves a vector of a front down by one lane. The strip's rows are interleaved among the front's
/// vectors, so the row above a lane is the same lane of the vector before. Only the first vector
/// has none before it, and needs this slow shuffle of the last.
template <class T>
class LaneShift {
 public:
  HWY_INLINE LaneShift()
      : rotation_(hn::IndicesFromVec(d, hn::And(hn::Iota(di, n - 1), hn::Set(di, n - 1)))),
        first_lane_(hn::FirstN(d, 1)) {}

  /// `entering` comes from the strip above, and `leaving` goes to the one below.
  HWY_INLINE Vector<T> operator()(Vector<T> totals, T entering, T& leaving) const {
    const auto rotated = hn::TableLookupLanes(totals, rotation_);
    leaving = hn::GetLane(rotated);
    return hn::IfThenElse(first_lane_, hn::Set(d, entering), rotated);
  }

 private:
  static constexpr int n = lanes_of<T>;
  static constexpr Tag<T> d{};
  static constexpr hn::RebindToSigned<Tag<T>> di{};
  decltype(hn::IndicesFromVec(d, hn::Zero(di))) rotation_;
  hn::Mask<Tag<T>> first_lane_;
};

/// Calls `advance(x, values)` for each front of a chunk, and between them prefetches a cache line
/// of each row in turn.
template <class T, class Advance>
HWY_INLINE void for_each_front(Interval fronts, const T* values, const FrontPrefetch& wanted,
                               const Advance& advance) {
  constexpr int line_cells = 64 / sizeof(T);
  for (std::ptrdiff_t first = fronts.begin; first < fronts.end; first += line_cells) {
    std::ptrdiff_t ahead = wanted.first + first * wanted.front_stride;
    HWY_UNROLL(4)
    for (int turn = 0; turn < line_cells; ++turn, values += lanes_in_flight<T>) {
      for (int k = 0; k < lanes_in_flight<T> / line_cells; ++k, move_on(ahead, wanted.row_stride)) {
        prefetch<1>(wanted.origin, ahead);
      }
      advance(first + turn, values);
    }
  }
}

// The wavefront's moves, as bits and as positions in its arrays. They are named for a skew of 1;
// with none, a step down-right is the move `down`.
enum WavefrontMove : std::uint8_t { down_right, right, down };

constexpr unsigned all_moves = 1U << right | 1U << down | 1U << down_right;

WavefrontMove wavefront_move(Shift move) {
  return move.di == 0 ? right : move.dj == 1 ? down : down_right;
}

// Advances an anti-diagonal at a time, with the last two in registers.
template <class T, unsigned Moves, class R>
bool wavefront(const Block<T>& request, FrontStager<T>& stager, const FrontPrefetch& next_chunk) {
  constexpr int n = lanes_of<T>;
  constexpr int vectors = vectors_in_flight<T>;
  constexpr int height = lanes_in_flight<T>;
  using Front = std::array<Vector<T>, vectors>;
  const Block<T> block = request;
  const FrontPrefetch wanted = next_chunk;
  assert(block.reach == 2);
  const Tag<T> d;
  const LaneShift<T> shift;
  std::array<Price<T>, 3> costs{};
  for (const PricedMove<T>& move : block.moves) costs[wavefront_move(move)] = move.cost;

  Front older{};
  Front last{};
  for_each_index<vectors>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
    older[k] = hn::LoadU(d, block.left + k * n);
    last[k] = hn::LoadU(d, block.left + height + k * n);
    hn::Store(older[k], d, block.totals - 2 * height + k * n);
    hn::Store(last[k], d, block.totals - height + k * n);
  });
  auto diagonal = shift(older[vectors - 1], block.above[-2], block.below[-2]);

  // Most blocks have no start and keep no totals, and their loop is the faster for knowing it.
  const auto advance = [&](auto bare, std::ptrdiff_t x,
                           const auto& value_of) GRIDWALK_VECTOR_LAMBDA {
    const auto up = shift(last[vectors - 1], block.above[x - 1], block.below[x - 1]);
    const T* starts = block.starts + (bare ? 0 : x * height & block.start_mask);
    Front next{};
    for_each_index<vectors>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
      const auto value = value_of(k);
      constexpr int before = (k + vectors - 1) % vectors;

      std::array from{k == 0 ? diagonal : older[before], last[k], k == 0 ? up : last[before]};
      // The total that is ready first takes in the mark, so that the others need not wait for it.
      constexpr int first = (Moves >> down_right & 1) != 0 ? down_right : right;
      if constexpr (always_reads_starts<T>)
        from[first] = R::plus(from[first], hn::Load(d, starts + k * n));
      if constexpr (Moves == all_moves) {
        next[k] = R::by_three_steps(from[down_right], from[right], from[down], costs, value);
      } else {
        constexpr int other = (Moves >> down & 1) != 0 ? down : down_right;
        next[k] = R::entered(R::plus(R::by_move(from[other], costs[other], value),
                                     R::by_move(from[right], costs[right], value)),
                             value);
      }
      if (!bare && !always_reads_starts<T>)
        next[k] = R::plus(next[k], R::times(hn::Load(d, starts + k * n), value));
      if (!bare) hn::Store(next[k], d, block.totals + x * height + k * n);
    });
    diagonal = up;
    assign(older, last);
    assign(last, next);
  };
  HWY_ALIGN std::array<T, chunk_fronts<T> * height> staged;
  const auto advance_staged = [&](auto bare, Interval fronts) GRIDWALK_VECTOR_LAMBDA {
    for_each_front(fronts, staged.data(), wanted,
                   [&](std::ptrdiff_t x, const T* values) GRIDWALK_VECTOR_LAMBDA {
                     advance(bare, x, [&](int k) GRIDWALK_VECTOR_LAMBDA {
                       return hn::Load(d, values + k * n);
                     });
                   });
  };
  const auto advance_differences = [&](auto squared, Interval fronts,
                                       const Differences<T> differences) GRIDWALK_VECTOR_LAMBDA {
    const std::ptrdiff_t* offsets = differences.offsets;
    for (std::ptrdiff_t first = fronts.begin; first < fronts.end; first += 4, offsets += 4) {
      HWY_UNROLL(4)
      for (int turn = 0; turn < 4; ++turn) {
        advance(std::true_type{}, first + turn, [&](int k) GRIDWALK_VECTOR_LAMBDA {
          return difference_value<decltype(squared)::value>(
              hn::Load(d, differences.fixed + k * n),
              hn::LoadU(d, differences.moving + offsets[turn - k]));
        });
      }
    }
  };
  const bool bare = !block.keep && !block.has_starts;
  for (int first = 0; first < block.cols; first += chunk_fronts<T>) {
    const Interval fronts{first, std::min(first + chunk_fronts<T>, block.cols)};
    if constexpr (std::is_floating_point_v<T> && R::pricing != Pricing::by_move &&
                  Moves == all_moves) {
      if (const auto differences = bare ? stager.differences(fronts) : std::nullopt) {
        differences->squared ? advance_differences(std::true_type{}, fronts, *differences)
                             : advance_differences(std::false_type{}, fronts, *differences);
        continue;
      }
    }
    if (!stager.stage(fronts, staged.data())) return false;
    bare ? advance_staged(std::true_type{}, fronts) : advance_staged(std::false_type{}, fronts);
  }
  shift(last[vectors - 1], block.above[block.cols - 1], block.below[block.cols - 1]);
  for_each_index<vectors>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
    hn::StoreU(older[k], d, block.left + k * n);
    hn::StoreU(last[k], d, block.left + height + k * n);
  });
  return true;
}

// Keeps the fronts in memory, each after its last two vectors shifted down by a lane. A move then
// reads whole aligned vectors at a fixed distance back, whatever its offsets.
template <class T, class R>
bool long_wavefront(const Block<T>& request, FrontStager<T>& stager,
                    const FrontPrefetch& next_chunk) {
  constexpr int n = lanes_of<T>;
  constexpr int vectors = vectors_in_flight<T>;
  constexpr int height = lanes_in_flight<T>;
  constexpr int step = height + 2 * n;
  using Front = std::array<Vector<T>, vectors>;
  const Block<T> block = request;
  const FrontPrefetch wanted = next_chunk;
  const Tag<T> d;
  const LaneShift<T> shift;
  auto reads = reads_of<T>(block.moves, block.plane_size,
                           [&](Shift move) { return move.dj * step + move.di * n; });
  // Waiting for the last front to come back from memory would set the pace, so the moves that leave
  // it take it from registers.
  const std::optional<Read<T>> across = reads.take(step);
  const std::optional<Read<T>> downwards = reads.take(step + n);

  const auto store = [&](const Front& front, std::ptrdiff_t x, T* out) HWY_ATTR {
    HWY_UNROLL(4)
    for (int k = 0; k < vectors; ++k) hn::Store(front[k], d, out + k * n);
    const std::ptrdiff_t higher = x - block.stride;
    hn::Store(shift(front[vectors - 2], block.above[higher], block.below[higher]), d, out - 2 * n);
    const auto up = shift(front[vectors - 1], block.above[x], block.below[x]);
    hn::Store(up, d, out - n);
    return up;
  };
  const auto load = [&](const T* from) HWY_ATTR {
    Front front{};
    HWY_UNROLL(4)
    for (int k = 0; k < vectors; ++k) front[k] = hn::LoadU(d, from + k * n);
    return front;
  };
  for (int x = -block.reach; x < 0; ++x) {
    store(load(block.left + (x + block.reach) * height), x, block.totals + x * step);
  }

  HWY_ALIGN std::array<T, chunk_fronts<T> * height> room;
  T* const staged = R::pricing == Pricing::staged ? block.values.data : room.data();
  // Where no totals are kept, each chunk reuses the first one's place, which stays in the cache.
  const bool reusing = !block.keep && block.start_mask == 0;
  T* out = block.totals;
  constexpr int chunk =
      chunk_fronts<T> / (R::pricing == Pricing::staged ? chunk_bytes / cost_chunk_bytes : 1);
  for (int first = 0; first < block.cols; first += chunk) {
    const Interval fronts{first, std::min(first + chunk, block.cols)};
    if (!stager.stage(fronts, staged)) return false;
    if (reusing && first > 0) {
      for (int x = -block.reach * step - 2 * n; x < -2 * n; x += n) {
        hn::Store(hn::Load(d, out + x), d, block.totals + x);
      }
      out = block.totals;
    }
    Front last = load(out - step);
    auto up = hn::Load(d, out - step - n);
    for_each_front(
        fronts, staged, wanted, [&](std::ptrdiff_t x, const T* values) GRIDWALK_VECTOR_LAMBDA {
          const auto from_last = [&](Front& best, const Front& value) GRIDWALK_VECTOR_LAMBDA {
            HWY_UNROLL(4)
            for (int k = 0; k < vectors; ++k) {
              const auto offer = [&](const Read<T>& read, Vector<T> total) GRIDWALK_VECTOR_LAMBDA {
                best[k] =
                    R::plus(best[k], read.template extend<R>(total, value[k], values + k * n));
              };
              if (across) offer(*across, last[k]);
              if (downwards) offer(*downwards, k == 0 ? up : last[k - 1]);
            }
          };
          const T* const starts = always_reads_starts<T> || block.has_starts
                                      ? block.starts + (x * step & block.start_mask)
                                      : nullptr;
          assign(last, best_totals<R, vectors>(out, reads, values, starts, from_last));
          up = store(last, x, out);
          out += step;
        });
  }
  for (int x = -block.reach; x < 0; ++x) {
    std::copy_n(out + x * step, height, block.left + (x + block.reach) * height);
  }
  return true;
}

// The usual two columns are copied in place: a call for each row would show in the block's time.
template <class T>
HWY_INLINE void copy_columns(Rows<T> from, Rows<T> to, int rows, int cols) {
  for (int r = 0; r < rows; ++r, from.data += from.stride, to.data += to.stride) {
    cols == 2 ? std::memcpy(to.data, from.data, 2 * sizeof(T))
              : std::memcpy(to.data, from.data, cols * sizeof(T));
  }
}

template <class T>
constexpr int row_vectors = std::min(block_unit / lanes_of<T>, 4);

// The cells of a row do not depend on each other, so the vectors simply lie along it.
template <class T, class R>
void rows(const Block<T>& request, const RowPrefetch& next_block) {
  RowPrefetch wanted = next_block;
  constexpr int n = lanes_of<T>;
  constexpr int vectors = row_vectors<T>;
  const Block<T> block = request;
  const Tag<T> d;
  const auto reads = reads_of<T>(block.moves, block.plane_size,
                                 [&](Shift move) { return move.di * block.stride + move.dj; });
  // Up to three moves are held in registers. A missing one repeats another, which changes no
  // maximum.
  const std::array few{reads.list[0], reads.list[reads.count / 2], reads.list[reads.count - 1]};
  const bool with_starts = always_reads_starts<T> || block.has_starts;

  copy_columns<T>({block.left, block.reach}, {block.totals - block.reach, block.stride}, block.rows,
                  block.reach);
  for (int r = 0; r < block.rows; ++r) {
    for (int piece = 0; piece < wanted.pieces; ++piece, wanted.first += wanted.piece_stride) {
      for (int line = 0; line < wanted.lines; ++line)
        prefetch<2>(wanted.origin, wanted.first + line * wanted.line_stride);
    }
    if constexpr (R::pricing == Pricing::staged) block.row_costs->stage_row(r);
    const T* const values = block.values.data + r * block.values.stride;
    T* const totals = block.totals + r * block.stride;
    const auto starts = [&](std::ptrdiff_t x) {
      return block.starts + ((r * block.stride + x) & block.start_mask);
    };
    if (reads.count > 3) {
      for (std::ptrdiff_t x = 0; x < block.cols; x += vectors * n) {
        const auto best = best_totals<R, vectors>(totals + x, reads, values + x,
                                                  with_starts ? starts(x) : nullptr);
        for (int k = 0; k < vectors; ++k) hn::Store(best[k], d, totals + x + k * n);
      }
      continue;
    }
    for (std::ptrdiff_t x = 0; x < block.cols; x += n) {
      const auto value = hn::LoadU(d, values + x);
      const auto by = [&](const Read<T>& read) GRIDWALK_VECTOR_LAMBDA {
        return read.template extend<R>(hn::LoadU(d, totals + x - read.back), value, values + x);
      };
      auto best = R::plus(R::plus(by(few[0]), by(few[1])), by(few[2]));
      if (with_starts) best = R::plus(best, R::starting(hn::Load(d, starts(x)), value));
      hn::Store(R::entered(best, value), d, totals + x);
    }
  }
  copy_columns<T>({block.totals + block.cols - block.reach, block.stride},
                  {block.left, block.reach}, block.rows, block.reach);
}

template <class T>
bool any_wavefront(const Block<T>& block, FrontStager<T>& stager, const FrontPrefetch& wanted) {
  unsigned moves = 0;
  for (const Shift& move : block.moves) moves |= 1U << wavefront_move(move);
  constexpr unsigned without_down = all_moves ^ (1U << down);
  constexpr unsigned without_diagonal = all_moves ^ (1U << down_right);
  const auto of_three = []<class R>(R) { return &wavefront<T, all_moves, R>; };
  const auto of_two = [&]<class R>(R) {
    return moves == without_down ? &wavefront<T, without_down, R>
                                 : &wavefront<T, without_diagonal, R>;
  };
  return (moves == all_moves ? Policies::visit_relaxation<T, Goal::max, Pricing::symmetric>(
                                   block.semiring, block.pricing, of_three)
                             : Policies::visit_relaxation<T, Goal::max>(
                                   block.semiring, block.pricing, of_two))(block, stager, wanted);
}

template <class T>
bool any_long_wavefront(const Block<T>& block, FrontStager<T>& stager,
                        const FrontPrefetch& wanted) {
  return Policies::visit_relaxation<T, Goal::max, Pricing::staged>(
      block.semiring, block.pricing, []<class R>(R) { return &long_wavefront<T, R>; })(
      block, stager, wanted);
}

template <class T>
void any_rows(const Block<T>& block, const RowPrefetch& wanted) {
  Policies::visit_relaxation<T, Goal::max, Pricing::staged>(
      block.semiring, block.pricing, []<class R>(R) { return &rows<T, R>; })(block, wanted);
}

template <class T>
T peak(const T* totals, std::ptrdiff_t stride, int runs, int length) {
  const Tag<T> d;
  auto best = hn::Load(d, totals);
  for (int r = 0; r < runs; ++r) {
    for (int x = 0; x < length; x += lanes_of<T>) {
      best = hn::Max(best, hn::Load(d, totals + r * stride + x));
    }
  }
  return hn::GetLane(hn::MaxOfLanes(d, best));
}

template <class T>
constexpr Kernels<T> kernels_for{lanes_of<T>,           vectors_in_flight<T>, any_wavefront<T>,
                                 any_long_wavefront<T>, any_rows<T>,          peak<T>};

constexpr std::tuple kernels{kernels_for<std::int32_t>, kernels_for<float>, kernels_for<double>};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

template <class T>
const Kernels<T>* vector_kernels([[maybe_unused]] Target target) {
  if constexpr (!std::is_same_v<T, std::int64_t>) {
    const std::tuple<Kernels<std::int32_t>, Kernels<float>, Kernels<double>>* const compiled =
        GRIDWALK_FOR_TARGET(target, kernels);
    if (compiled) return &std::get<Kernels<T>>(*compiled);
  }
  return nullptr;
}

#define GRIDWALK_INSTANTIATE(T) template const Kernels<T>* vector_kernels(Target);
GRIDWALK_FOR_EACH_LANE_TYPE(GRIDWALK_INSTANTIATE)

}  // namespace gridwalk::detail
#endif
