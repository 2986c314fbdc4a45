#include "formats/size_line.hpp"

#include <algorithm>
#include <charconv>

#include "formats/fields.hpp"
#include "model/limits.hpp"

namespace gridwalk::detail {
namespace {

// A size too large for int64 is still a size, which no grid matches.
std::optional<std::int64_t> side(std::string_view digits) {
  if (!all_digits(digits) || (digits.size() > 1 && digits[0] == '0')) return std::nullopt;
  std::int64_t number = INT64_MAX;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

// A bit for each way in which a row can fit its grid.
constexpr unsigned as_cells = 1, in_triangle = 2, as_tiles = 4;

unsigned ways_to_fit(std::string_view row, std::int64_t index, std::int64_t width) {
  std::int64_t cells = 0;
  for (Fields fields(row, any_separator); const auto cell = fields.next();)
    cells += cell->empty() ? 0 : 1;
  const auto has_tiles = [&](std::string_view text) {
    return std::ssize(text) - std::ranges::count_if(text, is_continuation) == width;
  };
  const bool numbers =
      cells > 1 && row.find_first_not_of("0123456789-, \t") == std::string_view::npos;
  return (cells == width ? as_cells : 0) | (cells == index + 1 && index < width ? in_triangle : 0) |
         (!numbers && (has_tiles(row) || has_tiles(trim(row))) ? as_tiles : 0);
}

Cases follow_sizes(std::string_view rest, Cases cases) {
  for (std::optional<Size> first; !(cases.rest = trim_front(rest)).empty();) {
    const std::optional<Size> size = parse_size(take_filled_line(rest));
    if (first && size && size->rows == 0 && trim_front(rest).empty()) {
      cases.closing = size->line;
      continue;
    }
    if (!first) first = size;
    cases.fault = "expected the size of a case, as N in every case or as ROWS COLS in every case";
    if (!size || size->rows == 0 || size->cols.has_value() != first->cols.has_value()) break;
    std::string_view row;
    for (std::int64_t index = 0, ways = as_cells | in_triangle | as_tiles; index < size->rows;
         ++index) {
      row = take_filled_line(rest);
      ways &= ways_to_fit(row, index, size->cols.value_or(size->rows));
      if (ways != 0 && !row.empty()) continue;
      cases.fault = row.empty() ? "the file ends inside this case"
                                : concat("this row does not fit the size ", quote(size->line));
      if (!row.empty()) cases.rest = row;
      return cases;
    }
    cases.grids.emplace_back(size->line.data(), row.data() + row.size());
    cases.most_rows = std::max(cases.most_rows, size->rows);
  }
  return cases;
}

}  // namespace

Cases split_cases(std::string_view content) {
  Cases plain = follow_sizes(content, {});
  const std::optional<Size> count = parse_size(take_filled_line(content));
  if (!count || count->cols || count->rows == 0) return plain;
  Cases cases = follow_sizes(content, {.counted = true});
  if (cases.rest.empty() && std::ssize(cases.grids) != count->rows) {
    cases.rest = count->line;
    cases.fault = concat("this line counts ", counted(count->rows, "case"), ", but the file has ",
                         cases.grids.size());
  }
  return cases.rest.empty() || (!plain.rest.empty() && cases.grids.size() >= plain.grids.size())
             ? cases
             : plain;
}

std::optional<Size> parse_size(std::string_view line) {
  Fields fields(line, any_separator);
  const auto rows = side(fields.next().value_or(""));
  const std::string_view second = fields.next().value_or("");
  if (!rows || (!second.empty() && !side(second)) || !is_blank(fields.rest())) return std::nullopt;
  return Size{trim(line), *rows, side(second)};
}

void check_size(const Text& text, const std::optional<Size>& size, std::int64_t rows,
                std::int64_t cols, bool square) {
  if (std::max(rows, cols) > max_side) {
    text.fail(text.content(), "the grid is ", rows, " x ", cols, " (the limit for a side is ",
              max_side, ")");
  }
  if (!size) return;
  const std::int64_t below = rows - (size->read_as_row ? 1 : 0);
  const bool agrees = size->rows == below && size->cols.value_or(square ? below : cols) == cols;
  if (size->read_as_row && agrees && below > 1)
    text.fail_between(size->line, "a size line", {"header", "true"}, "a row", {"header", "false"});
  if (!size->read_as_row && !agrees) {
    text.fail(size->line, "the size line says ", quote(size->line), ", but the grid has ",
              counted(rows, "row"), " of ", counted(cols, "cell"));
  }
}

void fail_ragged(const Text& text, std::string_view where, std::int64_t cells, std::int64_t width,
                 std::string_view hint) {
  text.fail(where, "this row has ", counted(cells, "cell"), " but should have ", width, hint);
}

}  // namespace gridwalk::detail
