// Looks a word up in a fixed list.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "base/message.hpp"

namespace gridwalk::detail {

template <class T, std::size_t N>
using Names = std::array<std::pair<std::string_view, T>, N>;

/// Throws on another word, and lists the names and then the `others`.
template <class T, std::size_t N>
T look_up(const Names<T, N>& names, std::string_view word, std::string_view what,
          std::string_view others = "") {
  for (const auto& [name, value] : names) {
    if (name == word) return value;
  }
  std::string choices;
  for (const auto& entry : names) choices += concat(choices.empty() ? "" : ", ", entry.first);
  fail(quote(word), " is not ", what, " (", choices, others, ")");
}

}  // namespace gridwalk::detail
