// gridwalk generate GAME
#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "base/message.hpp"
#include "command.hpp"
#include "console.hpp"
#include "contest/test_files.hpp"
#include "formats/text.hpp"
#include "front/generate/grid_game.hpp"
#include "front/generate/series.hpp"
#include "output_file.hpp"

namespace gridwalk::cli {
namespace {

namespace fs = std::filesystem;
using detail::fail;

constexpr int most_cells = 1 << 30;

constexpr std::string_view generate_usage =
    "gridwalk generate cow-solitaire|marbles|grid [FLAG...]";

constexpr std::string_view generate_about =
    "Prints a test input, or writes inputs and their answers into a folder.\n"
    "The same flags give the same bytes on every platform. Unless a size is given,\n"
    "the inputs are valid for the contest.";

constexpr std::string_view generate_examples =
    "  gridwalk generate cow-solitaire --seed 7 --shape greedy-trap\n"
    "  gridwalk generate marbles --seed 7 --rows 1000 --cols 1000 | gridwalk\n"
    "  gridwalk generate marbles --seed 7 --count 20 -o tests\n"
    "  gridwalk generate grid --min --steps four --size 5..9 --shape detour\n";

int parse_positive(std::string_view word, int most) {
  return static_cast<int>(parse_count(word, 1, most));
}

// What the judge would run beside a new set, and the numbered answers that have lost their input.
// In a subfolder, a file that ends in .in counts only with its answer.
std::set<fs::path> old_tests(const fs::path& folder) {
  std::set<fs::path> files;
  for (const auto& [input, answers] : find_tests(folder, false)) {
    if (answers.empty() && input != folder / input.filename()) continue;
    files.insert(input);
    files.insert(answers.begin(), answers.end());
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (is_answer_file(file) && detail::all_digits(file.stem().string())) files.insert(file);
  }
  return files;
}

void prepare_folder(const fs::path& folder, bool force) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail(detail::escaped(folder.string()), ": cannot make the folder: ", error.message());
  const std::set<fs::path> old = old_tests(folder);
  if (!old.empty() && !force) {
    fail(detail::escaped(folder.string()), " has tests already, such as ",
         detail::escaped(old.begin()->string()), "; --force deletes their ",
         detail::counted(std::ssize(old), "file"), " and writes the new set");
  }
  const DeferredSignals signals;
  for (const fs::path& file : old) {
    fs::remove(file, error);
    if (error) fail(detail::escaped(file.string()), ": cannot delete: ", error.message());
  }
}

void write_pairs(const Series& series, const fs::path& folder) {
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(series.count).size());
  for (int index = 0; index < series.count; ++index) {
    std::string number = std::to_string(index + 1);
    number.insert(0, digits - number.size(), '0');
    const std::string stem = (folder / number).string();
    const std::string input = to_text(generate_input(series, index));
    std::string answer;
    for (const Grid& grid : read_input(*series.game, input))
      answer += to_text(*series.game, answer_to(*series.game, grid)) + '\n';
    write_together(std::array<NamedContent, 2>{{{stem + ".out", answer}, {stem + ".in", input}}});
    show_progress((index + 1.0) / series.count);
  }
  hide_progress();
}

}  // namespace

Status generate_command(std::span<char* const> arguments) {
  Series series;
  std::optional<std::string> shape;
  std::optional<std::string> folder;
  bool force = false;
  const FlagGroup inputs{
      "Inputs",
      {{"--seed", "S", "a whole number that picks the inputs (default 1)",
        [&](Word word) { series.seed = parse_count(word); }},
       {"--rows", "R", "the number of rows; alone, it makes a square",
        [&](Word word) { series.rows = parse_positive(word, most_cells); }},
       {"--cols", "C", "the number of columns; alone, it makes a square",
        [&](Word word) { series.cols = parse_positive(word, most_cells); }},
       {"--shape", "NAME",
        "random, greedy-trap, ties or maximum; for cards also\n"
        "aces or border; for marbles also revisits,\n"
        "nested-loops, snake or walled-off; for grid also\n"
        "border, worst or, where moves loop, detour",
        [&](Word word) { shape = word; }},
       {"--count", "N", "make N inputs, from small to large; needs -o",
        [&](Word word) { series.count = parse_positive(word, most_inputs); }},
       {"-o", "DIR", "write NN.in and NN.out pairs there", [&](Word word) { folder = word; }},
       {"--force", "", "first delete all the tests that DIR has", [&](Word) { force = true; }}}};
  GameFlags flags;
  std::vector<FlagGroup> groups = game_flags(flags);
  groups.insert(groups.begin(), inputs);
  const std::optional<Words> words =
      parse_arguments({generate_usage, generate_about, groups, generate_examples}, arguments);
  if (!words) return success;
  if (words->size() != 1)
    fail("generate takes one game, cow-solitaire, marbles or grid (see --help)");
  if (flags.size && (series.rows > 0 || series.cols > 0))
    fail("--size cannot be used with --rows or --cols");
  const Game game = make_game(words->front(), flags);
  series.game = &game;
  if (shape) series.shape = &find_shape(*series.game, *shape);
  if (series.rows == 0) series.rows = series.cols;
  if (series.cols == 0) series.cols = series.rows;
  if (std::int64_t{series.rows} * series.cols > most_cells) {
    fail("a generated input has at most ", most_cells, " cells");
  }
  if (game.grid && game.is_square() && series.rows != series.cols)
    fail(game.is_triangle() ? "a triangle comes as a square"
                            : "the sample's single N means a square",
         ", so --rows and --cols cannot differ");

  if (folder) {
    check_answers_fit(series);
    prepare_folder(*folder, force);
    write_pairs(series, *folder);
  } else {
    if (series.count > 1 || force) fail(force ? "--force" : "--count", " needs -o DIR");
    print(to_text(generate_input(series, 0)));
  }
  return success;
}

}  // namespace gridwalk::cli
