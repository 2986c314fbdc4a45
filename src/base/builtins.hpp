// What the library asks of the compiler beyond standard C++.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#error "gridwalk needs infinities and exact rounding: build it without -ffast-math or -Ofast"
#endif

#if defined(__x86_64__) || defined(__i386__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define GRIDWALK_X86 1
#else
#define GRIDWALK_X86 0
#endif

// GCC and Clang have GNU's extensions. Without them, which means MSVC, the hints do nothing.
#if defined(__GNUC__) || defined(__clang__)
#define GRIDWALK_GNU 1
#define GRIDWALK_INLINE [[gnu::always_inline]] inline
#define GRIDWALK_NO_INLINE [[gnu::noinline]]
#define GRIDWALK_INLINE_LAMBDA __attribute__((always_inline))
#else
#define GRIDWALK_GNU 0
#define GRIDWALK_INLINE __forceinline
#define GRIDWALK_NO_INLINE __declspec(noinline)
#define GRIDWALK_INLINE_LAMBDA [[msvc::forceinline]]
#if GRIDWALK_X86
#include <xmmintrin.h>
#endif
#endif

namespace gridwalk::detail {

/// Asks for the line `ahead` bytes from `address`, which need not exist, in this level of the
/// cache.
template <int Level = 1>
GRIDWALK_INLINE void prefetch(const void* address, std::ptrdiff_t ahead = 0) {
  const std::uintptr_t place = reinterpret_cast<std::uintptr_t>(address) + ahead;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave its array
  [[maybe_unused]] const auto* const line = reinterpret_cast<const char*>(place);
#if GRIDWALK_GNU
  __builtin_prefetch(line, 0, 4 - Level);
#elif GRIDWALK_X86
  _mm_prefetch(line, Level == 1 ? _MM_HINT_T0 : _MM_HINT_T1);
#endif
}

/// Adds to an address, and hides the sum from the compiler. It would otherwise work out every row's
/// address ahead of a loop, and keep them in the vector registers that the loop needs.
template <class T>
GRIDWALK_INLINE void move_on(T& address, std::ptrdiff_t by) {
  address += by;
#if GRIDWALK_GNU
  asm("" : "+r"(address));
#endif
}

/// Stops the compiler from turning the branch around this call into a conditional move.
GRIDWALK_INLINE void keep_branch() {
#if GRIDWALK_GNU
  asm volatile("");
#endif
}

}  // namespace gridwalk::detail
