#include <array>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>

#include "base/bytes.hpp"
#include "formats/card_vectors.hpp"
#include "formats/fields.hpp"
#include "formats/readers.hpp"
#include "formats/rows.hpp"
#include "model/words.hpp"

namespace gridwalk::detail {
namespace {

// Set in the table entry of a byte that is no rank or no suit, so a whole row needs one test.
constexpr std::uint8_t wrong = 0x80;

using ByteTable = std::array<std::uint8_t, 256>;

constexpr ByteTable table_of(std::string_view symbols, bool by_position) {
  ByteTable table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    const std::size_t at = symbols.find(to_upper(static_cast<char>(byte)));
    table[byte] = wrong;
    if (at == std::string_view::npos) continue;
    table[byte] = static_cast<std::uint8_t>(by_position ? at + 1 : symbols[at]);
  }
  return table;
}

constexpr ByteTable rank_table = table_of(card_ranks, true);
constexpr ByteTable suit_table = table_of(card_suits, false);

std::uint8_t entry(const ByteTable& table, char byte) {
  return table[static_cast<std::uint8_t>(byte)];
}

struct Card {
  std::uint8_t rank;
  std::uint8_t suit;
};

std::optional<Card> parse_card(std::string_view cell) {
  if (cell.size() < 2) return std::nullopt;
  const bool ten = cell.starts_with("10");
  Card card{entry(rank_table, ten ? 'T' : cell[0]), wrong};
  cell.remove_prefix(ten ? 2 : 1);
  if (cell.size() == 1) card.suit = entry(suit_table, cell[0]);
  // U+2660 to U+2667 are the four suits, twice over.
  if (cell.size() == 3 && cell >= "\u2660" && cell <= "\u2667") card.suit = "SHDC"[cell[2] & 3];
  if (((card.rank | card.suit) & wrong) != 0) return std::nullopt;
  return card;
}

struct Hand {
  GrowingBuffer ranks;
  GrowingBuffer suits;
};

// Two letters a card, with the same one byte between each card and the next.
bool add_regular_row(Hand& hand, std::string_view row, std::size_t width) {
  row = trim(row);
  if (row.size() + 1 != 3 * width) return false;
  const char gap = width > 1 ? row[2] : ' ';
  if (gap != ' ' && gap != ',' && gap != ';' && gap != '\t') return false;
  auto* const ranks = hand.ranks.room<std::uint8_t>(width);
  auto* const suits = hand.suits.room<std::uint8_t>(width);
  unsigned entries = 0;
  unsigned odd_gaps = 0;
  const auto add = [&](std::size_t k) {
    const std::uint8_t rank = entry(rank_table, row[3 * k]);
    const std::uint8_t suit = entry(suit_table, row[(3 * k) + 1]);
    entries |= rank | suit;
    ranks[k] = rank;
    suits[k] = suit;
  };
  const char* const first = row.data();
  for (std::size_t k = read_cards_in_vectors(first, width - 1, gap, ranks, suits); k + 1 < width;
       ++k) {
    odd_gaps |= static_cast<std::uint8_t>(row[(3 * k) + 2] ^ gap);
    add(k);
  }
  add(width - 1);
  if ((entries & wrong) != 0 || odd_gaps != 0) return false;
  hand.ranks.keep<std::uint8_t>(width);
  hand.suits.keep<std::uint8_t>(width);
  return true;
}

RowSink sink_into(Hand& hand) {
  const auto regular_row = [&hand](std::string_view row, std::int64_t width) {
    return add_regular_row(hand, row, static_cast<std::size_t>(width));
  };
  const auto cell = [&hand](std::string_view field) {
    const auto card = parse_card(field);
    if (!card) return false;
    hand.ranks.push(card->rank);
    hand.suits.push(card->suit);
    return true;
  };
  const auto fault = [](std::string_view field) -> std::string {
    if (field.empty()) return "this cell is empty";
    return concat(quote(field), " is not a card (ranks A 2-9 T J Q K, suits C D H S)");
  };
  return {regular_row, cell, fault};
}

Grid to_grid(Hand hand, std::int64_t rows, std::int64_t cols) {
  Grid grid;
  grid.format = Format::cards;
  grid.rules = Rules::cow_solitaire();
  grid.views.emplace_back(hand.ranks.data<std::uint8_t>(), rows, cols);
  grid.suits = {hand.suits.data<char>(), hand.suits.size<char>()};
  facts_of(grid).storage.push_back(std::make_shared<Hand>(std::move(hand)));
  return grid;
}

constexpr Dialect card_dialect{card_kind_of, any_separator};

// Every cell of the line is a card.
Layout layout_of_row(std::string_view line) {
  const Line row(line, card_dialect);
  Layout layout{
      .dialect = card_dialect, .heading = {.rows = {row}}, .rest = line, .width = row.filled};
  layout.places.resize(row.filled);
  std::iota(layout.places.begin(), layout.places.end(), 0);
  return layout;
}

// The size and every card on the input's last line, as in "2 AS 2S 3S 4S".
std::optional<Layout> one_line_layout(Text& text) {
  const std::string_view all = trim(text.content());
  const std::size_t last_break = all.find_last_of("\r\n");
  const std::string_view line =
      last_break == std::string_view::npos ? all : all.substr(last_break + 1);
  std::string_view cards = line;
  for (std::string_view rest = line; all_digits(take_token(rest, ",;"));) {
    if (!take(rest, ',')) take(rest, ';');
    cards = rest;
  }
  const auto size = parse_size(line.substr(0, line.size() - cards.size()));
  if (!size || cards.empty()) return std::nullopt;
  // Under other cards, or under a size line, the number is a mistyped card or a label.
  std::string_view above = all.substr(0, all.size() - line.size());
  for (auto other = take_filled_line(above); !other.empty(); other = take_filled_line(above)) {
    const std::string_view first = take_token(other, ",;");
    if (first.empty() || is_digit(first[0]) || parse_card(first)) return std::nullopt;
  }
  read_preamble(text, line, false);
  Layout layout = layout_of_row(cards);
  layout.heading.size = size;
  return layout;
}

}  // namespace

CellKind card_kind_of(std::string_view cell) {
  if (parse_card(cell)) return CellKind::number;
  const CellKind kind = kind_of(cell);
  return kind == CellKind::number || kind == CellKind::symbol ? CellKind::damaged : kind;
}

Grid read_cards(Text& text, const LoadOptions& options) {
  const auto one_line = options.header == false ? std::nullopt : one_line_layout(text);
  const Layout layout = one_line ? *one_line : find_layout(text, options, card_dialect, {});
  Hand hand;
  hand.ranks.reserve(likely_cells(layout));
  hand.suits.reserve(likely_cells(layout));
  std::int64_t rows = read_rows(text, layout, sink_into(hand));
  std::int64_t cols = layout.width;
  if (const auto& size = layout.heading.size; size && rows == 1 && size->rows > 0) {
    if (cols % size->rows == 0 && cols / size->rows == size->cols.value_or(size->rows)) {
      rows = size->rows;
      cols /= rows;
    }
  }
  check_size(text, layout.heading.size, rows, cols, true);
  return to_grid(std::move(hand), rows, cols);
}

Grid cards_from_rows(const std::vector<std::string>& rows) {
  std::vector<std::string_view> lines;
  const Text text(rows, lines);
  Layout layout = layout_of_row(lines[0]);
  layout.heading.rows.clear();  // No line is in doubt, so none gets advice.
  if (layout.width == 0) text.fail(lines[0], "this row is empty");
  check_size(text, std::nullopt, std::ssize(lines), layout.width, false);
  Hand hand;
  const RowSink sink = sink_into(hand);
  std::vector<std::string_view> cells;
  for (const std::string_view line : lines) read_row(text, line, layout.width, layout, sink, cells);
  return to_grid(std::move(hand), std::ssize(lines), layout.width);
}

}  // namespace gridwalk::detail
