// Why a program may fail before its algorithm is even tried.
#pragma once

#include <string>
#include <vector>

#include "../../command.hpp"
#include "front/generate/puzzle.hpp"
#include "trial.hpp"

namespace gridwalk::cli {

/// Throws Error if the program is a script that cannot start, as its first line ends in CRLF.
void check_script(const Program& program);

/// A sentence or two with the likely cause and its cure, or nothing. `files` are those that may
/// hold its code. `first` is false if it has passed a test. It may be run again, so this needs
/// HeldSignals.
std::string likely_cause(const Game& game, const Program& program, const Trial& trial,
                         const std::vector<std::string>& files, bool first);

}  // namespace gridwalk::cli
