// What the library asks of the compiler beyond standard C++.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#error "gridwalk needs infinities and exact rounding: build it without -ffast-math or -Ofast"
#endif

#define GRIDWALK_INLINE [[gnu::always_inline]] inline
#define GRIDWALK_NO_INLINE [[gnu::noinline]]
#define GRIDWALK_INLINE_LAMBDA __attribute__((always_inline))

namespace gridwalk::detail {

/// Asks for the line `ahead` bytes from `address`, which need not exist, in this level of the
/// cache.
template <int Level = 1>
GRIDWALK_INLINE void prefetch(const void* address, std::ptrdiff_t ahead = 0) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave its array
  __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(address) + ahead), 0,
                     4 - Level);
}

/// Adds to an address, and hides the sum from the compiler. It would otherwise work out every row's
/// address ahead of a loop, and keep them in the vector registers that the loop needs.
template <class T>
GRIDWALK_INLINE void move_on(T& address, std::ptrdiff_t by) {
  address += by;
  asm("" : "+r"(address));
}

/// Stops the compiler from turning the branch around this call into a conditional move.
GRIDWALK_INLINE void keep_branch() { asm volatile(""); }

/// Both return true, and leave `result` meaningless, if it does not fit.
inline bool add_overflows(std::int64_t a, std::int64_t b, std::int64_t& result) {
  return __builtin_add_overflow(a, b, &result);
}
inline bool multiply_overflows(std::size_t a, std::size_t b, std::size_t& result) {
  return __builtin_mul_overflow(a, b, &result);
}

}  // namespace gridwalk::detail
