#include "base/target.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "base/message.hpp"
#include "base/vector_targets.hpp"

// After the set-up above.
#include <hwy/detect_targets.h>

namespace gridwalk::detail {
namespace {

constexpr std::array<std::string_view, 5> names{"scalar", "sse4", "avx2", "avx512", "neon"};

// Everything that Highway enables for the target, not only what gives it its name.
bool is_usable(Target target) {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
  return (target == Target::sse4 && sse4 && (HWY_TARGETS & HWY_SSE4) != 0) ||
         (target == Target::avx2 && avx2 && (HWY_TARGETS & HWY_AVX2) != 0) ||
         (target == Target::avx512 && avx512 && (HWY_TARGETS & HWY_AVX3) != 0);
#elif defined(__aarch64__)
  return target == Target::neon;
#else
  static_cast<void>(target);
  return false;
#endif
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
       known ? ", which this processor lacks" : ", which is not an instruction set",
       " (usable here: ", choices, ")");
}

}  // namespace

std::string_view target_name(Target target) { return names[static_cast<std::size_t>(target)]; }

std::vector<Target> usable_targets() {
  std::vector<Target> usable{Target::scalar};
  for (const Target target : {Target::sse4, Target::avx2, Target::avx512, Target::neon}) {
    if (is_usable(target)) usable.push_back(target);
  }
  return usable;
}

Target default_target() {
  static const Target chosen = choose_target();
  return chosen;
}

}  // namespace gridwalk::detail
