#pragma once

#include <string>
#include <string_view>

namespace gridwalk::detail {

/// The first character. A byte that starts no valid sequence is a character of its own.
std::string_view first_character(std::string_view text);

/// Removes the first character from `rest`, and returns it.
std::string_view take_character(std::string_view& rest);

/// A lone byte keeps its value, which reads the no-break space of Windows-1252 as what it is.
char32_t code_of(std::string_view character);

constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

/// Appends UTF-16 or UTF-32, whose units have `unit_size` bytes. Returns false if it had to stop at
/// a damaged or incomplete character.
bool append_wide(std::string& text, std::string_view bytes, std::size_t unit_size, bool big_endian);

}  // namespace gridwalk::detail
