#include "trial.hpp"

#include <array>
#include <cstring>
#include <optional>

#include "base/message.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;

// The whole number or "none" that is all of `output`, spaces apart, as best_answer would write it.
std::optional<std::string> read_answer(std::string_view output) {
  const std::string_view word = detail::trim(output);
  if (word == "none") return "none";
  if (word.empty()) return std::nullopt;
  const detail::Number number = detail::parse_number(word);
  if (number.kind != detail::Number::integer) return std::nullopt;
  return std::to_string(number.whole);
}

Fault fault_of(const Run& run, std::string_view expected) {
  if (run.ending == Ending::flooded) return Fault::endless;
  if (run.ending == Ending::timed_out) return Fault::time_out;
  if (run.code != 0) return Fault::crash;
  const std::optional<std::string> answer = read_answer(run.output);
  if (!answer) return Fault::unreadable;
  return *answer == expected ? Fault::none : Fault::wrong_answer;
}

}  // namespace

Trial try_input(const Program& program, std::string input, std::string expected) {
  Run result = run(program, input);
  const Fault fault = fault_of(result, expected);
  return {std::move(input), std::move(expected), std::move(result), fault};
}

std::string_view fault_name(Fault fault) {
  constexpr std::array names{"Accepted", "Wrong answer",      "Crash",
                             "Time-out", "Unreadable output", "Endless output"};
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
    case Fault::endless:
      return concat("more than ", most_output >> 20, " MiB, starting ", detail::quote(printed));
    case Fault::unreadable:
      if (printed.empty()) return "nothing on standard output";
      return concat(detail::quote(printed), ", which is not one whole number");
    default:
      return *read_answer(printed);
  }
}

}  // namespace gridwalk::cli
