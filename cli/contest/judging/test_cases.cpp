#include "test_cases.hpp"

#include <filesystem>

#include "api/replay.hpp"
#include "base/bytes.hpp"
#include "base/message.hpp"
#include "contest/test_files.hpp"
#include "formats/answer.hpp"
#include "front/naming.hpp"

namespace gridwalk::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using detail::escaped;
using detail::fail;

TestCase read_case(const Game& game, const TestFiles& files, detail::Tolerance tolerance) {
  TestCase test = solved_case(game, files.input.string(),
                              std::string(detail::read_bytes(files.input).content), tolerance);
  if (files.answers.empty()) {
    fail(escaped(test.name), ": there is no answer file, such as ",
         escaped(fs::path(files.input).replace_extension(".out").string()), " (or .ans, or .a)");
  }
  for (const fs::path& path : files.answers) {
    const auto answers = detail::load_answers(path);
    const std::string name = escaped(path.string());
    if (answers.size() != 1) fail(name, ": expected 1 answer but found ", answers.size());
    const std::optional<Result>& result = answers[0].result;
    const std::optional<Score> given = result ? std::optional(result->score) : std::nullopt;
    if (!test.accepts(given)) {
      fail(name, ": the answer is ", to_text(given), ", but the ",
           game.counting() ? "count" : "best", " is ", to_text(test.expected),
           "; this file is wrong, or is for other rules",
           test.is_floating ? ", or needs a --tolerance" : "");
    }
    test.answer_files.push_back(path.string());
  }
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
  std::vector<TestCase> cases;
  for (const TestFiles& files : find_tests(folder, true))
    cases.push_back(read_case(game, files, tolerance));
  if (cases.empty()) fail(escaped(folder), ": there is no .in file in this folder");
  std::ranges::sort(cases, {}, [](const TestCase& test) {
    return std::pair(test.input.size(), std::string_view(test.name));
  });
  return cases;
}

}  // namespace gridwalk::cli
