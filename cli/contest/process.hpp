// Runs a program that may misbehave.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gridwalk::cli {

constexpr std::size_t most_output = std::size_t{1} << 20;

enum class Ending : std::uint8_t { exited, signalled, timed_out, flooded };

struct Run {
  Ending ending = Ending::exited;
  int code = 0;  ///< The exit status or the signal.
  std::string output;
  std::string errors;  ///< Only the end of what went to standard error.
};

struct Program {
  std::vector<std::string> words;  ///< Its name, looked up in PATH, and its arguments.
  std::chrono::duration<double> timeout{2};
};

/// Whatever the program started has ended when this returns or throws, and before a signal such
/// as Ctrl-C ends this process. Throws std::system_error if the program cannot be started.
Run run(const Program& program, std::string_view input);

}  // namespace gridwalk::cli
