// Runs a C or C++ solution once more, on a build that stops at undefined behaviour.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "process.hpp"

namespace gridwalk::cli {

/// For GCC and Clang. Each standard library passes over the other's setting.
inline constexpr std::array sanitizer_flags{
    "-O1",
    "-g",
    "-fno-omit-frame-pointer",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"};

struct SanitizedBuild {
  std::string file;         ///< The program.
  std::string source_name;  ///< Without its folder.
  std::string source_text;
};

/// Whether the build gets as far as its `main`. Under a limit on address space, it cannot.
bool can_start(const SanitizedBuild& build, const Program& plain);

/// The fault and its line of source, or nothing if the run shows none. `plain` says how the
/// solution takes its input. This build is slower and larger, so a lack of time or memory is no
/// fault.
std::optional<std::string> find_fault(const SanitizedBuild& build, const Program& plain,
                                      std::string_view input);

}  // namespace gridwalk::cli
