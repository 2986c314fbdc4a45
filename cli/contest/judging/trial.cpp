#include "trial.hpp"

#include <array>
#include <cstring>
#include <optional>

#include "api/replay.hpp"
#include "base/message.hpp"
#include "formats/text.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;

// The last words of Java, Python and C++ when a request for memory is denied.
bool died_for_memory(const Run& run) {
  return run.code != 0 && (run.errors.find("MemoryError") != std::string::npos ||
                           run.errors.find("bad_alloc") != std::string::npos);
}

Fault fault_of(const Run& run, const TestCase& test, const Program& program) {
  if (run.ending == Ending::too_large || (program.megabytes > 0 && died_for_memory(run)))
    return Fault::memory;
  if (run.ending == Ending::flooded) return Fault::endless;
  if (run.ending == Ending::timed_out) return Fault::time_out;
  if (run.code != 0) return Fault::crash;
  const auto answers = test.read_answers(run.output);
  if (!answers) return Fault::unreadable;
  return test.first_wrong(*answers) ? Fault::wrong_answer : Fault::none;
}

// A program that prints a few decimals is right, but not to the last bit.
std::string_view if_rounded(std::span<const Answer> answers, TestCase test) {
  for (Expected& due : test.expected) {
    if (due.is_floating && due.answer)
      due.slack = detail::Tolerance{1e-3, 1e-3}.around(detail::as_double(*due.answer));
  }
  return test.first_wrong(answers) ? ""
                                   : " (if it is only rounded, pass --tolerance, such as 1e-6)";
}

std::string_view if_none(const Trial& trial) {
  const TestCase& test = trial.test;
  const bool lacks_route =
      std::ranges::any_of(test.expected, [](const Expected& due) { return !due.answer; });
  const std::string_view printed = detail::trim(trial.run.output);
  const bool may_mean_none =
      trial.fault == Fault::unreadable || printed.find("-1") != std::string_view::npos;
  return lacks_route && may_mean_none && test.game->grid && test.game->none() == "none"
             ? " (if that means no route, name it with --none)"
             : "";
}

std::string numbers_due(const TestCase& test) {
  const bool fractions = std::ranges::any_of(
      test.expected, [](const Expected& due) { return due.is_floating || due.slack > 0; });
  const std::string_view noun = fractions ? "number" : "whole number";
  return test.expected.size() == 1 ? concat("one ", noun)
                                   : detail::counted(std::ssize(test.expected), noun);
}

}  // namespace

Trial try_input(const Program& program, TestCase test) {
  Run result = run(program, test.input);
  const Fault fault = fault_of(result, test, program);
  return {std::move(test), std::move(result), fault};
}

Trial try_input(const Solution& solution, TestCase test) {
  Trial trial = try_input(solution.program, std::move(test));
  if (trial.fault != Fault::none || !solution.sanitized) return trial;
  trial.finding = find_fault(*solution.sanitized, solution.program, trial.test.input);
  if (trial.finding) trial.fault = Fault::undefined;
  return trial;
}

std::string_view fault_name(Fault fault) {
  constexpr std::array names{"Accepted",
                             "Wrong answer",
                             "Crash",
                             "Time-out",
                             "Unreadable output",
                             "Endless output",
                             "Memory limit exceeded",
                             "Undefined behaviour"};
  return names[static_cast<std::size_t>(fault)];
}

std::string describe_run(const Trial& trial, const Program& program) {
  const Run& run = trial.run;
  const std::string_view printed = detail::trim(run.output);
  switch (trial.fault) {
    case Fault::crash:
      if (run.ending == Ending::exited) return concat("exit status ", run.code);
      return concat("signal ", run.code, " (", ::strsignal(run.code), ")");
    case Fault::time_out:
      return concat("still running after ", program.timeout.count(), " s");
    case Fault::memory:
      return concat("it needed more than ", program.megabytes, " MB");
    case Fault::endless:
      return concat("more than ", most_output >> 20, " MiB, starting ", detail::quote(printed));
    case Fault::unreadable:
      if (printed.empty())
        return program.output_file.empty() ? "nothing on standard output"
                                           : "nothing in " + detail::escaped(program.output_file);
      return concat(detail::quote(printed), ", which is not ", numbers_due(trial.test),
                    if_none(trial));
    default:
      const std::vector<Answer> answers = trial.test.read_answers(printed).value();
      return concat(
          trial.test.words(answers),
          trial.fault == Fault::undefined ? ", but only by luck" : if_rounded(answers, trial.test),
          if_none(trial));
  }
}

}  // namespace gridwalk::cli
