#include "base/processor.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

#include "base/builtins.hpp"

#if GRIDWALK_X86
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#endif

namespace gridwalk::detail {

#if GRIDWALK_X86
namespace {

struct Registers {
  std::uint32_t eax = 0, ebx = 0, ecx = 0, edx = 0;
};

Registers cpuid(int leaf) {
#ifdef _MSC_VER
  std::array<int, 4> words{};
  __cpuidex(words.data(), leaf, 0);
  return std::bit_cast<Registers>(words);
#else
  Registers found;
  __cpuid_count(leaf, 0, found.eax, found.ebx, found.ecx, found.edx);
  return found;
#endif
}

// The register XCR0: which other registers the system saves when it switches threads.
std::uint32_t saved_registers() {
#if defined(_MSC_VER) && !defined(__clang__)
  return static_cast<std::uint32_t>(_xgetbv(0));
#else
  Registers found;
  asm volatile("xgetbv" : "=a"(found.eax), "=d"(found.edx) : "c"(0));
  return found.eax;
#endif
}

// Bit numbers: of ECX in leaf 1, of EBX in leaf 7, and of XCR0.
enum : std::uint8_t { ssse3 = 9, fma = 12, sse41 = 19, sse42 = 20, osxsave = 27, avx = 28 };
enum : std::uint8_t { bmi = 3, avx2 = 5, bmi2 = 8, f = 16, dq = 17, cd = 28, bw = 30, vl = 31 };
enum : std::uint8_t { xmm = 1, ymm = 2, masks = 5, zmm_halves = 6, more_zmm = 7 };

bool has_bits(std::uint32_t word, std::initializer_list<int> bits) {
  return std::ranges::all_of(bits, [&](int bit) { return (word >> bit & 1U) != 0; });
}

}  // namespace

X86Features x86_features() {
  const std::uint32_t basic = cpuid(1).ecx;
  const std::uint32_t extended = cpuid(0).eax >= 7 ? cpuid(7).ebx : 0;
  const std::uint32_t saved = has_bits(basic, {osxsave}) ? saved_registers() : 0;
  X86Features has;
  has.sse4 = has_bits(basic, {ssse3, sse41, sse42});
  has.avx2 = has.sse4 && has_bits(basic, {avx, fma}) && has_bits(extended, {avx2, bmi, bmi2}) &&
             has_bits(saved, {xmm, ymm});
  has.avx512 = has.avx2 && has_bits(extended, {f, dq, cd, bw, vl}) &&
               has_bits(saved, {masks, zmm_halves, more_zmm});
  return has;
}
#else
X86Features x86_features() { return {}; }
#endif

}  // namespace gridwalk::detail
