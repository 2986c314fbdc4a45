// Reads what `gridwalk solve` prints.
#pragma once

#include <filesystem>
#include <gridwalk/solve.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace gridwalk::detail {

/// One answer a grid, in the plain or the JSON form; an empty one claims that there is no route.
/// Never returns an empty list: empty or malformed input throws Error with a place.
std::vector<std::optional<Result>> parse_answers(std::string_view content, std::string_view name);

/// "-" is standard input.
std::vector<std::optional<Result>> load_answers(const std::filesystem::path& path);

}  // namespace gridwalk::detail
