// Sorted vectors. The std::ranges algorithms for these jobs return a subrange, which Clang before
// version 16 cannot compile with GCC's library.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace gridwalk::detail {

template <class T>
void sort_and_drop_repeats(std::vector<T>& values) {
  if (!std::ranges::is_sorted(values)) std::ranges::sort(values);
  // NOLINTNEXTLINE(modernize-use-ranges): Clang 14 cannot compile a subrange
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// The entries whose `member` equals `key`. They must be sorted by that member.
template <class T, class Key>
std::span<const T> entries_with(const std::vector<T>& entries, Key T::* member, Key key) {
  const auto first = std::ranges::lower_bound(entries, key, {}, member);
  return {first, std::ranges::upper_bound(first, entries.end(), key, {}, member)};
}

}  // namespace gridwalk::detail
