#include "formats/detect.hpp"

#include <algorithm>

#include "formats/brackets.hpp"
#include "formats/cards.hpp"
#include "formats/fields.hpp"
#include "formats/heading.hpp"
#include "formats/number.hpp"
#include "formats/tiles.hpp"

namespace gridwalk::detail {
namespace {

// The first lines vote, each as heavily as it is unmistakable, so that neither a title nor a typo
// sends a file to a reader whose errors would make no sense for it.
//
// A line that suits one format alone is `sure`. Numbers are only `likely` a table, as a size line
// or a spaced board has them too. Bare digits are a board or a column, so they weigh less again. A
// `hint` decides only where there is nothing else. One sure line outweighs any one line of another
// kind, and a damaged row of cards still outweighs a row of numbers.
enum Weight : std::uint8_t {
  hint = 1,
  partial = 2,
  bare_digits = 3,
  likely = 4,
  damaged = 5,
  sure = 8
};

struct Votes {
  int cards = 0;
  int table = 0;
  int board = 0;
  int digits = 0;            // For lines that are one number and also a row of tiles.
  std::string_view decimal;  // The first of those that has a point.
  bool column = false;       // Some line is one number and no row of tiles, like "-3".
  bool sized = false;
  int sure_lines = 0;
};

// Counts of a line's first few cells.
struct Tally {
  int cells = 0;
  int cards = 0;
  int numbers = 0;
  int tiles = 0;  // Cells that are one tile as the contest writes it, or a dot.
};

bool is_tile(char c) { return usual_tiles.find(c) != std::string_view::npos; }

Tally tally_of(std::string_view line) {
  Tally tally;
  Fields fields(line, pipe_advantage(line) > 0 ? Dialect{'|'} : Dialect{.loose = true});
  for (auto field = fields.next(); field && tally.cells < 32; field = fields.next()) {
    const std::string_view cell = field->text;
    if (cell.empty()) continue;
    ++tally.cells;
    tally.cards += is_card(cell) ? 1 : 0;
    tally.numbers += parse_number(cell, true).kind != Number::invalid ? 1 : 0;
    tally.tiles += cell.size() == 1 && is_tile(cell[0]) && cell[0] == to_upper(cell[0]) ? 1 : 0;
  }
  return tally;
}

// A line of one cell with no separator. Returns whether the vote is sure.
bool vote_bare(Votes& votes, std::string_view line, bool number) {
  const auto tiles = static_cast<std::size_t>(std::ranges::count_if(line, is_tile));
  if (tiles < line.size() && number) {
    votes.column = true;
    votes.digits += bare_digits;
  } else if (tiles < line.size()) {
    votes.board += 2 * tiles >= line.size() ? hint : 0;
    return false;
  } else if (line.find_first_not_of('#') == std::string_view::npos) {
    votes.digits += hint;  // It may be a ruler in a comment.
    votes.board += line.size() > 1 ? hint : 0;
    return false;
  } else if (number) {
    votes.digits += bare_digits;
    if (votes.decimal.empty() && line.find('.') != std::string_view::npos) votes.decimal = line;
  } else {
    votes.board += sure;
  }
  return true;
}

bool vote(Votes& votes, std::string_view line) {
  if (const auto size = parse_size(line); size && !votes.sized && votes.sure_lines == 0) {
    votes.sized = true;
    ++(all_digits(line) ? votes.digits : votes.table);
    return false;
  }
  const Tally tally = tally_of(line);
  const bool separated = line.substr(0, 256).find_first_of(",;|") != std::string_view::npos;
  if (tally.cells == 1 && tally.cards == 0 && !separated) {
    return vote_bare(votes, line, tally.numbers == 1);
  }
  if (tally.cells == 0) return false;
  if (tally.tiles == tally.cells && tally.numbers < tally.cells && !separated) {
    votes.board += sure;
    return true;
  }
  if (line[0] == '#' && tally.numbers < tally.cells) return false;
  if (2 * tally.cards >= tally.cells) {
    votes.cards += tally.cards == tally.cells ? sure : damaged;
    return true;
  }
  if (tally.numbers == tally.cells) {
    votes.table += line[0] == '#' ? partial : likely;
    return true;
  }
  if (tally.cards > 0) votes.cards += partial;
  if (tally.numbers > 0) votes.table += hint;
  return tally.cells > 2 && tally.numbers + 1 == tally.cells;
}

bool is_fraction(std::string_view line) {
  const std::size_t point = line.find('.');
  return point != std::string_view::npos && all_digits(line.substr(0, point)) &&
         all_digits(line.substr(point + 1));
}

// Whether each row under the titles and the size line is one decimal fraction.
bool is_column_of_fractions(std::string_view rest) {
  std::optional<Size> size;
  std::int64_t rows = 0;
  for (auto line = take_filled_line(rest); !line.empty(); line = take_filled_line(rest)) {
    line = trim(line);
    if (is_fraction(line)) {
      ++rows;
    } else if (rows == 0 && !size && parse_size(line)) {
      size = parse_size(line);
    } else if (rows > 0 || std::ranges::all_of(line, is_tile)) {
      return false;
    }
  }
  return rows > 0 && (!size || (size->rows == rows && size->cols.value_or(1) == 1));
}

// The first row, if there are several and each is an integer as a program would write it.
std::string_view first_of_integers(std::string_view rest) {
  const std::string_view first = trim(take_filled_line(rest));
  int rows = 0;
  for (auto line = first; !line.empty(); line = trim(take_filled_line(rest)), ++rows) {
    if (line.size() != first.size() || line.size() < 2 || line.size() > 18 || !all_digits(line) ||
        line[0] == '0')
      return {};
  }
  return rows > 1 ? first : std::string_view();
}

}  // namespace

Format detect_format(Text& text, bool numbers_expected, bool game_named) {
  if (const auto opening = find_opening(text.content())) {
    return opening->strings ? Format::board : Format::table;
  }
  Votes votes;
  std::string_view rest = text.content();
  // Only a table can have a separator other than these.
  const char stated = take_stated_separator(rest).value_or(',');
  if (stated != ',' && stated != ';' && stated != '\t') return Format::table;
  while (votes.sure_lines < 8 && !rest.empty()) {
    const std::string_view line = trim(take_line(rest));
    if (!line.empty() && !is_rule(line) && vote(votes, line)) ++votes.sure_lines;
  }
  const int bare = votes.board + votes.digits;
  if (votes.cards + votes.table + bare == 0) {
    rest = text.content();
    const std::string_view line = trim(take_filled_line(rest));
    text.fail(line, "found no grid: ", quote(line),
              " is not a row of cards, of numbers or of tiles (", text.word(Advice::tile),
              " defines more)");
  }
  if (votes.cards >= std::max(votes.table, bare)) return Format::cards;
  if (votes.table > bare) return Format::table;
  if (votes.board >= sure || votes.board > votes.digits) return Format::board;
  const bool numbers = numbers_expected || votes.column || is_column_of_fractions(text.content());
  std::string_view doubtful = votes.decimal;
  if (doubtful.empty() && !numbers && !game_named) doubtful = first_of_integers(text.content());
  if (!numbers && !doubtful.empty()) {
    text.warn(doubtful, "read ", quote(doubtful), " as a row of a board; for a column ",
              "of numbers, pass ", text.word({Advice::format, "table"}), " (or else ",
              text.word({Advice::format, "board"}), ")");
  }
  return numbers ? Format::table : Format::board;
}

}  // namespace gridwalk::detail
