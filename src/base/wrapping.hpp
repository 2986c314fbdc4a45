// Integer arithmetic that wraps, and so is never undefined. Floating types keep their own.
//
// Solvers use it on cells that they read a second time. The first reading proves that the sums
// fit, but another thread may have changed the cells since.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace gridwalk::detail {

template <class T>
using Wrapping = typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>,
                                             std::type_identity<T>>::type;

template <class T>
constexpr T wrapping_add(T a, T b) {
  return static_cast<T>(static_cast<Wrapping<T>>(a) + static_cast<Wrapping<T>>(b));
}

template <class T>
constexpr T wrapping_multiply(T a, T b) {
  return static_cast<T>(static_cast<Wrapping<T>>(a) * static_cast<Wrapping<T>>(b));
}

template <class T>
constexpr T wrapping_negate(T value) {
  return wrapping_multiply(value, T{-1});
}

/// Both return true, and leave `result` meaningless, if it does not fit.
inline bool add_overflows(std::int64_t a, std::int64_t b, std::int64_t& result) {
  result = wrapping_add(a, b);
  return ((a ^ result) & (b ^ result)) < 0;  // The sum's sign is that of neither part.
}
inline bool multiply_overflows(std::size_t a, std::size_t b, std::size_t& result) {
  result = a * b;
  return a != 0 && result / a != b;
}

}  // namespace gridwalk::detail
