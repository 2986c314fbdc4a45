#include "base/target.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "base/message.hpp"
#include "base/processor.hpp"
#include "base/vector_targets.hpp"

// After the set-up above.
#include <hwy/detect_targets.h>

namespace gridwalk::detail {
namespace {

constexpr std::array<std::string_view, 6> names{"scalar", "sse4", "avx2",
                                                "avx512", "neon", "wasm-simd128"};

bool is_usable(Target target) {
  static const X86Features has = x86_features();
  return (target == Target::sse4 && has.sse4 && (HWY_TARGETS & HWY_SSE4) != 0) ||
         (target == Target::avx2 && has.avx2 && (HWY_TARGETS & HWY_AVX2) != 0) ||
         (target == Target::avx512 && has.avx512 && (HWY_TARGETS & HWY_AVX3) != 0) ||
         target == GRIDWALK_STATIC_TARGET;
}

Target choose_target() {
  const std::vector<Target> usable = usable_targets();
  const char* forced = std::getenv("GRIDWALK_TARGET");
  if (!forced || *forced == '\0') return usable.back();
  std::string choices;
  for (const Target target : usable) {
    if (target_name(target) == forced) return target;
    choices += concat(choices.empty() ? "" : ", ", target_name(target));
  }
  const bool known = std::ranges::find(names, forced) != names.end();
  fail("GRIDWALK_TARGET is ", quote(forced),
       known ? ", which this processor or build lacks" : ", which is not an instruction set",
       " (usable here: ", choices, ")");
}

}  // namespace

std::string_view target_name(Target target) { return names[static_cast<std::size_t>(target)]; }

std::vector<Target> usable_targets() {
  std::vector<Target> usable{Target::scalar};
  for (const Target target :
       {Target::sse4, Target::avx2, Target::avx512, Target::neon, Target::wasm}) {
    if (is_usable(target)) usable.push_back(target);
  }
  return usable;
}

Target default_target() {
  static const Target chosen = choose_target();
  return chosen;
}

}  // namespace gridwalk::detail
