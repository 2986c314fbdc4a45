// Runs a program that may misbehave.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gridwalk::cli {

constexpr std::size_t most_output = std::size_t{1} << 20;

enum class Ending : std::uint8_t { exited, signalled, timed_out, flooded, too_large };

struct Run {
  Ending ending = Ending::exited;
  int code = 0;  ///< The exit status or the signal.
  std::string output;
  std::string errors;  ///< Only the end of what went to standard error.
};

struct Program {
  std::vector<std::string> words;  ///< Its name, looked up in PATH, and its arguments.
  std::chrono::duration<double> timeout{2};
  std::int64_t megabytes = 0;         ///< Of 2^20 bytes, that it may hold at once; 0 for any.
  std::filesystem::path folder = {};  ///< Where it runs; the current one if empty.
  std::string input_file = {};        ///< In that folder; standard input if empty.
  std::string output_file = {};       ///< The same, for `Run::output`.
  std::int64_t stack_megabytes = 0;   ///< 0 for the stack that this process has.
  std::vector<std::string> environment = {};  ///< Each NAME=VALUE, on top of this process's.
  std::size_t most_errors = 1000;             ///< How much of the end of standard error is kept.
  bool merges_errors = false;                 ///< Standard error goes to the output.
};

/// The file that this name would run, or nothing.
std::string find_program(const std::string& name);

/// So that words which name files still do in another folder.
void make_paths_absolute(std::vector<std::string>& words);

/// While it lives, a signal that would end this process, such as Ctrl-C, makes `run` throw
/// Interrupted. It takes effect at the end. There is one at a time.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();
};

struct Interrupted : std::exception {};

/// Needs HeldSignals. Whatever the program started has ended when this returns or throws.
/// Throws std::system_error if the program cannot be started.
Run run(const Program& program, std::string_view input);

}  // namespace gridwalk::cli
