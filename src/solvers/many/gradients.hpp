// The soft scores of many grids, and the derivatives of soft or best scores.
#pragma once

#include "solvers/call.hpp"
#include "solvers/many/first_fault.hpp"
#include "solvers/soft/front_cells.hpp"

namespace gridwalk::detail {

/// A soft cell takes about as long as this many stored ones under a best score.
inline constexpr std::int64_t soft_effort = 4;

/// Returns each item's score, which is the worst infinity if it has no route, and writes what else
/// it wants. An item's error goes to `fault`. It uses `job.threads`, which is not 0.
std::vector<double> score_items(std::span<const SoftItem> items, const Rules& rules,
                                const MoveTable& moves, const Job& job, FirstFault& fault,
                                Progress& progress);

/// The same as a whole call. If `is_batch`, an error names its item.
std::vector<double> score_items(std::span<const SoftItem> items, const Rules& rules,
                                const Options& options, const Tuning& tuning, bool is_batch = true);

/// `xs[k]` against `ys[k]`. `gradients(k)` says where its two derivatives go.
std::vector<double> score_pairs(std::span<const Sequence> xs, std::span<const Sequence> ys,
                                const std::function<std::array<double*, 2>(std::size_t)>& gradients,
                                const Rules& rules, const Options& options,
                                const Tuning& tuning = {});

}  // namespace gridwalk::detail
