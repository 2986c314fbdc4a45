#include "formats/readers.hpp"
#include "formats/size_line.hpp"
#include "model/words.hpp"

namespace gridwalk::detail {
namespace {

constexpr int min_hand = 3;
constexpr int max_hand = 7;
constexpr int max_board = 20;

template <class... Parts>
[[noreturn]] void refuse(const Text& text, std::string_view where, const Parts&... parts) {
  text.fail(where, "under ", text.word({"strict", "true"}), ", ", parts...);
}

std::optional<Size> plain_size(std::string_view line) {
  return line.find_first_not_of("0123456789 \t") == std::string_view::npos ? parse_size(line)
                                                                           : std::nullopt;
}

void check_cards_row(const Text& text, std::string_view line, std::int64_t width) {
  std::int64_t cards = 0;
  std::string_view rest = line;
  for (auto card = take_token(rest); !card.empty(); card = take_token(rest), ++cards) {
    if (card.size() != 2 || !has(card_ranks, card[0]) || !has(card_suits, card[1])) {
      refuse(text, card, quote(card), " is not a card (ranks A 2-9 T J Q K, suits C D H S)");
    }
  }
  if (cards != width) refuse(text, line, "a row has ", width, " cards, but this one has ", cards);
}

void check_board_row(const Text& text, std::string_view row, std::int64_t index) {
  if (index == max_board) refuse(text, row, "a board has 1 to ", max_board, " rows");
  for (std::size_t k = 0; k < row.size(); ++k) {
    const std::string_view tile = first_character(row.substr(k));
    if (!has("0123456789#UL", row[k])) {
      refuse(text, tile, quote(tile), " is not a tile (0-9 # U L)");
    }
    if (k == max_board) refuse(text, tile, "a row has 1 to ", max_board, " cells");
  }
  if (index == 0 && row.starts_with('#')) refuse(text, row, "the top-left cell is never a wall");
}

}  // namespace

// N from 3 to 7 on a line, then N rows of N cards in capitals with spaces between.
void check_contest_cards(const Text& text) {
  std::string_view rest = text.content();
  const std::string_view first = trim(take_filled_line(rest));
  const auto size = plain_size(first);
  if (!size || size->cols || size->rows < min_hand || size->rows > max_hand) {
    refuse(text, first, "the first line is N, from ", min_hand, " to ", max_hand, ", not ",
           quote(first));
  }
  for (auto line = take_filled_line(rest); !line.empty(); line = take_filled_line(rest)) {
    check_cards_row(text, trim(line), size->rows);
  }
}

// The literal, or rows under a size line: up to 20 x 20 of digits, #, U and L.
void check_contest_board(const Text& text) {
  std::string_view rest = trim_front(text.content());
  std::int64_t rows = 0;
  if (const auto opening = find_opening(rest);
      opening && opening->strings && opening->bracket.data() == rest.data()) {
    for_each_string(text, *opening, [&](auto row) { check_board_row(text, row, rows++); });
    return;
  }
  const std::string_view first = trim(take_line(rest));
  const auto size = plain_size(first);
  if (!size) {
    refuse(text, first, R"(a board is a literal such as {"264", "3LL"}, or has a size line)");
  }
  const std::int64_t cols = size->cols.value_or(1);
  if (size->rows < 1 || size->rows > max_board || cols < 1 || cols > max_board) {
    refuse(text, first, "the size line gives 1 to ", max_board, " rows and columns, not ",
           quote(first));
  }
  for (auto line = take_filled_line(rest); !line.empty(); line = take_filled_line(rest)) {
    check_board_row(text, trim(line), rows++);
  }
}

}  // namespace gridwalk::detail
