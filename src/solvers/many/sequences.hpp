// The public functions on sequences, from checked ones: for a front that names them its own way,
// and with a Tuning for tests.
#pragma once

#include <gridwalk/sequences.hpp>

#include "cells/sequence.hpp"
#include "solvers/tuning.hpp"

namespace gridwalk::detail {

/// `ys` is null to compare `xs` with itself.
std::vector<double> all_pairs(const std::vector<Sequence>& xs, const std::vector<Sequence>* ys,
                              const Rules& rules, const Options& options,
                              const Tuning& tuning = {});

/// Throws on rules that no search can follow. A search replaces the start and end of the dtw
/// preset, unless a front knows that the user has `named_places`.
void check_search_rules(const Rules& rules, bool named_places = false);

std::vector<Result> search(const Sequence& query, const Sequence& series,
                           std::optional<std::int64_t> most, std::optional<double> limit,
                           const Rules& rules, const Options& options, const Tuning& tuning = {});

}  // namespace gridwalk::detail
