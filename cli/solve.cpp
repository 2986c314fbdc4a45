// gridwalk [solve] [FILE...]
#include <algorithm>
#include <array>
#include <charconv>

#include "base/message.hpp"
#include "batch.hpp"
#include "command.hpp"
#include "console.hpp"
#include "grid_flags.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;

constexpr std::string_view usage =
    "gridwalk [solve] [FLAG...] [FILE...]\n"
    "       gridwalk explain [FLAG...] GRID [-o FILE]\n"
    "       gridwalk verify [FLAG...] GRID ANSWER\n"
    "       gridwalk generate GAME [FLAG...]\n"
    "       gridwalk judge GAME [FLAG...] -- PROGRAM [ARG...]";

constexpr std::string_view about =
    "Finds the best route through each grid and prints its score, or \"none\".\n"
    "A file holds cards, a board, a table of numbers or an npy array. With no FILE,\n"
    "or for -, reads standard input.\n"
    "Exit status: 0 solved, 1 some grid has no route, 2 bad input or a failed write.";

constexpr std::string_view examples =
    "  gridwalk < solitair.in\n"
    "  echo '{\"264\", \"3LL\"}' | gridwalk --route\n"
    "  gridwalk --rules dtw --band 50 --json costs/*.npy\n"
    "  gridwalk --min --steps four --tile .=1 --tile A=start --tile B=end maze.txt\n";

struct Style {
  bool route = false;
  bool json = false;
};

struct Answer {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::optional<Result> best;
};

// What there is to say about a file. It keeps none of the cells.
struct Outcome {
  std::vector<std::string> warnings;
  std::vector<Answer> answers;
  std::string error;
};

std::vector<Answer> solve_grid(const Grid& grid, const Options& options) {
  std::vector<std::optional<Result>> results;
  if (grid.batch) {
    results = solve_batch(grid.views, grid.rules, options);
  } else {
    results.push_back(solve(grid.view(), grid.rules, options));
  }
  std::vector<Answer> answers;
  answers.reserve(results.size());
  for (std::size_t k = 0; k < results.size(); ++k) {
    answers.push_back({grid.views[k].rows, grid.views[k].cols, std::move(results[k])});
  }
  return answers;
}

Outcome solve_file(const std::string& file, const GridFlags& flags, const Options& options) {
  Outcome outcome;
  try {
    Grid grid = load_grid(file, flags);
    outcome.warnings = std::move(grid.warnings);
    outcome.answers = naming(display_name(file), [&] { return solve_grid(grid, options); });
  } catch (const Error& error) {
    outcome.error = error.what();
  }
  return outcome;
}

void print_if_full(std::string& buffer) {
  if (buffer.size() < 64 << 10) return;
  print(buffer);
  buffer.clear();
}

void put_cell(std::string& buffer, Cell cell, char between, char after) {
  constexpr int most_digits = 11;
  std::array<char, 2 * (most_digits + 1)> text{};
  char* end = std::to_chars(text.data(), text.data() + most_digits, cell.row).ptr;
  *end++ = between;
  end = std::to_chars(end, end + most_digits, cell.col).ptr;
  *end++ = after;
  buffer.append(text.data(), end - text.data());
  print_if_full(buffer);
}

void put_plain(std::string& buffer, const Answer& answer) {
  buffer += answer.best ? to_string(answer.best->score) : "none";
  buffer += '\n';
  if (!answer.best) return;
  for (const Cell cell : answer.best->route) put_cell(buffer, cell, ' ', '\n');
}

void put_json(std::string& buffer, const Answer& answer, bool with_route) {
  buffer += concat(R"({"score":)", answer.best ? to_string(answer.best->score) : "null",
                   R"(,"rows":)", answer.rows, R"(,"cols":)", answer.cols);
  if (with_route) {
    buffer += R"(,"route":[)";
    for (std::size_t k = 0; answer.best && k < answer.best->route.size(); ++k) {
      buffer += k == 0 ? "[" : ",[";
      put_cell(buffer, answer.best->route[k], ',', ']');
    }
    buffer += ']';
  }
  buffer += "}\n";
}

Status report(const Outcome& outcome, Style style) {
  say_warnings(outcome.warnings);
  if (!outcome.error.empty()) {
    say(outcome.error);
    return failure;
  }
  Status status = success;
  std::string buffer;
  for (const Answer& answer : outcome.answers) {
    style.json ? put_json(buffer, answer, style.route) : put_plain(buffer, answer);
    print_if_full(buffer);
    if (!answer.best) status = negative;
  }
  print(buffer);
  return status;
}

}  // namespace

Status solve_command(std::span<char* const> arguments) {
  GridFlags flags;
  Style style;
  int threads = 0;
  const FlagGroup output{"Output and work",
                         {{"--route", "", "after the score, print ROW COL for each cell, from 0",
                           [&](const std::string&) { style.route = true; }},
                          {"--json", "", "print one JSON object a line",
                           [&](const std::string&) { style.json = true; }},
                          threads_flag(threads)}};
  std::optional<Words> files = parse_arguments(
      {usage, about, {rule_flags(flags), input_flags(flags), output}, examples}, arguments);
  if (!files) return success;
  check_flags(flags);
  if (files->empty()) {
    announce_standard_input();
    files->emplace_back("-");
  }

  Status status = success;
  run_batch(*files, {.route = style.route, .threads = threads},
            [&](const std::string& file, const Options& options) -> Report {
              return [&, outcome = solve_file(file, flags, options)] {
                status = std::max(status, report(outcome, style));
              };
            });
  return status;
}

}  // namespace gridwalk::cli
