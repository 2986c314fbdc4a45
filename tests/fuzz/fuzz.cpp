// libFuzzer targets, chosen by --target= and the name of a folder of inputs. Any input must give
// either a gridwalk::Error, or a grid whose best route verify accepts.
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <gridwalk/gridwalk.hpp>
#include <optional>
#include <string_view>

#include "formats/answer.hpp"
#include "formats/readers.hpp"
#include "formats/reading.hpp"
#include "model/words.hpp"

namespace {

using namespace gridwalk;

std::string_view target;
std::optional<Format> format;  // absent for series, queries and answers

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", what);
  std::abort();
}

void require_printable(std::string_view message) {
  require(!message.empty(), "an empty message");
  for (const char letter : message) {
    require(static_cast<unsigned char>(letter) >= 0x20 && letter != 0x7F, "a control character");
  }
}

template <class Task>
void allowing_errors(const Task& task) {
  try {
    task();
  } catch (const Error& error) {
    require_printable(error.what());
  }
}

void read_and_solve(std::string_view content, const LoadOptions& options) {
  const Grid grid = parse(content, options);
  for (const std::string& warning : grid.warnings) require_printable(warning);
  require(!grid.views.empty(), "no grid and no error");
  const GridView& view = grid.views.back();
  const std::optional<Result> best = solve(view, grid.rules);
  require(verify(view, grid.rules, best).accepted, "the solver's own answer is rejected");
}

// The length picks the options, so that a saved input is an ordinary file.
LoadOptions table_options(std::string_view content) {
  LoadOptions options;
  if (content.size() % 5 < 2) options.decimal = content.size() % 5 == 0 ? ',' : '.';
  if (content.size() % 11 == 0) options.columns = {"2-"};
  if (content.size() % 11 == 1) options.columns = {"a", "1"};
  return options;
}

void try_reader(std::string_view content) {
  allowing_errors([&] { read_and_solve(content, {}); });
  LoadOptions options =
      format == Format::table || format == Format::npy ? table_options(content) : LoadOptions{};
  options.format = format;
  const std::size_t choice = content.size() % 6;
  if (choice == 1 || choice == 2) options.header = choice == 1;
  options.strict = choice == 3;
  if (content.size() % 7 < 2) options.labels = content.size() % 7 == 0;
  if (choice == 4) options.rules = "triangle";
  if (choice == 5 && format != Format::board) options.nodata = content.size() % 12 == 5 ? 1 : NAN;
  if (choice == 5 && format == Format::board) {
    options.tiles = {"$=2.5", ">=only,right", " =wall", "\u00e9=-1,up-left"};
  }
  allowing_errors([&] { read_and_solve(content, options); });
  allowing_errors([&] {
    require(!detail::read_cases(content, options, {}, "cases").empty(), "no case and no error");
  });
}

void try_series(std::string_view content) {
  for (int choice = 0; choice < 6; ++choice) {
    allowing_errors([&] {
      LoadOptions options = table_options(content);
      if (choice >= 3) options.labels = true;
      options.by_column = choice % 3 == 2;
      if (content.size() % 13 == 0) options.nodata = 1;
      const Grid grid =
          detail::read_grid({content}, options,
                            {.content = choice % 3 != 0           ? detail::Content::set
                                        : content.size() % 2 == 0 ? detail::Content::sequence
                                                                  : detail::Content::recording,
                             .spares_bare = choice == 3});
      for (const std::string& warning : grid.warnings) require_printable(warning);
      require(!grid.views.empty(), "no sequence and no error");
      const std::array ends{grid.views.front(), grid.views.back()};
      require(dtw_pairwise(ends).front() == 0, "a sequence differs from itself");
    });
  }
}

void try_queries(std::string_view content) {
  static const Grid grid = parse("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
  static const Map map(grid.view(), grid.rules);
  allowing_errors([&] {
    const auto [starts, ends] = detail::read_queries(detail::Text(content, "queries"), map.view());
    require(map.solve_many(starts, ends).size() == starts.size(), "a query was lost");
  });
}

void try_answer(std::string_view content) {
  static const std::array grids{parse("8S AD\n8C 4H"), parse("2U4\n3LL"), parse("1.5 x\n2 3")};
  allowing_errors([&] {
    for (const detail::Answer& answer : detail::parse_answers(content, "answer")) {
      for (const Grid& grid : grids) {
        const Verdict verdict = verify(grid.view(), grid.rules, answer.result);
        require(verdict.accepted == verdict.reason.empty(), "a verdict at odds with its reason");
      }
    }
  });
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  constexpr std::string_view flag = "--target=";
  require(*argc > 1 && std::string_view((*argv)[1]).starts_with(flag), "give --target= first");
  target = (*argv)[1] + flag.size();
  if (target != "answer" && target != "series" && target != "queries")
    format = detail::parse_format(target);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view content(reinterpret_cast<const char*>(data), size);
  if (format) try_reader(content);
  if (target == "series") try_series(content);
  if (target == "queries") try_queries(content);
  if (target == "answer") try_answer(content);
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
