#include "base/message.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/utf8.hpp"

namespace gridwalk::detail {
namespace {

// Besides C0 and C1: what is invisible, breaks a line or reorders the text around it.
bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x200B && code <= 0x200F) ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2060 && code <= 0x2069) ||
         code == 0xFEFF || code == 0xFFFE || code == 0xFFFF;
}

void append_escape(std::string& text, char32_t code) {
  text += code > 0xFF ? "\\u" : "\\x";
  for (int shift = code > 0xFF ? 12 : 4; shift >= 0; shift -= 4) {
    text += "0123456789abcdef"[code >> shift & 15];
  }
}

std::string escaped_up_to(std::string_view text, std::size_t characters) {
  std::string safe;
  for (; !text.empty() && characters > 0; --characters) {
    const std::string_view character = take_character(text);
    const char32_t code = code_of(character);
    if (is_control(code) || (character.size() == 1 && code >= 0x80)) {
      append_escape(safe, code);
    } else {
      safe += character;
    }
  }
  return text.empty() ? safe : safe + "...";
}

}  // namespace

std::string escaped(std::string_view text) { return escaped_up_to(text, text.size()); }

std::string quote(std::string_view text) { return concat('"', escaped_up_to(text, 40), '"'); }

std::string counted(std::int64_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

void append(std::string& text, std::string_view part) { text += part; }

void append(std::string& text, char part) { text += part; }

void append(std::string& text, double part) {
  // Like Python's repr, keep to plain digits in the usual range: 100000 rather than 1e+05.
  const bool plain = part == 0 || (std::abs(part) >= 1e-4 && std::abs(part) < 1e16);
  std::array<char, 32> digits{};
  const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), part,
                                 plain ? std::chars_format::fixed : std::chars_format::scientific);
  text.append(digits.data(), end.ptr);
}

void append(std::string& text, Cell part) { text += concat(part.row, ',', part.col); }

}  // namespace gridwalk::detail
