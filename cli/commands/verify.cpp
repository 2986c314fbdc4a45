// gridwalk verify GRID ANSWER, also as a contest's checker
#include <algorithm>
#include <filesystem>

#include "base/message.hpp"
#include "command.hpp"
#include "console.hpp"
#include "formats/answer.hpp"
#include "grid_flags.hpp"
#include "output_file.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;
using detail::fail;

constexpr std::string_view usage =
    "gridwalk verify [FLAG...] GRID ANSWER\n"
    "       gridwalk verify --protocol testlib [FLAG...] INPUT OUTPUT ANSWER\n"
    "       gridwalk verify --protocol kattis [FLAG...] INPUT ANSWER FEEDBACK_DIR";

constexpr std::string_view about =
    "Checks an answer in the form that gridwalk prints, with or without its route.\n"
    "Any best route is accepted, in silence. Either file may be - for standard input.\n"
    "Exit status: 0 legal and best, 1 not (with the reason), 2 bad input.";

constexpr std::string_view examples =
    "  gridwalk verify solitair.in solitair.out\n"
    "  ./aligner cost.csv | gridwalk verify --rules dtw cost.csv -\n"
    "  gridwalk verify --protocol kattis 01.in 01.ans feedback < output.txt\n";

enum class Protocol : std::uint8_t { none, testlib, kattis };

constexpr Status testlib_malformed{2};
constexpr Status testlib_failure{3};
constexpr Status kattis_accepted{42};
constexpr Status kattis_rejected{43};

using Answers = std::vector<std::optional<Result>>;

// A grid file, against which answer files are checked.
struct Checker {
  std::string grid_file;
  Grid grid;
  int threads = 0;

  [[nodiscard]] Answers read(const std::string& file) const {
    Answers answers = read_file(file, [&] { return detail::load_answers(file); });
    const std::int64_t count = std::ssize(grid.views);
    if (std::ssize(answers) != count) {
      fail(display_name(file), ": expected ", detail::counted(count, "answer"), " but found ",
           answers.size());
    }
    return answers;
  }

  /// A line for each answer that is not legal and best, without the last newline.
  [[nodiscard]] std::string faults(const Answers& answers, const std::string& file) const {
    std::string lines;
    for (std::size_t k = 0; k < answers.size(); ++k) {
      const std::string item = grid.batch ? concat(": item ", k) : "";
      const auto progress = [&](double share) {
        show_progress((static_cast<double>(k) + share) / static_cast<double>(answers.size()));
        return true;
      };
      const Verdict verdict = naming(display_name(grid_file) + item, [&] {
        return verify(grid.views[k], grid.rules, answers[k],
                      {.threads = threads, .progress = progress});
      });
      if (!verdict.accepted) {
        lines += concat(lines.empty() ? "" : "\n", display_name(file), item, ": ", verdict.reason);
      }
      progress(1);
    }
    hide_progress();
    return lines;
  }
};

struct Ruling {
  Status status = success;  ///< As testlib has it.
  std::string reason;
};

// Throws where the fault is the jury's, so that no contestant is blamed for it.
Ruling rule_on(const Checker& checker, const std::string& output, const std::string& jury) {
  const std::string jury_faults = checker.faults(checker.read(jury), jury);
  if (!jury_faults.empty()) fail(jury_faults);
  Answers answers;
  try {
    answers = checker.read(output);
  } catch (const Error& error) {
    return {testlib_malformed, error.what()};
  }
  const std::string faults = checker.faults(answers, output);
  if (faults.empty()) return {success, "the answer is legal and best"};
  return {negative, faults};
}

Status verify_files(Protocol protocol, const Words& files, const GridFlags& flags, int threads) {
  const Checker checker{files[0], load_grid(files[0], flags), threads};
  say_warnings(checker.grid.warnings);
  if (protocol == Protocol::testlib) {
    const Ruling ruling = rule_on(checker, files[1], files[2]);
    say(ruling.reason);
    return ruling.status;
  }
  if (protocol == Protocol::kattis) {
    const Ruling ruling = rule_on(checker, "-", files[1]);
    const auto message_file = std::filesystem::path(files[2]) / "judgemessage.txt";
    write_file(message_file.string(), ruling.reason + '\n', files);
    return ruling.status == success ? kattis_accepted : kattis_rejected;
  }
  const std::string faults = checker.faults(checker.read(files[1]), files[1]);
  if (faults.empty()) return success;
  say(faults);
  return negative;
}

Protocol parse_protocol(std::string_view word) {
  if (word == "testlib") return Protocol::testlib;
  if (word == "kattis") return Protocol::kattis;
  fail(detail::quote(word), " is not a protocol (testlib or kattis)");
}

void check_operands(Protocol protocol, const Words& files) {
  const auto piped = std::ranges::count(files, "-");
  if (protocol == Protocol::none) {
    if (files.size() != 2) fail("verify takes two files, GRID and ANSWER (see --help)");
    if (piped > 1) fail("only one of GRID and ANSWER can be standard input");
  } else if (protocol == Protocol::testlib) {
    if (files.size() != 3) fail("--protocol testlib takes INPUT, OUTPUT and ANSWER");
    if (piped > 1) fail("only one of INPUT, OUTPUT and ANSWER can be standard input");
  } else {
    if (files.size() != 3) fail("--protocol kattis takes INPUT, ANSWER and FEEDBACK_DIR");
    if (piped > 0) fail("under --protocol kattis, standard input is the contestant's output");
  }
}

// To testlib, status 2 blames the contestant. So it must be known even if the flags do not parse.
Status failure_status(std::span<char* const> arguments) {
  std::string_view previous;
  for (const std::string_view word : arguments) {
    if (word == "--protocol=testlib" || (previous == "--protocol" && word == "testlib")) {
      return testlib_failure;
    }
    previous = word;
  }
  return failure;
}

}  // namespace

Status verify_command(std::span<char* const> arguments) {
  GridFlags flags;
  int threads = 0;
  Protocol protocol = Protocol::none;
  const FlagGroup work{"Work",
                       {threads_flag(threads),
                        {"--protocol", "NAME",
                         "act as a contest's checker: testlib (exit 0 accepted,\n"
                         "1 wrong, 2 malformed, 3 bad input or jury file) or\n"
                         "kattis (exit 42 accepted, 43 rejected)",
                         [&](const std::string& word) { protocol = parse_protocol(word); }}}};
  std::string_view prefix = "gridwalk: ";
  try {
    const std::optional<Words> files = parse_arguments(
        {usage, about, {rule_flags(flags), input_flags(flags), work}, examples}, arguments);
    if (!files) return success;
    check_operands(protocol, *files);
    check_flags(flags);
    prefix = "";  // From here on, a message starts with its file.
    return verify_files(protocol, *files, flags, threads);
  } catch (const std::exception& error) {
    say(prefix, cause(error));
    return failure_status(arguments);
  }
}

}  // namespace gridwalk::cli
