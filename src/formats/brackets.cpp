#include "formats/brackets.hpp"

#include <algorithm>
#include <array>

#include "formats/fields.hpp"
#include "formats/number.hpp"
#include "formats/tiles.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::size_t max_depth = 3;
constexpr std::string_view cell_stops = ",;[]{}()";

// The bracket that closes the one at the start of `text`, or 0 if none opens there.
char closer_of(std::string_view text) {
  const std::size_t kind =
      text.empty() ? std::string_view::npos : std::string_view("[{(").find(text[0]);
  return kind == std::string_view::npos ? '\0' : "]})"[kind];
}

// Passes "board =", "String[] board =", "np.array(" and the like. They are short.
Opening skip_names(std::string_view from_line) {
  Opening opening{.line = from_line, .bracket = trim_front(from_line)};
  std::string_view start = opening.bracket.substr(0, 80);
  start = take_line(start);
  if (start.empty() || !is_letter(start[0])) return opening;
  const std::size_t equals = start.find('=');
  if (equals < start.find_first_of("({\"")) opening.bracket.remove_prefix(equals + 1);
  opening.bracket = trim_front(opening.bracket);
  std::string_view rest = opening.bracket;
  const std::string_view name = take_token(rest, cell_stops);
  if (!name.empty() && is_letter(name[0]) && rest.starts_with('(')) {
    opening.bracket = trim_front(rest.substr(1));
    opening.in_call = true;
  }
  return opening;
}

// A title in brackets, R's label of a row, or tiles that look like brackets open no list.
bool opens_list(std::string_view bracket) {
  const char closer = closer_of(bracket);
  if (closer == 0) return false;
  if (const std::size_t label = matrix_label_length(bracket)) {
    std::string_view row = bracket.substr(label);
    row = take_line(row);
    if (!take_token(row, cell_stops).empty()) return false;
  }
  std::string_view rest = trim_front(bracket.substr(1));
  if (rest.empty() || closer_of(rest) != 0 || quote_length(rest) > 0) return true;
  if (closer == ')') return false;
  return rest[0] == closer || parse_number(take_token(rest, cell_stops)).kind != Number::invalid;
}

// A comment or a title, going by how the line starts.
bool is_remark(std::string_view line) {
  if (line.empty() || is_digit(line[0])) return false;
  const bool hash = line[0] == '#' && (line.size() == 1 || space_length(line.substr(1)) > 0);
  const std::string_view start = line.substr(0, 80);
  const bool tiles = start.find_first_not_of(usual_tiles) == std::string_view::npos;
  return hash || (is_text(start) && !tiles);
}

std::string_view take_string(const Text& text, std::string_view& rest) {
  const std::string_view start = rest;
  const bool single = rest[0] == '\'';
  rest.remove_prefix(quote_length(rest));
  const std::string_view inside = rest;
  while (!rest.empty() && rest[0] != '\n' && rest[0] != '\r') {
    // Most bytes of a board are tiles, and none above this one is a straight quote.
    if (is_ascii(rest[0]) && rest[0] > '\'') {
      rest.remove_prefix(1);
      continue;
    }
    const std::size_t length = inside.size() - rest.size();
    const bool closes = quote_length(rest) > 0 && single == (rest[0] == '\'');
    take_character(rest);
    if (closes) return inside.substr(0, length);
  }
  text.fail(start, "this quote is never closed");
}

// After the last bracket come at most the rest of a call, such as ", dtype=int8)", and a semicolon.
void check_ending(const Text& text, std::string_view rest, bool in_call) {
  if (in_call && take(rest, ',')) {
    for (int depth = 0; !rest.empty() && (rest[0] != ')' || depth > 0); rest.remove_prefix(1)) {
      if (rest[0] == '[') text.fail(rest, "expected one list, found a second");
      depth += (rest[0] == '(' ? 1 : 0) - (rest[0] == ')' ? 1 : 0);
    }
  }
  if (in_call && !take(rest, ')')) text.fail(rest, "expected \")\", found ", next_thing(rest));
  if (!take(rest, ';')) take(rest, ',');
  while (take(rest, '#') || take(rest, '%')) take_line(rest);
  if (!rest.empty()) text.fail(rest, next_thing(rest), " stands after the closing bracket");
}

// Follows the brackets with a stack of fixed depth.
class Nest {
 public:
  Nest(const Text& text, bool allow_triangle) : text_(text), allow_triangle_(allow_triangle) {}

  /// Whether a cell would be out of place here.
  [[nodiscard]] bool is_between_rows() const { return depth_ < cell_depth_; }
  [[nodiscard]] bool is_flat() const { return cell_depth_ == 1; }
  [[nodiscard]] bool done() const { return depth_ == 0; }
  [[nodiscard]] char closer() const { return closer_of(lists_[depth_ - 1].start); }
  [[nodiscard]] std::string_view innermost() const { return lists_[depth_ - 1].start; }

  void open(std::string_view bracket) {
    if (depth_ == max_depth) {
      text_.fail(bracket, "the brackets are nested too deep (the limit is ", max_depth, ")");
    }
    if (depth_ > 0 && depth_ == cell_depth_) text_.fail(bracket, "expected a number, found a list");
    if (depth_ > 0) ++lists_[depth_ - 1].items;
    lists_[depth_++] = {.start = bracket};
  }

  void add_cell(std::string_view cell) {
    if (cell_depth_ == 0) cell_depth_ = depth_;
    if (depth_ != cell_depth_) {
      text_.fail(cell, kind_of(cell) >= CellKind::symbol
                           ? concat("expected a list, found ", quote(cell))
                           : number_fault(cell));
    }
    ++lists_[depth_ - 1].items;
  }

  void close() {
    const List& list = lists_[--depth_];
    if (list.items == 0) text_.fail(list.start, "this list is empty");
    std::int64_t& length = lengths_[depth_];
    if (depth_ + 1 == cell_depth_ && length > 0) {
      const bool second = cell_depth_ == 2 && lists_[0].items == 2;
      const bool widens = second && length == 1 && list.items == 2;
      triangle_ = triangle_ || (widens && allow_triangle_);
      const std::int64_t due = length + (triangle_ ? 1 : 0);
      if (list.items != due) {
        fail_ragged(text_, list.start, list.items, due,
                    widens
                        ? concat(" (for a triangle, pass ", text_.word({"rules", "triangle"}), ")")
                        : "");
      }
    } else if (length > 0 && list.items != length) {
      text_.fail(list.start, "this grid has ", counted(list.items, "row"), " but should have ",
                 length);
    }
    length = list.items;
  }

  [[nodiscard]] Dimensions shape() const {
    return {.grids = cell_depth_ == 3 ? lengths_[0] : 1,
            .rows = cell_depth_ > 1 ? lengths_[cell_depth_ - 2] : 1,
            .cols = lengths_[cell_depth_ - 1],
            .batch = cell_depth_ == 3,
            .triangle = triangle_};
  }

 private:
  struct List {
    std::string_view start;
    std::int64_t items = 0;
  };

  const Text& text_;
  bool allow_triangle_;
  bool triangle_ = false;
  std::size_t depth_ = 0;
  std::size_t cell_depth_ = 0;  // Where the first cell was found, and so where all must be.
  std::array<List, max_depth> lists_{};
  std::array<std::int64_t, max_depth> lengths_{};  // Of the list last closed at each depth.
};

// MATLAB writes [1 2; 3 4], and may end a row with the line instead.
bool has_matlab_rows(std::string_view bracket) {
  const std::size_t stop = bracket.find_first_of("[]{}();", 1);
  return bracket[0] == '[' && stop != std::string_view::npos && bracket[stop] == ';';
}

// Lines of equal length with no comma at their ends could be MATLAB's rows, or a wrapped list.
void refuse_equal_lines(const Text& text, std::string_view bracket) {
  std::string_view inside = bracket.substr(1, bracket.find(']') - 1);
  std::int64_t lines = 0;
  std::int64_t width = 0;
  for (auto line = trim(take_filled_line(inside)); !line.empty();
       line = trim(take_filled_line(inside))) {
    if (line.ends_with(',')) return;
    std::int64_t cells = 0;
    for (Fields fields(line, any_separator); fields.next();) ++cells;
    if (lines++ > 0 && cells != width) return;
    width = cells;
  }
  if (lines < 2) return;
  text.fail(bracket, "these ", lines,
            " lines could be MATLAB's rows or one wrapped list; end each row ",
            "with a semicolon, or write the list on one line");
}

Dimensions for_each_in_matlab(const Text& text, const Opening& opening, bool allow_triangle,
                              const std::function<void(std::string_view)>& cell) {
  Nest nest(text, allow_triangle);
  nest.open(opening.bracket);
  std::string_view rest = opening.bracket.substr(1);
  const std::size_t end = rest.find(']');
  if (end == std::string_view::npos) text.fail(opening.bracket, "this bracket is never closed");
  for (std::string_view inside = rest.substr(0, end); !inside.empty();) {
    text.reached(inside);
    std::string_view line = take_line(inside);
    for (line = line.substr(0, line.find('%')); !trim_front(line).empty();) {
      if (take(line, ';')) continue;
      nest.open(line);
      while (!trim_front(line).empty() && !take(line, ';')) {
        const std::string_view field = take_token(line, ",;");
        nest.add_cell(field);
        cell(field);
        take(line, ',');
      }
      nest.close();
    }
  }
  nest.close();
  check_ending(text, rest.substr(end + 1), opening.in_call);
  return nest.shape();
}

}  // namespace

std::optional<Opening> find_opening(std::string_view content) {
  bool sized = false;
  std::string_view rest = content;
  // Rows can start with a word too, so the search ends long before a large grid does.
  for (int lines = 0; lines < 100 && !rest.empty(); ++lines) {
    const std::string_view line = trim(take_filled_line(rest));
    Opening opening =
        skip_names(content.substr(static_cast<std::size_t>(line.data() - content.data())));
    if (opens_list(opening.bracket)) {
      opening.strings = quote_length(trim_front(opening.bracket.substr(1))) > 0;
      return opening;
    }
    const bool size = !sized && parse_size(line);
    sized = sized || size;
    if (!size && !is_remark(line)) break;
  }
  return std::nullopt;
}

void for_each_string(const Text& text, const Opening& opening,
                     const std::function<void(std::string_view)>& row) {
  const char closer = closer_of(opening.bracket);
  std::string_view rest = opening.bracket.substr(1);
  while (!take(rest, closer)) {
    if (rest.empty()) text.fail(opening.bracket, "this bracket is never closed");
    if (quote_length(rest) == 0) {
      text.fail(rest, "expected a row in quotes or \"", closer, "\", found ", next_thing(rest));
    }
    text.reached(rest);
    row(take_string(text, rest));
    take(rest, ',');
  }
  check_ending(text, rest, opening.in_call);
}

Dimensions for_each_nested(const Text& text, const Opening& opening, bool allow_triangle,
                           const std::function<void(std::string_view)>& cell) {
  if (has_matlab_rows(opening.bracket))
    return for_each_in_matlab(text, opening, allow_triangle, cell);
  Nest nest(text, allow_triangle);
  nest.open(opening.bracket);
  std::string_view rest = opening.bracket.substr(1);
  // Commas or spaces, but not both: "[1 000, 2 000]" is not four cells.
  std::optional<bool> commas;
  while (!nest.done()) {
    if (take(rest, nest.closer())) {
      nest.close();
      if (!nest.done()) take(rest, ',');
    } else if (nest.is_between_rows() && take(rest, '#')) {
      take_line(rest);
    } else if (rest.empty()) {
      text.fail(nest.innermost(), "this bracket is never closed");
    } else if (closer_of(rest) != 0) {
      text.reached(rest);
      nest.open(rest);
      rest.remove_prefix(1);
    } else if (rest[0] != ',' && cell_stops.find(rest[0]) != std::string_view::npos) {
      text.fail(rest, "expected \"", nest.closer(), "\", found ", quote(rest.substr(0, 1)));
    } else {
      const bool quoted = quote_length(rest) > 0;
      const auto field = quoted ? trim(take_string(text, rest)) : take_token(rest, cell_stops);
      nest.add_cell(field);
      cell(field);
      const bool comma = take(rest, ',');
      const bool more = !rest.empty() && cell_stops.find(rest[0]) == std::string_view::npos;
      if (more && commas.value_or(comma) != comma) {
        text.fail(end_of(field), "commas and spaces both separate cells here, or a number ",
                  "has a space inside");
      }
      if (more) commas = comma;
    }
  }
  check_ending(text, rest, opening.in_call);
  if (nest.is_flat() && opening.bracket[0] == '[') refuse_equal_lines(text, opening.bracket);
  return nest.shape();
}

std::optional<Size> read_preamble(Text& text, std::string_view opening, bool allow_size) {
  std::string_view rest = text.content();
  rest.remove_suffix(text.from(opening).size());
  std::optional<Size> size;
  for (auto line = trim(take_filled_line(rest)); !line.empty();
       line = trim(take_filled_line(rest))) {
    if (line.starts_with('#')) continue;
    if (const auto stated = parse_size(line); stated && allow_size && !size) {
      size = stated;
    } else if (!is_text(line)) {
      text.fail(line, quote(line), " stands outside the brackets");
    } else if (text.notes.empty()) {
      text.note(line, quote(line), " as a title");
    }
  }
  return size;
}

}  // namespace gridwalk::detail
