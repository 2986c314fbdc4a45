// Random rules and boards, for a problem that so far has only its size.
#pragma once

#include "reference/problem.hpp"
#include "support/random.hpp"

namespace gridwalk::test {

/// A one-way preset as it is, or its steps in any orientation and order under any other rules.
void choose_preset_steps(Random& random, Problem& problem);

/// One-way steps that no preset has: subsets, long offsets and long lists.
void choose_unusual_steps(Random& random, Problem& problem);

/// One-way steps with offsets of at most 2, some of them twice.
void choose_short_steps(Random& random, Problem& problem);

/// Sakoe and Chiba's patterns, or chains of any parts.
void choose_chains(Random& random, Problem& problem);

/// Steps, tiles or portals that may loop. Under min, also *K, geometric, or a bottleneck for either
/// goal.
void choose_looping_moves(Random& random, Problem& problem, Goal goal);

/// A minimum or a bottleneck by steps to the cells around, or knight's moves, with no board but for
/// water.
void choose_map_rules(Random& random, Problem& problem);

}  // namespace gridwalk::test
