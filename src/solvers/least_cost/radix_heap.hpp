// A priority queue for keys that are never below the last one taken.
//
// An entry lies in the bucket of the highest base-64 digit in which its key differs from that last
// key. The lowest bucket in use holds the minimum, and emptying it moves each entry to a lower
// digit: so an entry moves at most eleven times, and about twice in practice.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <gridwalk/rules.hpp>
#include <memory>
#include <vector>

#include "base/builtins.hpp"

namespace gridwalk::detail {

class RadixHeap {
 public:
  struct Entry {
    std::uint64_t key;
    Cell cell;
  };

  [[nodiscard]] bool empty() const { return levels_ == 0; }

  [[nodiscard]] std::uint64_t last_key() const { return last_; }

  /// Keeps the memory.
  void clear() {
    while (!empty()) {
      const int level = std::countr_zero(levels_);
      Bucket& bucket = buckets_[level * 64 + std::countr_zero(digits_[level])];
      while (bucket.chunk->next) shrink(bucket);
      bucket.room = chunk_size;
      mark_empty(level);
    }
    last_ = 0;
  }

  GRIDWALK_INLINE void push(Entry entry) {
    const unsigned level = (std::bit_width((entry.key ^ last_) | 1) - 1) / digit_bits;
    const unsigned digit = entry.key >> (level * digit_bits) & 63;
    levels_ |= 1U << level;
    digits_[level] |= std::uint64_t{1} << digit;
    Bucket& bucket = buckets_[level * 64 + digit];
    if (bucket.room == 0) grow(bucket);
    bucket.chunk->entries[--bucket.room] = entry;
  }

  GRIDWALK_INLINE Entry pop() {
    while (true) {
      const int level = std::countr_zero(levels_);
      const int digit = std::countr_zero(digits_[level]);
      Bucket& bucket = buckets_[level * 64 + digit];
      const bool single = bucket.room == chunk_size - 1 && !bucket.chunk->next;
      if (level > 0 && !single) {
        mark_empty(level);
        spread(bucket);
        continue;
      }
      const Entry entry = bucket.chunk->entries[bucket.room++];
      if (single) {
        mark_empty(level);
      } else if (bucket.room == chunk_size) {
        shrink(bucket);
      }
      last_ = entry.key;
      return entry;
    }
  }

 private:
  static constexpr unsigned digit_bits = 6;
  static constexpr std::size_t level_count = 11;
  static constexpr std::size_t chunk_size = 63;

  // Buckets share their chunks, so that memory follows the number of entries.
  struct Chunk {
    Chunk* next;
    std::array<Entry, chunk_size> entries;
  };

  // A bucket's first chunk fills from its end, and the others are full. It keeps one when empty.
  struct Bucket {
    Chunk* chunk = nullptr;
    std::size_t room = 0;
  };

  // For the lowest bucket in use.
  void mark_empty(int level) {
    digits_[level] &= digits_[level] - 1;
    levels_ &= levels_ - (digits_[level] == 0 ? 1 : 0);
  }

  GRIDWALK_NO_INLINE void grow(Bucket& bucket) {
    if (!spare_) spare_ = chunks_.emplace_back(std::make_unique<Chunk>()).get();
    Chunk* chunk = std::exchange(spare_, spare_->next);
    chunk->next = bucket.chunk;
    bucket = {chunk, chunk_size};
  }

  void shrink(Bucket& bucket) {
    Chunk* chunk = bucket.chunk;
    bucket = {chunk->next, 0};
    chunk->next = std::exchange(spare_, chunk);
  }

  GRIDWALK_NO_INLINE void spread(Bucket& bucket) {
    std::uint64_t least = UINT64_MAX;
    std::size_t first = bucket.room;
    for (const Chunk* chunk = bucket.chunk; chunk; chunk = chunk->next, first = 0) {
      for (std::size_t k = first; k < chunk_size; ++k) {
        least = std::min(least, chunk->entries[k].key);
      }
    }
    last_ = least;
    while (true) {
      for (std::size_t k = bucket.room; k < chunk_size; ++k) push(bucket.chunk->entries[k]);
      if (!bucket.chunk->next) break;
      shrink(bucket);
    }
    bucket.room = chunk_size;
  }

  std::uint64_t last_ = 0;
  unsigned levels_ = 0;                              // a bit for each level in use
  std::array<std::uint64_t, level_count> digits_{};  // and for each of its buckets in use
  std::array<Bucket, level_count * 64> buckets_{};
  std::vector<std::unique_ptr<Chunk>> chunks_;
  Chunk* spare_ = nullptr;
};

}  // namespace gridwalk::detail
