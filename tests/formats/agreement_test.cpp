// Each reader has a fast path for regular rows. A no-break space at a row's end changes nothing
// but sends the row down the general path, so the two can be compared, on damaged rows too.
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <vector>

#include "reading.hpp"

namespace gridwalk::test {
namespace {

struct Recipe {
  Format format;
  std::string separator;
  std::vector<std::string> cells;
};

std::string outcome(const std::string& input, const LoadOptions& options) {
  const std::vector<char> exact(input.begin(), input.end());
  try {
    const Grid grid = parse({exact.data(), exact.size()}, options);
    return describe(grid) + std::string(grid.suits.begin(), grid.suits.end()) +
           std::to_string(static_cast<int>(grid.views[0].type));
  } catch (const Error&) {
    // Every message comes from the general path, so only the refusal itself can differ.
    return "refused";
  }
}

void compare_paths(const Recipe& recipe) {
  std::mt19937 random(1);
  const std::string_view damage = " 1.-exZ#S";
  // Cards are trimmed before the fast path, but a separator at the end of their row is not.
  const std::string ending = recipe.format == Format::cards ? ",\n" : "\u00A0\n";
  for (int round = 0; round < 1000; ++round) {
    const std::size_t width = 1 + random() % (round % 5 == 0 ? 150 : 6);
    std::string regular;
    std::string irregular;
    for (std::size_t rows = 2 + random() % 4; rows > 0; --rows) {
      std::string row;
      for (std::size_t k = 0; k < width; ++k) {
        row += (k > 0 ? recipe.separator : "") + recipe.cells[random() % recipe.cells.size()];
      }
      if (random() % 8 == 0 && row.size() > 1) {
        row[random() % row.size()] = damage[random() % damage.size()];
      }
      regular += row + "\n";
      irregular += row + ending;
    }
    const LoadOptions options{.format = recipe.format, .header = false};
    ASSERT_EQ(outcome(regular, options), outcome(irregular, options)) << regular;
  }
}

TEST(FastPath, AgreesOnCards) {
  for (const char* separator : {" ", ",", "\t"}) {
    compare_paths({Format::cards, separator, {"AS", "2c", "9D", "th", "JS", "QC", "kd"}});
  }
}

TEST(FastPath, AgreesOnBoards) {
  compare_paths({Format::board, "", {"0", "5", "9", "#", "U", "l", "."}});
}

TEST(FastPath, AgreesOnTables) {
  for (const char* separator : {" ", ",", ", ", ";", "\t"}) {
    compare_paths({Format::table, separator, {"0", "-7", "042", "999999999999999", "-0"}});
    compare_paths(
        {Format::table,
         separator,
         {"0.1", "-0", "-0.0", "3", "1e300", "1e-999", "inf", "nan", "9007199254740993"}});
  }
}

TEST(FastPath, RoundsFractionsAsTheCLibraryDoes) {
  std::mt19937 random(1);
  const auto digits = [&] {
    std::string text(1 + random() % 9, '0');
    for (char& digit : text) digit = static_cast<char>('0' + random() % 10);
    return text;
  };
  std::string input;
  std::vector<double> expected;
  for (int k = 1; k <= 30000; ++k) {
    std::string cell(random() % 2, '-');
    cell.append(digits()).append(1, '.').append(digits());
    expected.push_back(std::strtod(cell.c_str(), nullptr));
    input += cell + (k % 10 == 0 ? '\n' : ',');
  }
  const Grid grid = parse(input);
  const auto* const values = static_cast<const double*>(grid.view().data);
  EXPECT_EQ(std::vector<double>(values, values + expected.size()), expected);
}

TEST(AnyInput, GivesAGridOrAnError) {
  const std::vector<std::string> pieces{
      "1",  "2",  "0", "3.5", "AS", "L", "#", "x", " ",  " ", ",",    ";",      "\t",   "\n", "\n",
      "\r", "\"", "'", "[",   "]",  "{", "}", "(", "ab", "=", "sep=", "\u00A0", "\xE2", "-"};
  const std::vector<LoadOptions> choices{{},
                                         {.format = Format::cards},
                                         {.format = Format::table},
                                         {.header = true},
                                         {.rules = "triangle"},
                                         {.tiles = {" =1"}},
                                         {.strict = true}};
  std::mt19937 random(2);
  for (int round = 0; round < 20'000; ++round) {
    std::string input;
    for (std::size_t k = random() % 12; k > 0; --k) input += pieces[random() % pieces.size()];
    const std::vector<char> exact(input.begin(), input.end());
    try {
      const Grid grid = parse({exact.data(), exact.size()}, choices[random() % choices.size()]);
      ASSERT_GT(grid.views.at(0).rows * grid.views.at(0).cols, 0) << input;
      describe(grid);
    } catch (const Error& error) {
      ASSERT_TRUE(std::string_view(error.what()).starts_with("<text>:")) << error.what();
    }
  }
}

}  // namespace
}  // namespace gridwalk::test
