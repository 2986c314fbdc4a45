#include "trial.hpp"

#include <array>
#include <cstring>
#include <optional>

#include "api/replay.hpp"
#include "base/message.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;

using Answer = std::optional<Score>;

bool takes_fractions(const TestCase& test) { return test.slack > 0 || test.is_floating; }

// The number or "none" that is all of `output`, spaces apart.
std::optional<Answer> read_answer(std::string_view output, const TestCase& test) {
  const std::string_view word = detail::trim(output);
  if (word == "none") return Answer();
  if (word.empty()) return std::nullopt;
  const detail::Number number = detail::parse_number(word);
  if (number.kind == detail::Number::integer) return Answer(number.whole);
  if (number.kind != detail::Number::real || !takes_fractions(test)) return std::nullopt;
  return Answer(number.value);
}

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
  const std::optional<Answer> answer = read_answer(run.output, test);
  if (!answer) return Fault::unreadable;
  return test.accepts(*answer) ? Fault::none : Fault::wrong_answer;
}

// A program that prints a few decimals is right, but not to the last bit.
std::string_view if_rounded(const Answer& answer, TestCase test) {
  if (!test.is_floating || !test.expected) return "";
  test.slack = detail::Tolerance{1e-3, 1e-3}.around(detail::as_double(*test.expected));
  return test.accepts(answer) ? " (if it is only rounded, pass --tolerance, such as 1e-6)" : "";
}

}  // namespace

Trial try_input(const Program& program, TestCase test) {
  Run result = run(program, test.input);
  const Fault fault = fault_of(result, test, program);
  return {std::move(test), std::move(result), fault};
}

std::string_view fault_name(Fault fault) {
  constexpr std::array names{
      "Accepted",       "Wrong answer",         "Crash", "Time-out", "Unreadable output",
      "Endless output", "Memory limit exceeded"};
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
      return concat(detail::quote(printed), takes_fractions(trial.test)
                                                ? ", which is not one number"
                                                : ", which is not one whole number");
    default:
      const Answer answer = read_answer(printed, trial.test).value_or(std::nullopt);
      return concat(to_text(answer), if_rounded(answer, trial.test));
  }
}

}  // namespace gridwalk::cli
