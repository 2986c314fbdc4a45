#include "base/memory.hpp"

#include <algorithm>
#include <charconv>
#include <exception>

namespace gridwalk::detail {

OutOfMemory::OutOfMemory(double bytes, std::string_view purpose) : bytes_(bytes) {
  constexpr std::size_t longest_purpose = 100;
  char* end = message_.data();
  const auto add = [&](std::string_view text) { end = std::ranges::copy(text, end).out; };
  add("out of memory for ");
  add(purpose.substr(0, longest_purpose));
  if (bytes <= 0) return;
  const double unit = bytes < 1e6 ? 1e3 : bytes < 1e10 ? 1e6 : 1e9;
  add(" (about ");
  end = std::to_chars(end, end + 20, static_cast<long long>(std::max(bytes / unit + 0.5, 1.0))).ptr;
  add(unit == 1e3 ? " kB)" : unit == 1e6 ? " MB)" : " GB)");
}

const char* cause_of(const std::exception& error) noexcept {
  const bool unnamed =
      dynamic_cast<const std::bad_alloc*>(&error) && !dynamic_cast<const OutOfMemory*>(&error);
  return unnamed ? "out of memory" : error.what();
}

void prepare_to_throw() {
  [[maybe_unused]] const volatile int in_flight = std::uncaught_exceptions();
}

}  // namespace gridwalk::detail
