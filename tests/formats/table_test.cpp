#include <gtest/gtest.h>

#include "reading.hpp"

namespace gridwalk::test {
namespace {

void check_all(std::initializer_list<std::string_view> inputs, std::string_view outcome) {
  for (const std::string_view input : inputs) check({{input, outcome}});
}

TEST(Table, TakesEachSeparator) {
  check_all(
      {"5 6\n7 8", "  5   6\n  7   8 ", "5,6\n7,8", "5 , 6\n7,\t8", "5;6\n7;8", "5\t6\n7\t8",
       "\t5\t6\n\t7\t8\t", "\t5 6\t\n\t7 8\t", "5,6,\n7,8,", "5;6;;\n7;8;;", "sep=;\n5;6\n7;8",
       "sep=|\n5|6\n7|8", "\"5\",\"6\"\n\"7\",\"8\"", "\u201C5\u201D,'6'\n7,8", "05 +6\n007 08"},
      "table 5 6/7 8");
  check({{"1,5;2\n3;4,25", "table 1.5 2/3 4.25"},
         {"1,5\t2\n3\t4,25", "table 1.5 2/3 4.25"},
         {"\"1,5\",2\n3,\"4,25\"", "table 1.5 2/3 4.25"},
         {"1,2\n3,4", "table 1 2/3 4"}});
}

TEST(Table, ReadsEachKindOfCell) {
  check({{"1e2 .5 5. -2.5E-1", "table 100 0.5 5 -0.25"},
         {"x 1 X\n2 # 3", "table x 1 x/2 x 3"},
         {"#,1\n2,3", "table x 1/2 3"},
         {"inf,-Inf\nNaN,1", "table inf -inf/nan 1"},
         {"inf,1\ninf,2", "table inf 1/inf 2"},
         {"\u22125 \u20131e\u22121 \u221E", "table -5 -0.1 inf"},
         {"9007199254740993 -9223372036854775808", "table 9007199254740993 -9223372036854775808"},
         {"0.5 1\n1 9007199254740993", "2:3: would be rounded"},
         {"9007199254740993 0.5", "1:1: would be rounded"},
         {"5 6\n9223372036854775808 1", "2:1: overflows a 64-bit integer"},
         {"0.5 6\n1 1e999", "2:3: overflows a 64-bit float"}});
  EXPECT_EQ(parse("5 x").view().type, Type::int64);
  EXPECT_EQ(parse("5 6.0").view().type, Type::float64);
  EXPECT_EQ(parse("5 6").view().walls.data, nullptr);
  EXPECT_EQ(parse("5 6").rules, Rules::lattice());
  EXPECT_EQ(parse("5 6", {.rules = "seam"}).rules, Rules::seam());
}

TEST(Table, SkipsHeadersAndLabels) {
  check_all({",0,1\n0,5,6\n1,7,8", "\ta\tb\nr\t5\t6\ns\t7\t8",
             "\"\",\"V1\",\"V2\"\n\"1\",5,6\n\"2\",7,8", "# run 7\n#\n5 6\n7 8", "# a,b\n5,6\n7,8",
             "#run\n5;6\n7;8", "2\n5 6\n7 8", "2\n5,6\n7,8", "2 2\n5,6\n7,8"},
            "table 5 6/7 8");
  check_all(
      {"a,b\n5,6\n7,8", "a b\n5 6\n7 8", "Costs\n5, 6\n7, 8", ",,\n5,6,\n7,8,", "Costs,\n5,6\n7,8",
       "Costs; run 7, final\n5 6\n7 8", "\"a,b\",\"c \"\"d\"\"\"\n5,6\n7,8", ",4,9\n0,5,6\n1,7,8",
       "\"V1\" \"V2\"\n\"1\" 5 6\n\"2\" 7 8", "a,b\n10,5,6\n30,7,8", "a b\nr 5 6\ns 7 8",
       "0  1\n0  5  6\n1  7  8", "one\ntwo\nthree\n5 6\n7 8"},
      "table 5 6/7 8");
  check({{"id,a,b\nr,5,6\ns,7,8", "table 5 6/7 8"},

         {"Costs\na,b,c\n5,6,7", "table 5 6 7"},
         {"# my run\n5 6 7", "table 5 6 7"},
         {"# 1\n5 6 7\n1 2 3", "1:4: has 2 cells"},
         {"x,y,z\n4,5,6", "table 4 5 6"},
         {"# 2o 3\n5 6 7", "1:3: \"2o\""},
         {"My data\n1 2 3\n4 5 6", "table 1 2 3/4 5 6"},
         {"5,6\n7,8\n,\n", "table 5 6/7 8"}});
}

TEST(Table, AValidFirstRowIsData) {
  check({{"0 1 2\n5 6 7", "table 0 1 2/5 6 7"},
         {"1 2\n5 6", "table 1 2/5 6"},
         {"# 1 2\n5 6 7", "table x 1 2/5 6 7"},
         {"1,2,3\n5,6,7", "table 1 2 3/5 6 7"}});
  check({{"0,1,2\n5,6,7", "table 5 6 7"},
         {"2 2\n5 6\n7 8", "table 5 6/7 8"},
         {"# 1 2\n5 6 7", "table 5 6 7"},
         {"# run\nx,y\n5,6", "table 5 6"},
         {"# a b\n5 6\n7 8", "table 5 6/7 8"},
         {"a,b\n5,6", "table 5 6"},
         {",4,9\n0,5,6", "table 5 6"},
         {"3\n5 6\n7 8", "1:1: size line"},
         {"5,6", "1:4: no row"}},
        {.header = true});
  check({{"0,1,2\n5,6,7", "table 0 1 2/5 6 7"},
         {",1,2\n5,6,7", "1:1: empty"},
         {"a,b\n5,6", "1:1: \"a\" is not a number"}},
        {.header = false});
}

TEST(Table, NamesTheFault) {
  check({{"1,2o,3\n4,5,6", "1:3: \"2o\" is not a number"},
         {"o,2,3\n4,5,6", "1:1: --header"},

         {"1,2,3\n#N/A,9,9\n4,5,6", "2:1: \"#N/A\" is a missing value"},
         {"#N/A,#N/A\n4,5", "1:1: missing"},
         {"#ERR!,9\n4,5", "1:1: \"#ERR!\""},
         {"NA,NA\n4,5", "1:1: missing"},

         {"1,2,3\n4,,6", "2:3: empty"},
         {"1,2,3\n4,5,", "2:5: empty"},
         {"1,2,\n4,5,6", "1:5: empty"},

         {"5;6\n1 000;2", "2:1: space inside a number"},
         {"5,6,7\n8,9", "2:4: has 2 cells but should have 3"},
         {"5,6,7\n8,9\n1,2", "1:5: has 3 cells"},
         {"5 6 7\n----\n8 9 1", "2:1: \"----\""},
         {"2 3\n5 6 7", "1:1: 1 row of 3 cells"},
         {"2\n5 6 7\n5 6 7", "1:1: size line"}});
}

TEST(Table, PassesOverAColumnWithNoNumber) {
  check_all({",a,b,c\n0,5,6,\n1,7,8,\n", "a\tb\tc\n\t5\t6\n\t7\t8\n", ",5,6\n,7,8", "5,,6\n7,,8",
             "a\tb\n\t5\t6\n\t7\t8", "NA,5,6\nNA,7,8", "a,name,b\n5,ann,6\n7,x,8", "5,6,\n7,8,late",
             "a,b,note\n5,6,\"two\nlines, 3\"\n7,8", "a,b,day\n5,6,1 Mar 2024\n7,8,2-Mar",
             "n,a,b\nM\xFCller,5,6\nG\xF6\xDFl,7,8", "n,a,b\n't Hooft,5,6\nBohr,7,8"},
            "table 5 6/7 8");
  std::string late = "a,note\n";
  for (int row = 0; row < 100; ++row) late += "5,\n";
  check({{late + "5,4", "2:3: its column has one at in:102:3"},
         {"a,price\n5,$1.50\n7,$2", "table 5 1.5/7 2"},
         {"a,share\n5,12%\n7,8%", "2:3: not a number"},
         {"a,id\n5,A7\n7,12", "2:3: not a number"},
         {"1,2,abc,4", "1:5: not a number"}});
}

TEST(Table, AFaultyFirstRowIsNoTitle) {
  check({{"day,v\n2024-03-01,\n2024-03-02,2\n2024-03-03,3", "2:12: empty"},
         {"day,v\n2024-03-01,broken\n2024-03-02,2\n2024-03-03,3", "2:12: not a number"},
         {"2024-03-01,\n2024-03-02,2\n2024-03-03,3", "1:12: empty"},
         {"name,v\nann\nbob,2\ncy,1", "2:4: has 0 cells"},
         {"name,v\nann,1\nbob,oops\ncy,2\ndee,1", "3:5: not a number"},
         {"a,1\nb,3,4\nc,5,6\nd,1,1", "1:4: has 1 cell"},
         {"n,a,b\nx,1,2\n\nname,v\ny,5\nz,6", "4:6: not a number"},
         {"level\nabout 1.5\n2.5\n3", "2:1: not a number"}});
}

TEST(Table, PassesOverTitlesWithNumbersAndFootnotes) {
  check_all({"Report 2024\nExported 30 Dec 2026\n\na,b\n5,6\n7,8", "Rate,100\n\na,b\n5,6\n7,8",
             "Costs\n=====\n5 6\n7 8", "t,a,b\n,m,s\n9:30,5,6\n9:31,7,8",
             "a,b\n5,6\n7,8\n\nSource: the census of 2020", "   a  b\n3  5  6\n9  7  8"},
            "table 5 6/7 8");
  check({{"Costs, May\n4,5,6\n1,7,8", "table 4 5 6/1 7 8"},
         {"5,6\n\nsome more words\n7,8\n1,1", "3:1: between the rows"}});
}

TEST(Table, ListsWhatItPassedOver) {
  EXPECT_EQ(parse("Costs\nof May\n\n,v,day\n0,5,Monday\n1,6,Friday", {}, "in").warnings,
            (std::vector<std::string>{R"(in:1:1: skipped "Costs" and 1 more line as a title)",
                                      R"(in:4:1: skipped ",v,day" as a header row)",
                                      "in:5:1: skipped column 1 as labels",
                                      "in:5:5: skipped column 3, which has no number"}));
}

TEST(Table, DropsNoRowInSilence) {
  check({{"####,####\n1,2\n", "1:1: \"####\" is not a number"},
         {"####\t####\n1\t2\n", "1:1: \"####\" is not a number"},
         {"########\n## run\n5 6\n7 8", "table 5 6/7 8"},
         {",,\n1,2,3\n4,5,6\n", "table 1 2 3/4 5 6"},
         {"\t\n5\t6\n7\t8", "table 5 6/7 8"},
         {"5\t6\n\t\n3\t4\n", "table 5 6/3 4"},
         {"\t5\t6\n\t7\t8\n\t", "table 5 6/7 8"},
         {"1;2\n3,4\n", "1:1: not a number"},
         {"1, 2;\n3, 4;\n", "1:1: one separator"}});
}

TEST(Table, ReadsMatricesAsRPrintsThem) {
  check({{"     [,1] [,2]\n[1,]    1    2\n[2,]    3    4\n", "table 1 2/3 4"},
         {"     [,1]\n[1,]    7\n", "table 7"},
         {"  [,1] [,2]\nr    1    2\ns    3    4\n", "table 1 2/3 4"},
         {"     a b\n[1,] 1 2\n[2,] 3 4\n", "table 1 2/3 4"},
         {"     [,1] [,2]\n[1,]    1    2\n     [,3]\n[1,]    3\n", "2:14: has 2 cells"},
         {"[1,]", "table 1"}});
}

TEST(Table, TakesDatesAndTimesForLabels) {
  check_all({"date,a,b\n2020-01-01,1,2\n2020-01-02,3,4\n", "t,a,b\n9:30,1,2\n10:00:05,3,4",
             "t;a;b\n31.12.2020;1;2\n1/2/21;3;4",
             "t,a,b\n2020-01-01 09:30:00+01:00,1,2\n2020-01-01T10:00:00.5Z,3,4"},
            "table 1 2/3 4");
  check({{"1.000.000;2\n2.000.000;4", "table 1000000 2/2000000 4"},
         {"1,2020-01-01\n3,4", "1:3: not a number"}});
}

TEST(Table, ReadsTriangles) {
  const std::string_view three = "table 3 x x/7 4 x/2 x 6";
  check({{"3\n7 4\n2 x 6", three},
         {"3\n3\n7 4\n2 x 6", three},
         {"  3\n 7 4\n2 x 6", three},
         {"3,,\n7,4,\n2,x,6", three},
         {"3,,\n3,,\n7,4,\n2,x,6", three},
         {"# a comment\n3\n7 4\n2 x 6", three},
         {"[[3], [7, 4], [2, x, 6]]", three},
         {"1\n5", "table 5"},
         {"5", "table 5"},
         {"2\n5 6.5", "table 2 x/5 6.5"},
         {"2\n5 6\n7 8", "table 5 6/7 8"},
         {"5 6 7\n7 8 9", "table 5 6 7/7 8 9"},
         {"4\n3\n7 4\n2 4 6", "1:1: size line"},
         {"3\n7 4\n2 4 6\n1 2 3", "4:6: has 3 cells but should have 4"}},
        {.rules = "triangle"});
  check({{"3\n7 4\n2 4 6", "2:1: --rules triangle"}, {"[[3],[7,4]]", "1:6: --rules triangle"}});
}

TEST(Table, ReadsTrianglesWithLabels) {
  const std::string three = "table 5 x x/6 7 x/1 2 3";
  check({{"a,5\nb,6,7\nc,1,2,3", three},
         {"a,5,,\nb,6,7,\nc,1,2,3", three},
         {"10 5\n20 6 7\n30 1 2 3", three},
         {"3\na,5\nb,6,7\nc,1,2,3", three},
         {"a,5\nb,6,7\nc,1,2,3\nd,4,5,6", "4:8: has 3 cells but should have 4"}},
        {.rules = "triangle", .labels = true});
  check({{"a,5,,\nb,6,7,\nc,1,2,3", three},
         {",0,1,2\n0,5,,\n1,6,7,\n2,1,2,3", three},
         {",p,q,r\na,5,,\nb,6,7,\nc,1,2,3", three}},
        {.rules = "triangle"});
  check({{"p,q,r\n5,,\n6,7,\n1,2,3", three}, {"n,0,1,2\na,5,,\nb,6,7,\nc,1,2,3", three}},
        {.header = true, .rules = "triangle"});
  check({{"a,5,,\nb,6,7,\nc,1,2,3", "2:1: --rules triangle"}, {",a,b\nr,5,\ns,6,7", "2:5: empty"}});
}

TEST(Table, ReadsBrackets) {
  check_all({"[[5,6],[7,8]]", "[\n  [5, 6],\n  [7, 8],\n]", "[[5 6]\n [7 8]]", "{{5, 6}, {7, 8}};",
             "((5, 6), (7, 8))", "array([[5., 6.],\n       [7., 8.]], shape=(2, 2), dtype=float32)",
             "cost = np.array([[5, 6], [7, 8]])", "# costs\n[[\"5\",\"6\"],[7,8]]"},
            "table 5 6/7 8");
  check({{"[5, 6]", "table 5 6"},
         {"[[[1,2]],[[3,x]]]", "table 1 2|3 x"},
         {"[[[[1]]]]", "1:4: the limit is 3"},
         {"[[1,2],[3]]", "1:8: has 1 cell"},
         {"[[[1],[2]],[[3]]]", "1:12: has 1 row"},
         {"[[1,,2]]", "1:5: empty"},
         {"[[1,2],3]", "1:8: expected a list"},
         {"[1,[2]]", "1:4: expected a number"},
         {"[[1,2],[3,4]", "1:1: never closed"},
         {"[[1,2}]", "1:6: expected \"]\""},
         {"[[1]] [[2]]", "1:7: after the closing"},
         {"[[]]", "1:2: empty"},
         {"[[1 000, 2]]", "1:8: space"},
         {"[[1 ... 2]]", "1:5: truncated"},
         {"[[1 2]\n ...\n [3 4]]", "2:2: truncated"}});
  check({{"2\n[[1,2],[3,4]]", "table 1 2/3 4"}});
  check({{"2\n[[1,2],[3,4]]", "1:1: outside the brackets"}, {"1\n{\"12\"}", "1:1: outside"}},
        {.header = false});
  const Grid batch = parse("[[[1]]]");
  EXPECT_TRUE(batch.batch);
  EXPECT_THROW(static_cast<void>(batch.view()), Error);
}

TEST(Table, TakesPortalsIfItsFormatIsNamed) {
  const Grid grid = parse("10 20", {.format = Format::table, .portals = {{{0, 1}, {0, 0}}}});
  EXPECT_EQ(describe(grid), "table 10 20");
  EXPECT_EQ(grid.view().board->portals.size(), 1U);
}

}  // namespace
}  // namespace gridwalk::test
