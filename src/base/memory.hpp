// Running out of memory, with a message that says what did not fit.
#pragma once

#include <array>
#include <new>
#include <string>
#include <string_view>

namespace gridwalk::detail {

/// It allocates nothing. `bytes` is 0 if the size is not known.
class OutOfMemory : public std::bad_alloc {
 public:
  explicit OutOfMemory(double bytes, std::string_view purpose = "working space");

  [[nodiscard]] const char* what() const noexcept override { return message_.data(); }
  [[nodiscard]] double bytes() const { return bytes_; }

 private:
  double bytes_;
  std::array<char, 160> message_{};
};

/// Runs `work`, and names `purpose()` if memory runs out. `likely_bytes` is about what the whole
/// work takes; the size of the request that failed replaces it where that is known and larger.
template <class Purpose, class Work>
decltype(auto) allocating(const Purpose& purpose, double likely_bytes, const Work& work) {
  try {
    return work();
  } catch (const OutOfMemory& error) {
    throw OutOfMemory(error.bytes() > likely_bytes ? error.bytes() : likely_bytes, purpose());
  } catch (const std::bad_alloc&) {
    throw OutOfMemory(likely_bytes, purpose());
  }
}

/// An exception in words for the user.
const char* cause_of(const std::exception& error) noexcept;

/// In a library that was loaded at run time, glibc allocates a thread's exception state at its
/// first `throw`, and aborts if it cannot. This allocates it now.
void prepare_to_throw();

}  // namespace gridwalk::detail
