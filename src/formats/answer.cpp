#include "formats/answer.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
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

// nlohmann's parser reports each token to a callback, which follows it through the text, so that an
// error has a place and no large integer is rounded. A long route is never held as a tree.
Answer read_json_object(const Text& text, std::string_view object) {
  using Event = nlohmann::json::parse_event_t;
  Answer answer;
  Route route;
  std::vector<std::string> keys;
  std::vector<std::int32_t> cell;
  std::string_view rest = object;
  const auto next_token = [&] {
    while (take(rest, ',') || take(rest, ':')) {
    }
    return !rest.empty() && has("{}[]", rest[0]) ? take_character(rest) : take_token(rest, ",:]}");
  };
  const auto follow = [&](int depth, Event event, const nlohmann::json& parsed) {
    const std::string_view token = next_token();
    const std::string_view key = keys.empty() ? std::string_view() : keys.back();
    if (event == Event::key) {
      const auto name = parsed.get<std::string>();
      if (name != "score" && name != "rows" && name != "cols" && name != "route")
        text.fail(token, R"(expected the key "score", "rows", "cols" or "route", found )",
                  quote(name));
      if (std::ranges::count(keys, name) > 0)
        text.fail(token, "the key ", quote(name), " comes twice");
      keys.push_back(name);
    } else if (event == Event::array_end && depth == 2) {
      if (cell.size() != 2) text.fail(token, "a cell is [ROW, COL]");
      route.push_back({cell[0], cell[1]});
      cell.clear();
    } else if (event == Event::value && depth == 3) {
      cell.push_back(parse_index(text, token));
    } else if (event == Event::value && key == "score") {
      if (const auto score = parse_score(text, token, "null")) answer.result = {*score};
    } else if (event == Event::value && (key == "rows" || key == "cols")) {
      (key == "rows" ? answer.rows : answer.cols) = parse_index(text, token);
    } else if ((depth != 0 || !has("{}", token[0])) && (depth != 1 || token != "null") &&
               (key != "route" || depth >= 3 || !has("[]", token[0]))) {
      text.fail(token, quote(token), " is out of place in an answer");
    }
    return event != Event::value && event != Event::array_end;
  };
  if (!nlohmann::json::parse(object, follow, false).is_object()) {
    const std::string_view token = next_token();
    text.fail(token, "the JSON is malformed at ", next_thing(token));
  }
  if (std::ranges::count(keys, "score") == 0) text.fail(object, "this answer has no score");
  if (!answer.result && !route.empty())
    text.fail(object, "this answer has a route, but its score is null");
  if (answer.result) answer.result->route = std::move(route);
  return answer;
}

// An answer holds no other object, so it ends at the first closing brace.
Answers read_json(const Text& text) {
  Answers answers;
  for (std::string_view rest = text.content(); !(rest = trim_front(rest)).empty();) {
    const std::string_view object = rest.substr(0, std::min(rest.find('}'), rest.size()) + 1);
    answers.push_back(read_json_object(text, object));
    rest.remove_prefix(object.size());
  }
  return answers;
}

}  // namespace

Answers parse_answers(std::string_view content, std::string_view name) {
  const Text text(content, name);
  return trim_front(text.content()).starts_with('{') ? read_json(text) : read_plain(text);
}

Answers load_answers(const std::filesystem::path& path) {
  return parse_answers(read_bytes(path).content, input_name(path));
}

}  // namespace gridwalk::detail
