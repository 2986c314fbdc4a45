// Building blocks of messages.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridwalk/error.hpp>
#include <gridwalk/rules.hpp>
#include <string>
#include <string_view>

namespace gridwalk::detail {

/// Text that is safe to show: control characters and invalid UTF-8 become escapes such as \x1b.
std::string escaped(std::string_view text);

/// A piece of input for a message: escaped, in double quotes, and cut short if it is long.
std::string quote(std::string_view text);

/// "1 row", "2 rows".
std::string counted(std::int64_t count, std::string_view noun);

void append(std::string& text, std::string_view part);
void append(std::string& text, char part);
void append(std::string& text, double part);  ///< The shortest round-trip form.
void append(std::string& text, Cell part);    ///< ROW,COL

template <std::integral T>
void append(std::string& text, T part) {
  text += std::to_string(part);
}

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(concat(parts...));
}

}  // namespace gridwalk::detail
