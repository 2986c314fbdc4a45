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

}  // namespace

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
