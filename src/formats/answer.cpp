#include "formats/answer.hpp"

#include <algorithm>
#include <cmath>
#include <istream>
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

// Takes the events of nlohmann's parser, so that a long route is never held as a tree. As the
// parser's stream buffer, it knows where each event's token stands.
class JsonReader : public nlohmann::json::json_sax_t, private std::streambuf {
 public:
  explicit JsonReader(const Text& text) : text_(text), rest_(text.content()) {
    char* const first = const_cast<char*>(rest_.data());
    setg(first, first, first + rest_.size());
  }

  Answers read_all() {
    for (std::istream stream(this); !trim_front(rest_).empty();)
      nlohmann::json::sax_parse(stream, this, nlohmann::json::input_format_t::json, false);
    return std::move(answers_);
  }

  bool null() override { return value(); }
  bool boolean(bool /*truth*/) override { return value(); }
  bool number_integer(number_integer_t /*number*/) override { return value(); }
  bool number_unsigned(number_unsigned_t /*number*/) override { return value(); }
  bool number_float(number_float_t /*number*/, const string_t& /*digits*/) override {
    return value();
  }
  bool string(string_t& /*text*/) override { return value(); }
  bool binary(binary_t& /*bytes*/) override { return value(); }

  bool start_object(std::size_t /*size*/) override {
    start_ = take_place();
    if (depth_++ > 0) fail_at(start_);
    keys_.clear();
    answers_.emplace_back();
    return true;
  }

  bool key(string_t& name) override {
    const std::string_view place = take_place();
    if (name != "score" && name != "rows" && name != "cols" && name != "route")
      text_.fail(place, R"(expected the key "score", "rows", "cols" or "route", found )",
                 quote(name));
    if (std::ranges::count(keys_, name) > 0)
      text_.fail(place, "the key ", quote(name), " comes twice");
    keys_.push_back(name);
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    const std::string_view place = take_place();
    if (depth_ == 0 || depth_ >= 3 || keys_.back() != "route") fail_at(place);
    ++depth_;
    return true;
  }

  bool end_array() override {
    take_place();
    if (depth_-- < 3) return true;
    if (cell_.size() != 2) text_.fail(std::string_view(gptr() - 1, 1), "a cell is [ROW, COL]");
    route_.push_back({cell_[0], cell_[1]});
    cell_.clear();
    return true;
  }

  bool end_object() override {
    take_place();
    --depth_;
    std::optional<Result>& result = answers_.back().result;
    if (std::ranges::count(keys_, "score") == 0) text_.fail(start_, "this answer has no score");
    if (!result && !route_.empty())
      text_.fail(start_, "this answer has a route, but its score is null");
    if (result) result->route = std::exchange(route_, {});
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    const std::string_view place = text_.from(take_place());
    text_.fail(place, "the JSON is malformed at ", next_thing(place));
  }

 private:
  // The text that the parser has read since the last event, which starts with this event's token.
  std::string_view take_place() {
    while (take(rest_, ',') || take(rest_, ':')) {
    }
    const std::string_view place =
        rest_.substr(0, std::max<std::ptrdiff_t>(gptr() - rest_.data(), 0));
    rest_.remove_prefix(place.size());
    return place;
  }

  [[noreturn]] void fail_at(std::string_view place) const {
    text_.fail(place, next_thing(place), " is out of place in an answer");
  }

  // Reads the token as the plain form does, so that no large integer is rounded.
  bool value() {
    std::string_view place = take_place();
    const std::string_view word = take_token(place, ",]}");
    const std::string_view key = depth_ > 0 ? keys_.back() : std::string_view();
    if (depth_ == 3) {
      cell_.push_back(parse_index(text_, word));
    } else if (key == "score") {
      if (const auto score = parse_score(text_, word, "null")) answers_.back().result = {*score};
    } else if (key == "rows" || key == "cols") {
      (key == "rows" ? answers_.back().rows : answers_.back().cols) = parse_index(text_, word);
    } else if (depth_ != 1 || word != "null") {
      fail_at(word);
    }
    return true;
  }

  const Text& text_;
  std::string_view rest_;
  std::string_view start_;
  int depth_ = 0;
  std::vector<std::string> keys_;
  std::vector<std::int32_t> cell_;
  Route route_;
  Answers answers_;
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
