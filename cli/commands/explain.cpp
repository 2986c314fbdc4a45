// gridwalk explain GRID [-o FILE]
#include "base/message.hpp"
#include "command.hpp"
#include "console.hpp"
#include "explain/render/render.hpp"
#include "operands.hpp"
#include "pictures.hpp"

namespace gridwalk::cli {
namespace {

using detail::fail;

constexpr std::string_view explain_usage = "gridwalk explain [FLAG...] GRID [-o FILE]";

constexpr std::string_view explain_about =
    "Shows the best route and why it is best: in words, as a picture, or as a page\n"
    "to play with. With no GRID, or for -, reads standard input.\n"
    "Exit status: 0 solved, 1 no route, 2 bad input or a failed write.";

constexpr std::string_view explain_examples =
    "  gridwalk explain solitair.in\n"
    "  gridwalk explain marbles.txt -o marbles.html\n"
    "  gridwalk explain --rules dtw cost.npy -o warp.png\n";

Status explain_file(const std::string& file, const GridFlags& flags, int threads,
                    const std::optional<detail::Counting>& counting, bool exercise,
                    const PictureFile& output) {
  const Grid grid =
      load_grid(file, flags, counting ? detail::Task::count : detail::Task::solve, show_progress);
  hide_progress();
  const std::string name = display_name(file);
  if (grid.batch) fail(name, ": explain takes one grid, not a batch of ", grid.views.size());
  if (exercise && grid.rules.turn_penalty > 0) fail("an exercise cannot have a turn penalty");
  const GridView& view = grid.view();
  const detail::Explanation explanation = naming(name, [&] {
    return detail::explain(view, grid.rules, {.threads = threads, .progress = with_progress_bar},
                           counting);
  });
  if (exercise && explanation.cells.empty())
    fail(name, ": the grid is too large for an exercise, which goes cell by cell");
  hide_progress();
  const detail::Scene scene{explanation, grid.suits, file == "-" ? name : file, exercise,
                            grid.warnings};
  if (output.render) {
    write_picture(output, scene, Words{file, flags.heights});
  } else {
    print(render_text(scene, wants_colour()));
  }
  return explanation.best || counting ? success : negative;
}

}  // namespace

Status explain_command(std::span<char* const> arguments) {
  GridFlags flags;
  int threads = 0;
  PictureFile output;
  CountFlags counts;
  bool exercise = false;
  const Flag exercise_flag{
      "--exercise", "",
      "with -o FILE.html: hide the answer until the student\nhas finished a route",
      [&](Word) { exercise = true; }};
  std::optional<Words> files = parse_arguments({explain_usage,
                                                explain_about,
                                                {{"Output", {picture_flag(output), exercise_flag}},
                                                 rule_flags(flags),
                                                 input_flags(flags),
                                                 count_flags(counts),
                                                 {"Work", {threads_flag(threads)}}},
                                                explain_examples},
                                               arguments);
  if (!files) return success;
  add_bare_ground(flags, *files);
  check_flags(flags);
  const std::optional<detail::Counting> counting = counts.counting();
  if (exercise && output.render != detail::render_html) fail("--exercise needs -o FILE.html");
  if (exercise && counting)
    fail("an exercise is a route to find, so it cannot be used with --count-routes");
  const std::string file = one_grid(*files, "explain");
  try {
    return explain_file(file, flags, threads, counting, exercise, output);
  } catch (const Error& error) {
    say(error.what());
    return failure;
  }
}

}  // namespace gridwalk::cli
