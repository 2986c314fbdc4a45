#include <array>
#include <exception>

#include "base/memory.hpp"
#include "command.hpp"
#include "console.hpp"

namespace gridwalk::cli {
namespace {

struct Command {
  std::string_view name;
  Status (*run)(std::span<char* const> arguments);
};

constexpr std::array commands{
    Command{"solve", solve_command},       Command{"verify", verify_command},
    Command{"generate", generate_command}, Command{"judge", judge_command},
    Command{"explain", explain_command},   Command{"dtw", dtw_command},
    Command{"totals", totals_command},
};

Status dispatch(std::span<char* const> arguments) {
  for (const Command& command : commands) {
    if (!arguments.empty() && arguments[0] == command.name) {
      return command.run(arguments.subspan(1));
    }
  }
  return solve_command(arguments);
}

}  // namespace
}  // namespace gridwalk::cli

int main(int argc, char** argv) {
  using namespace gridwalk::cli;
  try {
    prepare_console();
    return dispatch({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    say("gridwalk: ", gridwalk::detail::cause_of(error));
    return failure;
  }
}
