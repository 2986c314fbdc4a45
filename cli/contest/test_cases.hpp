// The inputs that a solution is judged on, with their answers.
#pragma once

#include <string>
#include <vector>

#include "series.hpp"

namespace gridwalk::cli {

struct TestCase {
  std::string name;
  std::string input;
  std::string expected;
};

/// The published examples, then the series.
TestCase built_in_case(const Series& series, std::size_t index);

/// A folder's NAME.in and NAME.out pairs, the shortest input first. Warns of an answer that is not
/// the best. Throws Error if there is no pair, or if a file is missing or malformed.
std::vector<TestCase> read_cases(const Game& game, const std::string& folder);

}  // namespace gridwalk::cli
