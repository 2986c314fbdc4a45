#include "base/utf8.hpp"

#include <utf8.h>

#include <iterator>

namespace gridwalk::detail {

std::string_view first_character(std::string_view text) {
  const std::string_view start = text.substr(0, 4);
  if (start.empty() || static_cast<unsigned char>(start[0]) < 0x80 ||
      utf8::find_invalid(start.begin(), start.end()) == start.begin())
    return text.substr(0, 1);
  const char* end = start.data();
  utf8::unchecked::next(end);
  return start.substr(0, end - start.data());
}

std::string_view take_character(std::string_view& rest) {
  const std::string_view character = first_character(rest);
  rest.remove_prefix(character.size());
  return character;
}

char32_t code_of(std::string_view character) {
  return character.size() == 1 ? static_cast<unsigned char>(character[0])
                               : utf8::unchecked::peek_next(character.begin());
}

bool append_wide(std::string& text, std::string_view bytes, std::size_t unit_size,
                 bool big_endian) {
  std::u32string units(bytes.size() / unit_size, 0);
  for (std::size_t k = 0; k < units.size() * unit_size; ++k) {
    const std::size_t place = big_endian ? unit_size - 1 - k % unit_size : k % unit_size;
    units[k / unit_size] |= char32_t{static_cast<unsigned char>(bytes[k])} << (8 * place);
  }
  try {
    unit_size == 2 ? utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text))
                   : utf8::utf32to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return false;
  }
  return bytes.size() % unit_size == 0;
}

}  // namespace gridwalk::detail
