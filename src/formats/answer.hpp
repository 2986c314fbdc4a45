// Reads what `gridwalk solve` prints.
#pragma once

#include <filesystem>
#include <gridwalk/solve.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace gridwalk::detail {

struct Answer {
  std::optional<Result> result;                     ///< Nothing claims that there is no route.
  std::optional<std::int64_t> rows = std::nullopt;  ///< Of the grid, where JSON gives them.
  std::optional<std::int64_t> cols = std::nullopt;
};

/// One answer a grid, in the plain or the JSON form.
/// Never returns an empty list: empty or malformed input throws Error with a place.
std::vector<Answer> parse_answers(std::string_view content, std::string_view name);

/// "-" is standard input.
std::vector<Answer> load_answers(const std::filesystem::path& path);

}  // namespace gridwalk::detail
