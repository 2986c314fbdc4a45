// The inputs that a solution is judged on, with their answers.
#pragma once

#include <string>
#include <vector>

#include "api/verify.hpp"
#include "contest/series.hpp"

namespace gridwalk::cli {

struct TestCase {
  std::string name;
  std::string input;
  std::optional<Score> expected;
  bool is_floating = false;  ///< The sums are.
  double slack = 0;          ///< By which an answer may differ.
  bool is_best = true;       ///< False if `expected` comes from a file, and is wrong.

  [[nodiscard]] bool accepts(const std::optional<Score>& answer) const;
};

/// Throws Error if the input is malformed, or if the rules cannot be solved on it.
TestCase solved_case(const Game& game, std::string name, std::string input,
                     detail::Tolerance tolerance);

/// The published examples, then the series.
TestCase built_in_case(const Series& series, std::size_t index, detail::Tolerance tolerance);

/// A folder's NAME.in and NAME.out pairs, the shortest input first. Warns of an answer that is not
/// the best. Throws Error if there is no pair, or if a file is missing or malformed.
std::vector<TestCase> read_cases(const Game& game, const std::string& folder,
                                 detail::Tolerance tolerance);

}  // namespace gridwalk::cli
