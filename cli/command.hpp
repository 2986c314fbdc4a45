// What a command is. A new one is a file that defines its function, and a line in main.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "front/flag.hpp"

namespace gridwalk::cli {

using namespace front;

/// Exit statuses. Of several, the highest wins.
enum Status : std::uint8_t {
  success = 0,
  negative = 1,  ///< A grid has no route, or an answer is wrong.
  failure = 2,   ///< Bad input or usage, or a failed write.
};

struct Syntax {
  std::string_view usage;
  std::string_view about;
  std::vector<FlagGroup> groups;
  std::string_view examples;
};

/// Hands each flag its values and returns the operands, or nothing if it has printed the help or
/// the version instead. Throws Error on bad usage.
std::optional<Words> parse_arguments(const Syntax& syntax, std::span<char* const> arguments);

Status solve_command(std::span<char* const> arguments);
Status dtw_command(std::span<char* const> arguments);
Status totals_command(std::span<char* const> arguments);
Status verify_command(std::span<char* const> arguments);
Status generate_command(std::span<char* const> arguments);
Status judge_command(std::span<char* const> arguments);
Status explain_command(std::span<char* const> arguments);

}  // namespace gridwalk::cli
