#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>

#include "base/memory.hpp"
#include "base/system.hpp"

namespace gridwalk::detail {

/// Uninitialised values, aligned for any vector. Pages that are never written cost no memory.
template <class T>
class Buffer {
 public:
  Buffer() = default;

  explicit Buffer(std::int64_t count) {
    constexpr std::size_t alignment = 64;
    if (count > std::numeric_limits<std::ptrdiff_t>::max() / std::ptrdiff_t{2 * sizeof(T)}) {
      throw OutOfMemory(static_cast<double>(count) * sizeof(T));
    }
    std::size_t bytes = count * sizeof(T) + alignment;
    // Aligned by hand: the allocator's own aligned blocks are slower and fragment the heap.
    storage_.reset(::operator new(bytes, std::nothrow));
    if (!storage_) throw OutOfMemory(static_cast<double>(bytes));
    void* start = storage_.get();
    data_ = static_cast<T*>(std::align(alignment, count * sizeof(T), start, bytes));
    prefer_huge_pages(start, bytes);
  }

  [[nodiscard]] T* data() const { return data_; }
  T& operator[](std::int64_t index) const { return data_[index]; }

 private:
  struct Release {
    void operator()(void* storage) const { ::operator delete(storage); }
  };

  std::unique_ptr<void, Release> storage_;
  T* data_ = nullptr;
};

}  // namespace gridwalk::detail
