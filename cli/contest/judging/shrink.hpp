// Makes a failing input as small and plain as it can.
#pragma once

#include "../../command.hpp"
#include "front/generate/puzzle.hpp"
#include "trial.hpp"

namespace gridwalk::cli {

/// A trial with the same fault as `failed`, which was on `puzzle`. Its input is valid for the
/// game, and repeats no card that `puzzle` does not.
Trial shrink(const Program& program, const Puzzle& puzzle, const Trial& failed,
             detail::Tolerance tolerance);

}  // namespace gridwalk::cli
