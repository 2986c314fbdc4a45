#include <gtest/gtest.h>

#include "formats/readers.hpp"
#include "reading.hpp"

namespace gridwalk::test {
namespace {

const Tile& tile_at(const Grid& grid, std::size_t cell) {
  return grid.view().board->legend.at(grid.view().board->tiles.at(cell));
}

TEST(Board, ReadsTheUsualTiles) {
  const Grid grid = parse("7U#\n.lL\n");
  EXPECT_EQ(describe(grid), "board 7 0 x/0 0 0");
  EXPECT_EQ(grid.rules, Rules::marbles());
  EXPECT_EQ(grid.view().type, Type::int8);
  EXPECT_EQ(grid.view().board->legend.size(), 6U);
  EXPECT_TRUE(tile_at(grid, 0).exits.empty());
  EXPECT_EQ(tile_at(grid, 1).exits, parse_steps("up"));
  EXPECT_EQ(tile_at(grid, 4).exits, parse_steps("left"));
  EXPECT_EQ(tile_at(grid, 5).symbol, "L");
  EXPECT_EQ(parse("1L").view().walls.data, nullptr);
}

TEST(Board, TakesEveryForm) {
  for (const char* input :
       {"264\n3LL", "2\n264\n3LL", "2 3\n264\n3LL", R"({"264", "3LL"})",
        "[\n \"264\",\n \"3LL\",\n]\n", "['264', '3LL']", "{\u201C264\u201D,\u00A0\u201C3LL\u201D}",
        R"(String[] board = {"264","3LL"};)", "# level 2\n264\n3LL", "# level 2\n{\"264\",\"3LL\"}",
        R"(("264", "3LL"))"}) {
    check({{input, "board 2 6 4/3 0 0"}});
  }
  check({{"7", "board 7"},
         {"12\n34", "board 1 2/3 4"},
         {"12\n04", "board 1 2/0 4"},
         {"#12\n345", "board x 1 2/3 4 5"},
         {"###\n#1#\n###", "board x x x/x 1 x/x x x"},
         {"UL\nLU", "board 0 0/0 0"},
         {"2 2\n12\n34", "board 1 2/3 4"},
         {"2 1\n3\n4", "board 3/4"},
         {"1 1\n#", "board x"},
         {"2 3\n1.5\n2.5", "board 1 0 5/2 0 5"},
         {"Level 1\n264\n311", "board 2 6 4/3 1 1"},
         {"2 6 4\n3 L L", "board 2 6 4/3 0 0"}});
}

TEST(Board, ASizeLineThatCouldBeARowIsARow) {
  check({{"1\n7\n", "board 1/7"}, {"2\n7\n", "board 2/7"}, {"2\n7\n8", "1:1: --no-header"}});
  check({{"1\n7\n", "board 7"}, {"2\n7\n", "1:1: size line"}, {"Ul\n12", "board 1 2"}},
        {.header = true});
  check({{"1\n7\n", "board 1/7"}, {"2\n264\n311", "1:2: has 1 cell"}}, {.header = false});
}

TEST(Board, DigitsAreNumbersOnlyWhereExpected) {
  check({{"1.5\n22.25\n", "table 1.5/22.25"},
         {"cost\n1.5\n2.5\n", "table 1.5/2.5"},
         {"5\n-3\n", "table 5/-3"},
         {"1.5\n222\n", "1:1: --format board"},
         {".5\n.7\n", "1:1: --format board"},
         {"1.5\n2L2\n", "board 1 0 5/2 0 2"},
         {"1.5\n2\n", "table 1.5/2"}});
  check({{"12\n34", "1:1: --format table"},
         {"v\n12\n34", "table 12/34"},
         {"12\n345", "table 12/345"},
         {"12\n3L", "board 1 2/3 0"}},
        {}, "a.CSV");
  check({{"12\n34", "1:1: --format board"},
         {"My map\n2\n19\n11", "3:1: --format board"},
         {"1\n9", "table 1/9"},
         {"1#\n.9", "board 1 x/0 9"}},
        {.rules = "terrain"});
  check({{"12\n34", "table 12/34"}}, {.format = Format::table});
  check({{"1.5\n2.5", "board 1 0 5/2 0 5"}}, {.format = Format::board}, "a.csv");
}

TEST(Board, NamesTheFault) {
  check({{"264\n3ZL", "2:2: \"Z\" is not a tile"},
         {"2Z4\n3LL", "1:2: \"Z\" is not a tile"},
         {"264\n3L\n111", "2:3: has 2 cells but should have 3"},
         {"264\n3LL1\n111", "2:4: has 4 cells"},
         {"#1\n264\n3LL", "1:3: has 2 cells"},
         {"3\n264\n3LL", "1:1: has 2 rows of 3 cells"},
         {"2 4\n264\n3LL", "1:1: size line"},
         {R"({"264", "3L"})", "1:12: has 2 cells"},
         {R"({"264", ""})", "1:10: empty"},
         {R"({"264", "3LL")", "1:1: never closed"},
         {R"({"264", "3LL})", "1:9: never closed"},
         {R"({"264", 311})", "1:9: a row in quotes"},
         {"{\"264\"}\nReturns: 15", "2:1: after the closing bracket"},
         {"{}", "1:1: empty"}});
  check({{"10 20\n30 40", "1:3: --format table"}}, {.format = Format::board});
  check({{"$%", "1:1: would be rounded"}}, {.tiles = {"$=9007199254740993", "%=0.5"}});
}

TEST(Board, TilesCanBeDefined) {
  const Grid grid =
      parse("A>$\nu=\u00E9\nB,B", {.rules = "lattice",
                                   .tiles = {"A=start", "B=end,1", ">=only,right,2:1", "$=300",
                                             "u=-4", "==wall", "\u00E9=7", ",=2"},
                                   .portals = {{{0, 0}, {2, 2}}}});
  EXPECT_EQ(describe(grid), "board 0 0 300/-4 x 7/1 2 1");
  EXPECT_EQ(grid.view().type, Type::int16);
  EXPECT_EQ(grid.rules.start, Place(Cell{0, 0}));
  EXPECT_EQ(grid.rules.end, Place(std::vector<Cell>{{2, 0}, {2, 2}}));
  EXPECT_TRUE(tile_at(grid, 1).only);
  EXPECT_EQ(tile_at(grid, 1).exits, parse_steps("right,2:1"));
  EXPECT_TRUE(tile_at(grid, 3).exits.empty());
  EXPECT_EQ(grid.view().board->portals.size(), 1U);
  check({{"1$", "board 1 2.5"}}, {.tiles = {"$=2.5"}});
  check({{"1$", "board 1 9007199254740993"}}, {.tiles = {"$=9007199254740993", "%=0.5"}});
  check({{"   \n# \u00A0\n 2 \n", "board 1 1 1/x 1 1/1 2 1"}}, {.tiles = {" =1"}});
  check({{"12\n34", "1:1: the start tile \"A\" is not on the board"}}, {.tiles = {"A=start"}});
}

TEST(Board, RefusesBadDefinitions) {
  for (const char* tile : {"", "A", "AB=1", "A=", "A=1,2", "A=wall,1", "A=sideways", "A=0:0"}) {
    EXPECT_TRUE(error_of([&] { parse("1", {.tiles = {tile}}); }).starts_with("the tile ")) << tile;
  }
  EXPECT_THROW(parse("1", {.tiles = {"A=1", "A=2"}}), Error);
  EXPECT_THROW(parse("1", {.format = Format::table, .tiles = {"A=1"}}), Error);
}

TEST(Board, HasRoomFor256KindsOfTile) {
  LoadOptions options;
  std::string row;
  for (int k = 0; k < 257; ++k) {
    const std::string symbol{static_cast<char>(0xD0 + k / 64), static_cast<char>(0x80 + k % 64)};
    options.tiles.push_back(symbol + "=1");
    row += symbol;
  }
  EXPECT_EQ(parse(row.substr(2), options).view().cols, 256);
  check({{row, "1:257: the limit is 256"}}, options);
}

TEST(Board, StrictTakesOnlyTheContestForms) {
  std::string tall = "{";
  for (int row = 0; row < 21; ++row) tall += "\"1\",\n";
  check({{R"({"264", "3LL"})", "board 2 6 4/3 0 0"},
         {"1\n7", "board 7"},
         {"2 3\n264\n3LL", "board 2 6 4/3 0 0"},
         {"2L4\n3LL", "1:1: size line"},
         {"21\n1", "1:1: 1 to 20"},
         {"1\n123456789012345678901", "2:21: 1 to 20 cells"},
         {tall + "}", "21:2: 1 to 20 rows"},
         {R"({"1.2"})", "1:4: \".\""},
         {R"({"1u"})", "1:4: \"u\""},
         {R"({"#1"})", "1:3: never a wall"}},
        {.strict = true});
  EXPECT_THROW(parse("1\n7", {.tiles = {"A=1"}, .strict = true}), Error);
}

TEST(Board, FromRowsGuessesNothing) {
  using detail::board_from_rows;
  EXPECT_EQ(describe(board_from_rows({"1", "7"})), "board 1/7");
  EXPECT_EQ(describe(board_from_rows({"1.5", "2.5"})), "board 1 0 5/2 0 5");
  EXPECT_TRUE(error_of([] { board_from_rows({"1", "26"}); }).starts_with("<rows>:2:2: "));
  EXPECT_TRUE(error_of([] { board_from_rows({"1 2"}); }).starts_with("<rows>:1:2: "));
  EXPECT_EQ(error_of([] { board_from_rows({"#1"}); }), "<rows>:1:1: the robot starts on a wall");
  EXPECT_EQ(error_of([] { board_from_rows({"1x"}); }),
            R"(<rows>:1:2: "x" is not a tile (0-9 # . U L))");
  EXPECT_THROW(board_from_rows({""}), Error);
  EXPECT_THROW(board_from_rows({}), Error);
}

}  // namespace
}  // namespace gridwalk::test
