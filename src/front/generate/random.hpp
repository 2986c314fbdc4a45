// Random numbers that are the same on every platform, as the standard distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace gridwalk::front {

/// SplitMix64. Draw once a statement: compilers differ in the order in which they work out
/// operands.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// Both ends included, and less than 2^63 apart.
  template <class T>
  T between(T low, T high) {
    return low + static_cast<T>(next() % (static_cast<std::uint64_t>(high - low) + 1));
  }

  bool chance(int percent) { return between(0, 99) < percent; }

  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t k = items.size(); k > 1; --k) std::swap(items[k - 1], items[next() % k]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace gridwalk::front
