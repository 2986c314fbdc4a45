#include "base/utf8.hpp"

#include <algorithm>
#include <array>

namespace gridwalk::detail {
namespace {

std::size_t continuations_of(char32_t code) {
  return (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
}

bool is_valid(std::string_view sequence) {
  const char32_t code = code_of(sequence);
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return std::ranges::all_of(sequence.substr(1), is_continuation) &&
         continuations_of(code) == sequence.size() - 1 && code <= 0x10FFFF && !surrogate;
}

}  // namespace

std::string_view first_character(std::string_view text) {
  if (text.empty()) return text;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0xC2 || lead > 0xF4) return text.substr(0, 1);
  const std::size_t length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  return text.substr(0, text.size() >= length && is_valid(text.substr(0, length)) ? length : 1);
}

std::string_view take_character(std::string_view& rest) {
  const std::string_view character = first_character(rest);
  rest.remove_prefix(character.size());
  return character;
}

char32_t code_of(std::string_view character) {
  char32_t code = static_cast<unsigned char>(character[0]);
  if (character.size() > 1) code &= 0x7FU >> character.size();
  for (const char byte : character.substr(1)) code = code << 6 | (byte & 0x3F);
  return code;
}

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
  std::size_t more = continuations_of(code);
  text += static_cast<char>(lead[more] | code >> (6 * more));
  while (more-- > 0) text += static_cast<char>(0x80 | (code >> (6 * more) & 0x3F));
}

}  // namespace gridwalk::detail
