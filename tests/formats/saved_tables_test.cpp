// Tables as other programs save them, and files that are not tables.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "formats/reading.hpp"
#include "reading.hpp"

namespace gridwalk::test {
namespace {

using testing::HasSubstr;

TEST(Labels, TheOptionSettlesEveryKindOfTable) {
  check({{"7 1 2\n9 3 4", "table 1 2/3 4"},
         {"[[7, 1, 2], [9, 3, 4]]", "table 1 2/3 4"},
         {"a,1,2\n5,3,4", "table 1 2/3 4"},
         {"a b\n7 1 2\n9 3 4", "table 1 2/3 4"},
         {"1\n2", "1:1: nothing here but labels"}},
        {.labels = true});
  check({{",a,b\n7,1,2\n9,3,4", "table 7 1 2/9 3 4"},
         {"n,a\n0,5\n1,5\n2,5", "table 0 5/1 5/2 5"},
         {"n,v\na,1\nb,2", "2:1: not a number"}},
        {.labels = false});
  EXPECT_THAT(error_of([] { parse("12", {.format = Format::board, .labels = true}); }),
              HasSubstr("labels = true"));
}

TEST(Labels, AreTakenWhereTheHeaderShowsThem) {
  check({{"y,10,20\n100,1,2\n200,3,4", "table 1 2/3 4"},
         {"n,a\n2001,5\n2002,5", "table 2001 5/2002 5"}},
        {.header = true});
  check({{"Unnamed: 0,a,b\n0,7,8\n1,7,8", "table 7 8/7 8"},
         {",Unnamed: 0,a\n0,0,7\n1,1,8", "table 7/8"},
         {"1 5\n2 5\n3 5", "table 1 5/2 5/3 5"},
         {"1 5\n2 5\n3 5\n4 5\n5 5\n6 5", "table 1 5/2 5/3 5/4 5/5 5/6 5"},
         {",a\nx1,1\nx2,3\nTOTAL,4", "4:1: sums"}});
}

TEST(Labels, OnlyColumnZeroOfPandasIsAnOldIndex) {
  check({{"Unnamed: 0,Unnamed: 1,a\n5,1,2\n9,3,4", "table 1 2/3 4"},
         {"Unnamed: 0,Unnamed: 1,Unnamed: 2\n5,1,2\n9,3,4", "table 1 2/3 4"},
         {",Unnamed: 0\n0,5\n1,9", "table 5/9"},
         {",Unnamed: 1,a\n5,1,2\n9,3,4", "table 1 2/3 4"},
         {"Unnamed: 1,Unnamed: 2\n5,2\n9,4", "table 5 2/9 4"},
         {"Unnamed: 0.1,Unnamed: 0,a\n0,0,7\n1,1,8", "table 7/8"}});
}

TEST(Pipes, WithOrWithoutAFrameAndRules) {
  check({{"| a | b |\n|--:|---|\n| 1 | x |\n| 3 | 4 |", "table 1 x/3 4"},
         {"|    |   0 |   1 |\n|---:|----:|----:|\n|  0 |   5 |   6 |\n|  1 |   7 |   8 |",
          "table 5 6/7 8"},
         {"| 0 | 1 |\n|-:|-:|\n| 5 | 6 |", "table 5 6"},
         {"| 5 | 6 |\n|   |   |", "table 5 6"},
         {"1|2\n-|-\n5|6", "table 5 6"},
         {"| 5 | 6 |\n|   |   |\n| 7 | 8 |", "table 5 6/7 8"},
         {"1|2.5\n3|4", "table 1 2.5/3 4"},
         {"+---+---+\n| 1 | 2 |\n+---+---+\n| 3 | 4 |\n+---+---+", "table 1 2/3 4"},
         {" a | b\n---+---\n 1 | 2", "table 1 2"},
         {"| 1 | 2 |\n| 3 |   |", "2:9: empty"}});
}

TEST(Pipes, OneDashIsARuleOnlyUnderTheHeader) {
  check({{"|a|b|\n|-|-|\n|5|6|\n|7|8|", "table 5 6/7 8"},
         {"| a | b |\n| - | - |\n| 5 | 6 |", "table 5 6"},
         {"a|b\n-|-\n5|6", "table 5 6"},
         {"+-+-+\n|5|6|\n+-+-+", "table 5 6"},
         {"| 1 | 2 |\n| - | - |\n| 5 | 6 |", "table 5 6"},
         {"1|2\n-|-\n5|6", "table 5 6"},
         {"|a|b|\n|-|-|\n|5|6|\n|-|-|\n|7|8|", "4:2: not a number"},
         {"| - | - |\n| 5 | 6 |", "1:3: not a number"}});
  check({{"|1|2|\n|-|-|\n|5|6|", "table 1 2/5 6"}}, {.header = false});
}

TEST(Pipes, OnlyTheLineAboveTheRuleIsTheHeader) {
  for (const auto header : {std::optional<bool>(), std::optional(true)}) {
    check({{"|  |  |\n|---|---|\n| 5 | 6 |\n| 7 | 8 |", "table 5 6/7 8"},
           {"|||\n|-|-|\n|5|6|", "table 5 6"},
           {"| a |  |\n|---|---|\n| 5 | 6 |\n| 7 | 8 |", "table 5 6/7 8"},
           {"| | a | |\n|-|-|-|\n|0|5|6|\n|1|7|8|", "table 5 6/7 8"},
           {"| | | |\n|-|-|-|\n|r|5|6|\n|s|7|8|", "table 5 6/7 8"},
           {"# Costs | all\n| 0 | 1 |\n|-|-|\n| 5 | 6 |", "table 5 6"},
           {"|a|b|\n|-|-|\n|5|6|0|\n|7|8|\n|9|1|", "3:6: has 3 cells"},
           {"Costs\n| 0 |\n|---|\n| 5 |\n| 7 |", "table 5/7"}},
          {.header = header});
  }
}

TEST(Pipes, InLabelsDoNotSeparate) {
  for (const std::string_view input :
       {",a,b\nx|y,1,2\nz|w,3,4", ",a,b\n\"x|y\",1,2\n\"z|w\",3,4", ";a;b\nx|y;1;2\nz|w;3;4",
        "\ta\tb\nx|y\t1\t2\nz | w\t3\t4", ",a,b|x\nr,1,2\ns,3,4", ",a,b\n|r|,1,2\n5|6,3,4"}) {
    check({{input, "table 1 2/3 4"}});
  }
  check({{"n a b\nx|y 5 2\nz|w 3 4", "table 5 2/3 4"},
         {"n,a\nx|0,5\nx|1,6", "table 5/6"},
         {",0\n1|2,5\n3|4,6", "table 5/6"},
         {"| | a |\n|-|-|\n| r\\|s | 5 |\n| t | 6 |", "table 5/6"},
         {",a\n1|2,5\n3|4,6", "table 5/6"},
         {"A long title | 2020\n5 6 7\n7 8 9", "table 5 6 7/7 8 9"}});
}

TEST(Pipes, SeparateCellsThatHoldCommasOrSpaces) {
  check({{"1,5|2,5\n3|4", "table 1.5 2.5/3 4"},
         {"n | v\nRoom 1 | 5\nRoom 2 | 6", "table 5/6"},
         {"a|b\n10|5|6\n30|7|8", "table 5 6/7 8"},
         {"n|v\na|1,5\nb|2,5", "table 1.5/2.5"},
         {"n,v\na|1,5\nb|2,5", "table 5/5"},
         {"a|1,5\nb|2,5", "1:1: --decimal"}});
  check({{"a|1,5\nb|2,5", "table 1.5/2.5"}}, {.header = false, .decimal = ','});
  check({{"a|1,5\nb|2,5", "table 5/5"}}, {.header = false, .decimal = '.'});
}

TEST(Matlab, RowsEndWithSemicolonsOrLines) {
  check({{"[1 2; 3 4]", "table 1 2/3 4"},
         {"A = [1, -2.5; % first\n 3, 4\n 5 Inf;];\n", "table 1 -2.5/3 4/5 inf"},
         {"[1; 2]", "table 1/2"},
         {"[1 2; 3]", "1:7: 1 cell"},
         {"[1 2\n 3 4]", "1:1: end each row with a semicolon"},
         {"[1 2\n 3]", "table 1 2 3"},
         {"[1, 2,\n 3, 4]", "table 1 2 3 4"}});
}

TEST(Comments, StandInsideOrBelowAGridUnlessTheyCouldBeRows) {
  check({{"1 2 3\n# a note\n4 5 6\n#end", "table 1 2 3/4 5 6"},
         {"1,2\n# made in 2020\n3,4\n# end", "table 1 2/3 4"},
         {"1 2 3\n# 5 6", "table 1 2 3/x 5 6"},
         {"1 2 3\n4 5 6\n# 8 o", "3:5: not a number"},
         {"[[1, 2],  # top\n [3, 4]]\n# end", "table 1 2/3 4"},
         {"1U\n# the second row\n2L", "board 1 0/2 0"}});
}

TEST(Comments, ThatStartLikeARowNeverVanishInSilence) {
  check({{"1 2 3\n# 50 60 # note\n4 5 6", "2:9: has 5 cells"},
         {"1 2 3\n# 5 6 l\n4 5 6", "2:7: has 4 cells"},
         {"1\t2\t3\n4\t5\t6\n#\t5\t6\tl", "table 1 2 3/4 5 6/x 5 6"},
         {"1 2 3\n# x x # note\n4 5 6", "2:7: has 5 cells"},
         {"1 2 3 4\n# 2 more\n5 6 7 8", "table 1 2 3 4/5 6 7 8"},
         {"# 50 60 # note\n1 2 3\n4 5 6", "1:9: has 5 cells"},
         {"1 2 3\n#50 60 # note\n4 5 6", "2:1: not a number"},
         {"# x y\n5 6\n7 8", "table 5 6/7 8"},
         {"1,2\n# 2 more rows\n3,4", "table 1 2/3 4"},
         {"1 U 3\n# 5 6 # note\n4 5 L\n1 2 3", "2:9: not a tile"}});
  check({{"1\n2 3\n# o 6\n4 5 6 7", "3:3: not a number"}}, {.rules = "triangle"});
}

TEST(Foreign, EachKindIsNamedWithItsConversion) {
  check({{R"({"grid": [[1]]})", "1:1: jq"},
         {R"([{"a": 1}])", "1:1: JSON"},
         {"%%MatrixMarket matrix array real general\n1 1\n1", "1:1: mmread"},
         {"MATLAB 5.0 MAT-file, Platform: GLNXA64", "1:1: loadmat"},
         {"# data\n@problemName Walks\n@data\n1,2:a", "1:1: load_from_ts_file"},
         {"% data\n@RELATION a\n@attribute t numeric\n@data\n5", "1:1: ARFF"},
         {"north: 2\nsouth: 0\neast: 2\nwest: 0\nrows: 1\ncols: 2\n1 *", "1:1: GRASS"},
         {"P2\n# made by hand\n2 1\n255\n0 9", "1:1: PGM"},
         {"\xFF\xD8\xFF\xE0", "1:1: JPEG"}});
  check({{"P3\n1\n2", "table 1/2"}}, {.format = Format::table, .header = true});
}

TEST(Reading, AreCopiedUpToALimitAndPastItCheckedForChange) {
  const auto path = std::filesystem::path(testing::TempDir()) /
                    ("gridwalk-" + std::to_string(std::random_device()()));
  const auto save = [&](int cols, char cell) {
    std::string header =
        "{'descr': '|u1', 'fortran_order': False, 'shape': (1, " + std::to_string(cols) + ")}";
    header.resize(118, ' ');
    std::ofstream(path, std::ios::binary)
        << std::string("\x93NUMPY\1\0\x76\0", 10) << header << std::string(cols, cell);
  };
  save(100'000, 1);
  const Grid copied = load(path);
  const Grid mapped = detail::load(path, {}, {.most_copied = 1000});
  EXPECT_EQ(solve(mapped.view(), {}).value().score, Score{100'000});
  save(10, 2);
  EXPECT_EQ(solve(copied.view(), {}).value().score, Score{100'000});
  EXPECT_THAT(error_of([&] { std::ignore = mapped.view(); }), HasSubstr("has changed"));
  std::filesystem::remove(path);
}

TEST(Reading, ReadingTextReportsItsProgress) {
  for (const std::string row : {"1,2\n", "1U\n", "[1,2],"}) {
    std::string text = row[0] == '[' ? "[" : "";
    while (text.size() < 3'500'000) text += row;
    std::vector<double> shares;
    detail::read_grid({text + (row[0] == '[' ? "]" : "")}, {},
                      {.progress = [&](double share) { shares.push_back(share); }});
    EXPECT_EQ(shares.size(), 3);
    EXPECT_NEAR(shares.back(), 0.9, 0.01);
  }
}

}  // namespace
}  // namespace gridwalk::test
