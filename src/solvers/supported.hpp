// The features that each fast path supports. A problem that has any other gets the general form of
// its solver, which goes a cell at a time and asks cells/cells.hpp about each move. The lists that
// choose the solver itself are in model/problem.cpp, and those for Pricing in model/moves.cpp.
#pragma once

#include "model/features.hpp"

namespace gridwalk::detail::supported {

using enum Feature;

/// Those that a Relaxation takes from one value for each cell, apart from the goal.
inline constexpr Features priced_moves{bottleneck, weights, penalties};
/// Those that need a staged cost for each move and cell.
inline constexpr Features staged_costs{zero_weights, chains, geometric, corners};

// One-way moves.
inline constexpr Features narrow_kernel = priced_moves | Features{maximum, free_start, zero_walls};
inline constexpr Features lane_kernels = narrow_kernel | staged_costs;
inline constexpr Features sweep_kernels = lane_kernels | Features{edits};
inline constexpr Features warp_kernels = priced_moves | Features{zero_weights};
/// Under these, no route costs less than LB_Keogh, provided that no step is cheaper than a plain
/// one. The others only forbid routes, or add to their cost.
inline constexpr Features lower_bounds =
    priced_moves | Features{chains, corners, zero_walls, turns};
/// Under these, no move lowers a total, provided that no cell or penalty is negative.
inline constexpr Features pruning =
    priced_moves | staged_costs | Features{free_start, zero_walls, edits};
/// Under these, a cell that lies on no route has no effect on any.
inline constexpr Features slope_limits =
    priced_moves | Features{maximum, zero_weights, free_start, chains, zero_walls, soft};
/// Under these, a grid and its transpose have the same score if the moves are symmetric.
inline constexpr Features transposing = sweep_kernels | Features{turns, soft};
/// Under these, a route keeps to the columns between its two ends, as a match in a series must.
inline constexpr Features search = lane_kernels | Features{loops, slopes, turns, row_sizes};

// Moves that may loop.
/// Under these, no route is better than its last two cells, provided that no weight is below 1.
inline constexpr Features shortening =
    priced_moves |
    Features{maximum, loops, free_start, geometric, corners, zero_walls, exits, water, portals};
/// Under these, Dijkstra's inner loop prices a move by its two ends.
inline constexpr Features inline_prices = shortening | Features{zero_weights, turns, wrap};
/// Under these, only a guarded move needs `may_enter`. A slope that forbids one shows in its cost.
inline constexpr Features inline_gates = inline_prices | Features{slopes, row_sizes};
inline constexpr Features a_star{loops,     weights, zero_weights, penalties, free_start,
                                 geometric, corners, zero_walls,   slopes,    turns,
                                 exits,     water,   row_sizes,    wrap};
inline constexpr Features squares =
    priced_moves |
    Features{maximum, loops, free_start, geometric, corners, zero_walls, slopes, row_sizes, wrap};
inline constexpr Features jump_points{loops, free_start, geometric, corners, zero_walls};

}  // namespace gridwalk::detail::supported
