#include "model/words.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <optional>
#include <utility>

#include "base/message.hpp"
#include "model/names.hpp"

namespace gridwalk {
namespace detail {
namespace {

constexpr Names<Place::Kind, 10> place_names{{{"top-left", Place::top_left},
                                              {"top-right", Place::top_right},
                                              {"bottom-left", Place::bottom_left},
                                              {"bottom-right", Place::bottom_right},
                                              {"top", Place::top},
                                              {"bottom", Place::bottom},
                                              {"left", Place::left},
                                              {"right", Place::right},
                                              {"edges", Place::edges},
                                              {"any", Place::any}}};

constexpr Names<Rules (*)(), 9> presets{{{"cow-solitaire", Rules::cow_solitaire},
                                         {"marbles", Rules::marbles},
                                         {"lattice", Rules::lattice},
                                         {"triangle", Rules::triangle},
                                         {"dtw", Rules::dtw},
                                         {"monotonic", Rules::monotonic},
                                         {"seam", Rules::seam},
                                         {"terrain", Rules::terrain},
                                         {"octile", Rules::octile}}};

// In the order of the enumeration.
constexpr Names<Format, 6> format_names{{{"cards", Format::cards},
                                         {"board", Format::board},
                                         {"table", Format::table},
                                         {"npy", Format::npy},
                                         {"asc", Format::asc},
                                         {"map", Format::map}}};

std::optional<std::int32_t> whole_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  std::int32_t number = 0;
  const auto end = std::from_chars(word.data(), word.data() + word.size(), number);
  if (end.ec != std::errc{} || end.ptr != word.data() + word.size()) return std::nullopt;
  return number;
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

std::optional<Cell> number_pair(std::string_view word, char separator) {
  const auto parts = split_words(word, separator);
  if (parts.size() != 2) return std::nullopt;
  const auto first = whole_number(parts[0]);
  const auto second = whole_number(parts[1]);
  if (!first || !second) return std::nullopt;
  return Cell{*first, *second};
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
  constexpr Names<Precision, 3> names{{{"float64", Precision::float64},
                                       {"float32", Precision::float32},
                                       {"input", Precision::input}}};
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

Step parse_facing(std::string_view word) {
  const std::vector<Step> steps = parse_steps(word);
  if (steps.size() != 1 || steps[0].times != 1)
    fail(quote(word), " is not one step, such as right or 1:2");
  return steps[0];
}

Pace parse_pace(std::string_view words) {
  constexpr Names<Pace::Kind, 2> names{{{"tobler", Pace::tobler}, {"langmuir", Pace::langmuir}}};
  if (words.find(':') == std::string_view::npos)
    return look_up(names, words, "a pace", ", or SLOPE:PACE,...");
  Pace pace(Pace::table);
  for (const std::string_view entry : split_words(words, ',')) {
    const auto halves = split_words(entry, ':');
    if (halves.size() != 2) fail(quote(entry), " is not SLOPE:PACE");
    pace.slopes.push_back(parse_real(halves[0], "a slope"));
    pace.paces.push_back(parse_real(halves[1], "a pace"));
  }
  return pace;
}

Metric parse_metric(std::string_view word) {
  constexpr Names<Metric, 6> names{{{"euclidean", Metric::euclidean},
                                    {"sqeuclidean", Metric::sqeuclidean},
                                    {"cityblock", Metric::cityblock},
                                    {"cosine", Metric::cosine},
                                    {"msm", Metric::msm},
                                    {"twe", Metric::twe}}};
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

std::string_view place_name(Place::Kind kind) {
  return std::ranges::find(place_names, kind, &decltype(place_names)::value_type::second)->first;
}

std::vector<std::string_view> preset_names() {
  std::vector<std::string_view> names;
  for (const auto& preset : presets) names.push_back(preset.first);
  return names;
}

Portal parse_portal(std::string_view word) {
  if (const auto ends = split_words(word, ':'); ends.size() == 2) {
    const auto from = number_pair(ends[0], ',');
    const auto to = number_pair(ends[1], ',');
    if (from && to) return {*from, *to};
  }
  fail(quote(word), " is not a portal (ROW,COL:ROW,COL)");
}

}  // namespace detail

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
  return detail::look_up(detail::presets, name, "a preset")();
}

}  // namespace gridwalk
