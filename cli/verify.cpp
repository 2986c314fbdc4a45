// gridwalk verify GRID ANSWER
#include "command.hpp"
#include "console.hpp"
#include "formats/answer.hpp"
#include "grid_flags.hpp"
#include "message.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;
using detail::fail;

constexpr std::string_view usage = "gridwalk verify [FLAG...] GRID ANSWER";

constexpr std::string_view about =
    "Checks an answer in the form that gridwalk prints, with or without its route.\n"
    "Any best route is accepted, in silence. Either file may be - for standard input.\n"
    "Exit status: 0 legal and best, 1 not (with the reason), 2 bad input.";

constexpr std::string_view examples =
    "  gridwalk verify solitair.in solitair.out\n"
    "  ./aligner cost.csv | gridwalk verify --rules dtw cost.csv -\n";

Status verify_files(const std::string& grid_file, const std::string& answer_file,
                    const GridFlags& flags, int threads) {
  const Grid grid = load_grid(grid_file, flags);
  say_warnings(grid.warnings);
  const auto answers = read_file(answer_file, [&] { return detail::load_answers(answer_file); });
  const std::size_t count = grid.views.size();
  if (answers.size() != count) {
    fail(display_name(answer_file), ": expected ", count, count == 1 ? " answer" : " answers",
         " but found ", answers.size());
  }

  Status status = success;
  for (std::size_t k = 0; k < count; ++k) {
    const std::string item = grid.batch ? concat(": item ", k) : "";
    const auto progress = [&](double share) {
      show_progress((static_cast<double>(k) + share) / static_cast<double>(count));
      return true;
    };
    const Verdict verdict = naming(display_name(grid_file) + item, [&] {
      return verify(grid.views[k], grid.rules, answers[k],
                    {.threads = threads, .progress = progress});
    });
    if (!verdict.accepted) {
      say(concat(display_name(answer_file), item, ": "), verdict.reason);
      status = negative;
    }
    progress(1);
  }
  hide_progress();
  return status;
}

}  // namespace

Status verify_command(std::span<char* const> arguments) {
  GridFlags flags;
  int threads = 0;
  const FlagGroup work{"Work", {threads_flag(threads)}};
  const std::optional<Words> files = parse_arguments(
      {usage, about, {rule_flags(flags), input_flags(flags), work}, examples}, arguments);
  if (!files) return success;
  if (files->size() != 2) fail("verify takes two files, GRID and ANSWER (see --help)");
  if (files->front() == "-" && files->back() == "-") {
    fail("only one of GRID and ANSWER can be standard input");
  }
  check_flags(flags);
  try {
    return verify_files(files->front(), files->back(), flags, threads);
  } catch (const Error& error) {
    say(error.what());
    return failure;
  }
}

}  // namespace gridwalk::cli
