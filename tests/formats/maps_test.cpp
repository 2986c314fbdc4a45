// ESRI ASCII grids, Moving AI maps, lists of queries, and NODATA.
#include <gmock/gmock.h>

#include <cmath>

#include "formats/readers.hpp"
#include "reading.hpp"

namespace gridwalk::test {
namespace {

using testing::HasSubstr;

const std::string top = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n";

TEST(Asc, AnyCaseOrderSpacingAndWrapping) {
  check({{top + "NODATA_value 7\n 1 7\n 3 4\n", "asc 1 x/3 4"},
         {top + "1\t-9999 3\r\n\r\n4.5", "asc 1 x/3 4.5"},
         {top + "nodata_value nan\nnan 2\n-nan 4\n", "asc x 2/x 4"},
         {top + "NODATA_value -3.4028234663852886e+38\n-3.402823e+38 2\n3 4\n", "asc x 2/3 4"},
         {"NROWS 1\nNCOLS 2\nXLLCENTER 1,5\nYLLCENTER 2\nDX 1\nDY 2\n1,5 2\n", "asc 1.5 2"},
         {"ncols,3,\nnrows,1,\nxllcorner,0,\nyllcorner,0,\ncellsize,1,\n1,2,3\n,,\n", "asc 1 2 3"},
         {"ncols 3,,\nnrows 1,,\nxllcorner 0,,\nyllcorner 0,,\ncellsize 1,,\n1,2,3\n", "asc 1 2 3"},
         {"ncols;2\nnrows;1\nxllcorner;0,5\nyllcorner;0\ncellsize;1\n1,5;2\n", "asc 1.5 2"}});
  EXPECT_EQ(parse(top + "1 2 3 4").rules, Rules::terrain());
}

TEST(Asc, NodataAsGdalSpellsIt) {
  const std::string lowest = "-340282346638528859811704183484516925440";
  check({{top + "NODATA_value null\n1 null\nNULL 4", "asc 1 x/x 4"},
         {top + "NODATA_value " + lowest + "\n1 " + lowest + "\n3 4", "asc 1 x/3 4"},
         {top + "NODATA_value -3.4028235e38\n1 " + lowest + "\n3 4", "asc 1 x/3 4"},
         {top + "1 null\n3 4", "6:3: missing"}});
}

TEST(Asc, StepsAreInTheHeadersUnits) {
  const std::string file = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ndx 10\ndy 40\n1 3";
  EXPECT_EQ(parse(file).rules.cell_size, (CellSize{40, 10}));
  EXPECT_EQ(parse(file, {.rules = "octile"}).rules.cell_size, (CellSize{40, 10}));
  EXPECT_EQ(parse(file, {.rules = "seam"}).rules, Rules::seam());
  check({{"ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 0\n1", "5:10: above 0"}});
}

TEST(Asc, FaultsHaveAPlaceAndACause) {
  check({{top + "1 2\n3\n", "7:2: cut short"},
         {top + "1 2\n3 4\n5\n", "8:1: past the 2 x 2"},
         {top + "1 2\n3 four\n", "7:3: four"},
         {top + "cellsize 2\n1 2 3 4", "6:1: twice"},
         {top + "dx 2\n1 2 3 4", "6:4: either cellsize or dx"},
         {top + "zone 13\n1 2 3 4", "6:1: not a key"},
         {top + "NODATA_value\n1 2 3 4", "6:13: expected a number"},
         {"ncols 2\nxllcorner 0\n1 2", "3:1: lacks nrows"},
         {"ncols 2\nnrows 0.5\n1 2", "2:7: whole number"},
         {"ncols 2000000000\nnrows 2000000000" + top.substr(15) + "1", "6:2: cut short"}});
}

TEST(MovingAi, GroundAndWaterCostOneAndTheRestAreWalls) {
  const std::string head = "type octile\nheight 2\nwidth 4\nmap\n";
  check({{head + ".GS@\r\nOTW.", "map 1 1 1 x/x x 1 1"},
         {head + "....\n", "6:1: ends after 1 row"},
         {head + "....\n...\n", "6:4: 3 cells"},
         {head + "....\n..#.\n", "6:3: not ground"},
         {head + "....\n....\n....\n", "7:1: goes on"},
         {"type octile\nheight 2\nmap\n..", "3:1: a width"}});
  EXPECT_EQ(parse(head + "....\n....").rules, Rules::octile());
  EXPECT_EQ(parse(head + "..@.\n....", {.tiles = {".=2", "@=wall"}}).format, Format::board);
}

TEST(MovingAi, QueriesAreCellsOrAScenario) {
  const Grid grid = parse("1 2 3\n4 5 6");
  const auto read = [&](std::string_view content) {
    const auto [starts, ends] = read_queries(detail::Text(content, "q"), grid.view());
    std::string text;
    for (std::size_t k = 0; k < starts.size(); ++k)
      text += detail::concat(starts[k], '>', ends[k], ' ');
    return text;
  };
  EXPECT_EQ(read("# from, to\n0,1 1,2\r\n\n1;0;0;0\n"), "0,1>1,2 1,0>0,0 ");
  EXPECT_EQ(read("version 1\n0\tmy 2.map\t3\t2\t2\t0\t0\t1\t2.4\n"), "0,2>1,0 ");
  EXPECT_EQ(read("version 1.0\n0\ta.map\t3\t2\t2\t0\t0\t1\t2,4\n0,a,3,2,1,1,0,0,2\n"),
            "0,2>1,0 1,1>0,0 ");
  EXPECT_EQ(read("# my run\n\"version 1\"\n\"0\",\"a\",3,2,2,0,0,1,2.4\n"), "0,2>1,0 ");
  EXPECT_THAT(error_of([&] { read("0,1 2,1"); }), HasSubstr("q:1:5: the cell 2,1"));
  EXPECT_THAT(error_of([&] { read("0,1 1"); }), HasSubstr("ROW,COL ROW,COL"));
  EXPECT_THAT(error_of([&] { read("version 1\n0 a 2 3 0 0 1 1 1"); }), HasSubstr("2 wide"));
}

TEST(Nodata, IsAWallInAnyFileOfNumbers) {
  check({{"1,-1\nx,4", "table 1 x/x 4"},
         {"[[-1.0, 2]]", "table x 2"},
         {top + "-1 -9999 3 4", "asc x x/3 4"},
         {"AS 2S", "1:1: --nodata"}},
        {.nodata = -1});
  check({{"NaN,2\n3,nan", "table x 2/3 x"}}, {.nodata = NAN});
}

TEST(Nodata, MatchesWhatFloat32MadeOfIt) {
  for (const auto& [nodata, cell] : std::initializer_list<std::pair<std::string, std::string>>{
           {"1e+20", "1.0000000200408773427e+20"},
           {"1e+20", "1.00000002e+20"},
           {"9.96921e36", "9.9692099683868690468e+36"},
           {"9.969209968386869e+36", "9.96921e36"},
           {"-3.4e38", "-3.3999999521443642491e+38"},
           {"-9999.9", "-9999.900390625"},
           {"-9999.900390625", "-9999.9"},
           {"3.40282e+38", "3.4028234663852885981e+38"},
           {"-3.4028234663852886e+38", "-3.40282e+38"},
           {"-1.79769e+308", "-1.7976931348623157e+308"}}) {
    check({{detail::concat(top, "NODATA_value ", nodata, "\n1 ", cell, "\n3 4"), "asc 1 x/3 4"}});
    check({{"1," + cell, "table 1 x"}}, {.nodata = std::stod(nodata)});
  }
}

TEST(Nodata, SparesCellsThatAreOnlyClose) {
  check({{"-9999.0001 -9999.0", "table -9999.0001 x"}}, {.nodata = -9999});
  check({{"-9999.9001 -9999.9", "table -9999.9001 x"}}, {.nodata = -9999.9});
  check({{"16777216 16777217", "table 16777216 x"}}, {.nodata = 16777217});
  check({{"0 1e-60", "table 0 x"}}, {.nodata = 1e-60});
  check({{"inf 1e300", "table inf x"}}, {.nodata = 1e300});
  check({{"inf -3.40282e38 3.40282e38", "table inf -3.40282e+38 x"}}, {.nodata = 3.40282e38});
}

TEST(Foreign, AGeoTiffIsNamedWithItsConversion) {
  check({{std::string_view("II*\0\x08\0\0\0", 8), "1:1: gdal_translate"},
         {"\x89PNG\r\n\x1A\n", "1:1: PNG"}});
}

}  // namespace
}  // namespace gridwalk::test
