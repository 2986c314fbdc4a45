#include <gmock/gmock.h>

#include "reading.hpp"

namespace gridwalk::test {
namespace {

TEST(Columns, AreChosenByNameOrNumberInAnyOrder) {
  const std::string_view log = "t,ax,note,Ay\n0,1,,2\n1,3,7 up?,4";
  for (const auto& columns :
       std::initializer_list<std::vector<std::string>>{{"Ay", "ax"}, {"ay", "2"}, {"4-", "2-2"}})
    check({{log, "table 2 1/4 3"}}, {.columns = columns});
  check({{log, "table 0 1/1 3"}, {"[[0, 1, x], [1, 3, 5]]", "table 0 1/1 3"}}, {.columns = {"-2"}});
  check({{"[[[0, 1, x]], [[1, 3, 5]]]", "table x 0|5 1"}}, {.columns = {"3", "1"}});
  check({{"# t v\n0 5\n1 6", "table 5/6"},
         {"\"u\" \"v\"\n\"1\" 0 5\n\"2\" 1 6", "table 5/6"},
         {"t,v\ns,m\n0,5\n1,6", "table 5/6"},
         {"v\tspeed\n5\t\n6\t4", "table 5/6"},
         {"v,speed\n5\n6,4", "table 5/6"},
         {"v\n5\n6", "table 5/6"}},
        {.columns = {"v"}});
}

TEST(Columns, FaultsAreNamed) {
  check({{"t,u\n0,1", "1:1: no column \"v\""},
         {"0,1\n2,3", "1:1: have no names"},
         {"v,v\n0,1", "1:1: both named"},
         {"t,v\n0,1\n1,", "3:3: empty"},
         {"t,v\n0,1\n1,2\n1,2,5", "4:5: has 2 cells"},
         {"t v w\n0 1 2\n1 2 3\n1 2", "4:4: has 2 cells"}},
        {.columns = {"v"}});
  check({{"5,6", "1:1: chosen twice"}}, {.columns = {"1", "1-2"}});
  check({{"5,6", "1:1: the columns are 1 to 2"}}, {.columns = {"0"}});
  EXPECT_THAT(error_of([] { parse("12", {.format = Format::board, .columns = {"1"}}); }),
              testing::HasSubstr("columns takes"));
}

TEST(Columns, EachCanBeASeries) {
  check({{"day,a,b\n2024-01-01,2,1\n2024-01-02,4,\n", "table 2/4|1/nan"},
         {"[[2, 1], [4, 3]]", "table 2/4|1/3"}},
        {.by_column = true});
  const Grid set = parse("a,b\n2,1\n4,", {.by_column = true});
  EXPECT_EQ(dtw_pairwise(set.views), (std::vector<double>{0, 4, 4, 0}));
}

TEST(Columns, AnOpenRangeTakesRaggedRowsToTheirEnds) {
  check({{"1 0.5 2\n2 1 3 4 5\n1 7", "table 0.5/2|1/3/4/5|7"}}, {.columns = {"2-"}}, "<text>",
        detail::Content::set);
}

}  // namespace
}  // namespace gridwalk::test
