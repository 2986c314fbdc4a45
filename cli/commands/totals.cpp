// gridwalk totals GRID [-o FILE]
#include "api/replay.hpp"
#include "base/message.hpp"
#include "command.hpp"
#include "console.hpp"
#include "formats/text.hpp"
#include "formats/writers.hpp"
#include "operands.hpp"
#include "output_file.hpp"

namespace gridwalk::cli {
namespace {

using detail::ends_in_any_case;

constexpr std::string_view totals_about =
    "Prints the best total from a start up to every cell, separated by commas: on a\n"
    "map, the accumulated-cost surface. Where no route arrives it prints inf, or -inf\n"
    "under --max. With no GRID, or for -, reads standard input.\n"
    "Exit status: 0 done, 1 no start is open, 2 bad input or a failed write.";

constexpr std::string_view totals_examples =
    "  gridwalk totals land.asc --start '120,40;300,75' -o reach.asc\n"
    "  gridwalk totals --rules dtw costs.npy -o totals.npy\n";

}  // namespace

Status totals_command(std::span<char* const> arguments) {
  GridFlags flags;
  std::string output;
  int threads = 0;
  const Flag output_flag{"-o", "FILE", "write a .csv, .npy or .asc file instead", [&](Word path) {
                           if (!ends_in_any_case(path, ".csv") && !ends_in_any_case(path, ".npy") &&
                               !ends_in_any_case(path, ".asc")) {
                             detail::fail(detail::quote(path),
                                          " does not end in .csv, .npy or .asc");
                           }
                           output = path;
                         }};
  std::optional<Words> files =
      parse_arguments({"gridwalk totals [FLAG...] [GRID] [-o FILE]",
                       totals_about,
                       {rule_flags(flags),
                        input_flags(flags),
                        {"Output and work", {output_flag, threads_flag(threads)}}},
                       totals_examples},
                      arguments);
  if (!files) return success;
  add_bare_ground(flags, *files);
  check_flags(flags);
  const std::string file = one_grid(*files, "totals");
  const Grid grid = load_grid(file, flags, detail::Task::solve, show_progress);
  hide_progress();
  const GridView& view = one_view(grid, file);
  const std::vector<double> table = naming(display_name(file), [&] {
    return totals(view, grid.rules, {.threads = threads, .progress = with_progress_bar});
  });
  hide_progress();
  if (grid.check_file) grid.check_file();
  const detail::Problem problem = detail::make_problem(view, grid.rules);
  if (const std::string why = why_unusable(problem, problem.starts, "start"); !why.empty()) {
    say(display_name(file) + ": ", why);
    return negative;
  }
  const detail::Surface surface{table, view.rows, view.cols};
  if (output.empty()) {
    write_csv(surface, print);
    return success;
  }
  write_file(
      output,
      [&](const detail::Sink& sink) {
        if (ends_in_any_case(output, ".csv")) write_csv(surface, sink);
        if (ends_in_any_case(output, ".npy")) write_npy(surface, sink);
        if (ends_in_any_case(output, ".asc")) write_asc(surface, grid, sink);
      },
      Words{file, flags.heights});
  return success;
}

}  // namespace gridwalk::cli
