#include "model/caller.hpp"

#include <algorithm>
#include <cctype>

#include "base/message.hpp"

namespace gridwalk::detail {
namespace {

std::string as_flag(Argument argument) {
  std::string name(argument.name);
  if (name == "tiles" || name == "portals") name.pop_back();  // The flag is given once for each.
  std::ranges::replace(name, '_', '-');
  if (name == "goal") return concat("--", argument.value);
  if (argument.value == "false") return "--no-" + name;
  return concat("--", name, argument.value.empty() || argument.value == "true" ? "" : " ",
                argument.value == "true" ? "" : argument.value);
}

std::string value_in(Caller caller, Argument argument) {
  const auto [name, value] = argument;
  const bool python = caller == Caller::python;
  if (value == "true" || value == "false")
    return std::string(!python ? value : value == "true" ? "True" : "False");
  if (value.empty() || value[0] < 'a') return std::string(value);  // a number, or a letter for one
  if (!python && name == "format") return concat("Format::", value);
  if (!python && name == "decimal") return value == "comma" ? "','" : "'.'";
  return quote(value);
}

}  // namespace

std::string spell(Caller caller, Argument argument) {
  if (caller == Caller::command) return as_flag(argument);
  const std::string_view equals = caller == Caller::python ? "="
                                  : argument.value.empty() ? ""
                                                           : " = ";
  return concat(argument.name, equals, value_in(caller, argument));
}

std::string spell_tiles(Caller caller, const std::vector<std::string>& tiles) {
  std::string list;
  for (const std::string& tile : tiles) {
    const bool plain = tile[0] == '.' || std::isalnum(static_cast<unsigned char>(tile[0])) != 0;
    const std::string_view mark = plain ? "" : tile[0] == '\'' ? "\"" : "'";  // for the shell
    list += caller == Caller::command
                ? concat(list.empty() ? "" : " ", "--tile ", mark, escaped(tile), mark)
                : concat(list.empty() ? "" : ", ", quote(tile));
  }
  return caller == Caller::command  ? list
         : caller == Caller::python ? concat("tiles=[", list, ']')
                                    : concat("tiles = {", list, '}');
}

}  // namespace gridwalk::detail
