// Prints a score and its route.
#pragma once

#include <cstdint>
#include <gridwalk/solve.hpp>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"

namespace gridwalk::cli {

struct Style {
  bool route = false;
  bool json = false;
};

/// --route and --json, which store into `style`.
std::vector<Flag> style_flags(Style& style);

/// Adds a grid's answer to the buffer, which it prints whenever it is full.
void put_answer(std::string& buffer, std::int64_t rows, std::int64_t cols,
                const std::optional<Result>& best, Style style);

void print_if_full(std::string& buffer);

}  // namespace gridwalk::cli
