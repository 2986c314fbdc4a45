// The vector kernels: one source, which Highway compiles for each instruction set.

// Highway is used as headers only, so the choice of target is ours. See target.cpp.
#define HWY_IS_DEBUG_BUILD 0  // its assertions call into its library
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

/// The recurrence, for the moves whose bits are set. `from[0]` is compared last, so the total
/// that arrives latest belongs there. `starts` may be null if no cell is a start.
template <class T, unsigned Moves, bool Weighted>
HWY_INLINE Vector<T> advance(const T* starts, Vector<T> value, const std::array<Vector<T>, 3>& from,
                             const std::array<Vector<T>, 3>& factors) {
  const auto arriving = [&](int move) HWY_ATTR {
    return Weighted ? hn::Add(from[move], hn::Mul(factors[move], value)) : from[move];
  };
  constexpr int first = std::bit_width(Moves) - 1;
  auto best = arriving(first);
  if (starts) {
    const auto start = hn::Load(Tag<T>(), starts);
    best = hn::Max(best, Weighted ? hn::Add(start, value) : start);
  }
  HWY_UNROLL(2)
  for (int move = first - 1; move >= 0; --move) {
    if ((Moves >> move & 1) != 0) best = hn::Max(best, arriving(move));
  }
  return Weighted ? best : hn::Add(best, value);
}

template <class T>
HWY_INLINE bool has_starts(const Block<T>& block) {
  return block.start_mask != 0 || block.starts[0] == 0;
}

/// Integers always take the starts into account: those are at least `none`, which keeps the totals
/// behind walls from sinking until they wrap.
template <class T>
constexpr bool always_reads_starts = std::is_integral_v<T>;

template <class T>
HWY_INLINE std::array<Vector<T>, 3> spread_factors(const Block<T>& block) {
  const Tag<T> d;
  return {hn::Set(d, block.factors[0]), hn::Set(d, block.factors[1]), hn::Set(d, block.factors[2])};
}

// Each front waits for the one before, so a front is several vectors, to fill that wait.
template <class T>
constexpr int front_vectors = lanes_of<T> >= 16 ? 2 : 4;

// Advances an anti-diagonal at a time. Rows are dealt to the front's vectors in turn, so the row
// above a lane is the same lane of the vector before: only the first vector needs a slow shuffle
// across lanes.
template <class T, unsigned Moves, bool Weighted>
bool wavefront(const Block<T>& request, const Stager<T>& stager, const Turning<T>& turning) {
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

  Front older{};
  Front last{};
  HWY_UNROLL(4)
  for (int k = 0; k < vectors; ++k) {
    older[k] = hn::LoadU(d, block.left + k * n);
    last[k] = hn::LoadU(d, block.left + height + k * n);
    hn::Store(older[k], d, block.totals - 2 * height + k * n);
    hn::Store(last[k], d, block.totals - height + k * n);
  }
  auto diagonal = shift_down(older[vectors - 1], -2);

  constexpr int chunk = chunk_bytes / sizeof(T) / height;
  HWY_ALIGN std::array<T, chunk * height> staged;
  // Staging asks memory for cells far ahead. Meanwhile, these requests bring the next chunk's
  // cells the last step, from the second-level cache to the first: a line of each row in turn.
  constexpr int line_cells = 64 / sizeof(T);
  const GridView& grid = *turning.staging.grid;
  const auto* const origin = static_cast<const std::byte*>(grid.data);
  const std::ptrdiff_t cell_stride = grid.col_stride;
  const std::ptrdiff_t pitch = grid.row_stride - cell_stride;
  const std::ptrdiff_t next_chunk = turning.staging.row * grid.row_stride +
                                    (turning.staging.col + chunk + line_cells - 1) * cell_stride;

  // Most blocks have no start and keep no totals, and their loop is the faster for knowing it.
  const auto advance_fronts = [&](auto bare, Interval cols) HWY_ATTR {
    const T* values = staged.data();
    for (std::ptrdiff_t first = cols.begin; first < cols.end; first += line_cells) {
      std::ptrdiff_t ahead = next_chunk + first * cell_stride;
      HWY_UNROLL(4)
      for (int turn = 0; turn < line_cells; ++turn, values += height) {
        const std::ptrdiff_t x = first + turn;
        for (int k = 0; k < height / line_cells; ++k, move_on(ahead, pitch))
          fetch<1>(origin, ahead);
        const auto up = shift_down(last[vectors - 1], x - 1);
        const T* starts = block.starts + (bare ? 0 : x * height & block.start_mask);
        Front next{};
        HWY_UNROLL(4)
        for (int k = 0; k < vectors; ++k) {
          next[k] = advance<T, Moves, Weighted>(
              bare && !always_reads_starts<T> ? nullptr : starts + k * n,
              hn::Load(d, values + k * n),
              {last[k], k == 0 ? up : last[k - 1], k == 0 ? diagonal : older[k - 1]}, factors);
          if (!bare) hn::Store(next[k], d, block.totals + x * height + k * n);
        }
        diagonal = up;
        older = last;
        last = next;
      }
    }
  };
  const bool bare = !block.keep && !has_starts(block);
  for (int first = 0; first < block.cols; first += chunk) {
    const Interval cols{first, std::min(first + chunk, block.cols)};
    if (!stager.columns(turning, cols, staged.data())) return false;
    bare ? advance_fronts(std::true_type{}, cols) : advance_fronts(std::false_type{}, cols);
  }
  shift_down(last[vectors - 1], block.cols - 1);
  HWY_UNROLL(4)
  for (int k = 0; k < vectors; ++k) {
    hn::StoreU(older[k], d, block.left + k * n);
    hn::StoreU(last[k], d, block.left + height + k * n);
  }
  return true;
}

// The cells of a row do not depend on each other, so the vectors simply lie along it.
template <class T, bool Weighted>
void rows(const Block<T>& request, Requests requests) {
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
  const bool with_starts = always_reads_starts<T> || has_starts(block);

  for (int r = 0; r < block.rows; ++r) {
    std::copy_n(block.left + 2 * r, 2, block.totals + r * block.stride - 2);
  }
  for (int r = 0; r < block.rows; ++r) {
    for (int piece = 0; piece < requests.pieces; ++piece, requests.first += requests.piece_stride) {
      for (int line = 0; line < requests.lines; ++line) {
        fetch<2>(requests.origin, requests.first + line * requests.line_stride);
      }
    }
    const T* values = block.values + r * block.value_stride;
    T* totals = block.totals + r * block.stride;
    const T* above = totals - block.stride;
    for (std::ptrdiff_t x = 0; x < block.cols; x += lanes_of<T>) {
      const T* start =
          with_starts ? block.starts + ((r * block.stride + x) & block.start_mask) : nullptr;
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

// K times a wall would wrap an integer, so weighted steps always get floating lanes.
template <class T>
constexpr bool takes_weights = std::is_floating_point_v<T>;

template <class T, bool Weighted>
constexpr auto wavefront_for(const Block<T>& block) {
  return block.factors[2] == 0   ? wavefront<T, 0b011, Weighted>
         : block.factors[1] == 0 ? wavefront<T, 0b101, Weighted>
                                 : wavefront<T, 0b111, Weighted>;
}

template <class T>
bool any_wavefront(const Block<T>& block, const Stager<T>& stager, const Turning<T>& turning) {
  const auto kernel =
      block.weighted ? wavefront_for<T, takes_weights<T>>(block) : wavefront_for<T, false>(block);
  return kernel(block, stager, turning);
}

template <class T>
void any_rows(const Block<T>& block, const Requests& requests) {
  (block.weighted ? rows<T, takes_weights<T>> : rows<T, false>)(block, requests);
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
  return {front_vectors<T>,
          front_vectors<T> * lanes_of<T>,
          choose_stager<T, Stored...>,
          any_wavefront<T>,
          any_rows<T>,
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
