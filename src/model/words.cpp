#include "model/words.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "base/message.hpp"
#include "model/limits.hpp"

namespace gridwalk {
namespace detail {
namespace {

template <class T, std::size_t N>
using Names = std::array<std::pair<std::string_view, T>, N>;

// The first four are `four`, and all of them `eight`.
constexpr Names<Step, 8> step_names{{{"right", {0, 1}},
                                     {"down", {1, 0}},
                                     {"left", {0, -1}},
                                     {"up", {-1, 0}},
                                     {"up-left", {-1, -1}},
                                     {"up-right", {-1, 1}},
                                     {"down-left", {1, -1}},
                                     {"down-right", {1, 1}}}};

constexpr Names<Place::Kind, 9> place_names{{{"top-left", Place::top_left},
                                             {"top-right", Place::top_right},
                                             {"bottom-left", Place::bottom_left},
                                             {"bottom-right", Place::bottom_right},
                                             {"top", Place::top},
                                             {"bottom", Place::bottom},
                                             {"left", Place::left},
                                             {"right", Place::right},
                                             {"any", Place::any}}};

// In the order of the enumeration.
constexpr Names<Format, 6> format_names{{{"cards", Format::cards},
                                         {"board", Format::board},
                                         {"table", Format::table},
                                         {"npy", Format::npy},
                                         {"asc", Format::asc},
                                         {"map", Format::map}}};

template <class T, std::size_t N>
T look_up(const Names<T, N>& names, std::string_view word, std::string_view what,
          std::string_view others = "") {
  for (const auto& [name, value] : names) {
    if (name == word) return value;
  }
  std::string choices;
  for (const auto& entry : names) choices += concat(choices.empty() ? "" : ", ", entry.first);
  fail(quote(word), " is not ", what, " (", choices, others, ")");
}

std::optional<std::int32_t> whole_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  std::int32_t number = 0;
  const auto end = std::from_chars(word.data(), word.data() + word.size(), number);
  if (end.ec != std::errc{} || end.ptr != word.data() + word.size()) return std::nullopt;
  return number;
}

std::optional<Cell> number_pair(std::string_view word, char separator) {
  const auto parts = split_words(word, separator);
  if (parts.size() != 2) return std::nullopt;
  const auto first = whole_number(parts[0]);
  const auto second = whole_number(parts[1]);
  if (!first || !second) return std::nullopt;
  return Cell{*first, *second};
}

std::vector<Step> steps_named(std::string_view word) {
  if (word == "four" || word == "eight") {
    std::vector<Step> steps(word == "four" ? 4 : 8);
    for (std::size_t k = 0; k < steps.size(); ++k) steps[k] = step_names[k].second;
    return steps;
  }
  if (const auto offset = number_pair(word, ':')) return {{offset->row, offset->col}};
  return {look_up(step_names, word, "a step", ", four, eight or DROW:DCOL")};
}

}  // namespace

std::vector<std::string_view> split_words(std::string_view text, char separator) {
  std::vector<std::string_view> words;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    std::string_view word = text.substr(begin, end - begin);
    while (word.starts_with(' ')) word.remove_prefix(1);
    while (word.ends_with(' ')) word.remove_suffix(1);
    words.push_back(word);
    begin = end + 1;
  }
  return words;
}

double parse_real(std::string_view word, std::string_view what) {
  double number = 0;
  const auto end = fast_float::from_chars(word.data(), word.data() + word.size(), number);
  if (end.ec != std::errc{} || end.ptr != word.data() + word.size()) {
    fail(quote(word), " is not a number, which ", what, " must be");
  }
  return number;
}

std::int64_t parse_count(std::string_view word, std::int64_t least, std::int64_t most) {
  std::int64_t count = 0;
  const auto end = std::from_chars(word.data(), word.data() + word.size(), count);
  if (end.ec != std::errc{} || end.ptr != word.data() + word.size() || count < least ||
      count > most) {
    fail(quote(word), " is not a whole number from ", least, " to ", most);
  }
  return count;
}

Goal parse_goal(std::string_view word) {
  return look_up(Names<Goal, 2>{{{"max", Goal::max}, {"min", Goal::min}}}, word, "a goal");
}

Precision parse_precision(std::string_view word) {
  constexpr Names<Precision, 2> names{
      {{"float64", Precision::float64}, {"float32", Precision::float32}}};
  return look_up(names, word, "a precision");
}

Diagonals parse_diagonals(std::string_view word) {
  constexpr Names<Diagonals, 3> names{{{"always", Diagonals::always},
                                       {"one-open", Diagonals::one_open},
                                       {"both-open", Diagonals::both_open}}};
  return look_up(names, word, "a rule for diagonals");
}

CellSize parse_cell_size(std::string_view words) {
  const auto sides = split_words(words, ',');
  if (sides.size() > 2) fail(quote(words), " is not a cell size (HEIGHT,WIDTH, or one for both)");
  return {parse_real(sides.front(), "a cell's height"), parse_real(sides.back(), "a cell's width")};
}

Metric parse_metric(std::string_view word) {
  constexpr Names<Metric, 4> names{{{"euclidean", Metric::euclidean},
                                    {"sqeuclidean", Metric::sqeuclidean},
                                    {"cityblock", Metric::cityblock},
                                    {"cosine", Metric::cosine}}};
  return look_up(names, word, "a metric");
}

std::vector<double> parse_penalty(std::string_view words) {
  std::vector<double> penalty;
  for (const std::string_view word : split_words(words, ','))
    penalty.push_back(parse_real(word, "a penalty"));
  return penalty;
}

Format parse_format(std::string_view word) { return look_up(format_names, word, "a format"); }

std::string_view format_name(Format format) {
  return format_names.at(static_cast<std::size_t>(format)).first;
}

char parse_decimal_mark(std::string_view word) {
  if (word == "." || word == ",") return word[0];
  constexpr Names<char, 2> names{{{"point", '.'}, {"comma", ','}}};
  return look_up(names, word, "a decimal mark");
}

Portal parse_portal(std::string_view word) {
  if (const auto ends = split_words(word, ':'); ends.size() == 2) {
    const auto from = number_pair(ends[0], ',');
    const auto to = number_pair(ends[1], ',');
    if (from && to) return {*from, *to};
  }
  fail(quote(word), " is not a portal (ROW,COL:ROW,COL)");
}

std::string step_name(Step step) {
  std::string name = concat(step.drow, ':', step.dcol);
  for (const auto& [word, named] : step_names) {
    if (named.drow == step.drow && named.dcol == step.dcol) name = word;
  }
  return step.times == 1 ? name : concat(name, '*', step.times);
}

void check_step(Step step) {
  const auto too_far = [](std::int32_t offset) {
    return offset < -max_offset || offset > max_offset;
  };
  if (step.drow == 0 && step.dcol == 0) fail("the step 0:0 goes nowhere");
  if (too_far(step.drow) || too_far(step.dcol)) {
    fail("the step ", step_name(step), " is too long (the limit for an offset is ", max_offset,
         ")");
  }
  if (step.times <= 0 || !std::isfinite(step.times)) {
    fail("in the step ", step_name(step), ", K must be a finite number above 0");
  }
}

}  // namespace detail

std::vector<Step> parse_steps(std::string_view words) {
  std::vector<Step> steps;
  for (const std::string_view word : detail::split_words(words, ',')) {
    const auto parts = detail::split_words(word, '*');
    if (parts.size() > 2) detail::fail(detail::quote(word), " is not a step (STEP or STEP*K)");
    for (Step step : detail::steps_named(parts[0])) {
      if (parts.size() == 2) step.times = detail::parse_real(parts[1], "K in STEP*K");
      detail::check_step(step);
      steps.push_back(step);
    }
    if (std::ssize(steps) > detail::max_steps) {
      detail::fail("too many steps (the limit is ", detail::max_steps, ")");
    }
  }
  return steps;
}

Place parse_place(std::string_view word) {
  if (const auto cell = detail::number_pair(word, ',')) return *cell;
  if (word.find(';') != std::string_view::npos) {
    std::vector<Cell> cells;
    for (const std::string_view part : detail::split_words(word, ';')) {
      const auto cell = detail::number_pair(part, ',');
      if (!cell) detail::fail(detail::quote(part), " is not a cell (a list is ROW,COL;ROW,COL)");
      cells.push_back(*cell);
    }
    return Place(std::move(cells));
  }
  return detail::look_up(detail::place_names, word, "a start or end", " or ROW,COL");
}

Rules Rules::preset(std::string_view name) {
  constexpr detail::Names<Rules (*)(), 9> names{{{"cow-solitaire", cow_solitaire},
                                                 {"marbles", marbles},
                                                 {"lattice", lattice},
                                                 {"triangle", triangle},
                                                 {"dtw", dtw},
                                                 {"monotonic", monotonic},
                                                 {"seam", seam},
                                                 {"terrain", terrain},
                                                 {"octile", octile}}};
  return detail::look_up(names, name, "a preset")();
}

}  // namespace gridwalk
