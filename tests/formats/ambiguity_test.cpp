// Files that have two readings are refused, and each flag gives one of them.
#include <gtest/gtest.h>

#include "base/message.hpp"
#include "reading.hpp"

namespace gridwalk::test {
namespace {

using detail::concat;
using detail::Content;

TEST(Ambiguity, OfTheFirstRow) {
  struct Readings {
    std::string_view input;
    std::string_view with_header;
    std::string_view without;
  };
  for (const auto& [input, with_header, without] : std::initializer_list<Readings>{
           {"2 2\n5 6\n7 8", "table 5 6/7 8", "table 2 2/5 6/7 8"},
           {"2\n-5\n7", "table -5/7", "table 2/-5/7"},
           {"0,1,2\n5,6,7", "table 5 6 7", "table 0 1 2/5 6 7"},
           {"0\n1.0\n2.5", "table 1/2.5", "table 0/1/2.5"},
           {"0;1\n1,5;2,0", "table 1.5 2", "table 0 1/1.5 2"},
           {"year,2019,2020\ns,7,8", "table 7 8", "table 2019 2020/7 8"},
           {";2019;2020\n30;5;6\n10;7;8", "table 5 6/7 8", "1:1: empty"}}) {
    check({{input, "1:1: --header"}});
    check({{input, with_header}}, {.header = true});
    check({{input, without}}, {.header = false});
  }
  check({{"0,1\n5,6", "table 0 1/5 6"},
         {"a,b\n2,2\n1,6\n7,8", "table 2 2/1 6/7 8"},
         {"2024-03-01,5\n2024-03-02,6", "table 5/6"},
         {"Title,,\nyear,2019,2020\ns,7,8", "2:1: --header"}});
}

TEST(Ambiguity, OfAFirstColumnThatRises) {
  const std::string_view log = "t,v\n0,7\n0.5,8\n2,7";
  check({{log, "2:1: --labels"},
         {"# t,v\n0,7\n0.5,8\n2,7", "2:1: --labels"},
         {"t,v\n0,7\n1,8", "table 0 7/1 8"},
         {"t,v\n0,7\n1,8\n1,9", "table 0 7/1 8/1 9"},
         {"t,name\n0,a\n1,b\n2,c", "table 0/1/2"},
         {"0,7\n1,8\n2,9", "table 0 7/1 8/2 9"},
         {"t,v\n1700000000000000001,0.5\n1700000001000000001,1\n1700000002000000001,2",
          "2:1: --labels"}});
  check({{log, "table 7/8/7"}}, {.labels = true});
  check({{log, "table 0 7/0.5 8/2 7"}}, {.labels = false});
  check({{log, "table 0 7/0.5 8/2 7"}}, {.columns = {"1-"}});
  check({{"0 7\n1 8\n2 9", "1:1: --labels"}}, {}, "<text>", Content::sequence);
  check({{"0 7\n1 8\n2 9", "table 0/7|1/8|2/9"}, {"id,a\n1,8\n2,9\n3,9", "2:1: --labels"}}, {},
        "<text>", Content::set);
}

TEST(Ambiguity, OfClassesBesideSeries) {
  const std::string_view set = "1.0000e+00 0.5 2\n-1.0000e+00 1 3";
  check({{set, "1:1: UCR"}, {"1.5 0.5\n2 1", "table 1.5/0.5|2/1"}}, {}, "<text>", Content::set);
  check({{set, "table 0.5/2|1/3"}, {",0,1\n0,7,2.5\n1,9,3.5", "2:3: --columns"}}, {.labels = true},
        "<text>", Content::set);
}

TEST(Ambiguity, OfTheDecimalMark) {
  struct Readings {
    std::string_view input;
    std::string_view place;
    std::string_view with_comma;
    std::string_view with_point;
  };
  for (const auto& [input, place, with_comma, with_point] : std::initializer_list<Readings>{
           {"1.500;2.000\n3;4", "1:1", "table 1500 2000/3 4", "table 1.5 2/3 4"},
           {"1,500\t2,000\n3\t4", "1:1", "table 1.5 2/3 4", "table 1500 2000/3 4"},
           {"5,\"1,200\"\n3,4", "1:4", "table 5 1.2/3 4", "table 5 1200/3 4"},
           {"Wert\n1,5\n2,5", "2:1", "table 1.5/2.5", "table 1 5/2 5"},
           {"Temp (C)\n20,5\n21\n19,75", "2:1", "table 20.5/21/19.75", "3:3: has 1 cell"},
           {"Sales\n1,200\n2,500", "2:1", "table 1.2/2.5", "table 1200/2500"},
           {"1,000\n2,500", "1:1", "table 1/2.5", "table 1000/2500"},
           {"day v\n2024-03-01 1,5\n2024-03-02 2,5", "2:1", "table 1.5/2.5", "table 5/5"}}) {
    check({{input, std::string(place) + ": --decimal"}});
    check({{input, with_comma}}, {.decimal = ','});
    check({{input, with_point}}, {.decimal = '.'});
  }
  check({{"1,5\n2,5\n", "1:1: --decimal"},
         {"sep=;\n1,5\n2,5\n", "table 1.5/2.5"},
         {"sep=,\n1,5\n2,5\n", "table 1 5/2 5"}},
        {}, "in.tsv");
}

TEST(Ambiguity, OneNumberShowsTheFilesMark) {
  check({{"1,125;0,125\n1;2", "table 1.125 0.125/1 2"},
         {"1.250;2,5", "table 1250 2.5"},
         {"5;6\n1.000,5;2", "table 5 6/1000.5 2"},
         {"1.500\t2.000", "table 1.5 2"},
         {"\"1,200\",2.5", "table 1200 2.5"},
         {"1,5 2,5\n3 4,5", "table 1.5 2.5/3 4.5"},
         {"1,5;\n2,5;\n", "table 1.5/2.5"},
         {"Scores for May\n1,2\n3,4", "table 1 2/3 4"},
         {"1.5;2,5", "1:1: a file has one"}});
}

TEST(Ambiguity, ASpaceInACellDoesNotMakeCommasDecimal) {
  const std::string_view phones = "id,size,price\n3,16 GB,120\n2,32 GB,180";
  check({{phones, "table 3 120/2 180"}, {"3,16 GB,120\n2,32 GB,180", "table 3 120/2 180"}},
        {.columns = {"1", "3"}});
  check({{"qty,weight\n5,12 kg\n3,4 kg", "table 5/3"}}, {.columns = {"qty"}});
  check({{"Lengths, May, June\n1,5 2,5\n3,5 4,5", "table 1.5 2.5/3.5 4.5"}});
}

TEST(Ambiguity, OfDecimalsAmongText) {
  check({{"a,b,c\n5,USD 12.50,1\n3,free,2\n2,USD 3.50,4", "2:3: --columns"},
         {"5,np.float64(1.5),1\n3,np.float64(2.5),2", "1:3: --columns"},
         {"a,b,c\n5,good,1\n3,see page 2.5 first,2\n2,bad,4", "table 5 1/3 2/2 4"}});
}

TEST(Ambiguity, MarksForMissingValuesAreNoUnits) {
  for (const std::string mark : {"--", "\u2014", "ND", "n.d.", "<LOD"})
    check({{concat("a,b\n", mark, ',', mark, "\n5,2\n3,4"), "2:1: "}});
  check({{"a,b\nm,-\n5,2\n3,4", "table 5 2/3 4"}});
}

TEST(Ambiguity, OfThousandsThatSplitANumber) {
  check({{"1\u00A0200;2\u202F000,5", "table 1200 2000.5"},
         {"Wert\n1\u00A0200\n2\u00A0500", "table 1200/2500"},
         {"1\u00A0200\n2\u00A0500\n", "1:1: could be thousands"},
         {"1\u202F000 2\u202F000", "1:1: space inside"},
         {"1 000\n2 500", "1:1: could be thousands"},
         {"[[1\u00A0200.5]]", "1:3: space inside"},
         {"[[1,000, 2,000],[3,000, 4,000]]", "1:3: could be thousands"},
         {"1,200, 2,500\n3,100, 4,100", "1:1: could be thousands"}});
  for (const char* input : {"1,200\n2,500", "1, 200\n2, 500", "1,200, \n2,500, ", "1 200\n2 500",
                            "[[1,200], [2,500]]", "[[1, 200], [2, 500]]"})
    check({{input, "table 1 200/2 500"}});
}

TEST(Ambiguity, OfASpreadsheetsSums) {
  check({{"n,a\nx1,1\nx2,3\nGrand Total,4\n", "4:1: sums"},
         {"year,a\n2020,1\n2019,3\nSum:,4\n", "4:1: sums"},
         {"n,a,b\np,1,1\nq,3,1\nAll,,2\n", "4:1: sums"},
         {"n,a\np,1\nq,3\n,4\n", "4:1: sums"},
         {"a,b,total\n1,2,3", "1:5: sums"},
         {"a,b,Total,note\n1,2,3,fine", "1:5: sums"},
         {"day,total\nMonday,3", "table 3"}});
  check({{"a,b,total\n1,2,3", "table 1 2"}, {"a,b,n\n1,2,p\n1,2,q\n,,\n2,4,Total", "5:5: sums"}},
        {.columns = {"a", "b"}});
}

}  // namespace
}  // namespace gridwalk::test
