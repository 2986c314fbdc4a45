#include "solvers/ctc/row_kernel.hpp"

#include <array>

#include "base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/ctc/row_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// This file is compiled without vectors too, where Highway's operations are plain arithmetic.
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Goes from slot `end` towards the first, by whole vectors. Returns how many slots are left.
template <class D>
HWY_INLINE std::int64_t advance_slots(D d, const CtcRow row, std::int64_t end) {
  constexpr int n = hn::MaxLanes(D());
  const auto blank = hn::Set(d, row.blank);
  std::int64_t k = end - n;
  for (; k >= 0; k -= n) {
    // Compilers put this vector together in registers, which beats a gather instruction.
    alignas(64) std::array<double, n> values;
    HWY_UNROLL(8)
    for (int lane = 0; lane < n; ++lane) values[lane] = row.values[row.places[k + lane]];
    const auto pause = hn::LoadU(d, row.blanks + k);
    const auto previous = hn::LoadU(d, row.tokens + k - 1);
    const auto best = hn::Max(hn::Max(hn::LoadU(d, row.tokens + k), pause),
                              hn::Add(previous, hn::LoadU(d, row.skips + k)));
    hn::StoreU(hn::Add(best, hn::Load(d, values.data())), d, row.tokens + k);
    hn::StoreU(hn::Add(hn::Max(pause, previous), blank), d, row.blanks + k);
  }
  return k + n;
}

void advance_row(const CtcRow& row) {
  advance_slots(hn::CappedTag<double, 1>(), row,
                advance_slots(hn::ScalableTag<double>(), row, row.count));
}

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridwalk::detail {

void advance_ctc_row(Target target, const CtcRow& row) {
  void (*const compiled)(const CtcRow&) = GRIDWALK_FOR_TARGET(target, advance_row);
  (compiled ? compiled : HWY_STATIC_DISPATCH(advance_row))(row);
}

}  // namespace gridwalk::detail
#endif
