#pragma once

#include <initializer_list>

#include "front/generate/random.hpp"

namespace gridwalk::test {

/// The generators' numbers, which are the same on every platform, with two more kinds of draw.
struct Random : front::Random {
  using front::Random::Random;

  /// From 0 up to but not including 1.
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[next() % choices.size()];
  }
};

}  // namespace gridwalk::test
