// The public solvers with a Tuning of the caller's choice, for tests and benchmarks.
#pragma once

#include <gridwalk/solve.hpp>
#include <gridwalk/speech.hpp>

#include "solvers/tuning.hpp"

namespace gridwalk::detail {

std::optional<Result> solve(const GridView& grid, const Rules& rules, const Options& options,
                            const Tuning& tuning);
std::vector<std::optional<Result>> solve_batch(std::span<const GridView> grids, const Rules& rules,
                                               const Options& options, const Tuning& tuning);
std::vector<double> totals(const GridView& grid, const Rules& rules, const Options& options,
                           const Tuning& tuning);
std::vector<double> marginals(const GridView& grid, const Rules& rules, const Options& options,
                              const Tuning& tuning);
std::vector<std::optional<Alignment>> forced_align(std::span<const Utterance> utterances,
                                                   std::int64_t blank, const Options& options,
                                                   const Tuning& tuning);
WordAlignment align_words(const GridView& log_probs, std::span<const Segment> segments,
                          std::int64_t blank, double gap_cost, double cut_cost,
                          const Options& options, const Tuning& tuning);

}  // namespace gridwalk::detail
