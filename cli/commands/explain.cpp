// gridwalk explain GRID [-o FILE]
#include "base/message.hpp"
#include "command.hpp"
#include "console.hpp"
#include "explain/render/render.hpp"
#include "grid_flags.hpp"
#include "pictures.hpp"

namespace gridwalk::cli {
namespace {

using detail::fail;

constexpr std::string_view usage = "gridwalk explain [FLAG...] GRID [-o FILE]";

constexpr std::string_view about =
    "Shows the best route and why it is best: in words, as a picture, or as a page\n"
    "to play with. With no GRID, or for -, reads standard input.\n"
    "Exit status: 0 solved, 1 no route, 2 bad input or a failed write.";

constexpr std::string_view examples =
    "  gridwalk explain solitair.in\n"
    "  gridwalk explain marbles.txt -o marbles.html\n"
    "  gridwalk explain --rules dtw cost.npy -o warp.png\n";

Status explain_file(const std::string& file, const GridFlags& flags, int threads,
                    const PictureFile& output) {
  const Grid grid = load_grid(file, flags);
  say_warnings(grid.warnings);
  const std::string name = display_name(file);
  if (grid.batch) fail(name, ": explain takes one grid, not a batch of ", grid.views.size());
  const detail::Explanation explanation = naming(name, [&] {
    return detail::explain(grid.view(), grid.rules,
                           {.threads = threads, .progress = with_progress_bar});
  });
  hide_progress();
  const detail::Scene scene{explanation, grid.suits, file == "-" ? name : file};
  if (output.render) {
    write_picture(output, scene, {&file, 1});
  } else {
    print(render_text(scene, wants_colour()));
  }
  return explanation.best ? success : negative;
}

}  // namespace

Status explain_command(std::span<char* const> arguments) {
  GridFlags flags;
  int threads = 0;
  PictureFile output;
  const std::optional<Words> files = parse_arguments({usage,
                                                      about,
                                                      {{"Output", {picture_flag(output)}},
                                                       rule_flags(flags),
                                                       input_flags(flags),
                                                       {"Work", {threads_flag(threads)}}},
                                                      examples},
                                                     arguments);
  if (!files) return success;
  check_flags(flags);
  const std::string file = one_grid(*files, "explain");
  try {
    return explain_file(file, flags, threads, output);
  } catch (const Error& error) {
    say(error.what());
    return failure;
  }
}

}  // namespace gridwalk::cli
