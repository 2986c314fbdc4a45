#include "formats/answer.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "reading.hpp"

namespace gridwalk::test {
namespace {

std::vector<std::optional<Result>> parse_answers(std::string_view content, std::string_view name) {
  std::vector<std::optional<Result>> results;
  std::ranges::transform(detail::parse_answers(content, name), std::back_inserter(results),
                         &detail::Answer::result);
  return results;
}

TEST(Answer, ReadsBothForms) {
  const std::vector<std::optional<Result>> expected{
      Result{std::int64_t{9007199254740993}, {{3, 0}, {-1, 1}}}, std::nullopt, Result{6.5},
      Result{1e20}};
  EXPECT_EQ(
      parse_answers("\uFEFF9007199254740993\r\n3 0\r\n-1  1\r\n\r\nnone\r\n6.5\r\n1e+20", "a"),
      expected);
  EXPECT_EQ(parse_answers(R"({"score":9007199254740993,"rows":4,"cols":4,"route":[[3,0],[-1,1]]}
                             {"score": null, "route": null}
                             {"route": [],
                              "score": 6.5}
                             {"score": 1e+20})",
                          "a"),
            expected);
}

TEST(Answer, NamesTheFault) {
  for (const auto& [input, place] :
       std::initializer_list<Case>{{"\n", "1:1"},
                                   {"many", "1:1"},
                                   {"nan", "1:1"},
                                   {"99999999999999999999", "1:1"},
                                   {"0 0\n", "1:1"},
                                   {"none\n0 0", "2:1"},
                                   {"5\n0 0.5", "2:3"},
                                   {"5\n0 4294967296", "2:3"},
                                   {"5\n0 0 0", "2:5"},
                                   {R"({"score": 5)", "1:12"},
                                   {R"({"rows": 5})", "1:1"},
                                   {R"({"score": 5, "score": 6})", "1:14"},
                                   {R"({"score": 5, "path": []})", "1:14"},
                                   {R"({"score": 5, "route": [[1]]})", "1:26"},
                                   {R"({"score": null, "route": [[0, 0]]})", "1:1"},
                                   {R"({"score": 5} 6)", "1:14"}}) {
    const std::string error = error_of([content = input] { parse_answers(content, "a"); });
    EXPECT_TRUE(error.starts_with("a:" + std::string(place) + ": ")) << input << '\n' << error;
  }
}

}  // namespace
}  // namespace gridwalk::test
