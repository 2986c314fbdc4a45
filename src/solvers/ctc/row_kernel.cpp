#include "solvers/ctc/row_kernel.hpp"

#include <algorithm>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/ctc/row_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

// Goes from the last slot to the first, and returns how many are left.
std::int64_t whole_vectors(const CtcRow& request) {
  constexpr int n = lanes_of<double>;
  const CtcRow row = request;
  const Tag<double> d;
  const auto blank = hn::Set(d, row.blank);
  std::int64_t k = row.count - n;
  for (; k >= 0; k -= n) {
    // Compilers put this vector together in registers, which beats a gather instruction.
    alignas(64) std::array<double, n> values;
    for_each_index<n>(
        [&](auto lane) GRIDWALK_VECTOR_LAMBDA { values[lane] = row.values[row.places[k + lane]]; });
    const auto pause = hn::LoadU(d, row.pauses + k);
    const auto previous = hn::LoadU(d, row.tokens + k - 1);
    const auto best = hn::Max(hn::Max(hn::LoadU(d, row.tokens + k), pause),
                              hn::Add(previous, hn::LoadU(d, row.skips + k)));
    hn::StoreU(hn::Add(best, hn::Load(d, values.data())), d, row.tokens + k);
    hn::StoreU(hn::Add(hn::Max(pause, previous), blank), d, row.pauses + k);
  }
  return k + n;
}

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

void advance_ctc_row(Target target, const CtcRow& row) {
  std::int64_t (*const vectors)(const CtcRow&) = GRIDWALK_FOR_TARGET(target, whole_vectors);
  for (std::int64_t k = (vectors ? vectors(row) : row.count) - 1; k >= 0; --k) {
    row.tokens[k] = std::max({row.tokens[k], row.pauses[k], row.tokens[k - 1] + row.skips[k]}) +
                    row.values[row.places[k]];
    row.pauses[k] = std::max(row.pauses[k], row.tokens[k - 1]) + row.blank;
  }
}

}  // namespace gridwalk::detail
#endif
