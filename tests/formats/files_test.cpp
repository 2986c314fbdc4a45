// npy arrays, and the ways in which bytes reach the readers.
#include <gtest/gtest.h>
#ifndef _WIN32
#include <sys/stat.h>
#endif

#include <array>
#include <fstream>
#include <future>
#include <random>

#include "base/message.hpp"
#include "formats/answer.hpp"
#include "reading.hpp"

namespace gridwalk::test {
namespace {

using detail::concat;
using namespace std::string_view_literals;

std::string npy_with(std::string_view header, std::string_view data, char version = 1) {
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(header.size());
  return concat("\x93NUMPY", version, '\0', length, header, data);
}

std::string npy(std::string_view descr, std::string_view shape, std::string_view data,
                std::string_view fortran = "False", char version = 1) {
  return npy_with(concat("{'descr': '", descr, "', 'fortran_order': ", fortran,
                         ", 'shape': ", shape, ", }  \n"),
                  data, version);
}

TEST(Npy, ReadsEachLayout) {
  for (const char version : {'\1', '\2', '\3'}) {
    check({{npy("|u1", "(2, 3)", "\1\2\3\4\5\6", "False", version), "npy 1 2 3/4 5 6"}});
  }
  check({{npy("|u1", "(2L, 3L)", "\1\2\3\4\5\6", "True"), "npy 1 3 5/2 4 6"},
         {npy("|u1", "(2, 2, 2)", "\1\2\3\4\5\6\7\10"), "npy 1 2/3 4|5 6/7 8"},
         {npy("|u1", "(2, 2, 2)", "\1\2\3\4\5\6\7\10", "True"), "npy 1 5/3 7|2 6/4 8"}});
}

TEST(Npy, NodataIsRoundedToTheArraysType) {
  // -10000, which is the nearest float16 to -9999, and its neighbour -9992.
  check({{npy(">f2", "(1, 2)", "\xF0\xE2\xF0\xE1"), "npy x 61665"}}, {.nodata = -9999});
  // The largest float32, and 1.5.
  check({{npy(">f4", "(1, 2)", "\x7F\x7F\xFF\xFF\x3F\xC0\0\0"sv), "npy x 1.5"}},
        {.nodata = 3.40282e38});
}

TEST(Npy, ReadsEachTypeInEitherByteOrder) {
  for (const auto& [code, bytes, value] : std::initializer_list<std::array<std::string_view, 3>>{
           {"b1", "\1", "1"},
           {"i1", "\xFE", "-2"},
           {"i2", "\xFF\xFE", "-2"},
           {"u2", "\xFF\xFE", "65534"},
           {"i4", "\xFF\xFF\xFF\xFE", "-2"},
           {"u4", "\xFF\xFF\xFF\xFE", "4294967294"},
           {"i8", "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFE", "-2"},
           {"u8", "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFE", "18446744073709551614"},
           {"f2", "\x3C\0"sv, "15360"},
           {"f4", "\x3F\xC0\0\0"sv, "1.5"},
           {"f8", "\x3F\xF8\0\0\0\0\0\0"sv, "1.5"}}) {
    const std::string reversed(bytes.rbegin(), bytes.rend());
    check({{npy(concat('>', code), "(1, 1)", bytes), concat("npy ", value)},
           {npy(concat('<', code), "(1, 1)", reversed), concat("npy ", value)}});
  }
  EXPECT_EQ(parse(npy("<f2", "(1, 1)", "ab")).view().type, Type::float16);
}

TEST(Npy, NamesTheFault) {
  for (const auto& [input, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {npy("|u1", "(2, 2)", "abc"), "truncated"},
           {npy("|u1", "(2, 2)", "abcde"), "too long"},
           {npy("<f8", "(2000000000, 2000000000, 2000000000)", "a"), "2^64"},
           {npy("|u1", "(1, 2147483648)", "a"), "limit is 2147483647"},
           {npy("|u1", "(2000000000, 0, 1)", ""), "empty"},
           {npy("|u1", "(-1, 1)", "a"), "damaged"},
           {npy("|u1", "(1,)", "a"), "1-D"},
           {npy("|O", "(1, 1)", "a"), "object array"},
           {npy("<c8", "(1, 1)", "abcdefgh"), "\"<c8\""},
           {npy("|u1", "(1, 1)", "a", "False", 4), "version 4"},
           {npy_with("{'descr': [('a', '<i4')]}", ""), "named fields"},
           {npy_with("{'descr': '|u1'}", "a"), "lacks"}}) {
    const std::string error = error_of([content = input] { parse(content, {}, "a.npy"); });
    EXPECT_TRUE(error.starts_with("a.npy: ") && error.find(cause) != std::string::npos) << error;
  }
  const std::string whole = npy("|u1", "(1, 2)", "ab");
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THROW(parse(whole.substr(0, size)), Error) << size;
  }
  EXPECT_THROW(parse("1 2", {.format = Format::npy}), Error);
  EXPECT_THROW(parse(whole, {.format = Format::table}), Error);
  EXPECT_THROW(parse(whole, {.strict = true}), Error);
}

TEST(Npy, ParseKeepsNoReference) {
  std::string content = npy("|u1", "(1, 2)", "\1\2");
  const Grid grid = parse(content);
  content.back() = 9;
  EXPECT_EQ(describe(grid), "npy 1 2");
}

class Files : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(path); }
  void write(std::string_view content) const { std::ofstream(path, std::ios::binary) << content; }

  const std::filesystem::path path =
      concat(testing::TempDir(), "gridwalk-input-", std::random_device()());
  const std::string large = npy("|u1", "(300, 1000)", std::string(299'999, '\1') + '\7');
};

TEST_F(Files, ALargeArrayOutlivesItsFile) {
  write(large);
  const Grid grid = load(path);
  std::filesystem::remove(path);
  EXPECT_TRUE(describe(grid) == describe(parse(large)));
}

#ifndef _WIN32
TEST_F(Files, AnArrayComesThroughAPipe) {
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const auto writer = std::async(std::launch::async, [&] { write(large); });
  EXPECT_TRUE(describe(load(path)) == describe(parse(large)));
  writer.wait();
}
#endif

TEST_F(Files, OneEnormousLine) {
  constexpr int cells = 1 << 17;
  for (const std::string_view cell : {"AS ", "L", "1.5,"}) {
    std::string line;
    for (int k = 0; k < cells; ++k) line += cell;
    write(line);
    EXPECT_EQ(load(path).view().cols, cells);
  }
}

TEST_F(Files, MessagesNameTheFile) {
  EXPECT_TRUE(
      error_of([&] { load(path); }).starts_with(path.string() + ": cannot be read: No such"));
  write("5\nfive\n");
  EXPECT_TRUE(error_of([&] { detail::load_answers(path); }).starts_with(path.string() + ":2:1: "));
  EXPECT_TRUE(error_of([] { load(testing::TempDir()); }).ends_with("Is a directory"));
}

}  // namespace
}  // namespace gridwalk::test
