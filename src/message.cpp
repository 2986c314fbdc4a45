#include "message.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace gridwalk::detail {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;  // 0 if the text does not start with valid UTF-8
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t bytes = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < bytes) return {};
  char32_t code = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xC0) != 0x80) return {};
    code = code << 6 | (byte & 0x3F);
  }
  const bool overlong = (bytes == 3 && code < 0x800) || (bytes == 4 && code < 0x10000);
  if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return {};
  return {code, bytes};
}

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
    const Character next = first_character(text);
    if (next.bytes == 0) {
      append_escape(safe, static_cast<std::uint8_t>(text[0]));
    } else if (is_control(next.code)) {
      append_escape(safe, next.code);
    } else {
      safe += text.substr(0, next.bytes);
    }
    text.remove_prefix(next.bytes == 0 ? 1 : next.bytes);
  }
  return text.empty() ? safe : safe + "...";
}

}  // namespace

std::string escaped(std::string_view text) { return escaped_up_to(text, text.size()); }

std::string quote(std::string_view text) { return concat('"', escaped_up_to(text, 40), '"'); }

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
