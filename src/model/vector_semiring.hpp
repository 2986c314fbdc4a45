// The arithmetic of a route, over vectors. Included once for each instruction set.
#if defined(GRIDWALK_VECTOR_SEMIRING) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDWALK_VECTOR_SEMIRING
#undef GRIDWALK_VECTOR_SEMIRING
#else
#define GRIDWALK_VECTOR_SEMIRING
#endif

#include "base/vectors.hpp"
#include "model/semiring.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {

template <class V>
HWY_INLINE V add(V a, V b) {
  return hn::Add(a, b);
}
template <class V>
HWY_INLINE V multiply(V a, V b) {
  return hn::Mul(a, b);
}
template <class V>
HWY_INLINE V larger(V a, V b) {
  return hn::Max(a, b);
}
template <class V>
HWY_INLINE V smaller(V a, V b) {
  return hn::Min(a, b);
}
template <class V>
HWY_INLINE V absolute(V a) {
  return hn::Abs(a);
}
template <class V, class T>
HWY_INLINE V broadcast(T number) {
  return hn::Set(hn::DFromV<V>(), number);
}

#include "model/arithmetic_inl.hpp"

}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
