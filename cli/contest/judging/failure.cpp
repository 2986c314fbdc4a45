#include "failure.hpp"

#include "base/message.hpp"
#include "console.hpp"
#include "explain/render/render.hpp"
#include "formats/text.hpp"

namespace gridwalk::cli {

using detail::concat;

std::string indented(std::string_view text) {
  constexpr std::size_t most_shown = 4000;
  std::string lines;
  for (std::string_view rest = text.substr(0, most_shown); !rest.empty();) {
    std::string line = "  ";
    for (const char letter : detail::take_line(rest))
      line.append(letter == '\t' ? 4 : 1, letter == '\t' ? ' ' : letter);
    lines += detail::escaped(line) + '\n';
  }
  return text.size() > most_shown ? lines + "  ...\n" : lines;
}

void show_failure(const Solution& solution, const Trial& trial, bool shrunk) {
  const TestCase& test = trial.test;
  print(concat('\n', shrunk ? "Input, shrunk:\n" : "Input:\n", indented(test.input), "\nExpected: ",
               test.expected_words(), "\nReceived: ", describe_run(trial, solution.program), '\n'));
  if (!trial.run.errors.empty())
    print(concat("\nIts standard error ended with:\n", indented(trial.run.errors)));
  const bool has_ended =
      trial.run.ending == Ending::exited || trial.run.ending == Ending::signalled;
  const std::optional<std::string> finding =
      trial.finding || !solution.sanitized || !has_ended
          ? trial.finding
          : find_fault(*solution.sanitized, solution.program, test.input);
  if (finding) print(concat("\nThe sanitizers found this fault:\n", indented(*finding)));
  if (trial.fault == Fault::undefined) return;

  const auto answers = test.read_answers(trial.run.output);
  const std::size_t wrong = answers ? test.first_wrong(*answers).value_or(0) : 0;
  const Grid grid = read_input(*test.game, test.input)[wrong];
  const detail::Explanation explanation =
      detail::explain(grid.view(), grid.rules, {}, test.game->counting());
  const std::string title = test.expected.size() > 1 ? concat("Case ", wrong + 1) : "The input";
  print('\n' + detail::render_text({explanation, grid.suits, title}, wants_colour()));
}

}  // namespace gridwalk::cli
