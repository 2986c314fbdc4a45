// gridwalk judge GAME SOURCE, and gridwalk judge GAME -- PROGRAM [ARG...]
#include <algorithm>
#include <filesystem>

#include "base/message.hpp"
#include "command.hpp"
#include "console.hpp"
#include "contest/judging/advice.hpp"
#include "contest/judging/coverage.hpp"
#include "contest/judging/failure.hpp"
#include "contest/judging/shrink.hpp"
#include "contest/judging/source.hpp"
#include "contest/judging/test_cases.hpp"
#include "explain/render/text_table.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"
#include "front/generate/grid_game.hpp"
#include "model/words.hpp"
#include "operands.hpp"
#include "output_file.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;
using detail::escaped;
using detail::fail;

constexpr std::string_view judge_usage =
    "gridwalk judge cow-solitaire|marbles|grid [FLAG...] SOURCE...\n"
    "       gridwalk judge cow-solitaire|marbles|grid [FLAG...] -- PROGRAM [ARG...]";

constexpr std::string_view judge_about =
    "Runs a solution on the published examples, then on generated inputs from small\n"
    "to large. It reads an input on standard input, and prints the score. SOURCE is\n"
    "a .c, .cpp, .java or .py file. The first failure is shrunk, and explained.\n"
    "Several sources get a line each.\n"
    "Exit status: 0 all passed, 1 one failed, 2 bad usage or a bad test file.";

constexpr std::string_view judge_examples =
    "  gridwalk judge cow-solitaire --files solitair.in,solitair.out solitair.cpp\n"
    "  gridwalk judge marbles --save failing.in MarbleCollectionGame.java\n"
    "  gridwalk judge grid --like sample.in --min --steps four --none -1 maze.py\n"
    "  gridwalk judge marbles --tests tests --timeout 0.5 -- ./marbles\n";

struct Judging {
  Series series{.count = 200};
  Program program;
  Words sources;
  std::string label;  ///< What stands before the verdict, in a table of several.
  std::optional<std::string> folder;
  std::optional<std::string> save;
  detail::Tolerance tolerance;
  Words code_files;  ///< The sources or the program's words as they were typed, and the sample.
};

double parse_seconds(std::string_view word) {
  constexpr int day = 86400;
  const detail::Number number = detail::parse_number(word);
  const bool numeric =
      number.kind == detail::Number::integer || number.kind == detail::Number::real;
  if (numeric && number.value > 0 && number.value <= day) return number.value;
  fail(detail::quote(word), " is not a number of seconds above 0 and at most ", day);
}

void parse_files(std::string_view words, Program& program) {
  const auto names = detail::split_words(words, ',');
  const auto is_name = [](std::string_view name) {
    return !name.empty() && name != "." && name != ".." && name.find('/') == std::string_view::npos;
  };
  if (names.size() != 2 || !std::ranges::all_of(names, is_name) || names[0] == names[1]) {
    fail(detail::quote(words), " is not IN,OUT: two different names, with no folder");
  }
  program.input_file = names[0] == "-" ? "" : names[0];
  program.output_file = names[1] == "-" ? "" : names[1];
}

// No file that the judge reads or runs may be replaced by --save.
Words files_in_use(const Judging& judging, const std::vector<TestCase>& from_folder) {
  Words files = judging.code_files;
  for (const TestCase& test : from_folder) {
    files.push_back(test.name);
    files.insert(files.end(), test.answer_files.begin(), test.answer_files.end());
  }
  return files;
}

// Says the likely cause if the program seems not to have got as far as solving. Returns the trial
// to show, which is otherwise a smaller one.
Trial look_into(const Judging& judging, const Solution& solution, const Trial& trial, bool first) {
  const Game& game = *judging.series.game;
  const bool wrong = trial.fault == Fault::wrong_answer;
  if (first && trial.fault == Fault::memory) return trial;
  if ((first && trial.fault != Fault::undefined && !(wrong && judging.folder)) ||
      (trial.fault == Fault::unreadable && detail::trim(trial.run.output).empty())) {
    const std::string cause =
        likely_cause(game, solution.program, trial, judging.code_files, first);
    if (!cause.empty()) print(detail::paragraph(cause));
    if (first && !wrong && !cause.empty()) return trial;
  }
  const std::optional<Puzzles> puzzles = from_text(game, trial.test.input);
  return puzzles ? shrink(solution, *puzzles, trial, judging.tolerance) : trial;
}

// With several sources, each gets one line, and no failure is looked into.
Status run_tests(const Judging& judging, const Solution& solution,
                 const std::vector<TestCase>& from_folder, std::string_view remark) {
  const bool brief = judging.sources.size() > 1;
  const std::size_t count = judging.folder
                                ? from_folder.size()
                                : judging.series.game->examples.size() + judging.series.count;
  Coverage coverage(*judging.series.game);
  for (std::size_t index = 0; index < count; ++index) {
    show_progress(static_cast<double>(index) / static_cast<double>(count));
    const TestCase test = judging.folder ? from_folder[index]
                                         : built_in_case(judging.series, index, judging.tolerance);
    Trial trial = try_input(solution, test);
    if (!brief) coverage.add(test.input);
    if (trial.fault == Fault::none) continue;

    print(concat(judging.label, fault_name(trial.fault), " on ", escaped(test.name), " (test ",
                 index + 1, " of ", count, ").\n"));
    if (brief) return negative;
    trial = look_into(judging, solution, trial, index == 0);
    show_failure(solution, trial, trial.test.input != test.input);
    if (judging.save)
      write_file(*judging.save, trial.test.input, files_in_use(judging, from_folder));
    return negative;
  }
  print(concat(judging.label, "Passed ", detail::counted(static_cast<std::int64_t>(count), "test"),
               '.', coverage.words(), remark, '\n'));
  return success;
}

Status judge(const Judging& judging, const std::optional<std::string>& source,
             const std::vector<TestCase>& from_folder) {
  Solution solution{judging.program};
  Program& program = solution.program;
  program.stack_megabytes = program.megabytes > 0 ? program.megabytes : 256;
  // Destroyed in reverse: the folder is removed, and only then may a signal act.
  const HeldSignals signals;
  std::optional<TemporaryFolder> scratch;
  if (source || !program.input_file.empty() || !program.output_file.empty()) {
    program.folder = scratch.emplace().path() / "run";
    std::filesystem::create_directory(program.folder);
  }
  if (!source) {
    check_script(program);
    if (scratch) make_paths_absolute(program.words);
    return run_tests(judging, solution, from_folder, "");
  }
  Build built = build(*source, program.folder.parent_path(), program.megabytes);
  if (built.words.empty()) {
    print(judging.sources.size() > 1
              ? judging.label + "Does not compile.\n"
              : concat(escaped(*source), " does not compile:\n",
                       built.advice.empty() ? "" : detail::paragraph(built.advice),
                       built.errors.empty() ? "" : "\n", indented(built.errors)));
    return negative;
  }
  program.words = std::move(built.words);
  if (built.sanitized && can_start(*built.sanitized, program)) solution.sanitized = built.sanitized;
  return run_tests(
      judging, solution, from_folder,
      !built.wants_sanitizers || solution.sanitized ? ""
      : built.sanitized
          ? " The sanitizers cannot run here, so undefined behaviour was not looked for."
          : " The compiler has no sanitizers, so undefined behaviour was not looked for.");
}

// A line for each source. One that cannot be judged does not stop the others.
Status judge_each(Judging& judging, const std::vector<TestCase>& from_folder) {
  const auto width_of = [](const std::string& source) {
    const std::string name = escaped(source);
    return name.size() - std::ranges::count_if(name, detail::is_continuation);
  };
  const std::size_t widest = width_of(std::ranges::max(judging.sources, {}, width_of));
  Status status = success;
  for (const std::string& source : judging.sources) {
    judging.label = escaped(source) + std::string(widest + 2 - width_of(source), ' ');
    try {
      status = std::max(status, judge(judging, source, from_folder));
    } catch (const Error& error) {
      print(concat(judging.label, "Not judged: ", error.what(), '\n'));
      status = failure;
    }
  }
  return status;
}

}  // namespace

Status judge_command(std::span<char* const> arguments) {
  Judging judging;
  GameFlags flags;
  bool generates = false;
  std::vector<FlagGroup> groups = game_flags(flags);
  groups.insert(
      groups.begin(),
      FlagGroup{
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
           {"--tests", "DIR",
            "run the tests there and below instead: NAME.in with\nNAME.out, NAME.ans or NAME.a",
            [&](Word word) { judging.folder = word; }},
           {"--files", "IN,OUT",
            "the program reads the file IN and writes OUT; - is\nstandard input or output",
            [&](Word words) { parse_files(words, judging.program); }},
           {"--timeout", "SECONDS", "the time allowed for each input (default 2)",
            [&](Word word) {
              judging.program.timeout = std::chrono::duration<double>(parse_seconds(word));
            }},
           {"--memory", "MB", "the memory allowed for each input (default: any)",
            [&](Word word) { judging.program.megabytes = parse_count(word, 1, 1 << 24); }},
           tolerance_flag(judging.tolerance),
           {"--save", "FILE", "write the failing input there",
            [&](Word word) { judging.save = word; }}}});
  const auto dashes = std::ranges::find(arguments, std::string_view("--"));
  const std::optional<Words> words = parse_arguments(
      {judge_usage, judge_about, groups, judge_examples}, {arguments.begin(), dashes});
  if (!words) return success;
  if (words->size() >= 2 && dashes == arguments.end()) {
    judging.code_files = judging.sources = Words(words->begin() + 1, words->end());
  } else if (words->size() == 1 && arguments.end() - dashes >= 2) {
    judging.code_files = judging.program.words = Words(dashes + 1, arguments.end());
  } else {
    fail(
        "judge takes a game and a source file, or a game, then -- and the program to run (see "
        "--help)");
  }
  if (generates && judging.folder) fail("--tests cannot be used with --count or --seed");
  if (judging.save && judging.sources.size() > 1) fail("--save is for one source");
  if (!flags.sample.empty()) judging.code_files.push_back(flags.sample);
  const Game game = make_game(words->front(), flags);
  judging.series.game = &game;
  if (!judging.folder) check_answers_fit(judging.series);
  const auto from_folder = judging.folder ? read_tests(game, *judging.folder, judging.tolerance)
                                          : std::vector<TestCase>{};
  try {
    if (judging.sources.size() > 1) return judge_each(judging, from_folder);
    return judge(judging,
                 judging.sources.empty() ? std::nullopt : std::optional(judging.sources[0]),
                 from_folder);
  } catch (const Interrupted&) {
    return failure;  // Only if the signal has not ended the process.
  }
}

}  // namespace gridwalk::cli
