#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>

namespace gridwalk::detail {

/// In a large block, page faults and TLB misses would otherwise take as long as the work.
inline void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (bytes < std::size_t{4} << 20) return;
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(memory) % page;
  madvise(static_cast<char*>(memory) - offset, bytes + offset, MADV_HUGEPAGE);
#endif
}

/// Uninitialised values, aligned for any vector. Pages that are never written cost no memory.
template <class T>
class Buffer {
 public:
  Buffer() = default;

  explicit Buffer(std::int64_t count) {
    constexpr std::size_t alignment = 64;
    if (count > std::numeric_limits<std::ptrdiff_t>::max() / std::ptrdiff_t{2 * sizeof(T)}) {
      throw std::bad_alloc();
    }
    std::size_t bytes = count * sizeof(T) + alignment;
    // Aligned by hand: the allocator's own aligned blocks are slower and fragment the heap.
    storage_.reset(::operator new(bytes));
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
