// Arithmetic on cells that are read a second time. The first reading proves that their sums fit,
// but another thread may have changed them since. An integer then wraps, which gives a meaningless
// score but no undefined behaviour. Floating types keep their own arithmetic.
#pragma once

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

}  // namespace gridwalk::detail
