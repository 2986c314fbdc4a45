#include <gtest/gtest.h>

#include "reading.hpp"

namespace gridwalk::test {
namespace {

using namespace std::string_view_literals;

std::string wide(std::u32string_view units, int size, bool big_endian) {
  std::string bytes;
  for (const char32_t unit : units) {
    for (int k = 0; k < size; ++k) {
      bytes += static_cast<char>(unit >> 8 * (big_endian ? size - 1 - k : k));
    }
  }
  return bytes;
}

TEST(Text, TakesAnyLineEnding) {
  for (const std::string end : {"\n", "\r\n", "\r", "\r\r\n"}) {
    const auto lines = [&](std::string text) { return text.replace(text.find('|'), 1, end) + end; };
    check({{lines("AS 2S|3S 4S"), "cards 1 2/3 4"},
           {lines("12|3L"), "board 1 2/3 0"},
           {lines("5,6|7,8"), "table 5 6/7 8"},
           {lines("5,6|7,?"), "2:3: \"?\""}});
  }
  check({{"5 6\r7 8\n9 1\r\n\x1A", "table 5 6/7 8/9 1"}});
}

TEST(Text, TakesWideEncodings) {
  for (const bool big_endian : {false, true}) {
    for (const int size : {2, 4}) {
      check({{wide(U"\uFEFFA\u2660 2S\r\n3S 4S", size, big_endian), "cards 1 2/3 4"},
             {wide(U"\uFEFF5\t6\n7\t\u00E9", size, big_endian), "2:3: \"\u00E9\""},
             {wide(U"\uFEFF", size, big_endian), "1:1: empty"}});
    }
    check({{wide(U"5 6\n7 8\n", 2, big_endian),
            big_endian ? "1:1: byte-order mark" : "1:2: byte-order mark"},
           {wide(U"\uFEFF12\n3\xD83D\xDE00", 2, big_endian), "2:2: \"\U0001F600\""},
           {wide(U"\uFEFF12\n3\xD83Dz", 2, big_endian), "2:2: UTF-16 text is damaged"},
           {wide(U"\uFEFF12", 2, big_endian) + "3", "1:3: cut short"}});
  }
}

TEST(Text, PassesOverOddSpaces) {
  check({{"\uFEFF \u00A05\u00A06\u2009\n\u200B7\u30008 \t\n", "table 5 6/7 8"},
         {"5,\xA0"
          "6\n7,8\xA0",
          "table 5 6/7 8"},
         {"\n\n  12\u00A0\n\t3L\n\n\n", "board 1 2/3 0"}});
}

TEST(Text, LooksInsideACodeFence) {
  check({{"```csv\n5,6\n7,8\n```\n", "table 5 6/7 8"},
         {"```\n12\n3Z\n```", "3:2: \"Z\""},
         {"```\n```", "2:1: empty"}});
}

TEST(Text, CountsColumnsInCharacters) {
  check({{"\uFEFFA\u2660 2\u2665 1X", "1:7: \"1X\""},
         {"\r\n\r\n5\u00A06\n7\u00A0\x1B[0m", R"(4:3: "\x1b[0m")"}});
}

TEST(Text, PassesOverBlankLines) {
  check({{"5 6\n7 8\n\n9 1\n", "table 5 6/7 8/9 1"},
         {"12\n\n3L\n", "board 1 2/3 0"},
         {"5 6\n\n7 8\n\n9 1\n\n", "table 5 6/7 8/9 1"}});
}

TEST(Text, RefusesWhatHoldsNoGrid) {
  check({{"", "1:1: empty"},
         {" \r\n\u00A0\n", "1:1: empty"},
         {"\nsome words\n", "2:1: found no grid"},
         {"\177ELF\2\1\0"sv, "1:5: binary"},
         {"PK\3\4", "1:1: xlsx or npz"},
         {"\x1F\x8B\x08", "1:1: gzip"}});
}

TEST(Text, EscapesTheName) {
  EXPECT_EQ(error_of([] { parse("", {}, "a\x1B"); }), "a\\x1b:1:1: the input is empty");
}

}  // namespace
}  // namespace gridwalk::test
