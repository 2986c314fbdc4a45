// gridwalk verify GRID ANSWER, also as a contest's checker
#include "api/verify.hpp"

#include <algorithm>

#include "api/count.hpp"
#include "base/message.hpp"
#include "command.hpp"
#include "console.hpp"
#include "contest/protocols.hpp"
#include "formats/answer.hpp"
#include "operands.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;
using detail::fail;

constexpr std::string_view verify_usage =
    "gridwalk verify [FLAG...] GRID ANSWER\n"
    "       gridwalk verify --protocol testlib [FLAG...] INPUT OUTPUT ANSWER\n"
    "                       [REPORT [-appes]]\n"
    "       gridwalk verify --protocol kattis [FLAG...] INPUT ANSWER FEEDBACK_DIR\n"
    "                       [WORD...]\n"
    "       gridwalk verify --protocol cms [FLAG...] INPUT ANSWER OUTPUT [WORD...]";

constexpr std::string_view verify_about =
    "Checks an answer in the form that gridwalk prints, with or without its route.\n"
    "Any best route is accepted, in silence. Either file may be - for standard input.\n"
    "Exit status: 0 legal and best, 1 not (with the reason), 2 bad input.";

constexpr std::string_view verify_examples =
    "  gridwalk verify solitair.in solitair.out\n"
    "  ./aligner cost.csv | gridwalk verify --rules dtw --tolerance 1e-6 cost.csv -\n"
    "  gridwalk verify --protocol kattis 01.in 01.ans feedback < output.txt\n";

using Answers = std::vector<detail::Answer>;

// A grid file, against which answer files are checked.
struct Checker {
  GridFlags flags;
  CountFlags counts;
  detail::Tolerance tolerance;
  int threads = 0;
  std::string grid_file;
  Grid grid;

  [[nodiscard]] Answers read(const std::string& file) const {
    Answers answers = read_file(file, [&] { return detail::load_answers(file); });
    const std::int64_t count = std::ssize(grid.views);
    if (std::ssize(answers) != count) {
      fail(display_name(file), ": expected ", detail::counted(count, "answer"), " but found ",
           answers.size());
    }
    return answers;
  }

  /// Empty if the answer is right.
  [[nodiscard]] std::string fault(const GridView& view, const detail::Answer& answer,
                                  const Options& options) const {
    const auto& [result, rows, cols] = answer;
    if (rows.value_or(view.rows) != view.rows || cols.value_or(view.cols) != view.cols) {
      return concat("the answer is for a grid of ", rows.value_or(view.rows), " x ",
                    cols.value_or(view.cols), ", but this one is ", view.rows, " x ", view.cols);
    }
    const std::optional<detail::Counting> counting = counts.counting();
    if (!counting) return detail::verify(view, grid.rules, result, options, tolerance).reason;
    const std::int64_t count = detail::count_routes(view, grid.rules, *counting, options);
    if (result == Result{count}) return "";
    if (result && !result->route.empty()) return "a count of routes comes with no route";
    return concat("the answer is ", result ? to_string(result->score) : "none",
                  ", but the count is ", count);
  }

  /// A line for each answer that is not right, without the last newline.
  [[nodiscard]] std::string faults(const Answers& answers, const std::string& file) const {
    std::string lines;
    for (std::size_t k = 0; k < answers.size(); ++k) {
      const std::string item = grid.batch ? concat(": item ", k) : "";
      const auto progress = [&](double share) {
        show_progress((static_cast<double>(k) + share) / static_cast<double>(answers.size()));
        return true;
      };
      const std::string reason = naming(display_name(grid_file) + item, [&] {
        return fault(grid.views[k], answers[k], {.threads = threads, .progress = progress});
      });
      if (!reason.empty())
        lines += concat(lines.empty() ? "" : "\n", display_name(file), item, ": ", reason);
      progress(1);
    }
    hide_progress();
    return lines;
  }
};

// Throws where the fault is the jury's, so that no contestant is blamed for it.
std::pair<Outcome, std::string> rule_on(const Checker& checker, const Submission& submission) {
  const std::string jury_faults = checker.faults(checker.read(submission.jury), submission.jury);
  if (!jury_faults.empty()) fail(jury_faults);
  Answers answers;
  try {
    answers = checker.read(submission.output);
  } catch (const Error& error) {
    return {Outcome::malformed, error.what()};
  }
  const std::string faults = checker.faults(answers, submission.output);
  if (faults.empty()) return {Outcome::accepted, "the answer is legal and best"};
  return {Outcome::wrong, faults};
}

Status verify_files(Checker& checker, const Submission& submission) {
  checker.grid_file = submission.input;
  checker.grid = load_grid(submission.input, checker.flags, checker.counts.task(), show_progress);
  hide_progress();
  if (submission.protocol != Protocol::none) {
    const auto [outcome, reason] = rule_on(checker, submission);
    return deliver(submission, outcome, reason);
  }
  const std::string faults = checker.faults(checker.read(submission.output), submission.output);
  if (faults.empty()) return success;
  say(faults);
  return negative;
}

// To testlib, status 2 blames the contestant. So it must be known even if the flags do not parse.
bool asks_for_testlib(std::span<char* const> arguments) {
  std::string_view previous;
  for (const std::string_view word : arguments) {
    if (word == "--protocol=testlib" || (previous == "--protocol" && word == "testlib"))
      return true;
    previous = word;
  }
  return false;
}

}  // namespace

Status verify_command(std::span<char* const> arguments) {
  Checker checker;
  Submission submission;
  if (asks_for_testlib(arguments)) submission.protocol = Protocol::testlib;
  const std::string_view last = arguments.empty() ? "" : arguments.back();
  const bool xml =
      submission.protocol == Protocol::testlib && (last == "-appes" || last == "-APPES");
  const FlagGroup work{"Work",
                       {tolerance_flag(checker.tolerance),
                        threads_flag(checker.threads),
                        {"--protocol", "NAME", "act as a checker for testlib, kattis or cms",
                         [&](Word word) { submission.protocol = parse_protocol(word); }},
                        {"--testset", "T", "passed by testlib's hosts, and not used", [](Word) {}},
                        {"--group", "G", "the same", [](Word) {}}}};
  std::string_view prefix = "gridwalk: ";
  try {
    std::optional<Words> operands = parse_arguments(
        {verify_usage,
         verify_about,
         {rule_flags(checker.flags), input_flags(checker.flags), count_flags(checker.counts), work},
         verify_examples},
        arguments.first(arguments.size() - (xml ? 1 : 0)));
    if (!operands) return success;
    if (submission.protocol == Protocol::none) add_bare_ground(checker.flags, *operands, 1);
    submission = read_operands(submission.protocol, *operands, checker.tolerance);
    submission.xml = xml;
    check_flags(checker.flags);
    std::ignore = checker.counts.counting();
    prefix = "";  // From here on, a message starts with its file.
    return verify_files(checker, submission);
  } catch (const std::exception& error) {
    try {
      return deliver(submission, Outcome::failed, concat(prefix, detail::cause_of(error)));
    } catch (
        const Error&) {  // testlib's report cannot be written, which may be the first error too.
      return static_cast<Status>(Outcome::failed);
    }
  }
}

}  // namespace gridwalk::cli
