#include "test_cases.hpp"

#include <filesystem>
#include <set>

#include "../console.hpp"
#include "base/bytes.hpp"
#include "base/message.hpp"
#include "formats/answer.hpp"

namespace gridwalk::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using detail::escaped;
using detail::fail;

TestCase solved_case(const Game& game, std::string name, std::string input) {
  std::string expected = best_answer(read_input(game, input, name));
  return {std::move(name), std::move(input), std::move(expected)};
}

TestCase read_case(const Game& game, fs::path path) {
  TestCase test = solved_case(game, path.string(), std::string(detail::read_bytes(path).content));
  const auto answers = detail::load_answers(path.replace_extension(".out"));
  const std::string name = escaped(path.string());
  if (answers.size() != 1) fail(name, ": expected 1 answer but found ", answers.size());
  const std::string given = answers[0] ? to_string(answers[0]->score) : "none";
  if (given != test.expected) {
    say("warning: ", concat(name, ": the answer is ", given, ", but the best is ", test.expected));
  }
  test.expected = given;
  return test;
}

}  // namespace

TestCase built_in_case(const Series& series, std::size_t index) {
  const Game& game = *series.game;
  if (index < game.examples.size()) {
    return solved_case(game, concat("published example ", index + 1),
                       std::string(game.examples[index]));
  }
  const int place = static_cast<int>(index - game.examples.size());
  return solved_case(game, concat("generated input ", place + 1), to_text(generate(series, place)));
}

std::vector<TestCase> read_cases(const Game& game, const std::string& folder) {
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
  for (const auto& input : inputs) cases.push_back(read_case(game, input.second));
  return cases;
}

}  // namespace gridwalk::cli
