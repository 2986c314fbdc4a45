// Makes a failing input as small and plain as it can.
#pragma once

#include "../../command.hpp"
#include "front/generate/puzzle.hpp"
#include "trial.hpp"

namespace gridwalk::cli {

/// A trial with the same fault as `failed`, which was on `puzzles`. Its input is valid for the
/// game, and repeats no card that those do not.
Trial shrink(const Solution& solution, const Puzzles& puzzles, const Trial& failed,
             detail::Tolerance tolerance);

}  // namespace gridwalk::cli
