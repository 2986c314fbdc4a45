// gridwalk [solve] [FILE...]
#include <algorithm>

#include "answers.hpp"
#include "api/count.hpp"
#include "api/map.hpp"
#include "base/bytes.hpp"
#include "base/message.hpp"
#include "batch.hpp"
#include "command.hpp"
#include "console.hpp"
#include "formats/readers.hpp"
#include "operands.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;

constexpr std::string_view solve_usage =
    "gridwalk [solve] [FLAG...] [FILE...]\n"
    "       gridwalk dtw [FLAG...] X Y\n"
    "       gridwalk totals [FLAG...] GRID [-o FILE]\n"
    "       gridwalk explain [FLAG...] GRID [-o FILE]\n"
    "       gridwalk verify [FLAG...] GRID ANSWER\n"
    "       gridwalk generate GAME [FLAG...]\n"
    "       gridwalk judge GAME [FLAG...] SOURCE";

constexpr std::string_view solve_about =
    "Finds the best route through each grid and prints its score, or \"none\".\n"
    "A file holds cards, a board, a table of numbers, an npy array, an ESRI ASCII\n"
    "grid or a Moving AI map. With no FILE, or for -, reads standard input.\n"
    "Exit status: 0 solved, 1 some grid has no route, 2 bad input or a failed write.";

constexpr std::string_view solve_examples =
    "  gridwalk < solitair.in\n"
    "  echo '{\"264\", \"3LL\"}' | gridwalk --route\n"
    "  gridwalk --rules dtw --band 50 --json costs/*.npy\n"
    "  gridwalk --min --steps four --tile .=1 --tile A=start --tile B=end,1 a.txt\n";

// What there is to say about a file. It keeps none of the cells.
struct FileResult {
  bool is_line = false;  // One row or one column, as a sequence is.
  std::vector<std::pair<std::int64_t, std::int64_t>>
      shapes;  // One for each case, or one for all results.
  std::vector<std::optional<Result>> results;
  std::string error;
};

std::vector<std::optional<Result>> count_in(const Grid& grid, const detail::Counting& counting,
                                            const Options& options) {
  std::vector<std::optional<Result>> counts;
  for (const GridView& view : grid.views) {
    const auto count = [&] { return detail::count_routes(view, grid.rules, counting, options); };
    counts.emplace_back(
        Result{grid.batch ? naming(concat("item ", counts.size()), count) : count()});
  }
  return counts;
}

std::vector<std::optional<Result>> solve_grid(const Grid& grid, const Options& options) {
  if (grid.batch) return solve_batch(grid.views, grid.rules, options);
  std::vector<std::optional<Result>> results;
  results.push_back(solve(grid.views[0], grid.rules, options));
  return results;
}

FileResult solve_file(const std::string& file, const GridFlags& flags,
                      const std::optional<detail::Counting>& counting, const Options& options) {
  FileResult outcome;
  try {
    double read = 0;  // Text takes about as long to read as to solve, or longer.
    const Grid grid = load_grid(file, flags, counting ? detail::Task::count : detail::Task::solve,
                                [&](double share) { options.progress(read = 0.6 * share); });
    Options solving = options;
    solving.progress = [&](double share) { return options.progress(read + (1 - read) * share); };
    outcome.shapes = {{grid.views[0].rows, grid.views[0].cols}};
    outcome.is_line = !grid.batch && std::min(grid.views[0].rows, grid.views[0].cols) == 1;
    outcome.results = naming(display_name(file), [&] {
      return counting ? count_in(grid, *counting, solving) : solve_grid(grid, solving);
    });
    if (grid.check_file) grid.check_file();
  } catch (const Error& error) {
    outcome.error = error.what();
  }
  return outcome;
}

FileResult solve_cases(const std::string& file, const GridFlags& flags,
                       const std::optional<detail::Counting>& counting, Options options) {
  FileResult outcome;
  try {
    const std::vector<Grid> grids =
        load_cases(file, flags, counting ? detail::Task::count : detail::Task::solve);
    options.progress = [&, whole = options.progress](double share) {
      return whole((static_cast<double>(outcome.results.size()) + share) /
                   static_cast<double>(grids.size()));
    };
    for (const Grid& grid : grids) {
      outcome.shapes.emplace_back(grid.view().rows, grid.view().cols);
      outcome.results.push_back(
          naming(concat(display_name(file), ": case ", outcome.shapes.size()), [&] {
            return (counting ? count_in(grid, *counting, options) : solve_grid(grid, options))[0];
          }));
    }
  } catch (const Error& error) {
    outcome.error = error.what();
  }
  return outcome;
}

Status report(const FileResult& outcome, Style style) {
  if (!outcome.error.empty()) {
    say(outcome.error);
    return failure;
  }
  Status status = success;
  std::string buffer;
  for (std::size_t k = 0; k < outcome.results.size(); ++k) {
    const auto [rows, cols] = outcome.shapes[k % outcome.shapes.size()];
    put_answer(buffer, rows, cols, outcome.results[k], style);
    if (!outcome.results[k]) status = negative;
  }
  print(buffer);
  return status;
}

FileResult solve_queries(const std::string& file, const std::string& list, const GridFlags& flags,
                         const Options& options) {
  FileResult outcome;
  try {
    const Grid grid = load_grid(file, flags, detail::Task::map, show_progress);
    hide_progress();
    const GridView& view = one_view(grid, file);
    Map map = naming(display_name(file), [&] { return Map(view, grid.rules); });
    if (grid.check_file) grid.check_file();
    const detail::Queries queries = read_file(list, [&] {
      const detail::Bytes bytes = detail::read_bytes(list);
      return read_queries(detail::Text(bytes.content, detail::input_name(list)), map.view());
    });
    if (detail::is_worth_preparing(map.view(), queries.starts, queries.ends)) map.prepare(options);
    outcome.shapes = {{map.view().rows, map.view().cols}};
    outcome.results = naming(display_name(file),
                             [&] { return map.solve_many(queries.starts, queries.ends, options); });
  } catch (const Error& error) {
    outcome.error = error.what();
  }
  return outcome;
}

}  // namespace

Status solve_command(std::span<char* const> arguments) {
  GridFlags flags;
  CountFlags counts;
  Style style;
  int threads = 0;
  FlagGroup output{"Output and work", style_flags(style)};
  std::optional<std::string> queries;
  output.flags.push_back(
      {"--queries", "FILE",
       "solve one map for each line of ROW,COL ROW,COL, or of\na Moving AI scenario",
       [&](Word file) { queries = file; }});
  output.flags.push_back(threads_flag(threads));
  bool cases = false;
  FlagGroup input = input_flags(flags);
  input.flags.push_back(
      {"--cases", "",
       "a file holds several grids, each under its size,\nperhaps after a line that counts them",
       [&](Word) { cases = true; }});
  std::optional<Words> files =
      parse_arguments({solve_usage,
                       solve_about,
                       {rule_flags(flags), input, count_flags(counts), output},
                       solve_examples},
                      arguments);
  if (!files) return success;
  add_bare_ground(flags, *files);
  check_flags(flags, queries ? detail::Task::map : counts.task());
  const std::optional<detail::Counting> counting = counts.counting();
  if (counting && (style.route || queries))
    detail::fail("--count-routes cannot be used with --route or --queries");
  if (style.route) detail::refuse_soft(flags.settings.over({}), "--route");
  if (cases && (queries || !flags.heights.empty() || flags.load.header == false))
    detail::fail("--cases cannot be used with --queries, --heights or --no-header");
  if (queries) {
    const std::string file = one_grid(*files, "--queries");
    if (file == "-" && queries == "-")
      detail::fail("the map and the queries cannot both be standard input");
    return report(solve_queries(file, *queries, flags, {style.route, threads, with_progress_bar}),
                  style);
  }
  if (files->empty()) {
    announce_standard_input();
    files->emplace_back("-");
  }

  // Under dtw, answers wait while every file so far could be a sequence.
  bool may_be_sequences = flags.load.rules == "dtw" && files->size() > 1;
  std::vector<FileResult> waiting;
  Status status = success;
  run_batch(*files, {.route = style.route, .threads = threads},
            [&](const std::string& file, const Options& options) -> Report {
              return [&, outcome = cases ? solve_cases(file, flags, counting, options)
                                         : solve_file(file, flags, counting, options)]() mutable {
                may_be_sequences &= waiting.emplace_back(std::move(outcome)).is_line;
                if (may_be_sequences) return;
                for (const FileResult& each : std::exchange(waiting, {}))
                  status = std::max(status, report(each, style));
              };
            });
  if (may_be_sequences) {
    detail::fail(
        "each of these files is one row or one column, but --rules dtw takes cost matrices; ",
        "to warp two sequences, use gridwalk dtw X Y");
  }
  return status;
}

}  // namespace gridwalk::cli
