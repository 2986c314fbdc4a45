#include "sanitizers.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;

Program sanitized(const SanitizedBuild& build, Program program) {
  program.words = {build.file};
  program.timeout =
      std::max<std::chrono::duration<double>>(10 * program.timeout, std::chrono::seconds(10));
  program.megabytes = 0;
  program.stack_megabytes = 1024;
  program.most_errors = most_output;
  // A failed assertion aborts, and only a stack trace then shows the solution's own line.
  program.environment = {
      "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0:color="
      "never",
      "UBSAN_OPTIONS=print_stacktrace=1:color=never"};
  return program;
}

// What follows the first `mark` in the text. Empty if there is none.
std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? "" : text.substr(at + mark.size());
}

std::string cause_in(std::string_view report) {
  if (std::string_view undefined = after(report, ": runtime error: "); !undefined.empty())
    return std::string(detail::take_line(undefined));
  std::string_view rest = after(report, "SUMMARY: AddressSanitizer: ");
  const std::string_view kind = detail::take_token(rest);
  constexpr std::array lack_of_room{"stack-overflow", "out-of-memory", "allocation-size-too-big"};
  if (kind.empty() || std::ranges::count(lack_of_room, kind) > 0) return "";
  if (kind != "ABRT" && kind != "ILL") return concat("a bad access to memory (", kind, ')');
  std::string_view assertion = after(report, "Assertion ");
  return assertion.empty() ? "" : concat("the check ", detail::take_line(assertion));
}

// The first place in the report that is in the solution's own file, with that line's text.
std::string place_in(std::string_view report, const SanitizedBuild& build) {
  const std::string_view rest = after(report, concat('/', build.source_name, ':'));
  const std::int64_t number =
      detail::parse_number(rest.substr(0, detail::leading_digits(rest))).whole;
  if (number == 0) return "";
  std::string_view text = build.source_text;
  for (std::int64_t k = 1; k < number && !text.empty(); ++k) detail::take_line(text);
  return concat(build.source_name, ':', number, ": ", detail::trim(detail::take_line(text)), '\n');
}

}  // namespace

bool can_start(const SanitizedBuild& build, const Program& plain) {
  Program program = sanitized(build, plain);
  // The runtime looks for this file once it has its memory, and exits before `main` without it.
  program.environment = {"ASAN_OPTIONS=suppressions=/dev/null/none"};
  return run(program, "").errors.find("suppressions file") != std::string::npos;
}

std::optional<std::string> find_fault(const SanitizedBuild& build, const Program& plain,
                                      std::string_view input) {
  const Run done = run(sanitized(build, plain), input);
  const std::string cause = done.code == 0 ? "" : cause_in(done.errors);
  if (cause.empty()) return std::nullopt;
  return place_in(done.errors, build) + cause;
}

}  // namespace gridwalk::cli
