// The vector kernels: one source, which Highway compiles for each instruction set.

// Highway is used as headers only, so the choice of target is ours. See target.cpp.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#if defined(__x86_64__) || defined(__i386__)
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (~(HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_SCALAR | HWY_EMU128))
#elif defined(__aarch64__)
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#else
#define HWY_COMPILE_ONLY_SCALAR
#endif

#include "cells.hpp"
#include "sweep/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sweep/vector_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sweep/vector_stage.hpp"

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

// Reading the input and computing take about equally long, and only overlap if the requests for
// the next block are spread over this one. They go to the second-level cache: in the first, rows
// that lie a power of two apart would evict each other.
HWY_INLINE void fetch_rows(Lookahead& ahead, int count) {
  for (; count > 0 && ahead.rows > 0; --count, --ahead.rows, ahead.address += ahead.pitch) {
    for (int byte = 0; byte < ahead.bytes; byte += 64) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie outside the grid
      __builtin_prefetch(reinterpret_cast<const void*>(ahead.address + byte), 0, 2);
    }
  }
}

template <class T>
using Square = std::array<Vector<T>, lanes_of<T>>;

// Each round rotates the bits of (row, column) by one place, so log2(n) rounds swap the two.
template <class T>
HWY_INLINE Square<T> load_transposed(const T* from, std::ptrdiff_t stride) {
  constexpr int n = lanes_of<T>;
  const Tag<T> d;
  Square<T> square;
  HWY_UNROLL(16)
  for (int r = 0; r < n; ++r) square[r] = hn::Load(d, from + r * stride);
  HWY_UNROLL(4)
  for (int round = 1; round < n; round *= 2) {
    const Square<T> before = square;
    HWY_UNROLL(8)
    for (int r = 0; r < n / 2; ++r) {
      square[r] = hn::ConcatEven(d, before[2 * r + 1], before[2 * r]);
      square[r + n / 2] = hn::ConcatOdd(d, before[2 * r + 1], before[2 * r]);
    }
  }
  return square;
}

template <class T>
void transpose(const T* in, std::ptrdiff_t in_stride, int rows, int cols, T* out,
               std::ptrdiff_t out_stride) {
  for (int r = 0; r < rows; r += lanes_of<T>) {
    for (int c = 0; c < cols; c += lanes_of<T>) {
      const Square<T> square = load_transposed(in + r * in_stride + c, in_stride);
      HWY_UNROLL(16)
      for (int k = 0; k < lanes_of<T>; ++k) {
        hn::Store(square[k], Tag<T>(), out + (c + k) * out_stride + r);
      }
    }
  }
}

/// The recurrence, for the moves whose bits are set. `from[0]` is compared last, so the total
/// that arrives latest belongs there.
template <class T, unsigned Moves, bool Weighted>
HWY_INLINE Vector<T> advance(Vector<T> start, Vector<T> value, const std::array<Vector<T>, 3>& from,
                             const std::array<Vector<T>, 3>& factors) {
  // `start` is at least `none`, which also keeps integer totals from sinking without bound.
  auto best = Weighted ? hn::Add(start, value) : start;
  HWY_UNROLL(3)
  for (int move = 2; move >= 0; --move) {
    if ((Moves >> move & 1) == 0) continue;
    best =
        hn::Max(best, Weighted ? hn::Add(from[move], hn::Mul(factors[move], value)) : from[move]);
  }
  return Weighted ? best : hn::Add(best, value);
}

template <class T>
HWY_INLINE std::array<Vector<T>, 3> spread_factors(const Block<T>& block) {
  const Tag<T> d;
  return {hn::Set(d, block.factors[0]), hn::Set(d, block.factors[1]), hn::Set(d, block.factors[2])};
}

// Each front waits for the one before, so a front is several vectors, to fill that wait.
template <class T>
constexpr int front_vectors = lanes_of<T> >= 8 ? 2 : 4;

// Advances an anti-diagonal at a time. Rows are dealt to the front's vectors in turn, so the row
// above a lane is the same lane of the vector before: only the first vector needs a slow shuffle
// across lanes.
template <class T, unsigned Moves, bool Weighted>
void wavefront(const Block<T>& request) {
  constexpr int n = lanes_of<T>;
  constexpr int vectors = front_vectors<T>;
  constexpr int height = n * vectors;
  using Front = std::array<Vector<T>, vectors>;
  const Block<T> block = request;
  const Tag<T> d;
  const auto factors = spread_factors(block);

  const hn::RebindToSigned<Tag<T>> di;
  const auto rotation = hn::IndicesFromVec(d, hn::And(hn::Iota(di, n - 1), hn::Set(di, n - 1)));
  const auto first_lane = hn::FirstN(d, 1);
  // Column x of the strip's last row leaves, and that of the row above enters.
  const auto shift_down = [&](Vector<T> lowest, std::ptrdiff_t x) HWY_ATTR {
    const auto rotated = hn::TableLookupLanes(lowest, rotation);
    block.below[x] = hn::GetLane(rotated);
    return hn::IfThenElse(first_lane, hn::Set(d, block.above[x]), rotated);
  };

  Front older;
  Front last;
  HWY_UNROLL(4)
  for (int k = 0; k < vectors; ++k) {
    older[k] = hn::LoadU(d, block.left + k * n);
    last[k] = hn::LoadU(d, block.left + height + k * n);
    hn::Store(older[k], d, block.totals - 2 * height + k * n);
    hn::Store(last[k], d, block.totals - height + k * n);
  }
  auto diagonal = shift_down(older[vectors - 1], -2);

  Lookahead ahead = block.lookahead;
  const int rows_per_square = static_cast<int>(divide_up(ahead.rows * n, block.cols));
  for (int first = 0; first < block.cols; first += n) {
    fetch_rows(ahead, rows_per_square);
    std::array<Square<T>, vectors> values;
    HWY_UNROLL(4)
    for (int k = 0; k < vectors; ++k) {
      values[k] = load_transposed(block.values + k * block.value_stride + first,
                                  vectors * block.value_stride);
    }
    HWY_UNROLL(4)
    for (int column = 0; column < n; ++column) {
      const std::ptrdiff_t x = first + column;
      const auto up = shift_down(last[vectors - 1], x - 1);
      const T* starts = block.starts + (x * height & block.start_mask);
      Front next;
      HWY_UNROLL(4)
      for (int k = 0; k < vectors; ++k) {
        next[k] = advance<T, Moves, Weighted>(
            hn::Load(d, starts + k * n), values[k][column],
            {last[k], k == 0 ? up : last[k - 1], k == 0 ? diagonal : older[k - 1]}, factors);
        if (block.keep) hn::Store(next[k], d, block.totals + x * height + k * n);
      }
      diagonal = up;
      older = last;
      last = next;
    }
  }
  shift_down(last[vectors - 1], block.cols - 1);
  HWY_UNROLL(4)
  for (int k = 0; k < vectors; ++k) {
    hn::StoreU(older[k], d, block.left + k * n);
    hn::StoreU(last[k], d, block.left + height + k * n);
  }
}

// The cells of a row do not depend on each other, so the vectors simply lie along it.
template <class T, bool Weighted>
void rows(const Block<T>& request) {
  Block<T> block = request;
  const Tag<T> d;
  // A missing move repeats one that is there, which changes no maximum.
  std::array<std::ptrdiff_t, 3> back{};
  const int present = block.factors[0] != 0 ? 0 : block.factors[1] != 0 ? 1 : 2;
  for (int move = 0; move < 3; ++move) {
    back[move] = block.factors[move] != 0 ? move : present;
    block.factors[move] = block.factors[back[move]];
  }
  const auto factors = spread_factors(block);

  for (int r = 0; r < block.rows; ++r) {
    std::copy_n(block.left + 2 * r, 2, block.totals + r * block.stride - 2);
  }
  Lookahead ahead = block.lookahead;
  const int rows_per_row = static_cast<int>(divide_up(ahead.rows, block.rows));
  for (int r = 0; r < block.rows; ++r) {
    fetch_rows(ahead, rows_per_row);
    const T* values = block.values + r * block.value_stride;
    T* totals = block.totals + r * block.stride;
    const T* above = totals - block.stride;
    for (std::ptrdiff_t x = 0; x < block.cols; x += lanes_of<T>) {
      const auto start = hn::Load(d, block.starts + ((r * block.stride + x) & block.start_mask));
      hn::Store(advance<T, 0b111, Weighted>(
                    start, hn::LoadU(d, values + x),
                    {hn::LoadU(d, above + x - back[0]), hn::LoadU(d, above + x - back[1]),
                     hn::LoadU(d, above + x - back[2])},
                    factors),
                d, totals + x);
    }
  }
  for (int r = 0; r < block.rows; ++r) {
    std::copy_n(block.totals + r * block.stride + block.cols - 2, 2, block.left + 2 * r);
  }
}

template <class T, bool Weighted>
void wavefront_for_moves(const Block<T>& block) {
  if (block.factors[2] == 0) {
    wavefront<T, 0b011, Weighted>(block);
  } else if (block.factors[1] == 0) {
    wavefront<T, 0b101, Weighted>(block);
  } else {
    wavefront<T, 0b111, Weighted>(block);
  }
}

template <class T, void (*Plain)(const Block<T>&), void (*Weighted)(const Block<T>&)>
void by_weight(const Block<T>& block) {
  (block.weighted ? Weighted : Plain)(block);
}

template <class T>
T peak(const T* totals, std::ptrdiff_t stride, int rows, int cols) {
  const Tag<T> d;
  auto best = hn::Load(d, totals);
  for (int r = 0; r < rows; ++r) {
    for (int x = 0; x < cols; x += lanes_of<T>) {
      best = hn::Max(best, hn::Load(d, totals + r * stride + x));
    }
  }
  return hn::GetLane(hn::MaxOfLanes(d, best));
}

template <class T, class... Stored>
constexpr Kernels<T> make_kernels() {
  constexpr bool weights = std::is_floating_point_v<T>;  // K times a wall would wrap an integer
  return {front_vectors<T>,
          front_vectors<T> * lanes_of<T>,
          stage<T, Stored...>,
          by_weight<T, wavefront_for_moves<T, false>, wavefront_for_moves<T, weights>>,
          by_weight<T, rows<T, false>, rows<T, weights>>,
          transpose<T>,
          peak<T>};
}

constexpr KernelSet kernels{make_kernels<std::int32_t, std::int8_t, std::uint8_t, std::int16_t,
                                         std::uint16_t, std::int32_t, std::int64_t>(),
                            make_kernels<float, float, double>(),
                            make_kernels<double, std::int32_t, std::int64_t, float, double>()};

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

const KernelSet* vector_kernels([[maybe_unused]] Target target) {
#if HWY_TARGETS & HWY_SSE4
  if (target == Target::sse4) return &N_SSE4::kernels;
#endif
#if HWY_TARGETS & HWY_AVX2
  if (target == Target::avx2) return &N_AVX2::kernels;
#endif
#if HWY_TARGETS & HWY_AVX3
  if (target == Target::avx512) return &N_AVX3::kernels;
#endif
#if HWY_ARCH_ARM_A64 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  if (target == Target::neon) return &HWY_NAMESPACE::kernels;
#endif
  return nullptr;
}

}  // namespace gridwalk::detail
#endif
