#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace gridwalk::test {

/// SplitMix64. The standard distributions differ between libraries, and a seed must not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t mixed = (state_ ^ (state_ >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  /// Both bounds included, and less than 2^63 apart.
  template <class T>
  T between(T low, T high) {
    return low + static_cast<T>(bits() % (static_cast<std::uint64_t>(high - low) + 1));
  }

  bool percent(int chance) { return between(0, 99) < chance; }

  /// From 0 up to but not including 1.
  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[bits() % choices.size()];
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[bits() % left]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace gridwalk::test
