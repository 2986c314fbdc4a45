#include <gtest/gtest.h>

#include "formats/readers.hpp"
#include "reading.hpp"

namespace gridwalk::test {
namespace {

TEST(Cards, ReadsRanksAndSuits) {
  const Grid grid = parse("AC 2d 9H Ts\n10\u2660 j\u2661 Q\u2666\uFE0F K\u2663\n");
  EXPECT_EQ(describe(grid), "cards 1 2 9 10/10 11 12 13");
  EXPECT_EQ(std::string(grid.suits.begin(), grid.suits.end()), "CDHSSHDC");
  EXPECT_EQ(grid.rules, Rules::cow_solitaire());
}

TEST(Cards, TakesEveryForm) {
  for (const char* input :
       {"2\nAS 2S\n3S 4S\n", "2 2\nAS 2S\n3S 4S", "AS,2S\n3S, 4S", "AS;2S;\n3S;4S;",
        "AS\t2S\n3S  4S", "2,\n\"AS\",\"2S\"\n\"3S\",\"4S\"", "2 AS 2S 3S 4S", "2,AS,2S,3S,4S",
        "2\nAS 2S 3S 4S", "2 2 AS 2S 3S 4S", "# deal 7\n2\nAS 2S\n3S 4S", "# deal 7\n2 AS 2S 3S 4S",
        "sep=;\nAS;2S\n3S;4S", ",0,1\n0,AS,2S\n1,3S,4S"}) {
    check({{input, "cards 1 2/3 4"}});
  }
  check({{"KS", "cards 13"},
         {"1\nKS", "cards 13"},
         {"AS\n2S", "cards 1/2"},
         {"AS 2S 3S 4S", "cards 1 2 3 4"},
         {"1 2\nAS 2S", "cards 1 2"},
         {"My hand\n2\nAS 2S\n3S 4S", "cards 1 2/3 4"}});
}

TEST(Cards, NamesTheFault) {
  EXPECT_EQ(error_of([] { parse("AS 2S 3S\n8C 4H 1X\n", {}, "hand.txt"); }),
            "hand.txt:2:7: \"1X\" is not a card (ranks A 2-9 T J Q K, suits C D H S)");
  check({{"ZZ 2S\n3S 4S", "1:1: \"ZZ\" is not a card"},
         {"AS 2S\n7 4S", "2:1: \"7\" is not a card"},
         {"2\n1X 2S\n3S 4S", "2:1: \"1X\""},
         {"2\nXX YY\n3S 4S", "1:1: 1 row of 2 cells"},
         {"AS,,3S\nAS,2S,3S", "1:4: empty"},
         {"AS 2S\n3S\n", "2:3: has 1 cell but should have 2"},
         {"AS 2S\n3S 4S 5S\n", "2:7: has 3 cells"},
         {"3\nAS 2S\nAS 2S 3S\nAS 2S 3S\n", "2:6: has 2 cells"},
         {"3\nAS 2S 3S\nAS 2S 3S\n", "1:1: has 2 rows of 3 cells"},
         {"2\nAS 2S 3S\nAS 2S 3S\n", "1:1: size line"},
         {"2 AS 2S 3S", "1:1: 1 row of 3 cells"},
         {"0\nAS", "1:1: size line"},
         {"99999999999999999999999\nAS 2S", "1:1: 99999999999999999999999"}});
}

TEST(Cards, StrictTakesOnlyTheContestForm) {
  check({{"3\r\nAS AS AS\r\n2S 3S 4S\r\nTS JS KS \r\n", "cards 1 1 1/2 3 4/10 11 13"},
         {"2\nAS 2S\n3S 4S", "1:1: from 3 to 7"},
         {"8\nAS 2S\n3S 4S", "1:1: from 3 to 7"},
         {"AS AS AS\nAS AS AS\nAS AS AS", "1:1: the first line is N"},
         {"3\nAS AS AS\nAS as AS\nAS AS AS", "3:4: \"as\""},
         {"3\nAS AS AS\nAS AS 10S\nAS AS AS", "3:7: \"10S\""},
         {"3\nAS AS AS AS AS AS AS AS AS", "2:1: a row has 3 cards"},
         {"3\nAS AS AS\nAS AS AS", "1:1: 2 rows"},
         {"5 6\n7 8\n", "1:1: cards or a board"}},
        {.strict = true});
}

TEST(Cards, FromRowsGuessesNothing) {
  using detail::cards_from_rows;
  EXPECT_EQ(describe(cards_from_rows({"AS 2S", "10h,4S"})), "cards 1 2/10 4");
  EXPECT_TRUE(error_of([] { cards_from_rows({"1", "AS"}); }).starts_with("<rows>:1:1: \"1\""));
  EXPECT_TRUE(error_of([] { cards_from_rows({"AS", ""}); }).starts_with("<rows>:2:1: "));
  EXPECT_TRUE(error_of([] { cards_from_rows({"AS\n2S"}); }).starts_with("<rows>:1:3: "));
  EXPECT_THROW(cards_from_rows({}), Error);
}

}  // namespace
}  // namespace gridwalk::test
