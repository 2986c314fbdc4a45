// A flag, which the command lists in its help and the playground in its form.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/words.hpp"

namespace gridwalk::front {

using Word = const std::string&;
using Words = std::vector<std::string>;

struct Flag {
  std::string_view name;
  std::string_view value;  ///< The value's name in the help; empty if the flag takes none.
  std::string_view help;
  /// Called for each use, in the order typed. Throws Error to refuse the value.
  std::function<void(const std::string&)> take;
};

struct FlagGroup {
  std::string_view title;
  std::vector<Flag> flags;
};

using detail::parse_count;

}  // namespace gridwalk::front
