// The public functions on sequences, from checked ones: for an interface that names them its own
// way, and with a Tuning for tests.
#pragma once

#include <functional>
#include <gridwalk/sequences.hpp>

#include "cells/sequence.hpp"
#include "model/moves.hpp"
#include "solvers/tuning.hpp"

namespace gridwalk::detail {

using SequenceSet = std::span<const Sequence>;

/// Checked copies, without the frames of NaN at their ends. `name` is the set's, for messages.
std::vector<Sequence> padded_set(std::span<const GridView> views, Metric metric,
                                 std::string_view name, const Options& options);

/// Whether every grid has the same score as its transpose. It may say no where that is so.
bool is_symmetric(const Rules& rules, const MoveTable& moves);

/// Settles Precision::input once for a whole call, whose scores can then be compared.
Rules with_precision_for(Rules rules, SequenceSet xs, SequenceSet ys);

/// Without `ys`, it compares `xs` with itself.
std::vector<double> all_pairs(SequenceSet xs, std::optional<SequenceSet> ys, const Rules& rules,
                              const Options& options, const Tuning& tuning = {});

/// The same with no matrix: any thread calls `take(i, j, score)`, once for each entry.
struct ScoreSink {
  std::function<void(std::int64_t, std::int64_t, double)> take;
  /// A score of row i that is above `cutoff(i)` may be given as infinite.
  std::function<double(std::int64_t)> cutoff;
};
void for_all_pairs(SequenceSet xs, std::optional<SequenceSet> ys, const Rules& rules,
                   const Options& options, const Tuning& tuning, const ScoreSink& sink);

std::vector<Neighbour> nearest(SequenceSet queries, std::optional<SequenceSet> series,
                               std::int64_t k, const Rules& given, const Options& options,
                               const Tuning& tuning = {});

/// The sequences' metric is `sqeuclidean`. `initial` may be null. There is a weight for each
/// sequence, or none.
std::vector<double> average(SequenceSet xs, const Sequence* initial, std::int64_t iterations,
                            const Rules& given, const Options& options, const Tuning& tuning = {},
                            std::span<const double> weights = {});

/// `dtw_average`, with a weight for each sequence or none.
std::vector<double> weighted_average(std::span<const GridView> xs, std::span<const double> weights,
                                     const std::optional<GridView>& initial,
                                     std::int64_t iterations, const Rules& rules,
                                     const Options& options);

struct SearchRequest {
  std::optional<std::int64_t> most = std::nullopt;
  std::optional<double> limit = std::nullopt;
  bool normalize = false;
};

/// A search replaces the start and the end of the dtw preset.
std::vector<Result> search(const Sequence& query, const Sequence& series,
                           const SearchRequest& request, const Rules& given, const Options& options,
                           const Tuning& tuning = {});

}  // namespace gridwalk::detail
