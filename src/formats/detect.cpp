#include <algorithm>

#include "formats/fields.hpp"
#include "formats/options.hpp"
#include "formats/readers.hpp"
#include "formats/sample.hpp"
#include "formats/size_line.hpp"
#include "formats/tiles.hpp"

namespace gridwalk::detail {
namespace {

constexpr int most_rows = 64;

bool is_tile(char c) { return has(usual_tiles, c); }

enum LineKind : std::uint8_t {
  title,
  cards,
  cells,          // Numbers with separators.
  spaced_digits,  // "3 0 #", which could be tiles too.
  number,         // "-1.5" or "264".
  tiles,          // "3L#" or "3 L #", which is no number.
  walls,          // "###", which could be a comment too; or tiles with a typo.
};

LineKind kind_of_line(std::string_view line) {
  if (line.empty()) return title;
  if (line.size() > 1 && line.find_first_not_of('#') == std::string_view::npos) return walls;
  if (parse_number(line, '.').kind != Number::invalid) return number;
  const Line split = split_at_own_separator(line, {kind_of});
  const std::int64_t tile_count = std::ranges::count_if(line, is_tile);
  if (split.separator == ' ' && split.cells() > 1 && tile_count == split.cells() &&
      std::ssize(line) - std::ranges::count(line, ' ') == tile_count)
    return split.numbers + split.symbols == tile_count ? spaced_digits : tiles;
  if (tile_count == std::ssize(line)) return tiles;
  if (is_rule(line) || is_comment(line, {kind_of, split.separator}, 0)) return title;
  const Line hand(line, {card_kind_of, has(line, '|') ? '|' : any_separator});
  if (hand.numbers > 0 && 2 * hand.numbers >= hand.filled && hand.numbers >= split.numbers)
    return cards;
  if (split.has_values()) return cells;
  return split.cells() == 1 && 2 * tile_count > std::ssize(line) ? walls : title;
}

// `rows` are the lines that are one number each.
Format board_or_column(const Text& text, const LoadOptions& options,
                       std::vector<std::string_view> rows, const std::optional<Size>& size) {
  if (size && !size->cols && size->rows != std::ssize(rows) && std::ssize(rows) < most_rows)
    rows.insert(rows.begin(), size->line);
  const auto each_row = [&](auto holds) { return std::ranges::all_of(rows, holds); };
  const bool equal = each_row([&](auto row) { return row.size() == rows[0].size(); });
  const bool points = !each_row([](auto row) { return !has(row, '.'); });
  const bool fractions =
      each_row([](auto row) { return has(row, '.') && is_digit(row[0]) && is_digit(row.back()); });
  if (!each_row([](auto row) { return std::ranges::all_of(row, is_tile); })) return Format::table;
  if (size && size->cols > 1) return Format::board;
  const bool sheet = ends_in_any_case(text.name(), ".csv") || ends_in_any_case(text.name(), ".tsv");
  const bool game = options.strict || preset_of(options) == Rules::marbles() ||
                    preset_of(options) == Rules::cow_solitaire();
  if (fractions || options.nodata || (points && !equal)) return Format::table;
  if (options.strict || (!sheet && (game || (options.rules.empty() && !points))))
    return Format::board;
  const bool named =
      is_text(trim(text.content().substr(0, rows[0].data() - text.content().data())));
  if (!equal || rows[0].size() == 1 || (sheet && named)) return Format::table;
  text.fail_between(rows[0], "a row of a board", {"format", "board"}, "one number of a column",
                    {"format", "table"});
}

}  // namespace

Format detect_format(const Text& text, const LoadOptions& options) {
  if (const auto opening = find_opening(text.content())) {
    return opening->strings ? Format::board : Format::table;
  }
  std::string_view rest = text.content();
  // Only a table can have a separator other than these.
  if (!has(",;\t", take_stated_separator(rest).value_or(','))) return Format::table;
  std::optional<Size> size;
  std::vector<std::string_view> numbers;
  std::vector<LineKind> rows;
  bool has_walls = false;
  for (int lines = 0; std::ssize(rows) < most_rows && lines < most_sampled_lines && !rest.empty();
       ++lines) {
    const std::string_view line = trim(take_filled_line(rest)).substr(0, 256);
    if (rows.empty() && !size) {
      size = parse_size(line);
      if (size) continue;
    }
    const LineKind kind = kind_of_line(line);
    has_walls |= kind == walls;
    if (kind != title && kind != walls) rows.push_back(kind);
    if (kind == number) numbers.push_back(line);
  }
  const LineKind middle = rows.empty() ? title : rows[rows.size() / 2];
  if (middle == cards) return Format::cards;
  if (middle == cells) return Format::table;
  if (std::ranges::count(rows, tiles) > 0 || (has_walls && rows.empty())) return Format::board;
  if (middle == spaced_digits) return Format::table;
  if (middle == number || (size && all_digits(size->line)))
    return board_or_column(text, options, numbers, size);
  if (size) return Format::table;
  rest = text.content();
  const std::string_view line = trim(take_filled_line(rest));
  text.fail(line, "found no grid: ", quote(line),
            " is not a row of cards, of numbers or of tiles (", text.word("tiles"),
            " defines more)");
}

}  // namespace gridwalk::detail
