// Sets Highway up. It is used as headers only, so the choice of target is ours: see target.cpp.
//
// A file of vector code includes this, names itself in HWY_TARGET_INCLUDE, and includes
// <hwy/foreach_target.h> and base/vectors.hpp. It is then compiled once for each instruction set.
#pragma once

#include "base/builtins.hpp"
#include "base/target.hpp"

#define HWY_IS_DEBUG_BUILD 0  // its assertions call into its library
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C

// GRIDWALK_FOR_TARGET is the address of `name` as compiled for `target`, or null.
#if GRIDWALK_X86
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (~(HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_SCALAR | HWY_EMU128))
#define GRIDWALK_FOR_TARGET(target, name)               \
  ((target) == Target::sse4     ? HWY_CHOOSE_SSE4(name) \
   : (target) == Target::avx2   ? HWY_CHOOSE_AVX2(name) \
   : (target) == Target::avx512 ? HWY_CHOOSE_AVX3(name) \
                                : nullptr)
#elif defined(__aarch64__)
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#define GRIDWALK_FOR_TARGET(target, name) \
  ((target) == Target::neon ? &HWY_STATIC_DISPATCH(name) : nullptr)
#elif defined(__wasm_simd128__)
#define HWY_COMPILE_ONLY_STATIC
#define GRIDWALK_FOR_TARGET(target, name) \
  ((target) == Target::wasm ? &HWY_STATIC_DISPATCH(name) : nullptr)
#else
#define HWY_COMPILE_ONLY_SCALAR
#define GRIDWALK_FOR_TARGET(target, name) (static_cast<void>(target), nullptr)
#endif

/// The target that needs no check at run time. Highway's name for plain AArch64 differs between its
/// versions, so this asks for any vectors.
#ifdef __aarch64__
#define GRIDWALK_STATIC_TARGET \
  ((HWY_STATIC_TARGET & (HWY_SCALAR | HWY_EMU128)) == 0 ? Target::neon : Target::scalar)
#elif defined(__wasm_simd128__)
#define GRIDWALK_STATIC_TARGET Target::wasm
#else
#define GRIDWALK_STATIC_TARGET Target::scalar
#endif

/// Follows the parameters of a lambda in an inner loop of vector code.
#define GRIDWALK_VECTOR_LAMBDA HWY_ATTR GRIDWALK_INLINE_LAMBDA

/// Whether the instruction set that is being compiled has vectors.
#define GRIDWALK_HAS_VECTORS (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)
