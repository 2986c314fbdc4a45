// gridwalk explain GRID [-o FILE]
#include "base/message.hpp"
#include "command.hpp"
#include "console.hpp"
#include "explain/render/render.hpp"
#include "formats/text.hpp"
#include "grid_flags.hpp"
#include "output_file.hpp"

namespace gridwalk::cli {
namespace {

using detail::fail;
using Renderer = std::string (*)(const detail::Scene&);

constexpr std::string_view usage = "gridwalk explain [FLAG...] GRID [-o FILE]";

constexpr std::string_view about =
    "Shows the best route and why it is best: in words, as a picture, or as a page\n"
    "to play with. With no GRID, or for -, reads standard input.\n"
    "Exit status: 0 solved, 1 no route, 2 bad input or a failed write.";

constexpr std::string_view examples =
    "  gridwalk explain solitair.in\n"
    "  gridwalk explain marbles.txt -o marbles.html\n"
    "  gridwalk explain --rules dtw cost.npy -o warp.png\n";

std::string plain_text(const detail::Scene& scene) { return render_text(scene, false); }

Renderer renderer_for(const std::string& file) {
  if (detail::ends_in_any_case(file, ".html")) return detail::render_html;
  if (detail::ends_in_any_case(file, ".svg")) return detail::render_svg;
  if (detail::ends_in_any_case(file, ".png")) return detail::render_png;
  if (detail::ends_in_any_case(file, ".txt")) return plain_text;
  fail(detail::quote(file), " does not end in .html, .svg, .png or .txt");
}

struct Output {
  std::string file;
  Renderer render = nullptr;  // Null for standard output.
};

Status explain_file(const std::string& file, const GridFlags& flags, int threads,
                    const Output& output) {
  const Grid grid = load_grid(file, flags);
  say_warnings(grid.warnings);
  const std::string name = display_name(file);
  if (grid.batch) fail(name, ": explain takes one grid, not a batch of ", grid.views.size());
  const auto progress = [](double share) {
    show_progress(share);
    return true;
  };
  const detail::Explanation explanation = naming(name, [&] {
    return detail::explain(grid.view(), grid.rules, {.threads = threads, .progress = progress});
  });
  hide_progress();
  const detail::Scene scene{explanation, grid.suits, file == "-" ? name : file};
  if (output.render) {
    write_file(output.file, output.render(scene), {&file, 1});
  } else {
    print(render_text(scene, wants_colour()));
  }
  return explanation.best ? success : negative;
}

}  // namespace

Status explain_command(std::span<char* const> arguments) {
  GridFlags flags;
  int threads = 0;
  Output output;
  const Flag output_flag{"-o", "FILE", "write FILE: .html, .svg, .png or .txt",
                         [&](const std::string& file) { output = {file, renderer_for(file)}; }};
  const std::optional<Words> files = parse_arguments({usage,
                                                      about,
                                                      {{"Output", {output_flag}},
                                                       rule_flags(flags),
                                                       input_flags(flags),
                                                       {"Work", {threads_flag(threads)}}},
                                                      examples},
                                                     arguments);
  if (!files) return success;
  if (files->size() > 1) fail("explain takes one GRID (see --help)");
  check_flags(flags);
  if (files->empty()) announce_standard_input();
  try {
    return explain_file(files->empty() ? "-" : files->front(), flags, threads, output);
  } catch (const Error& error) {
    say(error.what());
    return failure;
  }
}

}  // namespace gridwalk::cli
