#include "test_cases.hpp"

#include <filesystem>
#include <set>

#include "api/replay.hpp"
#include "base/bytes.hpp"
#include "base/message.hpp"
#include "console.hpp"
#include "formats/answer.hpp"
#include "naming.hpp"

namespace gridwalk::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using detail::escaped;
using detail::fail;

TestCase read_case(const Game& game, fs::path path, detail::Tolerance tolerance) {
  TestCase test =
      solved_case(game, path.string(), std::string(detail::read_bytes(path).content), tolerance);
  const auto answers = detail::load_answers(path.replace_extension(".out"));
  const std::string name = escaped(path.string());
  if (answers.size() != 1) fail(name, ": expected 1 answer but found ", answers.size());
  const std::optional<Result>& result = answers[0].result;
  const std::optional<Score> given = result ? std::optional(result->score) : std::nullopt;
  test.is_best = test.accepts(given);
  if (test.is_best) return test;
  say("warning: ", concat(name, ": the answer is ", to_text(given), ", but the ",
                          game.counting() ? "count" : "best", " is ", to_text(test.expected)));
  test.expected = given;
  return test;
}

}  // namespace

bool TestCase::accepts(const std::optional<Score>& answer) const {
  if (!answer || !expected || (!is_floating && slack == 0)) return answer == expected;
  return std::abs(detail::as_double(*answer) - detail::as_double(*expected)) <= slack;
}

TestCase solved_case(const Game& game, std::string name, std::string input,
                     detail::Tolerance tolerance) {
  const Grid grid = read_input(game, input, name);
  TestCase test{std::move(name), std::move(input), {}};
  test.expected = naming(escaped(test.name), [&] { return answer_to(game, grid); });
  if (!test.expected || game.counting()) return test;
  test.is_floating = std::holds_alternative<double>(*test.expected);
  test.slack = std::max(tolerance.around(detail::as_double(*test.expected)),
                        detail::rounding_allowance(grid.view(), grid.rules));
  return test;
}

TestCase built_in_case(const Series& series, std::size_t index, detail::Tolerance tolerance) {
  const Game& game = *series.game;
  if (index < game.examples.size()) {
    return solved_case(game, concat("published example ", index + 1),
                       std::string(game.examples[index]), tolerance);
  }
  const int place = static_cast<int>(index - game.examples.size());
  return solved_case(game, concat("generated input ", place + 1), to_text(generate(series, place)),
                     tolerance);
}

std::vector<TestCase> read_cases(const Game& game, const std::string& folder,
                                 detail::Tolerance tolerance) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error) fail(escaped(folder), ": cannot read the folder: ", error.message());
  std::set<std::pair<std::uintmax_t, std::string>> inputs;
  for (const fs::directory_entry& entry : entries) {
    if (entry.path().extension() == ".in")
      inputs.emplace(entry.file_size(error), entry.path().string());
  }
  if (inputs.empty()) fail(escaped(folder), ": there is no .in file in this folder");
  std::vector<TestCase> cases;
  cases.reserve(inputs.size());
  for (const auto& input : inputs) cases.push_back(read_case(game, input.second, tolerance));
  return cases;
}

}  // namespace gridwalk::cli
