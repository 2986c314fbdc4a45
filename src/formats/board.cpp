#include "formats/board.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "base/bytes.hpp"
#include "formats/brackets.hpp"
#include "formats/heading.hpp"
#include "formats/tiles.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::size_t max_legend = 256;

// Calls `visit` with each character of a row and its tile, which is null for an unknown one.
// Returns the first space that was passed over between two cells, if any.
template <class Visit>
std::string_view for_each_cell(std::string_view row, const TileSet& tiles, Visit visit) {
  std::string_view space;
  std::string_view inner_space;
  for (bool started = false; !row.empty();) {
    const std::string_view character = take_character(row);
    const TileKind* kind = tiles.find(character);
    if (kind == nullptr && space_length(character) > 0) {
      if (started && space.empty() && !is_invisible(character)) space = character;
      continue;
    }
    started = true;
    inner_space = space;
    visit(character, kind);
  }
  return inner_space;
}

Look look_at(std::string_view line, const TileSet& tiles) {
  Look look{.line = line, .size = parse_size(line)};
  for_each_cell(line, tiles, [&](std::string_view /*character*/, const TileKind* kind) {
    ++(kind != nullptr ? look.valid : look.invalid);
  });
  look.cells = look.padded_cells = look.valid + look.invalid;
  std::string_view rest = line;
  const bool hash = take(rest, '#');
  // Where spaces are not tiles, one after the # tells a comment from a row that starts on a wall.
  const bool spaced = space_length(rest) > 0 && tiles.find(" ") == nullptr;
  look.words = look.invalid > 0 && is_word(line) ? 1 : 0;
  look.comment =
      hash && ((look.words > 0 && (spaced || look.invalid > 1)) || (spaced && look.invalid > 0));
  look.starts_like_row = look.comment && all_digits(take_token(rest));
  return look;
}

struct Storage {
  GrowingBuffer values;
  GrowingBuffer walls;
  Board board;
};

// Gathers the rows as indices into a legend that grows as tiles first appear.
class Builder {
 public:
  Builder(Text& text, const TileSet& tiles) : text_(text), tiles_(tiles) {
    index_of_byte_.fill(unseen);
    // No cell is shorter than a byte.
    storage_->board.tiles.reserve(text.content().size());
  }

  /// The first row sets the width, unless `width` has.
  void add_row(std::string_view row, std::string_view hint = "") {
    if (!add_regular_row(row)) add_any_row(row, hint);
    ++rows;
  }

  Grid finish(Rules rules, const std::vector<Portal>& portals);

  std::int64_t rows = 0;
  std::int64_t width = 0;
  std::string_view inner_space;
  bool has_options = true;  ///< Whether the caller could follow advice to pass some.

 private:
  static constexpr std::uint16_t unseen = max_legend;

  bool add_regular_row(std::string_view row);
  void add_any_row(std::string_view row, std::string_view hint);
  std::uint8_t index_of(const TileKind* kind, std::string_view character);
  template <class T, class ValueOf>
  const T* spread(GrowingBuffer& buffer, ValueOf value_of) const;
  template <class T, class... Wider>
  GridView integer_view();
  GridView value_view();
  void find_places(Place& place, bool TileKind::* role, std::string_view name) const;

  Text& text_;
  const TileSet& tiles_;
  std::shared_ptr<Storage> storage_ = std::make_shared<Storage>();
  std::vector<const TileKind*> used_;
  std::array<std::uint16_t, 256> index_of_byte_{};
};

// One byte a cell, and no tile that is new to the legend.
bool Builder::add_regular_row(std::string_view row) {
  if (row.empty() || std::ssize(row) != width) return false;
  std::vector<std::uint8_t>& cells = storage_->board.tiles;
  const std::size_t before = cells.size();
  cells.resize(before + row.size());
  std::uint8_t* next = cells.data() + before;
  unsigned indices = 0;
  for (const char byte : row) {
    const std::uint16_t index = index_of_byte_[static_cast<std::uint8_t>(byte)];
    indices |= index;
    *next++ = static_cast<std::uint8_t>(index);
  }
  if (indices >= unseen) cells.resize(before);
  return indices < unseen;
}

void Builder::add_any_row(std::string_view row, std::string_view hint) {
  std::int64_t cells = 0;
  std::string_view where = end_of(row);
  const auto space = for_each_cell(row, tiles_, [&](std::string_view symbol, const TileKind* kind) {
    if (kind == nullptr) {
      text_.fail(symbol, quote(symbol), " is not a tile (0-9 # . U L",
                 has_options ? concat("; ", text_.word(Advice::tile), " defines others)") : ")",
                 hint);
    }
    if (cells++ == width) where = symbol;
    storage_->board.tiles.push_back(index_of(kind, symbol));
  });
  if (inner_space.empty()) inner_space = space;
  if (cells == 0) text_.fail(row, "this row is empty");
  if (width == 0) width = cells;
  if (cells == width) return;
  if (!has_options) fail_ragged(text_, where, cells, width);
  if (!inner_space.empty()) {
    fail_ragged(
        text_, where, cells, width,
        concat(" (spaces are not cells unless ", text_.word(Advice::tile), " defines them)"));
  }
  const bool number = parse_number(trim(row)).kind >= Number::integer;
  fail_ragged(text_, where, cells, width,
              number ? concat(" (for a column of numbers, pass ",
                              text_.word({Advice::format, "table"}), ")")
                     : "");
}

std::uint8_t Builder::index_of(const TileKind* kind, std::string_view character) {
  const auto byte = static_cast<std::uint8_t>(character[0]);
  if (index_of_byte_[byte] != unseen) return static_cast<std::uint8_t>(index_of_byte_[byte]);
  const auto index = static_cast<std::size_t>(std::ranges::find(used_, kind) - used_.begin());
  if (index == max_legend) {
    text_.fail(character, "too many kinds of tile (the limit is ", max_legend, ")");
  }
  if (index == used_.size()) used_.push_back(kind);
  if (is_ascii(character[0])) index_of_byte_[byte] = static_cast<std::uint16_t>(index);
  return static_cast<std::uint8_t>(index);
}

// Fills `buffer` with a value for each cell, according to its tile.
template <class T, class ValueOf>
const T* Builder::spread(GrowingBuffer& buffer, ValueOf value_of) const {
  std::array<T, max_legend> values{};
  for (std::size_t k = 0; k < used_.size(); ++k)
    values[k] = static_cast<T>(value_of(used_[k]->value));
  const std::vector<std::uint8_t>& cells = storage_->board.tiles;
  T* const first = buffer.room<T>(cells.size());
  std::ranges::transform(cells, first, [&](std::uint8_t index) { return values[index]; });
  return first;
}

template <class T, class... Wider>
GridView Builder::integer_view() {
  if constexpr (sizeof...(Wider) > 0) {
    const auto fits = [](const TileKind* kind) { return std::in_range<T>(kind->value.whole); };
    if (!std::ranges::all_of(used_, fits)) return integer_view<Wider...>();
  }
  return {spread<T>(storage_->values, [](const Number& n) { return n.whole; }), rows, width};
}

GridView Builder::value_view() {
  const auto real = [](const TileKind* kind) { return kind->value.kind == Number::real; };
  if (std::ranges::none_of(used_, real)) {
    return integer_view<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                        std::uint32_t, std::int64_t>();
  }
  for (const TileKind* kind : used_) {
    if (fits_double(kind->value.whole)) continue;
    text_.warn(text_.content(), "rounded the value of the tile ", quote(kind->tile.symbol),
               ", as other tiles are floating");
  }
  return {spread<double>(storage_->values, [](const Number& n) { return n.value; }), rows, width};
}

// Falling back on the preset's place would answer another question than the one asked.
void Builder::find_places(Place& place, bool TileKind::* role, std::string_view name) const {
  const auto& kinds = tiles_.kinds();
  const auto defined = std::ranges::find_if(kinds, [&](auto& entry) { return entry.second.*role; });
  if (defined == kinds.end()) return;
  std::vector<Cell> cells;
  const std::uint8_t* index = storage_->board.tiles.data();
  for (std::int32_t row = 0; row < rows; ++row) {
    for (std::int32_t col = 0; col < width; ++col) {
      if (used_[*index++]->*role) cells.push_back({row, col});
    }
  }
  if (cells.empty()) {
    text_.fail(text_.content(), "the ", name, " tile ", quote(defined->first),
               " is not on the board");
  }
  place = Place(std::move(cells));
}

Grid Builder::finish(Rules rules, const std::vector<Portal>& portals) {
  check_sides(text_, rows, width);
  find_places(rules.start, &TileKind::start, "start");
  find_places(rules.end, &TileKind::end, "end");
  GridView view = value_view();
  const auto wall = [](const Number& value) { return value.kind == Number::wall; };
  if (std::ranges::any_of(used_, wall, &TileKind::value)) {
    view.walls = {.data = spread<std::uint8_t>(storage_->walls, wall), .row_stride = width};
  }
  for (const TileKind* kind : used_) storage_->board.legend.push_back(kind->tile);
  storage_->board.portals = portals;
  view.board = &storage_->board;
  Grid grid;
  grid.format = Format::board;
  grid.rules = std::move(rules);
  grid.views = {view};
  grid.storage = storage_;
  return grid;
}

Heading read_literal(Text& text, const LoadOptions& options, const Opening& opening,
                     Builder& builder) {
  const Heading heading{.rest = opening.bracket,
                        .size = read_preamble(text, opening.line, options.header != false)};
  for_each_string(text, opening, [&](std::string_view row) { builder.add_row(row); });
  return heading;
}

Heading read_bare_rows(Text& text, const LoadOptions& options, const TileSet& tiles,
                       Builder& builder) {
  const auto sample =
      sample_rows(text.content(), [&](std::string_view line) { return look_at(line, tiles); });
  const auto is_spaced = [&](std::string_view line) {
    return !for_each_cell(line, tiles, [](std::string_view, const TileKind*) {}).empty();
  };
  const auto blank = [&](std::string_view line) {
    if (!trim_front(line).empty()) return false;
    return line.empty() || look_at(line, tiles).cells == 0;
  };
  Heading heading{.rest = text.content()};
  if (!sample.empty()) {
    builder.width = likely_width(sample);
    const bool spaced_rows = is_spaced(sample.back().line);
    const auto look = [&](std::string_view line) {
      Look seen = look_at(line, tiles);
      // Above rows without spaces, "2 2" is a size and not a row of two tiles.
      if (seen.size && !spaced_rows && is_spaced(line)) seen.valid = 0;
      return seen;
    };
    heading =
        read_heading(text, heading.rest, {.header = options.header, .width = builder.width}, look);
  }
  for_each_row(text, heading.rest, blank, [&](std::string_view row) {
    if (trim_front(row).starts_with("# ")) {
      const Look seen = look_at(row, tiles);
      if (seen.comment && !seen.starts_like_row) return;
    }
    const bool may_be_title = heading.damaged && builder.rows == 0;
    builder.add_row(
        row, may_be_title ? concat("; if this line is not a row, pass ", text.word(Advice::header))
                          : "");
  });
  return heading;
}

}  // namespace

Grid read_board(Text& text, const LoadOptions& options, Rules rules) {
  const TileSet tiles(options.tiles);
  Builder builder(text, tiles);
  const auto opening = find_opening(text.content());
  const bool literal = opening && opening->strings;
  const Heading heading = literal ? read_literal(text, options, *opening, builder)
                                  : read_bare_rows(text, options, tiles, builder);
  check_size(text, heading, builder.rows, builder.width, false);
  if (!builder.inner_space.empty()) {
    text.warn(builder.inner_space, "passed over the spaces inside rows, and read each character ",
              "as a cell (", text.word(Advice::tile), " can define the space; ",
              text.word({Advice::format, "table"}), " reads numbers)");
  }
  return builder.finish(std::move(rules), options.portals);
}

Grid board_from_rows(const std::vector<std::string>& rows) {
  std::vector<std::string_view> lines;
  Text text(rows, lines);
  const TileSet tiles({});
  Builder builder(text, tiles);
  builder.has_options = false;
  for (const std::string_view line : lines) {
    builder.add_row(line);
    if (!builder.inner_space.empty()) text.fail(builder.inner_space, "a space is not a tile");
  }
  const std::string_view corner = trim_front(lines[0]);
  if (corner.starts_with('#')) text.fail(corner, "the robot starts on a wall");
  return builder.finish(Rules::marbles(), {});
}

}  // namespace gridwalk::detail
