#include "formats/answer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bytes.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {
namespace {

using Answers = std::vector<Answer>;

std::optional<Score> parse_score(const Text& text, std::string_view word, std::string_view none) {
  if (equal_in_any_case(word, none)) return std::nullopt;
  const Number number = parse_number(word);
  if (number.kind == Number::integer) return number.whole;
  if (number.kind == Number::real && std::isfinite(number.value)) return number.value;
  if (number.kind == Number::too_large) text.fail(word, number_fault(word));
  text.fail(word, quote(word), " is not a score (a finite number, or ", none, ")");
}

// A negative one is well formed: it is for `verify` to say that the cell is off the grid.
std::int32_t parse_index(const Text& text, std::string_view word) {
  const Number number = parse_number(word);
  if (number.kind != Number::integer || !std::in_range<std::int32_t>(number.whole)) {
    text.fail(word, quote(word), " is not the number of a row or column");
  }
  return static_cast<std::int32_t>(number.whole);
}

Answers read_plain(const Text& text) {
  Answers answers;
  std::string_view rest = text.content();
  for (auto line = take_filled_line(rest); !line.empty(); line = take_filled_line(rest)) {
    const std::string_view first = take_token(line);
    const std::string_view second = take_token(line);
    if (const std::string_view third = take_token(line); !third.empty()) {
      text.fail(third, "a line is a score or ROW COL, but ", quote(third), " follows");
    }
    if (second.empty()) {
      const auto score = parse_score(text, first, "none");
      answers.push_back({score ? std::optional(Result{*score}) : std::nullopt});
      continue;
    }
    if (answers.empty()) text.fail(first, "the score comes first, alone on its line");
    std::optional<Result>& answer = answers.back().result;
    if (!answer) text.fail(first, "a route cannot follow \"none\"");
    answer->route.push_back({parse_index(text, first), parse_index(text, second)});
  }
  return answers;
}

class JsonReader {
 public:
  explicit JsonReader(const Text& text) : text_(text), rest_(text.content()) {}

  Answers read_all() {
    Answers answers;
    while (!trim_front(rest_).empty()) answers.push_back(read_object());
    return answers;
  }

 private:
  void expect(char wanted) {
    if (take(rest_, wanted)) return;
    text_.fail(rest_, "expected \"", wanted, "\", found ", next_thing(rest_));
  }

  std::string_view take_word() {
    const std::string_view word = take_token(rest_, ",:[]{}");
    if (word.empty()) text_.fail(rest_, "expected a value, found ", next_thing(rest_));
    return word;
  }

  Route read_route() {
    Route route;
    if (trim_front(rest_).starts_with("null")) {
      rest_ = trim_front(rest_).substr(4);
      return route;
    }
    expect('[');
    if (take(rest_, ']')) return route;
    for (bool more = true; more; more = take(rest_, ',')) {
      expect('[');
      const std::int32_t row = parse_index(text_, take_word());
      expect(',');
      route.push_back({row, parse_index(text_, take_word())});
      expect(']');
    }
    expect(']');
    return route;
  }

  Answer read_object() {
    const std::string_view start = trim_front(rest_);
    std::vector<std::string_view> keys;
    std::optional<Score> score;
    Route route;
    Answer answer;
    expect('{');
    for (bool more = true; more; more = take(rest_, ',')) {
      const std::string_view key = take_word();
      if (std::ranges::count(keys, key) > 0) text_.fail(key, "the key ", key, " comes twice");
      keys.push_back(key);
      expect(':');
      if (key == R"("score")") {
        score = parse_score(text_, take_word(), "null");
      } else if (key == R"("route")") {
        route = read_route();
      } else if (key == R"("rows")" || key == R"("cols")") {
        (key == R"("rows")" ? answer.rows : answer.cols) = parse_index(text_, take_word());
      } else {
        text_.fail(key, R"(expected the key "score", "rows", "cols" or "route", found )",
                   quote(key));
      }
    }
    expect('}');
    if (std::ranges::count(keys, R"("score")") == 0) text_.fail(start, "this answer has no score");
    if (!score && !route.empty())
      text_.fail(start, "this answer has a route, but its score is null");
    if (score) answer.result = Result{*score, std::move(route)};
    return answer;
  }

  const Text& text_;
  std::string_view rest_;
};

}  // namespace

Answers parse_answers(std::string_view content, std::string_view name) {
  const Text text(content, name);
  const bool json = trim_front(text.content()).starts_with('{');
  return json ? JsonReader(text).read_all() : read_plain(text);
}

Answers load_answers(const std::filesystem::path& path) {
  return parse_answers(read_bytes(path).content, input_name(path));
}

}  // namespace gridwalk::detail
