#include "test_cases.hpp"

#include <filesystem>

#include "api/replay.hpp"
#include "base/bytes.hpp"
#include "base/message.hpp"
#include "contest/test_files.hpp"
#include "formats/answer.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"
#include "front/naming.hpp"

namespace gridwalk::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using detail::escaped;
using detail::fail;

std::vector<Answer> answers_in(const fs::path& path, const TestCase& test) {
  const std::string name = escaped(path.string());
  if (test.game->has_cases() || test.game->none() != "none") {
    const detail::Bytes bytes = detail::read_bytes(path);
    const auto answers = test.read_answers(detail::Text(bytes.content, path.string()).content());
    if (!answers)
      fail(name, ": expected ", detail::counted(std::ssize(test.expected), "answer"), ", such as ",
           test.expected_words());
    return *answers;
  }
  // As gridwalk prints it, so perhaps with a route.
  const auto answers = detail::load_answers(path);
  if (answers.size() != 1) fail(name, ": expected 1 answer but found ", answers.size());
  const std::optional<Result>& result = answers[0].result;
  return {result ? std::optional(result->score) : std::nullopt};
}

TestCase read_case(const Game& game, const TestFiles& files, detail::Tolerance tolerance) {
  TestCase test = solved_case(game, files.input.string(),
                              std::string(detail::read_bytes(files.input).content), tolerance);
  if (files.answers.empty()) {
    fail(escaped(test.name), ": there is no answer file, such as ",
         escaped(fs::path(files.input).replace_extension(".out").string()), " (or .ans, or .a)");
  }
  for (const fs::path& path : files.answers) {
    const std::vector<Answer> given = answers_in(path, test);
    if (const auto wrong = test.first_wrong(given)) {
      fail(escaped(path.string()), ": the answer is ", test.words(given), ", but the ",
           game.counting() ? "count" : "best", " is ", test.expected_words(),
           "; this file is wrong, or is for other rules",
           test.expected[*wrong].is_floating ? ", or needs a --tolerance" : "");
    }
    test.answer_files.push_back(path.string());
  }
  return test;
}

}  // namespace

bool Expected::accepts(const Answer& given) const {
  if (!given || !answer || (!is_floating && slack == 0)) return given == answer;
  return std::abs(detail::as_double(*given) - detail::as_double(*answer)) <= slack;
}

std::optional<std::vector<Answer>> TestCase::read_answers(std::string_view output) const {
  const std::string none = game->none();
  std::vector<Answer> answers;
  for (const Expected& due : expected) {
    output = detail::trim_front(output);
    // A label is a word, the case's number and a colon.
    const std::string_view label = output.substr(0, output.find_first_of(":\n") + 1);
    if (game->has_cases() && label.ends_with(concat(answers.size() + 1, ':')) &&
        !detail::is_digit(label[0]))
      output = detail::trim_front(output.substr(label.size()));
    const std::string_view rest = output;
    const detail::Number number = detail::parse_number(detail::take_token(output));
    const bool says_none = rest.starts_with(none) &&
                           (rest == none || detail::space_length(rest.substr(none.size())) > 0);
    const bool whole = number.kind == detail::Number::integer;
    // A word such as -1 or 0 may be a score too.
    if (says_none && !(whole && due.accepts(number.whole))) {
      answers.emplace_back();
      output = rest.substr(none.size());
    } else if (whole) {
      answers.emplace_back(number.whole);
    } else if (number.kind == detail::Number::real && (due.is_floating || due.slack > 0)) {
      answers.emplace_back(number.value);
    } else {
      return std::nullopt;
    }
  }
  return detail::trim(output).empty() ? std::optional(answers) : std::nullopt;
}

std::optional<std::size_t> TestCase::first_wrong(std::span<const Answer> answers) const {
  for (std::size_t k = 0; k < answers.size(); ++k) {
    if (!expected[k].accepts(answers[k])) return k;
  }
  return std::nullopt;
}

std::string TestCase::words(std::span<const Answer> answers) const {
  std::string text;
  for (const Answer& answer : answers)
    text += concat(text.empty() ? "" : ", ", escaped(to_text(*game, answer)));
  return text;
}

std::string TestCase::expected_words() const {
  std::vector<Answer> answers(expected.size());
  std::ranges::transform(expected, answers.begin(), &Expected::answer);
  return words(answers);
}

TestCase solved_case(const Game& game, std::string name, std::string input,
                     detail::Tolerance tolerance) {
  TestCase test{&game, std::move(name), std::move(input)};
  for (const Grid& grid : read_input(game, test.input, test.name)) {
    Expected& due = test.expected.emplace_back();
    due.answer = naming(escaped(test.name), [&] { return answer_to(game, grid); });
    if (!due.answer || game.counting()) continue;
    due.is_floating = std::holds_alternative<double>(*due.answer);
    due.slack = std::max(tolerance.around(detail::as_double(*due.answer)),
                         detail::rounding_allowance(grid.view(), grid.rules));
  }
  return test;
}

TestCase built_in_case(const Series& series, std::size_t index, detail::Tolerance tolerance) {
  const Game& game = *series.game;
  if (index < game.examples.size()) {
    return solved_case(game, concat("published example ", index + 1),
                       std::string(game.examples[index]), tolerance);
  }
  const int place = static_cast<int>(index - game.examples.size());
  return solved_case(game, concat("generated input ", place + 1),
                     to_text(generate_input(series, place)), tolerance);
}

std::vector<TestCase> read_tests(const Game& game, const std::string& folder,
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
