// Text for the report of a failure.
#pragma once

#include <optional>
#include <ostream>
#include <string>

#include "reference/problem.hpp"
#include "solvers/tuning.hpp"

namespace gridwalk::test {

/// ROW,COL
std::string describe(Cell cell);
/// Two answers have the same text only if they agree bit for bit, in type, score and route.
std::string describe(const std::optional<Result>& answer);
std::string describe(const Rules& rules);
/// With its cells, unless there are too many to read.
std::string describe(const Problem& problem);
std::string describe(const GridView& view);
std::string describe(const Options& options, const detail::Tuning& tuning);

}  // namespace gridwalk::test

namespace gridwalk {

inline void PrintTo(const Result& result, std::ostream* out) { *out << test::describe(result); }

}  // namespace gridwalk
