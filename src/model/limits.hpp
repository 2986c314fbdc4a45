// The sizes past which input is refused.
#pragma once

#include <cstdint>

namespace gridwalk::detail {

inline constexpr int max_steps = 32;
inline constexpr int max_parts = 64;  ///< Of a chain.
inline constexpr int max_offset = 64;
inline constexpr std::int64_t max_side = INT32_MAX;
inline constexpr std::int64_t max_looping_cells = INT32_MAX;
inline constexpr std::int64_t max_route_cells = std::int64_t{1} << 28;

}  // namespace gridwalk::detail
