// Describes what a reader made of an input, so that a test states it in one line.
#pragma once

#include <functional>
#include <gridwalk/gridwalk.hpp>
#include <initializer_list>
#include <string>
#include <string_view>

#include "formats/reading.hpp"

namespace gridwalk::test {

/// The format and the cells: "table 1 x/2.5 3". Grids are joined by "|".
std::string describe(const Grid& grid);

/// The message of the Error that `action` throws.
std::string error_of(const std::function<void()>& action);

struct Case {
  std::string_view input;
  /// As `describe` gives it, or for an error "LINE:COLUMN: " and a part of the message.
  std::string_view outcome;
};

void check(std::initializer_list<Case> cases, const LoadOptions& options = {},
           std::string_view name = "in", detail::Content content = detail::Content::grid);

}  // namespace gridwalk::test
