// Judging needs process groups and signals, to end whatever a program has started.
#include "base/message.hpp"
#include "command.hpp"

namespace gridwalk::cli {

Status judge_command(std::span<char* const> /*arguments*/) {
  detail::fail(
      "judge needs Linux, macOS or WSL; here, generate makes tests and verify checks answers");
}

}  // namespace gridwalk::cli
