// What a command is. A new one is a file that defines its function, and a line in main.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/words.hpp"

namespace gridwalk::cli {

/// Exit statuses. Of several, the highest wins.
enum Status : std::uint8_t {
  success = 0,
  negative = 1,  ///< A grid has no route, or an answer is wrong.
  failure = 2,   ///< Bad input or usage, or a failed write.
};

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

struct Syntax {
  std::string_view usage;
  std::string_view about;
  std::vector<FlagGroup> groups;
  std::string_view examples;
};

/// Hands each flag its values and returns the operands, or nothing if it has printed the help or
/// the version instead. Throws Error on bad usage.
std::optional<Words> parse_arguments(const Syntax& syntax, std::span<char* const> arguments);

using detail::parse_count;

Status solve_command(std::span<char* const> arguments);
Status dtw_command(std::span<char* const> arguments);
Status totals_command(std::span<char* const> arguments);
Status verify_command(std::span<char* const> arguments);
Status generate_command(std::span<char* const> arguments);
Status judge_command(std::span<char* const> arguments);
Status explain_command(std::span<char* const> arguments);

}  // namespace gridwalk::cli
