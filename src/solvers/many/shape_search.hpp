#pragma once

#include "solvers/many/sequences.hpp"

namespace gridwalk::detail {

/// `search` with `normalize`, once its arguments have been checked.
std::vector<Result> search_shape(const Sequence& query, const Sequence& series, std::int64_t k,
                                 std::optional<double> limit, const Rules& rules,
                                 const Options& options, const Tuning& tuning);

}  // namespace gridwalk::detail
