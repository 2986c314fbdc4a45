// The examples published with the two games, through the public API alone.
#include <gtest/gtest.h>

#include <gridwalk/gridwalk.hpp>
#include <string>
#include <vector>

namespace gridwalk::test {
namespace {

void expect_marbles(const std::vector<std::string>& rows, int marbles) {
  EXPECT_EQ(MarbleCollectionGame{}.collectMarble(rows), marbles);

  std::string literal;
  for (const std::string& row : rows) {
    literal += (literal.empty() ? "{\"" : ",\n \"") + row + '"';
  }
  const Grid board = parse(literal + "}\n");
  const Result best = solve(board.view(), board.rules).value_or(Result{});
  EXPECT_EQ(best.score, Score{marbles});
  EXPECT_FALSE(best.route.empty());
  EXPECT_TRUE(verify(board.view(), board.rules, best).accepted);
}

TEST(Published, CowSolitaire) {
  const Grid hand = parse("4\n8S AD 3C AC\n8C 4H QD QS\n5D 9H KC 7H\nTC QC AS 2D\n");
  const Result best = solve(hand.view(), hand.rules).value_or(Result{});
  EXPECT_EQ(best.score, Score{69});
  EXPECT_EQ(best.route, (Route{{3, 0}, {3, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 3}, {0, 3}}));
}

TEST(Published, MarblesExample0) { expect_marbles({"7"}, 7); }

TEST(Published, MarblesExample1) { expect_marbles({"0", "8"}, 8); }

TEST(Published, MarblesExample2) { expect_marbles({"264", "3LL"}, 15); }

TEST(Published, MarblesExample3) {
  expect_marbles({"8U4L9", "0183U", "U8#38", "2158#", "L65U7"}, 44);
}

TEST(Published, MarblesExample4) {
  expect_marbles({"039LLLU", "953348#", "0L87#29", "718#4#U", "594U196"}, 55);
}

TEST(MarbleCollectionGame, ThrowsOnAMalformedBoardOrAStartOnAWall) {
  const std::vector<std::vector<std::string>> boards{
      {}, {""}, {"264", "3L"}, {"264", "3ZL"}, {"#9", "99"}};
  for (const std::vector<std::string>& board : boards) {
    EXPECT_THROW(static_cast<void>(MarbleCollectionGame{}.collectMarble(board)), Error)
        << testing::PrintToString(board);
  }
}

}  // namespace
}  // namespace gridwalk::test
