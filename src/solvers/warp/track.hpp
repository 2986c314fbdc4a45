// A sequence laid out for vectors along time, and its envelope.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwalk/rules.hpp>

#include "base/interval.hpp"

namespace gridwalk::detail {

/// Each feature has a row of values, which may be read up to the next multiple of `track_unit`.
template <class T>
struct Track {
  T* values = nullptr;
  /// Null, or the least and the largest value that each frame of another track can meet.
  T* lower = nullptr;
  T* upper = nullptr;
  std::int64_t size = 0;
  std::ptrdiff_t stride = 0;
};

inline constexpr int track_unit = 16;

/// How many values a track takes.
inline std::int64_t track_room(std::int64_t size, std::int64_t features, bool envelope) {
  return round_up(size, track_unit) * features * (envelope ? 3 : 1);
}

/// A track of zeros, in that much room.
template <class T>
Track<T> place_track(T* room, std::int64_t size, std::int64_t features, bool envelope) {
  const std::int64_t part = track_room(size, features, false);
  std::fill_n(room, track_room(size, features, envelope), 0);
  return {room, envelope ? room + part : nullptr, envelope ? room + 2 * part : nullptr, size,
          static_cast<std::ptrdiff_t>(round_up(size, track_unit))};
}

/// How far from its row a kept column can lie, on any grid whose sides are within `lengths`.
std::int64_t reach_of(const Rules& rules, Interval lengths);

}  // namespace gridwalk::detail
