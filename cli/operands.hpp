// What the commands that take a grid share, besides the flags for its rules and its file.
#pragma once

#include <string>
#include <string_view>

#include "api/verify.hpp"
#include "command.hpp"
#include "console.hpp"
#include "front/grid_flags.hpp"

namespace gridwalk::cli {

// Each of these stores into its argument, which must outlive it.
Flag threads_flag(int& threads);
Flag tolerance_flag(detail::Tolerance& tolerance);

double parse_tolerance(std::string_view word);

/// The one operand of a command that takes one grid; standard input if there is none.
std::string one_grid(const Words& operands, std::string_view command);

}  // namespace gridwalk::cli
