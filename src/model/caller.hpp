// A refusal names the argument that would settle it, as its caller would type that.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gridwalk::detail {

/// The playground speaks as the command does.
enum class Caller : std::uint8_t { cpp, command, python };

struct Argument {
  Argument(const char* keyword, std::string_view word = "") : name(keyword), value(word) {}

  std::string_view name;   ///< Python's keyword, which is also the member's name in C++.
  std::string_view value;  ///< A word, a number, "true" or "false". If empty, any value is meant.
};

/// Such as --no-header, header=False or header = false.
std::string spell(Caller caller, Argument argument);

/// The argument that defines these tiles, each of the form CHAR=WORD,...
std::string spell_tiles(Caller caller, const std::vector<std::string>& tiles);

}  // namespace gridwalk::detail
