// Memory that follows what a search touches, rather than the size of its grid.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include "base/buffer.hpp"

namespace gridwalk::detail {

/// Hands out uninitialised values one at a time. They stay where they are until the pool goes.
template <class T>
class Pool {
 public:
  T* take() {
    if (!spare_.empty()) {
      T* const value = spare_.back();
      spare_.pop_back();
      return value;
    }
    if (room_ == 0) {
      constexpr std::int64_t most = (std::int64_t{16} << 20) / sizeof(T);
      room_ = slab_size_ = std::min(4 * slab_size_, most);
      slabs_.emplace_back(room_);
    }
    return slabs_.back().data() + (slab_size_ - room_--);
  }

  void give_back(T* value) { spare_.push_back(value); }

 private:
  std::vector<Buffer<T>> slabs_;
  std::vector<T*> spare_;
  std::int64_t slab_size_ = 1;
  std::int64_t room_ = 0;
};

/// Values that are all zero, or null, at first. A large array costs memory only where it is
/// written.
template <class T>
class Zeros {
 public:
  // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer.
  explicit Zeros(std::int64_t count) : values_(static_cast<T*>(std::calloc(count, sizeof(T)))) {
    if (!values_) throw OutOfMemory(static_cast<double>(count) * sizeof(T));
  }
  // NOLINTEND(bugprone-sizeof-expression)

  [[nodiscard]] T* data() const { return values_.get(); }
  T& operator[](std::int64_t index) const { return data()[index]; }

 private:
  struct Free {
    void operator()(T* values) const { std::free(static_cast<void*>(values)); }
  };

  std::unique_ptr<T, Free> values_;
};

}  // namespace gridwalk::detail
