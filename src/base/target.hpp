// The instruction sets that the kernels are compiled for, and the choice among them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gridwalk::detail {

enum class Target : std::uint8_t { scalar, sse4, avx2, avx512, neon, wasm };

std::string_view target_name(Target target);

/// What both this build and this processor have, from the slowest to the fastest.
std::vector<Target> usable_targets();

/// The one that GRIDWALK_TARGET names, else the fastest. Throws if that one is not usable.
Target default_target();

}  // namespace gridwalk::detail
