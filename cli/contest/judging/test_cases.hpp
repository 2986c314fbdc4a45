// The inputs that a solution is judged on, with their answers.
#pragma once

#include <string>
#include <vector>

#include "../../command.hpp"
#include "api/verify.hpp"
#include "front/generate/series.hpp"

namespace gridwalk::cli {

struct TestCase {
  std::string name;
  std::string input;
  std::optional<Score> expected;
  bool is_floating = false;  ///< The sums are.
  double slack = 0;          ///< By which an answer may differ.
  std::vector<std::string> answer_files = {};

  [[nodiscard]] bool accepts(const std::optional<Score>& answer) const;
};

/// Throws Error if the input is malformed, or if the rules cannot be solved on it.
TestCase solved_case(const Game& game, std::string name, std::string input,
                     detail::Tolerance tolerance);

/// The published examples, then the series.
TestCase built_in_case(const Series& series, std::size_t index, detail::Tolerance tolerance);

/// A folder's tests, the shortest input first. Throws Error if there are none, or if a file is
/// missing, malformed or wrong.
std::vector<TestCase> read_cases(const Game& game, const std::string& folder,
                                 detail::Tolerance tolerance);

}  // namespace gridwalk::cli
