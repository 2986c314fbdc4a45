// gridwalk judge GAME -- PROGRAM [ARG...]
#include <algorithm>

#include "base/message.hpp"
#include "command.hpp"
#include "console.hpp"
#include "contest/shrink.hpp"
#include "contest/test_cases.hpp"
#include "explain/render/render.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"
#include "output_file.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;
using detail::escaped;
using detail::fail;

constexpr std::string_view usage =
    "gridwalk judge cow-solitaire|marbles [FLAG...] -- PROGRAM [ARG...]";

constexpr std::string_view about =
    "Runs a solution on the published examples, then on generated inputs from small\n"
    "to large. It reads an input on standard input, and prints the score.\n"
    "The first failure is shrunk, and shown with the best route.\n"
    "Exit status: 0 all passed, 1 one failed, 2 bad usage or a bad test file.";

constexpr std::string_view examples =
    "  gridwalk judge cow-solitaire -- ./solitaire\n"
    "  gridwalk judge marbles --save failing.in -- python3 marbles.py\n"
    "  gridwalk judge marbles --tests tests --timeout 0.5 -- ./marbles\n";

struct Judging {
  Series series{.count = 200};
  Program program;
  std::optional<std::string> folder;
  std::optional<std::string> save;
};

double parse_seconds(std::string_view word) {
  constexpr int day = 86400;
  const detail::Number number = detail::parse_number(word);
  const bool numeric =
      number.kind == detail::Number::integer || number.kind == detail::Number::real;
  if (numeric && number.value > 0 && number.value <= day) return number.value;
  fail(detail::quote(word), " is not a number of seconds above 0 and at most ", day);
}

std::string indented(std::string_view text) {
  constexpr std::size_t most_shown = 4000;
  std::string lines;
  for (std::string_view rest = text.substr(0, most_shown); !rest.empty();) {
    lines += concat("  ", escaped(detail::take_line(rest)), '\n');
  }
  return text.size() > most_shown ? lines + "  ...\n" : lines;
}

void show_failure(const Judging& judging, const Trial& trial, bool shrunk) {
  print(concat('\n', shrunk ? "Input, shrunk:\n" : "Input:\n", indented(trial.input),
               "\nExpected: ", trial.expected, "\nReceived: ", describe_run(trial, judging.program),
               '\n'));
  if (!trial.run.errors.empty()) {
    print(concat("\nIts standard error ended with:\n", indented(trial.run.errors)));
  }
  const Grid grid = read_input(*judging.series.game, trial.input);
  const detail::Explanation explanation = detail::explain(grid.view(), grid.rules);
  print('\n' + detail::render_text({explanation, grid.suits, "The input"}, wants_colour()));
}

// No file that the judge reads or runs may be replaced by --save.
Words files_in_use(const Judging& judging, const std::vector<TestCase>& from_folder) {
  Words files = judging.program.words;
  for (const TestCase& test : from_folder) {
    files.push_back(test.name);
    files.push_back(test.name.substr(0, test.name.rfind('.')) + ".out");
  }
  return files;
}

Status judge(const Judging& judging) {
  const Game& game = *judging.series.game;
  const auto from_folder =
      judging.folder ? read_cases(game, *judging.folder) : std::vector<TestCase>{};
  const std::size_t count =
      judging.folder ? from_folder.size() : game.examples.size() + judging.series.count;
  for (std::size_t index = 0; index < count; ++index) {
    show_progress(static_cast<double>(index) / static_cast<double>(count));
    const TestCase test =
        judging.folder ? from_folder[index] : built_in_case(judging.series, index);
    Trial trial = try_input(judging.program, test.input, test.expected);
    if (trial.fault == Fault::none) continue;

    print(concat(fault_name(trial.fault), " on ", escaped(test.name), " (test ", index + 1, " of ",
                 count, ").\n"));
    if (const std::optional<Puzzle> puzzle = from_text(game, test.input)) {
      // Against a wrong answer file, the failure says nothing about other inputs.
      if (test.expected == best_answer(read_input(game, test.input))) {
        trial = shrink(judging.program, *puzzle, trial);
      }
    }
    show_failure(judging, trial, trial.input != test.input);
    if (judging.save) write_file(*judging.save, trial.input, files_in_use(judging, from_folder));
    return negative;
  }
  print(concat("Passed ", detail::counted(static_cast<std::int64_t>(count), "test"), ".\n"));
  return success;
}

}  // namespace

Status judge_command(std::span<char* const> arguments) {
  Judging judging;
  bool generates = false;
  const FlagGroup tests{
      "Tests",
      {{"--count", "N", "the number of generated inputs (default 200)",
        [&](Word word) {
          judging.series.count = static_cast<int>(parse_count(word, 0, most_inputs));
          generates = true;
        }},
       {"--seed", "S", "a whole number that picks them (default 1)",
        [&](Word word) {
          judging.series.seed = parse_count(word);
          generates = true;
        }},
       {"--tests", "DIR", "run the .in and .out pairs there instead",
        [&](Word word) { judging.folder = word; }},
       {"--timeout", "SECONDS", "the time allowed for each input (default 2)",
        [&](Word word) {
          judging.program.timeout = std::chrono::duration<double>(parse_seconds(word));
        }},
       {"--save", "FILE", "write the failing input there",
        [&](Word word) { judging.save = word; }}}};
  const auto dashes = std::ranges::find(arguments, std::string_view("--"));
  const std::optional<Words> words =
      parse_arguments({usage, about, {tests}, examples}, {arguments.begin(), dashes});
  if (!words) return success;
  if (words->size() != 1 || arguments.end() - dashes < 2) {
    fail("judge takes a game, then -- and the program to run (see --help)");
  }
  if (generates && judging.folder) fail("--tests cannot be used with --count or --seed");
  judging.series.game = &find_game(words->front());
  judging.program.words.assign(dashes + 1, arguments.end());
  return judge(judging);
}

}  // namespace gridwalk::cli
