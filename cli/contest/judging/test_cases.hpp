// The inputs that a solution is judged on, with their answers.
#pragma once

#include <string>
#include <vector>

#include "../../command.hpp"
#include "api/verify.hpp"
#include "front/generate/series.hpp"

namespace gridwalk::cli {

/// A score or a count. Nothing if there is no route.
using Answer = std::optional<Score>;

struct Expected {
  Answer answer;
  bool is_floating = false;  ///< The sums are.
  double slack = 0;          ///< By which an answer may differ.

  [[nodiscard]] bool accepts(const Answer& given) const;
};

struct TestCase {
  const Game* game = nullptr;
  std::string name;
  std::string input;
  std::vector<Expected> expected = {};  ///< One for each grid of the input.
  std::vector<std::string> answer_files = {};

  /// The answers that make up all of `output`, spaces apart. Nothing unless each grid has one.
  [[nodiscard]] std::optional<std::vector<Answer>> read_answers(std::string_view output) const;
  /// The first grid whose answer is wrong.
  [[nodiscard]] std::optional<std::size_t> first_wrong(std::span<const Answer> answers) const;
  [[nodiscard]] std::string words(std::span<const Answer> answers) const;
  [[nodiscard]] std::string expected_words() const;
};

/// Throws Error if the input is malformed, or if the rules cannot be solved on it.
TestCase solved_case(const Game& game, std::string name, std::string input,
                     detail::Tolerance tolerance);

/// The published examples, then the series.
TestCase built_in_case(const Series& series, std::size_t index, detail::Tolerance tolerance);

/// A folder's tests, the shortest input first. Throws Error if there are none, or if a file is
/// missing, malformed or wrong.
std::vector<TestCase> read_tests(const Game& game, const std::string& folder,
                                 detail::Tolerance tolerance);

}  // namespace gridwalk::cli
