// The memory that input arrives in and that cells are written to.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace gridwalk::detail {

/// Growing memory that, unlike a vector, is neither zeroed before use nor copied to grow large.
class GrowingBuffer {
 public:
  void reserve(std::size_t bytes);

  /// Space for `count` more values after the last. They count once `keep` is called.
  template <class T>
  T* room(std::size_t count) {
    const std::size_t needed = size_ + (count * sizeof(T));
    if (needed > capacity_) reserve(needed + (size_ / 2));
    return data<T>() + size<T>();
  }

  template <class T>
  void keep(std::size_t count) {
    size_ += count * sizeof(T);
  }

  template <class T>
  void push(T value) {
    *room<T>(1) = value;
    keep<T>(1);
  }

  template <class T>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(memory_.get());
  }

  template <class T>
  [[nodiscard]] std::size_t size() const {
    return size_ / sizeof(T);
  }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::unique_ptr<void, Free> memory_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

struct Bytes {
  std::string_view content;
  std::shared_ptr<const void> owner = nullptr;  ///< Null if the content is only borrowed.
  std::function<void()> check = nullptr;  ///< Of a mapped file: throws Error if it has changed.
};

/// How messages call a file: its path, or <stdin> for "-".
std::string input_name(const std::filesystem::path& path);

/// Maps a regular file of over `most_copied` bytes, and reads anything else to its end. "-" is
/// standard input.
Bytes read_bytes(const std::filesystem::path& path, std::size_t most_copied = 0);

}  // namespace gridwalk::detail
